"""Exports settings as the smallest openclaw.json fragment that works on their channel."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import Place, put
from playground.rules.openclaw.config.names import COVERED
from playground.rules.openclaw.config.scope import id_notices
from playground.rules.openclaw.nearest import no_reader_boundary, with_fixed_boundary
from playground.rules.openclaw.notices import warnings_for
from playground.rules.openclaw.rules import DEFAULTS, PROFILES, GatewayRules, default_limit, resolve
from playground.settings import Settings

_AGENT = "agents.defaults"
_WHATSAPP_SWITCH = "channels.whatsapp.streaming.block.enabled"  # not read on an account


class ConfigExport(NamedTuple):
    fragment: dict[str, Any]
    notices: list[Notice]  # what does not carry over, and what the gateway will ignore

    @property
    def notes(self) -> list[str]:
        return [notice.message for notice in self.notices]

    @property
    def text(self) -> str:
        return json.dumps(self.fragment, indent=2, ensure_ascii=False) + "\n"


def export_config(settings: Settings, account: str | None = None) -> ConfigExport:
    """Returns the config fragment for `settings`. With `account`, channel keys go under it."""
    if settings.channel == "none":
        raise InputError(
            Phrase("channel none has no OpenClaw config; choose the channel that your bot uses")
        )
    if settings.channel not in PROFILES:
        raise InputError(
            Phrase(
                "The OpenClaw rules do not cover {channel}, so no config can be made for it. "
                "They cover: {names}",
                channel=settings.channel,
                names=", ".join(COVERED),
            )
        )
    working = _as_openclaw(settings)
    rules = resolve(working)
    values = {**_switches(rules, in_full=bool(account)), **_outbound(rules)}
    values |= _blocks(rules) if rules.flow == "blocks" else _preview(rules)
    fragment: dict[str, Any] = {}
    for path, value in sorted(values.items(), key=lambda item: item[0].partition(".")[0]):
        put(fragment, place_of(path, account), value)
    messages = [*_not_carried(settings, rules), *(_shared(values) if account else ())]
    lost = [Notice("", message, kind="not_carried") for message in messages]
    if settings.rules == "openclaw" and resolve(settings).flow != rules.flow:
        # `lost` already reports the changed switches, so avoid a second warning.
        working = working.updated({"preview.mode": rules.profile.block_modes[0]})
    return ConfigExport(
        fragment, [*id_notices(rules.profile.key, account), *lost, *warnings_for(working)]
    )


def place_of(path: str, account: str | None) -> Place:
    """Where a dotted key of the channel or of the agents stands for `account`."""
    steps = tuple(path.split("."))
    if not account or steps[0] != "channels" or path == _WHATSAPP_SWITCH:
        return steps
    return (*steps[:2], "accounts", account, *steps[2:])


def _shared(values: dict[str, object]) -> Iterator[Phrase]:
    if any(path.startswith(_AGENT) for path in values):
        yield Phrase(
            "An account has no block sizes, boundary or human delay of its own: the keys under "
            "agents.defaults hold for every channel and account."
        )
    if _WHATSAPP_SWITCH in values:
        yield Phrase("WhatsApp reads block.enabled on the channel, for all of its accounts.")


def refuse_existing(path: Path) -> None:
    """Raises InputError if `path` is a file, since a fragment must never replace a config."""
    if os.path.isfile(path):
        raise InputError(
            Phrase(
                "{file} exists and was left as it is. Save the fragment under a new name, "
                "and merge it into your config.",
                file=str(path),
            )
        )


def _as_openclaw(settings: Settings) -> Settings:
    changes: dict[str, object] = {"rules": "openclaw", "openclaw.block_switch": "auto"}
    if settings.rules == "native":
        # Only what shaped the native run counts, in the form that OpenClaw needs for it.
        settings = replace(settings, openclaw=replace(DEFAULTS.openclaw, api=settings.openclaw.api))
        changes["openclaw.text_limit"] = settings.limits.max_size or None
        changes["coalesce.idle_ms"] = max(settings.coalesce.idle_ms, 1)
        changes["block.enabled"] = settings.streams_blocks
        if settings.channel_limits.preview == "none":
            changes["preview.mode"] = "off"
    return with_fixed_boundary(settings.updated(changes))


def _changed(rules: GatewayRules, prefix: str, names: dict[str, str]) -> dict[str, object]:
    """The settings that differ from OpenClaw's defaults, under the config's `names`."""
    return {
        f"{prefix}.{name}": rules.settings.get(setting)
        for name, setting in names.items()
        if rules.settings.get(setting) != DEFAULTS.get(setting)
    }


def _switches(rules: GatewayRules, *, in_full: bool) -> dict[str, object]:
    """Returns the streaming switches. `in_full` adds defaults, so an account inherits none."""
    profile, mode = rules.profile, rules.settings.preview.mode
    streaming = f"channels.{profile.key}.streaming"
    values: dict[str, object] = {}
    if rules.flow == "blocks":
        mode = profile.block_modes[0]
    if profile.has_preview and (in_full or mode != profile.default_mode):
        values[f"{streaming}.mode"] = mode
    if in_full or rules.flow == "blocks":
        values[f"{streaming}.block.enabled"] = rules.flow == "blocks"
    return values


def _outbound(rules: GatewayRules) -> dict[str, object]:
    channel = f"channels.{rules.profile.key}"
    names = {"streaming.chunkMode": "openclaw.chunk_mode"}
    if rules.profile.key == "discord":
        names["maxLinesPerMessage"] = "openclaw.max_lines"
    if rules.profile.key == "telegram":
        names["richMessages"] = "openclaw.rich_messages"
    if rules.text_limit != default_limit(rules.settings):
        names["textChunkLimit"] = "openclaw.text_limit"
    return _changed(rules, channel, names)


def _blocks(rules: GatewayRules) -> dict[str, object]:
    block, coalesce, pacing = rules.settings.block, rules.settings.coalesce, rules.settings.pacing
    names = {
        "blockStreamingBreak": "block.boundary",
        "blockStreamingChunk.minChars": "block.min_chars",
        "blockStreamingChunk.maxChars": "block.max_chars",
        "blockStreamingChunk.breakPreference": "block.break_preference",
        "humanDelay.mode": "pacing.mode",
    }
    if pacing.mode == "custom":
        names |= {"humanDelay.minMs": "pacing.min_ms", "humanDelay.maxMs": "pacing.max_ms"}
    values = _changed(rules, _AGENT, names)
    # Write these on the channel, since a coalesce object there would override the agent's.
    prefix = f"channels.{rules.profile.key}.streaming.block.coalesce"
    if not coalesce.enabled:
        # There is no switch, but text that reaches the maximum leaves at once.
        return values | {f"{prefix}.minChars": 1, f"{prefix}.maxChars": 1}
    if coalesce.min_chars != min(rules.profile.coalesce_min or block.min_chars, coalesce.max_chars):
        values[f"{prefix}.minChars"] = coalesce.min_chars
    if coalesce.max_chars != block.max_chars:
        values[f"{prefix}.maxChars"] = coalesce.max_chars
    return values | _changed(rules, prefix, {"idleMs": "coalesce.idle_ms"})


def _preview(rules: GatewayRules) -> dict[str, object]:
    if rules.settings.preview.mode != "block" or rules.profile.key == "slack":
        return {}
    names = {"minChars": "preview.min_chars", "maxChars": "preview.max_chars"}
    if rules.profile.key == "telegram":
        del names["minChars"]
    return _changed(rules, f"channels.{rules.profile.key}.streaming.preview.chunk", names)


def _not_carried(asked: Settings, rules: GatewayRules) -> Iterator[Phrase]:
    streams_blocks = rules.flow == "blocks"
    if streams_blocks and asked.block.boundary == "reader":
        yield no_reader_boundary(asked)
    if asked.rules == "openclaw":
        if resolve(asked).flow != rules.flow:
            yield Phrase(
                "The switches that you have now lose blocks or text, so the fragment has the "
                "combination that works instead."
            )
    else:
        yield from _native_only(with_fixed_boundary(asked), rules)
    pacing = rules.settings.pacing
    if streams_blocks and pacing.range_ms[0] != pacing.range_ms[1]:
        yield Phrase("OpenClaw has no seed, so its pauses differ each time.")


def _native_only(asked: Settings, rules: GatewayRules) -> Iterator[Phrase]:
    effective = rules.settings
    if rules.flow == "blocks":
        yield Phrase(
            "The cuts will differ: OpenClaw does not end sentences at 。！？, keeps only "
            "code fences whole, and mostly cuts at the first sentence end after the "
            "minimum. Choose OpenClaw as the kind of bot to see them."
        )
        if asked.coalesce.enabled and asked.coalesce.across_tools:
            yield Phrase("OpenClaw always sends held text before a tool starts.")
        if asked.coalesce.enabled and asked.coalesce.max_chars > effective.coalesce.max_chars:
            yield Phrase(
                "OpenClaw merges blocks only up to the block maximum, {size}.",
                size=effective.coalesce.max_chars,
            )
    elif rules.delivered == "preview":
        yield Phrase(
            "The preview's timing will differ: OpenClaw edits every {interval} ms and "
            "waits for {count} characters at first. Choose OpenClaw as the kind of bot "
            "to see it.",
            interval=effective.preview.interval_ms,
            count=effective.preview.first_chars,
        )
    if asked.tool_summaries:
        yield Phrase("Tool summaries are not a streaming setting in OpenClaw.")
    if replace(asked.limits, max_size=None) != DEFAULTS.limits:
        yield Phrase("Your changes to the channel's rate limit and abilities do not carry over.")
