"""Provides helpers for reading JSON and line-based files within the size limits."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

from playground.core import MAX_REPLY_CHARS
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.files import check_size, fault
from playground.wire.values import Json, LimitError, is_cut_off, not_json, parse_json, too_long

# Not splitlines(): it also breaks at U+2028, which JSON allows inside a string.
LINE = re.compile(r"[^\s\ufeff].*")
_WHOLE_LINE = re.compile(r".*\n")
CUT_SHORT = Phrase("The file was cut short. The reply is shown up to the cut.")
MAX_REPLIES = 10_000  # recordings or streams in a file, and all replies in the window
MAX_PAST_REPLIES = 100_000


def too_many_replies(name: str, most: int = MAX_REPLIES) -> InputError:
    return fault(name, Phrase("more than {count} replies in one file", count=f"{most:,}"))


def lines_in(chunks: Iterable[str], name: str) -> Iterator[str]:
    """Yields the lines in `chunks`, keeping their line feeds."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        end = text.rfind("\n") + 1
        yield from (line[0] for line in _WHOLE_LINE.finditer(text, 0, end))
        check_size(len(rest := text[end:]), name)
    yield from filter(None, [rest])


def whole_json(text: str, name: str, *, if_cut: str = "") -> Any:
    """Parses a file that holds one JSON value. `if_cut` is the message for a truncated file."""
    try:
        return parse_json(text)
    except LimitError as error:
        raise fault(name, error.message) from None
    except json.JSONDecodeError as error:
        if if_cut and is_cut_off(error):
            raise fault(name, if_cut) from None
        raise fault(name, not_json(error), error.lineno) from None


class JsonLines:
    """Yields each line's number and object. A truncated last line sets `cut` and does not raise."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text.rstrip(), name
        self.cut = False

    def __iter__(self) -> Iterator[tuple[int, Json]]:
        text, number, end = self._text, 1, 0
        for line in LINE.finditer(text):
            number += text.count("\n", end, line.start())
            end = line.end()
            try:
                row = parse_json(line[0])
            except LimitError as error:
                raise fault(self._name, error.message, number) from None
            except json.JSONDecodeError as error:
                if line[0].rstrip() in ("{", "[") and end < len(text):
                    cause = Phrase("each JSON object must stand on one line of its own")
                    raise fault(self._name, cause, number) from None
                if end == len(text) and is_cut_off(error):
                    self.cut = True
                    return
                raise fault(self._name, not_json(error), number) from None
            if not isinstance(row, dict):
                raise fault(self._name, Phrase("not a JSON object"), number)
            yield number, row


def refuse_long_reply(text: str, name: str, field: str, *seams: str) -> None:
    """Raises early for an overlong reply, which would take seconds to parse event by event.

    `field` is a pattern for the text before each piece of a reply. It may miss some pieces. At
    least one of the `seams` patterns must match between any two replies.
    """
    if len(text) <= MAX_REPLY_CHARS:
        return
    piece = re.compile(field + r'"((?:[^"\\\n]++|\\u[0-9a-fA-F]{4}|\\[^u]){0,2100000}+)')
    found = (islice(re.finditer(seam, text), 2 * MAX_REPLIES) for seam in seams)
    places = sorted(seam.start() for each in found for seam in each)
    if len(places) >= 2 * MAX_REPLIES:
        return
    for start, end in pairwise([0, *places, len(text)]):
        if end - start > MAX_REPLY_CHARS:
            with suppress(json.JSONDecodeError):
                reply = json.loads(f'"{"".join(piece.findall(text, start, end))}"')
                if len(reply) > MAX_REPLY_CHARS:
                    raise fault(name, too_long().message)
