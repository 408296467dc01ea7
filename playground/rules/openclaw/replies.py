"""Turns OpenClaw's blocks and final replies into new chat messages."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from playground.lanes import Block, Cause, Reason, Release
from playground.rules.openclaw.cutting import GatewayCut
from playground.rules.openclaw.outbound import SplitOptions, split, trimmed
from playground.rules.openclaw.request_queue import RequestQueue
from playground.rules.openclaw.turn import AssistantMessage


class BlockPart(NamedTuple):
    """A block, with its text still in UTF-16 units."""

    block: Block
    text: str
    message: AssistantMessage


def part_of(message: AssistantMessage, cut: GatewayCut, at_ms: int) -> BlockPart:
    """Builds a part from `cut`. Its block keeps the chunker's text; its own text is trimmed."""
    first, last = trimmed(cut.text)
    start, end = trimmed(message.text[cut.start : cut.end])
    span = message.span(cut.start + start, cut.start + end)
    block = Block(at_ms, message.plain(cut.text), *span, cut.cause, cut.forced)
    return BlockPart(block, cut.text[first:last], message)


def whole(message: AssistantMessage, at_ms: int, cause: Cause = "final") -> BlockPart:
    start, end = trimmed(message.text)
    return part_of(message, GatewayCut(message.text[start:end], start, end, cause), at_ms)


def send(
    chat: RequestQueue,
    form: SplitOptions,
    parts: Sequence[BlockPart],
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
    parts: Sequence[BlockPart],
    cuts: Sequence[GatewayCut],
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
