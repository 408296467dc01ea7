"""Settings A and B, the baseline, and the bot's other channels."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, cast

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.settings import CHANNELS, KEYS, RANGES, Settings

Side = Literal["a", "b"]


class Sides(NamedTuple):
    a: Settings
    chosen_b: Settings | None = None  # while this is None, B is derived from A by `_opposite`

    @property
    def b(self) -> Settings:
        return self.chosen_b or _opposite(self.a)


@lru_cache(maxsize=1)
def _opposite(settings: Settings) -> Settings:
    if not settings.block.enabled:
        return settings.updated({"block.enabled": True})
    other = "message_end" if settings.block.boundary == "text_end" else "text_end"
    return settings.updated({"block.boundary": other})


class Pair(NamedTuple):
    """A built-in comparison, given as the changes that each side makes to the base settings."""

    short: Phrase
    title: Phrase
    a: dict[str, Any]
    b: dict[str, Any]

    def of(self, base: Settings) -> Sides:
        return Sides(base.updated(self.a), base.updated(self.b))


PAIRS = {
    "boundaries": Pair(
        Phrase("Boundaries"),
        Phrase("text_end against message_end"),
        {"block.enabled": True, "block.boundary": "text_end"},
        {"block.enabled": True, "block.boundary": "message_end"},
    ),
    "reader": Pair(
        Phrase("vs reader"),
        Phrase("text_end against the reader boundary"),
        {"block.enabled": True, "block.boundary": "text_end"},
        {"block.enabled": True, "block.boundary": "reader"},
    ),
    "layers": Pair(
        Phrase("vs preview"),
        Phrase("Blocks against preview"),
        {"block.enabled": True},
        {"block.enabled": False, "preview.mode": "partial"},
    ),
    "rules": Pair(
        Phrase("vs OpenClaw"),
        Phrase("A custom bot against OpenClaw"),
        {"rules": "native"},
        {"rules": "openclaw"},
    ),
}


def adjusted(settings: Settings, values: Mapping[str, Any]) -> Settings:
    """Returns `settings` with `values` applied by their dotted keys.

    If one bound of a range is moved past the other, the other moves with it.
    """
    changes = dict(values)
    for low, high in RANGES:
        if low in changes and high not in changes:
            changes[high] = max(settings.get(high), cast(int, KEYS[low].checked(changes[low])))
        elif high in changes and low not in changes:
            changes[low] = min(settings.get(low), cast(int, KEYS[high].checked(changes[high])))
    return settings.updated(changes)


def app_of(settings: Settings) -> str:
    return CHANNELS[settings.channel].family


def on_channel(settings: Settings, name: str) -> Settings:
    """Returns `settings` moved to the app `name`.

    Custom limits and the way of sending are reset, because they applied to the old app.
    """
    if name == app_of(settings):
        return settings
    return replace(settings, channel=name, limits=Settings().limits)


class Bot(NamedTuple):
    """The settings of each of the bot's channels, and whether side A is kept as a baseline."""

    has_baseline: bool = False  # A is kept as it was, and B is worked on in every mode
    channels: tuple[Sides, ...] = ()  # the last settings of each channel that the user picked

    def to_dict(self) -> dict[str, Any]:
        listed = [{"a": a.to_dict(), "b": b and b.to_dict()} for a, b in self.channels]
        return {"baseline": self.has_baseline, "channels": listed}

    @classmethod
    def from_dict(cls, stored: Any) -> "Bot":
        listed = stored.get("channels", []) if isinstance(stored, dict) else None
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise InputError(Phrase('"{key}" must be a list', key="channels"))
        channels = (
            Sides(
                Settings.from_dict(it.get("a", {})),
                Settings.from_dict(it["b"]) if it.get("b") else None,
            )
            for it in listed
        )
        return cls(stored.get("baseline") is True, tuple(channels))

    def working(self, sides: Sides) -> Settings:
        return sides.b if self.has_baseline else sides.a

    def holding(self, sides: Sides) -> "Bot":
        """Returns a copy in which `sides` replaces the channel for the same app, if it has one."""
        app = app_of(self.working(sides))
        channels = (sides if app_of(self.working(it)) == app else it for it in self.channels)
        return self._replace(channels=tuple(channels))
