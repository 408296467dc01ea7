"""WhatsApp's exported chat: text whose dates are written as the phone's language has them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from playground.wire.values import Json

_HALF_DAY = r"(?:[ap]\.?\s?m\.?|[^\W\d]{1,6}\.?)"
_STAMP = (
    r"\d{1,4}(?:[/-]|\. ?|年)\d{1,2}(?:[/-]|\. ?|月)\d{1,4}[.日]?[,،]?\s"
    rf"(?:{_HALF_DAY}\s?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF_DAY})?"
)
# An iPhone puts the time in brackets. A notice of the app has no sender.
_HEAD = re.compile(
    rf"^[\u200e\u200f]?(?:\[{_STAMP}\]\s|{_STAMP}\s[-–]\s)(?:([^:\n]{{1,60}}):[ \xa0])?",
    re.I | re.M,
)
_NO_TEXT = re.compile(r"\u200e.*|<[^<>\n]{1,40}>|This message was deleted|null", re.DOTALL)
_EDITED = re.compile(r" \u200e?<This message was edited>\Z")


def messages_in(text: str) -> Iterator[Json]:
    """None unless `text` begins as such an export does."""
    if not _HEAD.match(text := text.lstrip()):
        return
    for head, following in pairwise([*_HEAD.finditer(text), None]):
        if head and head[1]:
            said = _EDITED.sub(
                "", text[head.end() : following.start() if following else None].strip()
            )
            if not _NO_TEXT.fullmatch(said):
                yield {"whatsapp_sender": head[1].strip("\u200e\u202a\u202c~\u202f "), "text": said}
