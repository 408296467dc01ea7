"""Text that is ready to go out as new messages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from playground.lanes import Block, Cause, Reason, Release
from playground.rules.openclaw.cutting import Cut
from playground.rules.openclaw.outbound import Form, split, trimmed
from playground.rules.openclaw.request_queue import RequestQueue
from playground.rules.openclaw.turn import Message


class Part(NamedTuple):
    """A block, with its text still in UTF-16 units."""

    block: Block
    text: str
    message: Message


def part_of(message: Message, cut: Cut, at_ms: int) -> Part:
    """The block keeps the chunker's text; the rest is trimmed as it will be sent."""
    first, last = trimmed(cut.text)
    start, end = trimmed(message.text[cut.start : cut.end])
    span = message.span(cut.start + start, cut.start + end)
    block = Block(at_ms, message.plain(cut.text), *span, cut.cause, cut.forced)
    return Part(block, cut.text[first:last], message)


def whole(message: Message, at_ms: int, cause: Cause = "final") -> Part:
    start, end = trimmed(message.text)
    return part_of(message, Cut(message.text[start:end], start, end, cause), at_ms)


def send(
    chat: RequestQueue,
    form: Form,
    parts: Sequence[Part],
    ready_ms: int,
    *,
    joiner: str = "",
    release: Release = "",
    pause_ms: int = 0,
) -> None:
    """Send `parts`, all of one assistant message, as one text that the channel may split."""
    text = joiner.join([part.text for part in parts])
    cuts = split(text, form, parts[-1].block.cause)
    at_ms = max(ready_ms, chat.last_ms) + pause_ms
    send_cuts(chat, parts, cuts, ready_ms, at_ms, joiner=joiner, release=release)


def send_cuts(
    chat: RequestQueue,
    parts: Sequence[Part],
    cuts: Sequence[Cut],
    ready_ms: int,
    at_ms: int,
    *,
    joiner: str = "",
    release: Release = "",
) -> None:
    blocks = tuple(part.block for part in parts)
    starts = [0, *accumulate([len(part.text) + len(joiner) for part in parts])]
    for cut in cuts:
        number = chat.send(at_ms, parts[0].message.plain(cut.text))
        first = min(bisect_right(starts, cut.start + len(joiner)), len(parts)) - 1
        own = blocks[first : max(bisect_left(starts, cut.end), first + 1)]
        rate_ms = chat.waits.since(ready_ms)
        waits = 0, ready_ms - own[0].t, chat.last_ms - ready_ms - rate_ms, rate_ms
        chat.reasons[number] = Reason(cut.cause, waits, own, release)
