"""Finds the JSON payloads in a body: server-sent events, one object a line, or a JSON array."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from playground.core.phrase import Phrase
from playground.wire.values import (
    LimitError,
    is_cut_off,
    json_or_text,
    not_json,
    parse_json,
    without_strings,
)

MAX_EVENT_BYTES = 16 * 2**20  # a closing event may repeat the longest reply, escaped

_MAX_RAW_LINES = 2000
_FIELD = re.compile(r"([A-Za-z][\w-]*)(?::[ \t]*|$)")
DATA_PART = re.compile(r'[0-9a-k]:(?=["{\[])')  # a line of Vercel's data stream
_QUIET_FIELDS = ("id", "retry", "message")
_KEEP_ALIVES = ("ping", "keepalive", "keep-alive", "heartbeat")
_ARRAY_SYNTAX = "[], \t\n"


class Frame(NamedTuple):
    """One unit of a body. A `foreign` line is not stream data; a `cut` payload is truncated."""

    line: int
    kind: Literal["payload", "done", "foreign", "broken", "cut"]
    value: Any = None  # the object, the foreign line, or why it is broken
    raw: str = ""  # the frame's source lines, preceded by any lines that gave no frame


class Framer:
    """A payload is handed on when its line ends, without waiting for a blank line.

    That keeps arrival times true, and reads captures that lost their blank lines.
    """

    def __init__(self) -> None:
        self._line = 0
        self._partial = bytearray()
        self._after_cr = False
        self._event = ""
        self._in_array = False
        self._closing = False
        self._lines: deque[str] = deque(maxlen=_MAX_RAW_LINES)
        # A payload that is spread over several lines.
        self._held: list[str] = []
        self._held_line = self._held_size = self._depth = 0

    def feed(self, data: bytes) -> Iterator[Frame]:
        if not data:
            return
        if self._after_cr:
            data = data.removeprefix(b"\n")
        self._after_cr = data.endswith(b"\r")
        # On bytes, splitlines() breaks at CR and LF only; on text it would break at U+2028 too.
        for piece in data.splitlines(keepends=True):
            if len(self._partial) + self._held_size + len(piece) > MAX_EVENT_BYTES:
                cause = Phrase("one event is larger than {size} MB", size=MAX_EVENT_BYTES >> 20)
                self._partial.clear()
                yield Frame(self._line + 1, "broken", cause)
                return
            self._partial += piece
            if piece[-1] in b"\r\n":
                yield from self._end_line()

    def close(self) -> Iterator[Frame]:
        self._closing = True
        yield from self._end_line()
        yield from self._release()

    def _end_line(self) -> Iterator[Frame]:
        line = self._partial.decode(errors="replace").removeprefix("\ufeff").strip()
        self._partial.clear()
        self._line += 1
        if line:
            self._lines.append(line)
        if self._depth:
            yield from self._pretty(line)
        elif not line:
            yield from self._release()
            self._event = ""
        elif line[0] in "{[],":
            yield from self._release()
            yield from self._bare(line)
        elif DATA_PART.match(line):
            part = f'{{"part_code": "{line[0]}", "value": {line[2:]}}}'
            for frame in self._parsed(part, self._line, may_be_cut=self._closing):
                yield (
                    frame._replace(kind="cut")
                    if self._closing and frame.kind == "broken"
                    else frame
                )
        elif line[0] != ":":
            yield from self._field(line)

    def _field(self, line: str) -> Iterator[Frame]:
        field = _FIELD.match(line)
        name, value = (field[1].lower(), line[field.end() :]) if field else ("", line)
        if name == "data":
            yield from self._data(value)
        elif name == "event":
            self._event = value.lower()
        elif name == "error" and value:
            yield Frame(self._line, "payload", _as_error(json_or_text(value)), self._raw())
        elif name in _QUIET_FIELDS or (name and ":" in line and "{" not in value):
            return  # the standard has readers skip the fields that they do not know
        elif self._closing and any(known.startswith(line) for known in ("data", "event", "retry")):
            yield Frame(self._line, "cut")
        else:
            yield Frame(self._line, "foreign", line)

    def _data(self, value: str) -> Iterator[Frame]:
        if self._held:
            self._hold(value)
        elif value.upper() in ("[DONE]", '"[DONE]"'):
            yield Frame(self._line, "done", None, self._raw())
        elif value and value.lower() not in _KEEP_ALIVES and self._event not in _KEEP_ALIVES:
            for frame in self._parsed(value, self._line, may_be_cut=True):
                if frame.kind == "cut":
                    self._hold(value)
                else:
                    self._event = ""
                    yield frame

    def _bare(self, line: str) -> Iterator[Frame]:
        if line.upper() == "[DONE]":
            yield Frame(self._line, "done", None, self._raw())
            return
        self._in_array |= line[0] == "["
        if line.lstrip(_ARRAY_SYNTAX) == "{":
            yield from self._pretty("{")
        elif not self._in_array:
            yield from self._parsed(line, self._line, may_be_cut=self._closing)
        elif line.strip(_ARRAY_SYNTAX):
            yield from self._items(line, self._line)

    def _pretty(self, line: str) -> Iterator[Frame]:
        self._hold(line)
        syntax = without_strings(line)
        self._depth += syntax.count("{") - syntax.count("}")
        if self._depth <= 0:
            self._depth = 0
            yield from self._release()

    def _hold(self, text: str) -> None:
        if not self._held:
            self._held_line = self._line
        self._held.append(text)
        self._held_size += len(text) + 8  # what keeping a line costs, even an empty one

    def _release(self) -> Iterator[Frame]:
        if self._held:
            text, self._held, self._held_size = "\n".join(self._held), [], 0
            if self._in_array:
                yield from self._items(text, self._held_line)
            else:
                yield from self._parsed(text, self._held_line, may_be_cut=self._closing)

    def _items(self, text: str, line: int) -> Iterator[Frame]:
        """Some members of an array, with whatever brackets and commas stood around them."""
        text = "[" + text.lstrip(_ARRAY_SYNTAX)
        if (members := text.rstrip(_ARRAY_SYNTAX)).endswith("}"):
            text = members + "]"
        yield from self._parsed(text, line, may_be_cut=self._closing)

    def _parsed(self, text: str, line: int, *, may_be_cut: bool) -> Iterator[Frame]:
        try:
            value = parse_json(text)
        except LimitError as error:
            yield Frame(line, "broken", error.message)
            return
        except json.JSONDecodeError as error:
            if may_be_cut and (is_cut_off(error) or "[DONE]".startswith(text.strip('"'))):
                yield Frame(line, "cut")
            elif self._event == "error":
                yield Frame(line, "payload", _as_error(text), self._raw())
            else:
                # In a pretty-printed object the fault's own line is the one to name.
                below = error.lineno - 1 if text.startswith(("{\n", "[{\n")) else 0
                yield Frame(line + below, "broken", not_json(error))
            return
        if self._event == "error":
            value = _as_error(value)
        elif self._event.startswith("conversation."):  # Coze's payloads do not name themselves
            value = {"event": self._event, "data": value}
        items, raw = value if isinstance(value, list) else (value,), self._raw()
        for item in items:
            if not isinstance(item, dict):
                yield Frame(line, "broken", Phrase("not a JSON object"))
                return
            own = raw if len(items) == 1 else json.dumps(item, ensure_ascii=False)
            yield Frame(line, "payload", item, own)

    def _raw(self) -> str:
        raw = "\n".join(self._lines)
        self._lines.clear()
        return raw


def frames_in(pieces: Iterable[bytes]) -> Iterator[Frame]:
    """Yields the frames of a whole body, each as soon as it is complete."""
    framer = Framer()
    for piece in pieces:
        yield from framer.feed(piece)
    yield from framer.close()


def _as_error(value: object) -> object:
    return value if isinstance(value, dict) and value.get("error") else {"error": value or "error"}
