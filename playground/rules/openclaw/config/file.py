"""Reads values from an openclaw.json. It holds secrets, so no message quotes its content."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.rules.openclaw.config.names import GROUP_LISTS

MAX_CONFIG_CHARS = 2_000_000
MAX_DEPTH = 100
HIDDEN = "…"

_LIKE_A_SECRET = re.compile(r"[:+@=/]|[A-Za-z0-9]{25}|(?:\d\D*+){5}")
_SPACING = dict.fromkeys(map(ord, "\u200c\u200d\u3000"))  # in words, yet not "printable"
_GROUP_ID = re.compile(r"-?\d{1,20}(?:@g\.us)?|[CG][A-Z0-9]{6,12}|oc_\w{1,40}|[!#]\w+:[\w.-]+")
_WORD = re.compile(r"[a-z_]{1,12}")
_TYPOGRAPHIC = "“”‘’：，｛｝"
_JSON5_PLACE = re.compile(r"near (\d+)")

Place = tuple[str | int, ...]  # the names and indexes that lead to a value


def shown_name(name: str, parent: Place = ()) -> str:
    """Returns `name`, or `HIDDEN` if it could be a secret or a phone number."""
    if len(parent) > 1 and parent[-1] in GROUP_LISTS and _GROUP_ID.fullmatch(name):
        return name
    is_plain = 0 < len(name) <= 40 and name.translate(_SPACING).isprintable()
    return name if is_plain and not _LIKE_A_SECRET.search(name) else HIDDEN


def shown_value(value: object) -> object:
    """Returns a streaming key's value, or `HIDDEN` unless it is a short word or small number."""
    if isinstance(value, str):
        return value if _WORD.fullmatch(value) else HIDDEN
    return value if isinstance(value, int | float) and abs(value) < 10**7 else HIDDEN


@dataclass(frozen=True, slots=True)
class ConfigNode:
    """An object in the file, or an empty one where the file has none."""

    file: str
    path: str  # safe to show
    values: dict[str, Any] = field(repr=False)
    exists: bool = True
    legacy: Mapping[str, str] = field(default_factory=dict)  # current path to the one written
    place: Place = ()

    def key(self, name: str) -> str:
        shown = shown_name(name, self.place)
        path = f"{self.path}.{shown}" if self.path else shown
        return self.legacy.get(path, path)

    def __contains__(self, name: str) -> bool:
        return self.values.get(name) is not None

    def child(self, name: str) -> "ConfigNode":
        value = self.values.get(name)
        if value is not None and not isinstance(value, dict):
            raise self._fault(name, Phrase("an object"))
        return self.peek(name)

    def peek(self, name: str) -> "ConfigNode":
        """Like `child`, but treats a value that is not an object as absent."""
        value = self.values.get(name)
        return self._below(self.key(name), (name,), value)

    def listed(self, name: str) -> list["ConfigNode"]:
        """The objects of an array."""
        value = self.values.get(name)
        return [
            self._below(f"{self.key(name)}[{index}]", (name, index), each)
            for index, each in enumerate(value if isinstance(value, list) else [])
            if isinstance(each, dict)
        ]

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return value.strip() if isinstance(value, str) else ""

    @property
    def is_disabled(self) -> bool:
        return self.values.get("enabled") is False

    def children(self) -> Iterator[tuple[str, "ConfigNode"]]:
        for name, value in self.values.items():
            if isinstance(value, dict):
                yield name, self.child(name)

    def choice(self, name: str, choices: tuple[str, ...]) -> str:
        if self.values[name] not in choices:
            raise self._fault(name, Phrase("one of {choices}", choices=", ".join(choices)))
        return str(self.values[name])

    def flag(self, name: str) -> bool:
        if not isinstance(self.values[name], bool):
            raise self._fault(name, Phrase("true or false"))
        return bool(self.values[name])

    def number(self, name: str, low: int, high: int) -> int:
        value = self.values[name]
        is_whole = type(value) is int or (type(value) is float and value.is_integer())
        if not is_whole or value < low:
            raise self._fault(name, Phrase("a whole number of at least {low}", low=low))
        return min(int(value), high)

    def _below(self, path: str, steps: Place, value: Any) -> "ConfigNode":
        exists = isinstance(value, dict)
        place = (*self.place, *steps)
        return replace(self, path=path, values=value if exists else {}, exists=exists, place=place)

    def _fault(self, name: str, wanted: Phrase) -> InputError:
        return InputError(
            Phrase(
                "{file}: {key} must be {wanted}", file=self.file, key=self.key(name), wanted=wanted
            )
        )


def check_length(text: str, name: str) -> None:
    if len(text) > MAX_CONFIG_CHARS:
        raise InputError(
            Phrase(
                "{file}: longer than the limit of {limit} characters; "
                "open a copy with only its agents and channels",
                file=name,
                limit=MAX_CONFIG_CHARS,
            )
        )


def loads(text: str, name: str, brackets: str = "") -> Any:
    """Parses JSON5. A fragment is first wrapped in `brackets`."""
    import pyjson5

    whole = f"{brackets[0]}{text}\n{brackets[1]}" if brackets else text
    try:
        return pyjson5.decode(whole, maxdepth=MAX_DEPTH)
    except pyjson5.Json5NestingTooDeep:
        problem = too_deep(name)
    except pyjson5.Json5Exception as error:
        place = _JSON5_PLACE.search(str(error.message))
        at = min(max(int(place[1]) - 1 - bool(brackets), 0), len(text) - 1) if place else 0
        line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        if any(mark in text[max(at - 1, 0) : at + 1] for mark in _TYPOGRAPHIC):
            problem = Phrase(
                "{file}, line {line}: a curly quote or full-width mark at column {column}; "
                "type it again as plain ASCII",
                file=name,
                line=line,
                column=column,
            )
        else:
            problem = Phrase(
                "{file}, line {line}: not valid JSON5 at column {column}; "
                "look for a missing comma, quote or bracket",
                file=name,
                line=line,
                column=column,
            )
    # Raised out here, so that the parser's own error, which holds the file, is not attached.
    raise InputError(problem)


def too_deep(name: str) -> Phrase:
    return Phrase("{file}: nested too deeply for a config", file=name)


def put(values: dict[str, Any], place: Place, value: object) -> None:
    """Set a value, making the objects on the way to it."""
    node: Any = values
    for step in place[:-1]:
        if isinstance(node, list) and not isinstance(step, int):
            return
        if isinstance(node, dict) and not isinstance(node.get(step), dict | list):
            node[step] = {}
        node = node[step]
    if isinstance(node, dict):
        node[place[-1]] = value
