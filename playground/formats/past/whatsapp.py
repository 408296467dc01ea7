"""WhatsApp's exported chat: text whose dates are written as the phone's language has them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from playground.core import MAX_REPLY_CHARS
from playground.formats.lines import lines_in
from playground.wire.values import Json, too_long

_HALF_DAY = r"(?:[ap]\.?\s?m\.?|[^\W\d]{1,6}\.?)"
_STAMP = (
    r"(?P<stamp>(?P<day>\d{1,4}(?:[/-]|\. ?|年)\d{1,2}(?:[/-]|\. ?|月)\d{1,4})[.日]?[,،]?\s"
    rf"(?P<before>{_HALF_DAY}\s?)?(?P<hour>\d{{1,2}})[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    rf"(?P<after>\s?{_HALF_DAY})?)"
)
# An iPhone puts the time in brackets. A notice of the app has no sender.
_HEAD = re.compile(
    rf"[\u200e\u200f]?(\[)?{_STAMP}(?(1)\]|\s[-–])\s(?:(?P<sender>[^:\n]{{1,60}}):[ \xa0])?", re.I
)
_NO_TEXT = re.compile(r"\u200e.*|<[^<>\n]{1,40}>|This message was deleted|null", re.DOTALL)
_EDITED = re.compile(r" \u200e?<This message was edited>\Z")


def is_export(start: str) -> bool:
    if not _HEAD.match(start := start.lstrip()):
        return False
    heads = filter(None, map(_HEAD.match, lines_in([start], "")))
    return len(list(islice((head for head in heads if head["sender"]), 2))) > 1


def messages_in(lines: Iterable[str]) -> Iterator[Json]:
    """Yields the chat's messages as records.

    `seconds` is comparable only between nearby messages, since a date may be day or month first.
    """
    period, start_s = None, 0
    for head, text in _entries(lines):
        half = head["before"] or head["after"]
        hours = 12 if half else 24
        if period != (period := (head["day"], half)):
            start_s += hours * 3600
        if head["sender"]:
            said, edits = _EDITED.subn("", text.strip())
            clock_s = int(head["hour"]) % hours * 3600 + int(head["minute"]) * 60
            yield {
                "whatsapp_sender": head["sender"].strip("\u200e\u202a\u202c~\u202f "),
                "text": "" if _NO_TEXT.fullmatch(said) else said,
                "date": head["stamp"],
                "seconds": start_s + clock_s + int(head["second"] or 0),
                "is_coarse": bool(edits) or not head["second"],
            }


def _entries(lines: Iterable[str]) -> Iterator[tuple[re.Match[str], str]]:
    head, said, size = None, list[str](), 0
    for line in lines:
        if following := _HEAD.match(line if head else line.lstrip()):
            if head:
                yield head, "".join(said)
            head, said, size = following, [], 0
            line = following.string[following.end() :]
        said.append(line)
        if (size := size + len(line)) > MAX_REPLY_CHARS:
            raise too_long()
    if head:
        yield head, "".join(said)
