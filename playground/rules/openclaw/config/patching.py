"""Applies settings to the user's own openclaw.json, giving the new text and a diff."""

import copy
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode, Place, put, shown_name
from playground.rules.openclaw.config.fragments import parse
from playground.rules.openclaw.config.keys import refused_keys
from playground.rules.openclaw.config.names import COVERED
from playground.rules.openclaw.config.reading import ImportedConfig, read_scope
from playground.rules.openclaw.config.scope import (
    Scope,
    accounts_of,
    channels_of,
    id_notices,
    no_channel,
    scope_of,
)
from playground.rules.openclaw.config.source import masked, with_values
from playground.rules.openclaw.config.writing import export_config, place_of
from playground.rules.openclaw.rules import PROFILES, block_flow
from playground.settings import Settings

# A key that caps another comes before it.
_OUTBOUND = {
    "openclaw.rich_messages": "{channel}.richMessages",
    "openclaw.text_limit": "{channel}.textChunkLimit",
    "openclaw.max_lines": "{channel}.maxLinesPerMessage",
    "openclaw.chunk_mode": "{channel}.streaming.chunkMode",
}
_WITH_PREVIEW = {
    "preview.mode": "{channel}.streaming.mode",
    "preview.max_chars": "{channel}.streaming.preview.chunk.maxChars",
    "preview.min_chars": "{channel}.streaming.preview.chunk.minChars",
}
_WITH_BLOCKS = {
    "block.boundary": "agents.defaults.blockStreamingBreak",
    "block.max_chars": "agents.defaults.blockStreamingChunk.maxChars",
    "block.min_chars": "agents.defaults.blockStreamingChunk.minChars",
    "block.break_preference": "agents.defaults.blockStreamingChunk.breakPreference",
    "coalesce.max_chars": "{channel}.streaming.block.coalesce.maxChars",
    "coalesce.min_chars": "{channel}.streaming.block.coalesce.minChars",
    "coalesce.idle_ms": "{channel}.streaming.block.coalesce.idleMs",
    "pacing.mode": "agents.defaults.humanDelay.mode",
    "pacing.min_ms": "agents.defaults.humanDelay.minMs",
    "pacing.max_ms": "agents.defaults.humanDelay.maxMs",
}
_SWITCH = {"block.enabled": "{channel}.streaming.block.enabled"}
_PATHS = _OUTBOUND | _WITH_PREVIEW | _SWITCH | _WITH_BLOCKS
_MAX_DIFF_LINES = 20_000


@dataclass(frozen=True, slots=True)
class Patch:
    text: str = field(repr=False)  # the whole new file, secrets included
    diff: str  # safe to show; empty if the file already gives the settings
    notices: list[Notice]


def patch_config(text: str, name: str, settings: Settings, account: str | None = None) -> Patch:
    """Merges the exported settings into the file, and fixes any keys that would override them."""
    goal = ConfigNode(name, "", export_config(settings).fragment)
    before, key = _whole(text, name), PROFILES[settings.channel].key
    if key not in channels_of(before):
        raise no_channel(before, settings.channel)
    scope = scope_of(before, key, account)
    if not accounts_of(scope.channels[-1]):
        account = None
    _refuse_includes(scope)
    export, base = export_config(settings, account), settings.updated({"openclaw.api": None})
    wanted = _in_effect(_read(goal, base, None))
    changes = dict(_leaves(export.fragment, ()))
    if account and key == "telegram" and "streaming" not in scope.channels[0]:
        # Its new object replaces the channel's as a whole, so it starts as a copy.
        inherited = scope.channels[1].peek("streaming").values
        changes = dict(_leaves(inherited, (*scope.channels[0].place, "streaming"))) | changes
    _complete(changes, before, base, account, wanted)
    patched = with_values(text, changes)
    after = _whole(patched, name)
    result = _read(after, base, account)
    if after.values != _changed(before, changes).values or _in_effect(result) != wanted:
        raise InputError(
            Phrase(
                "{file} cannot be patched to give these settings. Export a fragment and merge it.",
                file=name,
            )
        )
    if not result.names_api:
        result = result.with_api(settings.openclaw.api)
    notices = [
        *refused_keys(after),
        *id_notices(key, account),
        *_elsewhere(before, after, base, account, wanted),
        *(notice for notice in export.notices if notice.kind == "not_carried"),
        *result.notices,
    ]
    return Patch(patched, _diff(text, patched, name), notices)


def _whole(text: str, name: str) -> ConfigNode:
    root, _, is_whole = parse(text, name)
    if not is_whole:
        raise InputError(
            Phrase(
                "{file} has bare or dotted keys, or is only a fragment. "
                "Only a whole openclaw.json can be patched.",
                file=name,
            )
        )
    if text.count("\n") > _MAX_DIFF_LINES:
        raise InputError(
            Phrase("{file}: more than the limit of {limit} lines", file=name, limit=_MAX_DIFF_LINES)
        )
    return root


def _refuse_includes(scope: Scope) -> None:
    above = [scope.root, scope.root.peek("agents"), scope.root.peek("channels")]
    for node in (*above, *scope.agents, *scope.channels, *scope.streamings):
        if "$include" in node:
            raise InputError(
                Phrase(
                    "{file}: {key} may hold streaming keys, and is not followed. "
                    "Export a fragment and merge it.",
                    file=node.file,
                    key=node.key("$include"),
                )
            )


def _read(root: ConfigNode, base: Settings, account: str | None) -> ImportedConfig:
    return read_scope(scope_of(root, PROFILES[base.channel].key, account), base)


def _in_effect(imported: ImportedConfig) -> dict[str, object]:
    """The values that shape what is delivered."""
    settings = imported.settings
    values = {decision.setting: decision.value for decision in imported.decisions}
    unused = {"off": _WITH_BLOCKS, "blocks": _WITH_PREVIEW}.get(block_flow(settings), {})
    names = _PATHS.keys() - unused.keys()
    if values["pacing.mode"] != "custom":
        names -= {"pacing.min_ms", "pacing.max_ms"}
    if values["preview.mode"] != "block":
        names -= {"preview.min_chars", "preview.max_chars"}
    return {name: values[name] for name in _PATHS if name in names and name in values}


def _complete(
    changes: dict[Place, object],
    before: ConfigNode,
    base: Settings,
    account: str | None,
    wanted: dict[str, object],
) -> None:
    """Adds changes until the file gives `wanted`.

    Keys are set one at a time, since each can change the defaults and caps of the others.
    """
    key = PROFILES[base.channel].key
    for _ in _PATHS:
        scope = scope_of(_changed(before, changes), key, account)
        now = {each.setting: each.value for each in read_scope(scope, base).decisions}
        setting = next((name for name in wanted if now.get(name) != wanted[name]), None)
        if setting is None:
            return
        place = place_of(_PATHS[setting].format(channel=f"channels.{key}"), account)
        if setting.startswith("pacing.") and str(place[-1]) in scope.delays[0]:
            place = (*scope.delays[0].place, place[-1])  # the agent's own wins over the defaults
        changes[place] = wanted[setting]


def _changed(root: ConfigNode, changes: dict[Place, object]) -> ConfigNode:
    values = copy.deepcopy(root.values)
    for place, value in changes.items():
        put(values, place, value)
    return replace(root, values=values)


def _leaves(values: dict[str, Any], place: Place) -> Iterator[tuple[Place, object]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*place, name))
        else:
            yield (*place, name), value


def _elsewhere(
    before: ConfigNode,
    after: ConfigNode,
    base: Settings,
    account: str | None,
    wanted: dict[str, object],
) -> Iterator[Notice]:
    """Warns of other channels and accounts that change, and of accounts that miss the patch."""
    own_key, changed, unmoved = PROFILES[base.channel].key, [], []
    agents_changed = before.values.get("agents") != after.values.get("agents")
    for key, channel in channels_of(before).items():
        if channel.is_disabled:
            continue
        if key not in COVERED:
            changed += [shown_name(key)] if agents_changed else []
            continue
        there = base.updated({"channel": key})
        others: list[str | None] = [*accounts_of(channel)]
        for other in others or [None]:
            label = f"{key} ({shown_name(other)})" if other else key
            new = _in_effect(_read(after, there, other))
            if key == own_key and account in (None, other):
                unmoved += [label] if new != wanted else []
            elif new != _in_effect(_read(before, there, other)):
                changed.append(label)
    if changed:
        message = Phrase(
            "The patch changes keys that these share too: {names}.", names=", ".join(changed)
        )
        yield Notice("", message, kind="shared")
    if unmoved:
        message = Phrase(
            "These accounts have keys of their own, which win: {names}. Patch each by its name.",
            names=", ".join(unmoved),
        )
        yield Notice("", message, kind="ignored")


def _diff(before: str, after: str, name: str) -> str:
    old, new = (re.split(r"\r\n|\r|\n", masked(text).lstrip("\ufeff")) for text in (before, after))
    return "".join(f"{line}\n" for line in difflib.unified_diff(old, new, name, name, lineterm=""))
