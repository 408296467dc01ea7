"""Declares settings. Controls, validation, tuning and the manual use these declarations."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from playground.core.errors import InputError
from playground.core.phrase import Phrase

MAX_CHARS = 1_000_000
MAX_MS = 3_600_000
# Each key names a package in `playground.rules`. A settings section with the same name applies only
# under those rules.
RULES: dict[str, str] = {"native": Phrase("Custom bot"), "openclaw": "OpenClaw"}
_LONGEST_TEXT = 100


class Tuned(NamedTuple):
    """The values that the tuner tries for a setting. A setting with choices needs none."""

    mapped: tuple[int, ...] = ()  # the rows or columns of a heat map
    coarse: tuple[int, ...] = ()  # tried in every combination with the other settings


@dataclass(frozen=True, slots=True)
class Key:
    name: str  # dotted, as in "block.min_chars"
    title: str  # the name shown to users everywhere
    tip: str = ""  # explains the trade-off
    kind: type = int  # bool, int, float or str
    optional: bool = False  # None means "as the channel or the recording says"
    follows: Callable[[Any], Any] | None = None  # computes the value to use in place of None
    choices: tuple[str, ...] = ()
    titles: Mapping[Any, str] = field(default_factory=dict)  # the display name of each value
    # Error messages for unavailable choices.
    faults: Mapping[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = MAX_CHARS  # the largest number, or the greatest length of a text
    above: str = ""  # the key of this setting's lower bound; the two share a range control
    range_title: str = ""  # the title of a range control, set on the key of its lower bound
    slider: int = 0  # the slider's maximum; 0 gives a number box with no slider
    step: float = 1
    segmented: bool = False
    group: str = ""  # the panel group that shows it; by default, its section
    leads: bool = False  # whether it comes first in its group
    only: tuple[str, str] | None = None  # the (key, value) that must be set for it to apply
    implies: Mapping[str, Any] = field(default_factory=dict)  # other settings that its control sets
    tuned: Tuned | None = None

    @property
    def wanted(self) -> Phrase:
        if self.choices:
            return Phrase("one of {choices}", choices=", ".join(self.choices))
        if self.kind is bool:
            return Phrase("true or false")
        if self.kind is str:
            return Phrase("text of at most {count} characters", count=self.high)
        if self.kind is float:
            return Phrase("a number from {low} to {high}", low=self.low, high=self.high)
        return Phrase("a whole number from {low} to {high}", low=self.low, high=self.high)

    def checked(self, value: object) -> object:
        """Validates and converts `value`. Strings are parsed as a person would type them."""
        typed = value.strip().lower() if isinstance(value, str) else value
        if value is None and self.optional:
            return None
        if self.choices:
            # YAML habits and shells turn the word off into a boolean.
            typed = "off" if typed is False else typed
            if typed in self.choices:
                return typed
            if isinstance(typed, str) and typed in self.faults:
                raise InputError(self.faults[typed])
        elif self.kind is bool:
            if isinstance(typed, bool) or typed in ("true", "on", "yes", "false", "off", "no"):
                return typed in (True, "true", "on", "yes")
        elif self.kind is str:
            if isinstance(value, str) and len(value) <= self.high:
                return None if self.optional and not value else value
        elif isinstance(typed, str | int | float) and not isinstance(typed, bool):
            with suppress(ValueError, OverflowError):
                number = self.kind(typed)
                if self.low <= number <= self.high and (isinstance(typed, str) or number == typed):
                    return number
        raise InputError(
            Phrase(
                "{key} must be {wanted}, not {value}",
                key=self.name,
                wanted=self.wanted,
                value=repr(value)[:60],
            )
        )


def setting(default: object, title: str = "", tip: str = "", **declared: Any) -> Any:
    """Declares a setting as a dataclass field.

    `declared` holds fields of `Key`. The others are inferred from the field's name and type.
    """
    return field(default=default, metadata={"title": title, "tip": tip, **declared})


def keys_of(section: Any, name: str = "") -> Iterator[Key]:
    for entry in fields(section):
        if not entry.compare:  # the field is not a setting
            continue
        if is_dataclass(entry.type):
            yield from keys_of(entry.type, entry.name)
            continue
        is_union = get_origin(entry.type) in (Union, UnionType)
        options: tuple[Any, ...] = get_args(entry.type) if is_union else (entry.type,)
        choices = get_args(options[0]) if get_origin(options[0]) is Literal else ()
        kind, unit = str if choices else options[0], entry.name.rpartition("_")[2]
        implied: dict[str, Any] = {
            "name": f"{name}.{entry.name}" if name else entry.name,
            "kind": kind,
            "optional": NoneType in options,
            "choices": choices,
            "high": _LONGEST_TEXT if kind is str else MAX_MS if unit == "ms" else MAX_CHARS,
            "group": name,
            "only": ("rules", name) if name in RULES else None,
        }
        yield Key(**implied | dict(entry.metadata))
