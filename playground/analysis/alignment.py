"""Matches a lane's calls to the answer, to find when text was shown, lost or doubled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter

from playground.analysis.flaws import TablesAsLists, flaws_of
from playground.analysis.letters import LETTERS, SURE, Letters
from playground.analysis.placing import MARKS, Placed, Placer, Stretch
from playground.channels.spec import Markup
from playground.lanes import (
    Bubble,
    Delivery,
    Derived,
    Message,
    Reason,
    Reveals,
    Sent,
    Transcript,
    Waits,
    messages_of,
)
from playground.lanes.transcript import Mark
from playground.markdown.structure import NEVER

_SHORT_CHARS = 4 * SURE
_UNKNOWN = Reason("observed", Waits())
_CLOSERS = MARKS + ")]$"

_Sight = tuple[int, int, int]  # a time, a start and an end


def align(derived: Derived, sent: Sent, markup: Markup, *, drops: bool) -> Delivery:
    """Builds the `Delivery`. What was shown is worked out from the calls alone.

    The rest of `sent` is passed on as explanation. If `drops` is true, unsent text before a tool
    call counts as left out on purpose, not as lost.
    """
    transcript = derived.transcript
    tools = [mark for mark in transcript.marks if mark.type == "tool_start"] if drops else []
    placer = Placer(transcript, lambda: derived.part(_letters))
    chat = _Aligner(transcript, placer, tools)
    for message in messages_of(sent.calls):
        chat.add(message)
    chat.close_last(len(transcript.text))
    relisted = TablesAsLists(transcript, [text for _, text, _, _ in chat.kept])
    stretches = [each for _, _, each, _ in chat.kept]
    chat.close_tables(relisted)
    return Delivery(
        list(_bubbles(transcript, chat, sent, markup)),
        Reveals.of(_first_sights(chat.reveals)),
        sent.calls,
        sent.blocks,
        sent.statuses,
        sent.rate_wait_ms,
        *flaws_of(transcript, placer, stretches, relisted, [mark.offset for mark in tools]),
    )


def _letters(derived: Derived) -> Letters:
    return Letters(derived.transcript.text)


def _bubbles(
    transcript: Transcript, chat: "_Aligner", sent: Sent, markup: Markup
) -> Iterator[Bubble]:
    reasons, time_at = sent.reasons, transcript.time_at
    for message, text, stretches, place in chat.kept:
        at_ms, start, end = message.sent_ms or 0, place, place
        cause, waits, blocks, release = reasons.get(message.number, _UNKNOWN)
        if stretches:
            start, end = stretches[0][0], stretches[-1][1]
            if end <= start < len(transcript.text):  # its text is out of order
                start, end = min(stretches)[0], max(stretches, key=itemgetter(1))[1]
        if stretches or blocks:
            _, idle_ms, pacing_ms, rate_ms = waits
            since_ms = time_at(start if stretches else blocks[0].start)
            waits = at_ms - since_ms - idle_ms - pacing_ms - rate_ms, idle_ms, pacing_ms, rate_ms
        why = cause, Waits(*waits), blocks, release
        yield Bubble(at_ms, text, message.number, start, end, *why, markup)


class _Aligner:
    """Matches messages to the answer in order. Deleted messages do not move the cursor."""

    def __init__(self, transcript: Transcript, placer: Placer, drops: list[Mark]) -> None:
        self._transcript, self._placer, self._drops = transcript, placer, drops
        self._cursor = 0  # how far into the answer the kept messages reach
        self._last: list[Stretch] = []  # the stretches of the message that ends at the cursor
        self.reveals: list[_Sight] = []
        self.kept: list[tuple[Message, str, list[Stretch], int]] = []

    def add(self, message: Message) -> None:
        placed, text = self._follow(message)
        if not message.stays:
            return
        if placed and not placed.literal:
            self.close_last(placed.stretches[0][0])
        stretches = placed.stretches if placed else []
        self.kept.append((message, text, stretches, self._cursor))
        if stretches and len(text) < _SHORT_CHARS:
            self._placer.short_bubbles[text] = stretches[0]
        if stretches and stretches[-1][1] > self._cursor:
            self._cursor, self._last = stretches[-1][1], stretches

    def close_last(self, next_start: int) -> None:
        """Extends the previous message over any closing markup that the bot stripped from it."""
        if self._last and (end := self._placer.closed(self._cursor)) <= next_start:
            self._last[-1] = (self._last[-1][0], end)

    def close_tables(self, relisted: TablesAsLists) -> None:
        """Extends a message that ends in a table rewritten as a list to the table's end.

        The last cells are often too short to be matched by their letters.
        """
        placed = [stretches for _, _, stretches, _ in self.kept if stretches]
        for stretches, following in pairwise([*placed, [(NEVER, NEVER)]]):
            start, end = stretches[-1]
            is_gap = self._transcript.structure.next_visible(end) < following[0][0]
            if is_gap and (table := relisted.at(end - 1)) and table.end <= following[0][0]:
                stretches[-1] = (start, table.end)

    def _follow(self, message: Message) -> tuple[Placed | None, str]:
        """Records what each call reveals, and returns the message's final place and text."""
        answer, reveals, first_reveal = self._transcript.text, self.reveals, len(self.reveals)
        placed: Placed | None = None
        is_answer = message.stays  # otherwise it may be a status that quotes the answer
        text, at_ms, shown = "", 0, 0
        for (at_ms, op, _, _), text in message.states():
            if placed and answer[shown - 1] in _CLOSERS and op != "append":
                shown = self._take_back_closers(shown)
            if not placed or not text.startswith(placed.settled):
                seen_from = placed.stretches[-1][0] if placed else shown
                if placed := self._place(text, at_ms):
                    for start, end in placed.stretches:
                        if end > (start := shown if seen_from <= start < shown else start):
                            reveals.append((at_ms, start, end))
                    start, shown = placed.stretches[-1]
                    is_answer = is_answer or placed.literal or answer.startswith(text, start)
                continue
            stretches, added = placed.stretches, text[len(placed.settled) :]
            if answer.startswith(added, placed.end) and added[-1:] > " ":  # as nearly always
                placed.settled, placed.end = text, (end := placed.end + len(added))
                stretches[-1] = (stretches[-1][0], end)
                if end > shown:
                    reveals.append((at_ms, shown, end))
                    shown, is_answer = end, True
                continue
            known = len(stretches)
            self._placer.extend(placed, text)
            for start, end in [(shown, stretches[known - 1][1]), *stretches[known:]]:
                if end > start:
                    reveals.append((at_ms, start, end))
                    shown, is_answer = end, True
        # Matching the whole final text is more reliable than matching it edit by edit.
        is_unsure = placed and not placed.literal and len(message.indexes) > 1
        if is_unsure and (placed := self._place(text, at_ms)):
            reveals += [(at_ms, *each) for each in placed.stretches]
        if not is_answer:
            del reveals[first_reveal:]
        return placed, text

    def _place(self, text: str, at_ms: int) -> Placed | None:
        placer, cursor = self._placer, self._cursor
        count = bisect_right(self._drops, at_ms, key=itemgetter(0))
        after_tool = self._drops[count - 1].offset if count else 0
        if after_tool > cursor and (placed := placer.literally(text, after_tool)):
            return placed
        return placer.literally(text, cursor) or placer.anywhere(text, cursor, at_ms)

    def _take_back_closers(self, shown: int) -> int:
        """Undoes the reveal of trailing marks that the bot added to close unfinished markup."""
        if not self.reveals or self.reveals[-1][2] != shown:
            return shown
        at_ms, start, _ = self.reveals[-1]
        text, arrived = self._transcript.text, self._transcript.arrived(at_ms)
        if not start < arrived <= shown or LETTERS.search(text, arrived, shown):
            return shown
        end = start + len(text[start:arrived].rstrip(MARKS).rstrip())
        self.reveals[-1:] = [(at_ms, start, end)] if end > start else []
        return end


def _first_sights(reveals: list[_Sight]) -> list[_Sight]:
    """Sorts the reveals by time, and removes text that was already shown."""
    sights: list[_Sight] = []
    latest_ms = low = high = -(2**62)  # all from `low` to `high` has been shown, and nothing beyond
    for reveal in reveals:
        at_ms, start, end = reveal
        if at_ms < latest_ms or start < low:
            return _sorted_sights(reveals)
        latest_ms = at_ms
        if end > high:
            sights.append(reveal if start >= high else (at_ms, high, end))
            low, high = start if start > high else low, end
    return sights


def _sorted_sights(reveals: list[_Sight]) -> list[_Sight]:
    sights: list[_Sight] = []
    edges: list[int] = []  # the bounds of the ranges shown so far: start, end, start, end…
    for at_ms, start, end in sorted(reveals, key=itemgetter(0)):
        first, last = bisect_left(edges, start), bisect_left(edges, end + 1)
        inner = [start] * (first % 2 == 0) + edges[first:last] + [end] * (last % 2 == 0)
        gaps = zip(inner[::2], inner[1::2], strict=True)
        sights += [(at_ms, low, high) for low, high in gaps if high > low]
        edges[first:last] = [start] * (first % 2 == 0) + [end] * (last % 2 == 0)
    return sights
