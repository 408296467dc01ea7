"""Reads bytes piped from another program as a model's response, events or plain text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from playground.core.errors import InputError
from playground.delivery.streams import DONE, is_known
from playground.wire.framing import Frame, frames_in

_OPENERS = (
    *(b"{", b"[{", b"[\n", b"[\r"),
    *(b":", b"data:", b"event:", b"id:", b"retry:"),
    *(b'0:"', b"f:{", b'g:"'),  # Vercel's data stream
)
_WORD = re.compile(r"[\w-]*")


def items_in(pieces: Iterable[bytes], *, plain: bool = False) -> Iterator[object]:
    """Yields each payload or piece of text as soon as it is complete.

    Text is held back only while it could still be the start of a stream.
    """
    rest = iter(pieces)
    head, is_stream = ([], False) if plain else _sniffed(rest)
    if is_stream:
        yield from _payloads(frames_in(chain(head, rest)))
        return
    try:
        yield from codecs.iterdecode(chain(head, rest), "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("standard input is not UTF-8") from None


def _sniffed(pieces: Iterator[bytes]) -> tuple[list[bytes], bool]:
    """Reads enough to tell a stream from text. Returns the pieces read, and True for a stream."""
    head: list[bytes] = []
    start = b""

    def while_it_may_be() -> Iterator[bytes]:
        nonlocal start
        for piece in pieces:
            head.append(piece)
            if len(start) < 8:
                seen = b"".join(head)
                is_mark = codecs.BOM_UTF8.startswith(seen)
                start = b"" if is_mark else seen.removeprefix(codecs.BOM_UTF8).lstrip()[:8]
            if not any(start[: len(it)] == it[: len(start)] for it in _OPENERS):
                return
            yield piece

    first = next(frames_in(while_it_may_be()), None)
    if not first or not start.startswith(_OPENERS):
        return head, False
    if first.kind == "payload":  # other JSON is an answer, unless it came as an event
        return head, is_known(first.value) or not start.startswith((b"{", b"["))
    return head, first.kind == "done" or start.startswith((b"data:{", b"data: {", b"event:"))


def _payloads(frames: Iterable[Frame]) -> Iterator[object]:
    for line, kind, value, _ in frames:
        if kind == "payload":
            yield value
        elif kind == "done":
            yield DONE
        elif kind == "broken":
            raise InputError(f"standard input, line {line}: {value}")
        elif kind == "cut":
            raise InputError(f"standard input ends in the middle of line {line}")
        elif not _WORD.fullmatch(value):  # a lone word is a proxy's keep-alive
            raise InputError(f"standard input, line {line}: not part of any event")
