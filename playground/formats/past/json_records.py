"""The records of a JSON array or of JSON lines, one at a time, so that a large file stays small.

Each record is parsed by the standard library. ijson would refuse two things that real files have:
NaN, as Python writes it, and half an emoji, as JavaScript does.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from playground.core.phrase import Phrase
from playground.formats.files import fault
from playground.wire.values import (
    MAX_BYTES,
    MAX_VALUES,
    Json,
    LimitError,
    check_count,
    is_cut_off,
    not_json,
    parse_first,
)

Lists = Mapping[str, "Lists"]  # the keys that lead to long lists

_SPACE = re.compile(r"[\s\ufeff]*+")
_LONGEST_TOKEN = 16  # not counting strings and numbers


class JsonRecords:
    """Yields the records of a JSON file.

    A truncated last line sets `cut`. Any other fault raises an error that names the line. With
    `lists`, an object is yielded once for each item of those lists, holding only that item.
    """

    def __init__(self, chunks: Iterable[str], name: str, lists: Lists | None = None) -> None:
        step = MAX_VALUES // 2  # a window of two steps cannot hold too many values
        self._pieces = (it[at : at + step] for it in chunks for at in range(0, len(it), step))
        self._name, self._lists = name, lists
        self._window, self._at = "", 0
        self._lines = self._columns = 0  # before the window
        self.cut = False

    def __iter__(self) -> Iterator[Any]:
        is_first = True
        try:
            while mark := self._next_mark():
                if mark == "[":
                    yield from (self._value() for _ in self._items("]"))
                elif mark == "{" and self._lists:
                    yield from self._split(self._lists)
                else:
                    try:
                        yield self._value()
                    except json.JSONDecodeError:
                        self.cut = not is_first and self._is_cut_line()
                        if not self.cut:
                            raise
                        return
                    # The items of an array were copied without its brackets.
                    if self._next_mark() == ",":
                        self._at += 1
                is_first = False
        except LimitError as error:
            line = self._lines + self._window.count("\n", 0, self._at) + 1
            raise fault(self._name, error.message, line) from None
        except json.JSONDecodeError as error:
            error.colno += self._columns * (error.lineno == 1)
            raise fault(self._name, not_json(error), self._lines + error.lineno) from None

    def _next_mark(self) -> str:
        while True:
            space = _SPACE.match(self._window, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._window) or not self._read_on():
                return self._window[self._at : self._at + 1]

    def _items(self, closing: str) -> Iterator[None]:
        """Stops at each item of the array or object that starts here, for the caller to read it."""
        self._at += 1
        while self._next_mark() != closing:
            yield
            if (mark := self._next_mark()) not in (",", closing):
                raise self._expected(f"',' or '{closing}'")
            self._at += mark == ","
        self._at += 1

    def _split(self, lists: Lists) -> Iterator[Any]:
        if (mark := self._next_mark()) == "[":
            yield from ([part] for _ in self._items("]") for part in self._split(lists))
            return
        if mark != "{" or not lists:
            yield self._value()
            return
        head: Json = {}
        for _ in self._items("}"):
            key = self._value()
            if not isinstance(key, str) or self._next_mark() != ":":
                raise self._expected("':'")
            self._at += 1
            if self._next_mark() and key in lists:
                yield from (head | {key: part} for part in self._split(lists[key]))
            else:
                head[key] = self._value()

    def _expected(self, what: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(f"Expecting {what}", self._window, self._at)

    def _is_cut_line(self) -> bool:
        line = self._window[self._at :].rstrip()
        try:
            parse_first(line, 0)
        except json.JSONDecodeError as error:
            return is_cut_off(error) and "\n" not in line and not self._read_on()
        return False

    def _value(self) -> Any:
        while True:
            try:
                value, end = parse_first(self._window, self._at)
                if end + _LONGEST_TOKEN < len(self._window) or not self._read_on():
                    self._at = end
                    return value
            except json.JSONDecodeError as error:
                is_at_edge = error.pos >= len(self._window) - _LONGEST_TOKEN
                if not ((is_at_edge or error.msg.startswith("Unterminated")) and self._read_on()):
                    raise

    def _read_on(self) -> bool:
        """Drops what has been parsed, and at least doubles the rest. False at the file's end."""
        pieces = [self._window[self._at :]]
        for piece in self._pieces:
            pieces.append(piece)
            if sum(map(len, pieces)) >= 2 * len(pieces[0]):
                break
        if len(pieces) == 1:
            return False
        if len(pieces[0]) > MAX_BYTES:
            raise LimitError(
                Phrase("one record passes the limit of {size} MB", size=MAX_BYTES >> 20)
            )
        line_start = self._window.rfind("\n", 0, self._at) + 1
        self._columns = self._at - line_start + (0 if line_start else self._columns)
        self._lines += self._window.count("\n", 0, self._at)
        self._window, self._at = "".join(pieces), 0
        check_count(self._window)
        return True
