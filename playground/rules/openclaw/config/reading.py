"""Converts an openclaw.json to settings, and records which key decided each value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode, shown_name
from playground.rules.openclaw.config.model_api import api_notices, model_api
from playground.rules.openclaw.config.scope import Scope, agents_of
from playground.rules.openclaw.notices import warnings_for
from playground.rules.openclaw.rules import (
    APIS,
    DEFAULTS,
    PROFILES,
    block_flow,
    resolve,
    text_limit,
)
from playground.settings import KEYS, Settings

_CAPS = {
    "block.min_chars": "block.max_chars",
    "coalesce.min_chars": "coalesce.max_chars",
    "preview.min_chars": "preview.max_chars",
}


class Decision(NamedTuple):
    setting: str  # our dotted key
    value: object  # effective
    key: str  # the config's key; empty where OpenClaw's default holds
    written: object  # what that key or the default says

    @property
    def shown(self) -> str:
        return _shown(self.value)

    @property
    def reason(self) -> str:
        source = self.key or Phrase("OpenClaw's default")
        if self.written in (None, self.value):
            return source
        return Phrase("{source} says {value}", source=source, value=_shown(self.written))


def _shown(value: object) -> str:
    return str(value).lower()


@dataclass(frozen=True, slots=True)
class ImportedConfig:
    settings: Settings
    decisions: Sequence[Decision]
    key_notices: Sequence[Notice]  # about the file, whatever the model API is
    place: str = ""  # the config path of the account, if it has its own `streaming`
    names_api: bool = False  # the file says which model API answers, even if not one of ours

    def with_api(self, api: str | None) -> "ImportedConfig":
        """Returns a copy that uses `api` instead of the file's model API."""
        decisions = [
            each._replace(value=api) if each.setting == "openclaw.api" else each
            for each in self.decisions
        ]
        settings = self.settings.updated({"openclaw.api": api})
        return replace(self, settings=settings, decisions=decisions)

    @property
    def notices(self) -> list[Notice]:
        return [*warnings_for(self.settings, self.place), *self.key_notices]

    @property
    def warnings(self) -> list[str]:
        return [notice.message for notice in self.notices]


def read_scope(scope: Scope, base: Settings) -> ImportedConfig:
    """Returns the settings that `scope` gives.

    `base` supplies the channel and values that no config holds, such as the seed. If it sets a
    model API, that overrides the file's.
    """
    imported = _Resolver(scope, base).imported()
    return imported.with_api(base.openclaw.api) if base.openclaw.api else imported


class _Resolver:
    def __init__(self, scope: Scope, base: Settings) -> None:
        self._scope, self._base, self._profile = scope, base, PROFILES[base.channel]
        self._written: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self._keys: dict[str, str] = {}
        self._notices: list[Notice] = []

    def imported(self) -> ImportedConfig:
        self._read_outbound()
        self._read_preview()
        switch = self._read_switch()
        self._read_blocks()
        self._read_coalescing()
        self._read_delay()
        names_api = self._read_api()
        self._cap_minimums()
        base = self._base
        start = replace(DEFAULTS, channel=base.channel, reader=base.reader)
        carried = {"pacing.seed": base.pacing.seed, "openclaw.block_switch": switch}
        settings = start.updated(self._values | carried)
        if block_flow(settings) == "blocks" or not settings.block.enabled:
            settings = settings.updated({"openclaw.block_switch": "auto"})
        rules = resolve(settings)
        decisions = [
            Decision(key, rules.settings.get(key), self._keys.get(key, ""), self._written[key])
            for key in KEYS
            if key in self._written
        ]
        return ImportedConfig(settings, decisions, self._notices, self._own_place(), names_api)

    def _own_place(self) -> str:
        """Returns the account's path if it has its own `streaming`, which a channel fix misses."""
        channels, streamings = self._scope.channels, self._scope.streamings
        own = streamings[0] if len(channels) > 1 and streamings else None
        if not (own and own.exists and own.place[:-1] == channels[0].place):
            return ""
        hidden = [name for name in channels[1].peek("streaming").values if name not in own]
        if hidden and self._profile.key == "telegram":
            message = Phrase(
                "{key} replaces the channel's streaming as a whole, so it does not inherit: "
                "{names}. Repeat there what you need.",
                key=own.path,
                names=", ".join(map(shown_name, hidden[:10])),
            )
            self._warn("preview.mode", message)
        return channels[0].path

    def _read_api(self) -> bool:
        found = model_api(self._scope)
        self._notices += api_notices(self._scope, found)
        if found.api in APIS:
            self._values["openclaw.api"] = found.api
            self._written["openclaw.api"], self._keys["openclaw.api"] = found
        return bool(found.api)

    def _read(
        self, setting: str, nodes: Sequence[ConfigNode], name: str, default: object = None
    ) -> None:
        key, value = KEYS[setting], DEFAULTS.get(setting) if default is None else default
        if node := next((node for node in nodes if name in node), None):
            self._keys[setting] = node.key(name)
            if key.choices:
                value = node.choice(name, key.choices)
            elif key.kind is bool:
                value = node.flag(name)
            else:
                value = node.number(name, 0 if setting.endswith("_ms") else 1, key.high)
        self._values[setting] = self._written[setting] = value

    def _read_outbound(self) -> None:
        scope, channel = self._scope, self._profile.key
        if channel == "telegram":
            self._read("openclaw.rich_messages", scope.channels, "richMessages")
        if channel == "discord":
            self._read("openclaw.max_lines", scope.channels, "maxLinesPerMessage")
        if channel:
            self._read("openclaw.text_limit", scope.channels, "textChunkLimit")
            self._read("openclaw.chunk_mode", scope.streamings, "chunkMode")

    def _read_preview(self) -> None:
        streamings = self._scope.streamings if self._profile.has_preview else []
        self._read("preview.mode", streamings, "mode", self._profile.default_mode)
        chunks = [node.child("preview").child("chunk") for node in streamings]
        if self._values["preview.mode"] == "block" or any(node.exists for node in chunks):
            self._read("preview.min_chars", chunks, "minChars")
            self._read("preview.max_chars", chunks, "maxChars")

    def _read_switch(self) -> str:
        scope, channel = self._scope, self._profile.key
        blocks = [node.child("block") for node in scope.streamings]
        if channel == "whatsapp" and len(blocks) > 1:
            if "enabled" in blocks[0]:
                self._warn(
                    "block.enabled",
                    Phrase(
                        "{key} is ignored on WhatsApp. Set it on the channel instead.",
                        key=blocks[0].key("enabled"),
                    ),
                )
            blocks = blocks[1:]
        self._read("block.enabled", blocks, "enabled")
        if "block.enabled" in self._keys:
            return "channel"
        if "blockStreamingDefault" in scope.defaults:
            is_on = scope.defaults.choice("blockStreamingDefault", ("on", "off")) == "on"
            self._values["block.enabled"] = self._written["block.enabled"] = is_on
            self._keys["block.enabled"] = scope.defaults.key("blockStreamingDefault")
        # Telegram's preview wins over the agent's switch only if its mode is written down.
        return "channel" if channel == "telegram" and "preview.mode" not in self._keys else "agent"

    def _read_blocks(self) -> None:
        defaults = self._scope.defaults
        chunk = [defaults.child("blockStreamingChunk")]
        self._read("block.boundary", [defaults], "blockStreamingBreak")
        self._read("block.min_chars", chunk, "minChars")
        self._read("block.max_chars", chunk, "maxChars")
        self._read("block.break_preference", chunk, "breakPreference")
        if chunk[0].exists and not self._values["block.enabled"]:
            message = Phrase(
                "{key} is ignored, because block streaming is off. "
                "Turn it on and export the settings to get a combination that works.",
                key=chunk[0].path,
            )
            self._warn("block.enabled", message, "blocks_off")

    def _read_coalescing(self) -> None:
        own, agent = self._scope.coalesces, self._scope.defaults.child("blockStreamingCoalesce")
        if own and agent.values:
            message = Phrase(
                "{key} is ignored, because {winner} hides all of it. Put its values there.",
                key=agent.path,
                winner=own[0].path,
            )
            self._warn("coalesce.idle_ms", message)
        nodes, values = own or [agent], self._values
        outbound = {key: value for key, value in values.items() if key.startswith("openclaw.")}
        limit = text_limit(DEFAULTS.updated({"channel": self._base.channel, **outbound}))
        block_max = min(values["block.max_chars"], limit)
        default_min = self._profile.coalesce_min or values["block.min_chars"]
        self._read("coalesce.max_chars", nodes, "maxChars", block_max)
        self._read("coalesce.min_chars", nodes, "minChars", default_min)
        self._read("coalesce.idle_ms", nodes, "idleMs")
        if "coalesce.min_chars" not in self._keys:
            values["coalesce.min_chars"] = min(default_min, block_max)
        values["coalesce.enabled"] = values["coalesce.max_chars"] > 1

    def _read_delay(self) -> None:
        values = self._values
        self._read("pacing.mode", self._scope.delays, "mode")
        self._read("pacing.min_ms", self._scope.delays, "minMs")
        self._read("pacing.max_ms", self._scope.delays, "maxMs")
        for _, agent in agents_of(self._scope.root):
            if "humanDelay" in agent and agent.place != self._scope.agents[0].place:
                message = Phrase(
                    "{key} holds only for the chats that are bound to that agent, "
                    "so it is not in these values.",
                    key=agent.key("humanDelay"),
                )
                self._warn("pacing.mode", message, "not_covered")
        if values["pacing.min_ms"] > values["pacing.max_ms"]:
            if values["pacing.mode"] == "custom":
                message = Phrase(
                    "humanDelay.minMs ({low}) is above maxMs ({high}), so every pause lasts "
                    "{low} ms. Raise maxMs.",
                    low=values["pacing.min_ms"],
                    high=values["pacing.max_ms"],
                )
                self._warn("pacing.max_ms", message, "clamped")
            values["pacing.max_ms"] = values["pacing.min_ms"]

    def _cap_minimums(self) -> None:
        values = self._values
        for low, high in _CAPS.items():
            if low not in values or values[low] <= values[high]:
                continue
            if low in self._keys:
                message = Phrase(
                    "{key} ({value}) is capped at the maximum, {cap}. "
                    "Lower it, or raise the maximum.",
                    key=self._keys[low],
                    value=values[low],
                    cap=values[high],
                )
                self._warn(low, message, "clamped")
            values[low] = values[high]

    def _warn(self, setting: str, message: Phrase, kind: str = "ignored") -> None:
        self._notices.append(Notice(setting, message, kind=kind))
