"""Implements the reader boundary, which times bubbles to the reader's speed.

It sends a small first bubble, and then sends each later one when the previous one should have been
read.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from playground.lanes.outcome import Block, Cause, Release
from playground.lanes.reading_speed import cjk_count, reading_ms
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.keep_together import past_rules, rule_known
from playground.markdown.structure import NEVER
from playground.rules.native.chunker import Chunker, Cut
from playground.rules.native.drafts import Opening, draft
from playground.rules.native.fit import NeedsMoreText
from playground.rules.native.outbox import Outbox
from playground.settings import Settings

_WORTH_IT = 0.7  # a stronger break is taken if it keeps this share of the text that is ready


class _Break(NamedTuple):
    end: int
    found: int  # the moment it was known to be a break; never decreases
    clean: int  # the moment it was known to split no span, or NEVER


class _Plan(NamedTuple):
    t: int
    cut: Cut
    release: Release


class _Cutter(Chunker):
    """A chunker that also lists a block's breaks, so that one can be chosen by time."""

    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        size = settings.block.max_chars
        super().__init__(transcript.structure, settings.channel_limits, size // 2, size)
        self._fillers = transcript.fillers

    def breaks(self, opening: Opening, stop: int) -> Iterator[_Break]:
        breaks = self._found.sentences
        limit = self._fit.reach(opening.origin, opening.head)
        first = bisect_left(breaks.positions, past_rules(self._found, opening.start, limit))
        for index in range(first, bisect_right(breaks.positions, min(limit, stop))):
            end, found = breaks.positions[index], breaks.known[index]
            yield _Break(end, found, self._clean_at(opening, end, found))

    def _clean_at(self, opening: Opening, end: int, found: int) -> int:
        fillers, index = self._fillers, bisect_left(self._fillers, end, key=itemgetter(1))
        if index < len(fillers) and self._found.next_visible(end) >= fillers[index][1]:
            return fillers[index][1]  # the end of a stretch is clean, whatever follows
        self._view = max(found, rule_known(self._found, end, NEVER))
        self._floor, self._untied, self._fit.known = opening.start, False, opening.known
        try:
            return NEVER if self._guard(end) else max(self._view, self._fit.known)
        except NeedsMoreText:
            return NEVER

    def last_of(self, opening: Opening, ends: list[int], view: int) -> Cut:
        """The cut at the last of `ends`, or at a stronger break not long before it."""
        self._view, least = view, opening.start + _WORTH_IT * (ends[-1] - opening.start)
        last = {self._strongest_at(end): end for end in ends if end >= least}
        cause = next(each for each in self._by_strength if each in last)
        cut = Cut(opening, draft(self._found, opening, last[cause]), None, view, cause, False, "")
        return self.fitted(cut, self._found.trimmed(0, opening.start))

    def full(self, after: int, stop: int = NEVER, flush: Cause = "final") -> Cut | None:
        """Returns the cut forced by the maximum or a flush, at a sentence end if there is one."""
        cut = self.cut(after, stop, flush)
        if cut and cut.cause in ("whitespace", "hard"):
            breaks = self.breaks(cut.opening, stop)
            if ends := [each.end for each in breaks if each.clean <= cut.known]:
                return self.last_of(cut.opening, ends, cut.known)._replace(forced=True)
        return cut


class ReaderSource:
    """Cuts and sends blocks, since the time that one is sent decides when the next is due."""

    def __init__(self, transcript: Transcript, settings: Settings, outbox: Outbox) -> None:
        self._transcript, self._settings, self._outbox = transcript, settings, outbox
        self._cutter = _Cutter(transcript, settings)
        self._marks_read = self._cut_to = self._cjk = self._last_ms = 0
        self._is_first = True
        self._waited_ms = 0.0  # how long the reader has had nothing to read
        self._next: tuple[int, Release] = (0, "first")  # when the next bubble is due, and why
        self.due_ms: int | None = None

    def read(self, now_ms: int) -> Iterator[Block | Mark]:
        """Yields the blocks and marks that are new since the last call, up to `now_ms`."""
        marks = self._transcript.marks
        while True:
            mark = marks[self._marks_read] if self._marks_read < len(marks) else None
            plan = self._plan(mark.offset if mark else NEVER)
            step = mark if mark and (plan is None or mark.t <= plan.t) else plan
            self.due_ms = step.t if step else None
            if step is None or step.t > now_ms:
                return
            if isinstance(step, _Plan):
                yield self._send(step)
            else:
                self._marks_read, self._last_ms = self._marks_read + 1, step.t
                yield from self._flushed(step)
                yield step

    def _flushed(self, mark: Mark) -> Iterator[Block]:
        flush: tuple[Cause, Release]
        if mark.type == "tool_start" and self._settings.drops_narration:
            read_ms = self._reading_ms(self._cut_to)
            self._waited_ms -= self._reading_ms(mark.offset) - read_ms  # nobody reads it
            self._cut_to = mark.offset
            return
        if mark.type in ("message_end", "turn_end"):
            flush = "message_end", "end"
        elif mark.type == "marker":
            flush = "marker", "marker"
        elif mark.type != "text_end" and (self._settings.tool_summaries or self._is_first):
            # Text goes before a tool's summary, and "Let me look" must not wait for the tool.
            flush = "text_end", "tool"
        else:
            return
        while cut := self._cutter.full(self._cut_to, mark.offset, flush[0]):
            yield self._send(_Plan(mark.t, cut, flush[1]))

    def _plan(self, stop: int) -> _Plan | None:
        """Plans the next bubble, assuming that no more text or mark arrives before it is due."""
        opening = self._cutter.opening(self._cut_to)
        if opening is None or opening.start >= stop:
            return None
        plan = self._timed(opening, stop)
        if cut := self._cutter.full(self._cut_to):
            at_ms = self._time_of(cut.known)
            if plan is None or at_ms < plan.t:
                return _Plan(at_ms, cut, "full")
        return plan

    def _timed(self, opening: Opening, stop: int) -> _Plan | None:
        (due_ms, release), at_ms, clean = self._next, NEVER, []
        for each in self._cutter.breaks(opening, stop):
            if self._time_of(each.found) > at_ms:
                break
            if each.clean < NEVER and (
                not self._is_first or self._fills_the_first(opening, each.end)
            ):
                clean.append(each)
                at_ms = min(at_ms, max(due_ms, self._time_of(each.clean)))
        if not clean:
            return None
        view = self._transcript.arrived(at_ms)
        ends = [each.end for each in clean if each.clean <= view]
        if self._is_first:
            del ends[1:]
        elif at_ms > due_ms:
            release = "late"
        return _Plan(at_ms, self._cutter.last_of(opening, ends, view), release)

    def _fills_the_first(self, opening: Opening, end: int) -> bool:
        text = draft(self._transcript.structure, opening, end).text
        return len(text) >= self._settings.block.first_chars

    def _time_of(self, known: int) -> int:
        """Returns when `known` characters had arrived, but not before the last block or mark."""
        return max(self._transcript.time_at(known - 1), self._last_ms)

    def _send(self, plan: _Plan) -> Block:
        at_ms, cut, release = plan
        start, end = cut.opening.start, cut.draft.end
        block = Block(at_ms, cut.text, start, end, cut.cause, cut.forced, cut.kept)
        self._outbox.send(at_ms, block.text, (block,), release, paced=False)
        shown_ms = max(at_ms, self._outbox.last_ms)
        self._waited_ms = max(self._waited_ms, shown_ms - self._reading_ms(start))
        self._cjk += cjk_count(self._transcript.text[start:end])
        read_ms = int(self._waited_ms + self._reading_ms(end))
        held_ms = shown_ms + self._settings.block.max_hold_ms
        self._next = (read_ms, "read") if read_ms <= held_ms else (held_ms, "hold")
        self._cut_to, self._last_ms, self._is_first = end, at_ms, False
        return block

    def _reading_ms(self, end: int) -> float:
        chars = self._transcript.answer_index(end)
        return float(reading_ms(chars, self._cjk, self._settings.reader))
