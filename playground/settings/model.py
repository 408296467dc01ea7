"""The settings of one simulation."""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple, cast

from playground.channels.spec import CHANNELS, Channel, Reading
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.settings.keys import RULES, Key, keys_of, setting
from playground.settings.limits import LimitSettings
from playground.settings.openclaw import OpenClawSettings
from playground.settings.streaming import (
    BlockSettings,
    CoalesceSettings,
    MarkupSettings,
    PacingSettings,
    PreviewSettings,
    ReaderSettings,
)


@dataclass(frozen=True)
class Settings:
    """Immutable and hashable. Make one with `from_dict`, and vary it with `updated`."""

    rules: str = setting(
        "native",
        Phrase("Kind of bot"),
        Phrase(
            "Choose a custom bot if your own code sends the messages. Choose OpenClaw to see "
            "what its gateway would send, faults included."
        ),
        choices=tuple(RULES),
        titles=RULES,
        group="more",
        leads=True,
    )
    channel: str = setting(
        "telegram",
        Phrase("Channel"),
        Phrase(
            "The chat app sets the size of a message, how often you may call, and whether a "
            "message can be edited."
        ),
        choices=tuple(CHANNELS),
        titles={name: channel.title for name, channel in CHANNELS.items()},
        faults=CHANNELS.faults,
        group="setup",
        leads=True,
    )
    tool_summaries: bool = setting(
        False,
        Phrase("Tool summaries"),
        Phrase("A bubble for each finished tool shows that work goes on, and adds messages."),
    )
    block: BlockSettings = field(default_factory=BlockSettings)
    coalesce: CoalesceSettings = field(default_factory=CoalesceSettings)
    pacing: PacingSettings = field(default_factory=PacingSettings)
    preview: PreviewSettings = field(default_factory=PreviewSettings)
    limits: LimitSettings = field(default_factory=LimitSettings)
    reader: ReaderSettings = field(default_factory=ReaderSettings)
    openclaw: OpenClawSettings = field(default_factory=OpenClawSettings)
    typing: bool = setting(
        False,
        Phrase("Show typing"),
        Phrase(
            "Shows “typing” while text is held back, so that a wait is easier to bear. "
            "It takes extra calls."
        ),
        group="more",
        only=("rules", "native"),
    )
    markup: MarkupSettings = field(default_factory=MarkupSettings)
    tool_narration: Literal["send", "drop"] = setting(
        "send",
        Phrase("Text before a tool"),
        Phrase(
            "Drop leaves out words such as “Let me check” if they have not been sent "
            "when a tool starts. The answer then comes sooner."
        ),
        titles={"send": Phrase("Send"), "drop": Phrase("Drop")},
        group="more",
        only=("rules", "native"),
    )

    # The settings that the same file gives for other channels.
    tables: "Tables | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Settings":
        """The defaults changed by `values`, whose keys may be nested or dotted."""
        return cls().updated(values)

    def updated(self, values: Mapping[str, Any]) -> "Settings":
        """A copy changed by `values`. Raises InputError for an unknown key or a bad value."""
        top: dict[str, Any] = {}
        sections: dict[str, dict[str, Any]] = {}
        for name, value in _flattened(values):
            section, _, leaf = name.rpartition(".")
            target = sections.setdefault(section, {}) if section else top
            target[leaf] = _key(name).checked(value)
        for section, changes in sections.items():
            top[section] = replace(getattr(self, section), **changes)
        settings = replace(self, **top)
        for low, high in RANGES:
            if settings.get(low) > settings.get(high):
                raise InputError(
                    Phrase(
                        "{low} ({low_value}) is above {high} ({high_value})",
                        low=low,
                        low_value=settings.get(low),
                        high=high,
                        high_value=settings.get(high),
                    )
                )
        return settings

    def for_channel(self, name: str) -> "Settings":
        """Returns the settings file's values for a channel, plus changes made since loading."""
        name = cast(str, KEYS["channel"].checked(name))
        if not self.tables or name == self.tables.loaded.channel:
            return self if name == self.channel else replace(self, channel=name)
        changed = {key: self.get(key) for key in self.differences(self.tables.loaded)}
        changed.pop("channel", None)
        return self.tables.of(name).updated(changed)

    def get(self, name: str) -> Any:
        return _GETTERS[name](self)

    def resolved(self, name: str) -> Any:
        """As `get`, but a key that is unset gives the value that it follows, if it has one."""
        value, follows = self.get(name), KEYS[name].follows
        return follows(self) if value is None and follows else value

    def applies(self, name: str) -> bool:
        only = KEYS[name].only
        return not only or self.get(only[0]) == only[1]

    @property
    def streams_blocks(self) -> bool:
        """Whether block streaming is on, and the channel allows it."""
        return self.block.enabled and self.channel_limits.blocks

    def to_dict(self, unlike: "Settings | None" = None) -> dict[str, Any]:
        """Returns nested plain values that `from_dict` accepts.

        Keys are left out if they are unset, or have the same value in `unlike`.
        """
        values: dict[str, Any] = {}
        for name, getter in _GETTERS.items():
            if (value := getter(self)) is not None and not (unlike and getter(unlike) == value):
                section, _, leaf = name.rpartition(".")
                (values.setdefault(section, {}) if section else values)[leaf] = value
        return values

    def differences(self, other: "Settings") -> list[str]:
        return [name for name in KEYS if self.get(name) != other.get(name)]

    def __getstate__(self) -> dict[str, Any]:
        """Returns a copy, since the window may fill a cache while the tuner's thread pickles."""
        return self.__dict__.copy()

    @property
    def drops_narration(self) -> bool:
        return self.tool_narration == "drop" and self.applies("tool_narration")

    @cached_property
    def channel_limits(self) -> Channel:
        """The channel with the user's changes."""
        changes = {entry.name: getattr(self.limits, entry.name) for entry in fields(self.limits)}
        changes = {name: value for name, value in changes.items() if value is not None}
        channel = CHANNELS[self.channel].changed(changes)
        if not self.applies("markup.convert"):  # other rules convert in their own way
            return channel.reading("strict", mentions=False)
        reading: Reading = "meant" if self.markup.convert else "own"
        return channel.reading(reading, mentions=self.markup.mentions)


class Tables(NamedTuple):
    """A settings file that serves several channels."""

    common: Settings
    channels: dict[str, Settings]  # the complete settings of each channel that has a table
    loaded: Settings  # the settings that were loaded, before any changes

    def of(self, name: str) -> Settings:
        """Returns the settings for the channel `name`.

        A channel without its own table uses its app's table, or else the common settings. If `name`
        is an app that has tables only for its ways to send, the first of those is used, with that
        table's channel.
        """
        family = CHANNELS[name].family
        ways = (each for each in self.channels.values() if CHANNELS[each.channel].family == name)
        found = self.channels.get(name) or next(ways, None)
        found = found or replace(self.channels.get(family, self.common), channel=name)
        return replace(found, tables=self._replace(loaded=found))


KEYS: dict[str, Key] = {key.name: key for key in keys_of(Settings)}
RANGES = tuple((key.above, key.name) for key in KEYS.values() if key.above)
_GETTERS = {name: attrgetter(name) for name in KEYS}
_SECTIONS = {name.partition(".")[0] for name in KEYS if "." in name}


def _flattened(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    if not isinstance(values, Mapping):
        raise InputError(Phrase("settings must be a table of keys and values"))
    for name, value in values.items():
        if name not in _SECTIONS:
            yield str(name), value
        elif isinstance(value, Mapping):
            yield from ((f"{name}.{leaf}", inner) for leaf, inner in value.items())
        else:
            example = next(key for key in KEYS if key.startswith(f"{name}."))
            raise InputError(
                Phrase("{name} is a group of settings, such as {key}", name=name, key=example)
            )


def _key(name: str) -> Key:
    if name in KEYS:
        return KEYS[name]
    shown = repr(name[:80])
    if close := difflib.get_close_matches(name[:80].lower(), KEYS, n=1):
        raise InputError(
            Phrase("unknown setting {name}; did you mean {key}?", name=shown, key=close[0])
        )
    raise InputError(Phrase("unknown setting {name}", name=shown))
