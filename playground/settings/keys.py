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
# Each is a package under `playground.rules`. A section of that name applies only under those rules.
RULES: dict[str, str] = {"native": Phrase("Custom bot"), "openclaw": "OpenClaw"}
_LONGEST_TEXT = 100


class Tuned(NamedTuple):
    """Lets the tuner search a setting. One with choices needs no values."""

    mapped: tuple[int, ...] = ()  # the rows or columns of a heat map
    coarse: tuple[int, ...] = ()  # tried in every combination with the other settings


@dataclass(frozen=True, slots=True)
class Key:
    name: str  # dotted, as in "block.min_chars"
    title: str  # its one name, wherever it is shown
    tip: str = ""  # what it trades
    kind: type = int  # bool, int, float or str
    optional: bool = False  # None means "as the channel or the recording says"
    follows: Callable[[Any], Any] | None = None  # what None stands for, given all the settings
    choices: tuple[str, ...] = ()
    titles: Mapping[Any, str] = field(default_factory=dict)  # of values
    faults: Mapping[str, str] = field(default_factory=dict)  # why these are not among the choices
    low: int = 0
    high: int = MAX_CHARS  # of a number, or of the length of a text
    above: str = ""  # the key that is its low bound; the two share a control
    range_title: str = ""  # of that control, on the key of its low end
    slider: int = 0  # where it ends; without one, a number has only its box
    step: float = 1
    segmented: bool = False
    group: str = ""  # of the panel, if not that of its section
    leads: bool = False  # it stands first in its group
    only: tuple[str, str] | None = None  # it applies only while this key has this value
    implies: Mapping[str, Any] = field(default_factory=dict)  # set along with it by its control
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
        """`value` as this key stores it. Text is read as a person would type it."""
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
    """A field of a section. `declared` are fields of `Key`; the annotation gives the rest."""
    return field(default=default, metadata={"title": title, "tip": tip, **declared})


def keys_of(section: Any, name: str = "") -> Iterator[Key]:
    for entry in fields(section):
        if not entry.compare:  # no setting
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
