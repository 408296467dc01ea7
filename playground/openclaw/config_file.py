"""Reads values from an openclaw.json. It holds secrets, so no message quotes its content."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playground.errors import InputError
from playground.phrase import Phrase

MAX_JSON_CHARS = 4_000_000
MAX_JSON5_CHARS = 200_000  # its parser reads some 50,000 characters a second

_PLAIN_NAME = re.compile(r"[A-Za-z$][A-Za-z_-]{0,23}\d{0,3}")
_JSON5_PLACE = re.compile(r"<string>:(\d+) .* at column (\d+)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Node:
    """An object in the file, or an empty one where the file has none."""

    file: str
    path: str
    values: dict[str, Any]
    exists: bool = True

    def key(self, name: str) -> str:
        """The dotted path. A name that could be a secret or a phone number is left out."""
        shown = name if _PLAIN_NAME.fullmatch(name) else "…"
        return f"{self.path}.{shown}" if self.path else shown

    def __contains__(self, name: str) -> bool:
        return self.values.get(name) is not None

    def child(self, name: str) -> "Node":
        value = self.values.get(name)
        if value is not None and not isinstance(value, dict):
            raise self._fault(name, Phrase("an object"))
        return Node(self.file, self.key(name), value or {}, value is not None)

    def children(self) -> Iterator[tuple[str, "Node"]]:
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

    def _fault(self, name: str, wanted: Phrase) -> InputError:
        return InputError(
            Phrase(
                "{file}: {key} must be {wanted}", file=self.file, key=self.key(name), wanted=wanted
            )
        )


def parse(text: str, name: str) -> Node:
    text = text.removeprefix("\ufeff").strip(" \t")
    if not text.strip():
        raise InputError(Phrase("{file}: the file is empty", file=name))
    try:
        values = _loads(text, name)
    except RecursionError:
        raise InputError(Phrase("{file}: nested too deeply for a config", file=name)) from None
    if not isinstance(values, dict):
        raise InputError(Phrase("{file}: an OpenClaw config must be an object", file=name))
    return Node(name, "", values)


def _loads(text: str, name: str) -> object:
    _check_size(text, name, MAX_JSON_CHARS)
    try:
        return json.loads(text)
    except ValueError:
        _check_size(text, name, MAX_JSON5_CHARS)
    import json5

    try:
        return json5.loads(text)
    except ValueError as error:
        place = _JSON5_PLACE.match(str(error))
    # Raised out here, so that the parser's own error, which quotes the file, is not attached.
    if not place:
        raise InputError(Phrase("{file}: not valid JSON5", file=name))
    raise InputError(
        Phrase(
            "{file}, line {line}: not valid JSON5 at column {column}",
            file=name,
            line=place[1],
            column=place[2],
        )
    )


def _check_size(text: str, name: str, limit: int) -> None:
    if len(text) > limit:
        raise InputError(
            Phrase(
                "{file}: longer than the limit of {limit} characters; "
                "open a copy with only its agents and channels",
                file=name,
                limit=limit,
            )
        ) from None
