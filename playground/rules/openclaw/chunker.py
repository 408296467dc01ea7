"""Simulates OpenClaw's block chunker.

OpenClaw tries to cut its buffer (a drain) after every delta. For speed, this module skips the
deltas that cannot lead to a cut.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playground.lanes.outcome import Cause
from playground.rules.openclaw.cut_buffer import IN_CODE, BufferView, may_hold_code
from playground.rules.openclaw.cutting import PARAGRAPH_GAP, Bounds, CutPass, GatewayCut
from playground.rules.openclaw.fences import Fence, closing_line
from playground.rules.openclaw.units import SPACE

_CANDIDATES = {
    "paragraph": re.compile(r"[\n.!?]"),
    "newline": re.compile(r"\n"),
    "sentence": re.compile(r"[.!?]"),
}
_UNINDENTED_LINE = re.compile(r"\n {0,3}[^ \t\r\n]")
_NEW_PARAGRAPH_OR_CODE = re.compile(r"(?P<paragraph>\n\n\S)|    |\t|```|~~~|<")
_LOOK_AHEAD = 2000
# After this many drains without a cut, drain less and less often to keep the time linear.
_PATIENCE = 32


class _FailedCut(NamedTuple):
    """The state of the buffer at a drain that made no cut."""

    growth: int
    ends_in_code: bool
    last_fence: Fence | None  # if the buffer ends in it, or with its closing line


class GatewayChunker:
    """Cuts `text` (in UTF-16 units) as if it arrived in pieces. Offsets point into `text`."""

    def __init__(self, text: str, bounds: Bounds) -> None:
        self._text, self._bounds = text, bounds
        self._indented = "    " in text or "\t" in text
        self._restart(0)

    def _restart(self, start: int) -> None:
        self._start = self._seen = start
        self._opening = ""  # the line that reopens a fence
        self._context = ""
        self._at_line_start = True
        self._undrained: _FailedCut | None = None
        self._in_vain = 0

    def stream(
        self, ends: Sequence[int], first: int, stop: int
    ) -> Iterator[tuple[int, GatewayCut]]:
        """Feeds the deltas from `first` to `stop`, yielding each cut with its delta's index.

        `ends` holds the end offset of every delta.
        """
        while first < stop:
            index = bisect_left(ends, self._next_chance(ends, first, stop), first, stop)
            if index < stop:
                for cut in self.drain(ends[index]):
                    yield index, cut
            first = index + 1

    def drain(self, end: int, flush: Cause | None = None) -> list[GatewayCut]:
        """The cuts once the text has arrived up to `end`. `flush` forces all of it out."""
        buffer = self._opening + self._text[self._start : end]
        view = BufferView(buffer, self._context, final=bool(flush))
        drain = CutPass(view, self._bounds, at_line_start=self._at_line_start)
        origin = self._start - len(self._opening)
        cuts = []
        if flush and len(view.text) <= self._bounds.max_chars and not self._opening:
            cuts = [GatewayCut(view.text, 0, len(view.text), flush)]
        elif flush or view.size >= self._bounds.min_chars:
            if self._opening:
                drain.drop_empty_fence(len(self._opening), final=bool(flush))
            cuts = list(drain.cuts(flush))
        placed = [
            cut._replace(
                start=max(origin + view.source(cut.start), self._start),
                end=max(origin + view.source(cut.end), self._start),
            )
            for cut in cuts
            if cut.text.strip(SPACE)
        ]
        if flush:
            self._restart(end)
        elif drain.start:
            self._advance(origin, view, drain)
        else:
            self._in_vain += 1
            fence = drain.fences[-1] if drain.fences else None
            is_last = fence and (fence.closed_at is None or fence.end == len(view.text))
            self._undrained = _FailedCut(view.growth, view.ends_in_code, fence if is_last else None)
        self._seen = end
        return placed

    def _advance(self, origin: int, view: BufferView, drain: CutPass) -> None:
        taken = view.source(drain.start)
        self._restart(max(origin + taken, self._start))
        self._at_line_start = self._text[self._start - 1 : self._start] in ("", "\n")
        fence = drain.reopened
        if fence and (fence.start + len(fence.indent) < drain.start or view.in_list(fence.start)):
            if fence.start in view.made_fences:
                self._context = IN_CODE + "\n" * self._at_line_start
            else:
                self._opening, self._at_line_start = drain.opening_line(), True
        elif self._indented and self._context_matters():
            self._context = view.context_at(taken)

    def _context_matters(self) -> bool:
        """Returns whether the context, which takes a parse to find, could affect a later cut.

        It has no effect after the next paragraph that starts at the margin.
        """
        ahead = _NEW_PARAGRAPH_OR_CODE.search(self._text, self._start, self._start + _LOOK_AHEAD)
        return not (ahead and ahead["paragraph"])

    def _next_chance(self, ends: Sequence[int], first: int, stop: int) -> int:
        """Returns a lower bound on the text needed before a drain can change anything."""
        text, start, seen = self._text, self._start, self._seen
        min_chars, max_chars = self._bounds[:2]
        origin = start - len(self._opening)
        enough = origin + min_chars
        if text.startswith("\n", start) and not self._opening:
            chance = enough  # for the line feeds to be dropped
        elif self._undrained:
            growth, ends_in_code, fence = self._undrained
            full = self._before_growth(origin + max_chars - growth)
            if ends_in_code:
                line = _UNINDENTED_LINE.search(text, max(seen - 4, start), full)
                chance = line.end() if line else full
            elif fence:
                # Its last line is unfinished, so it may yet turn out not to close the fence.
                full = origin + max_chars - growth
                line_start = text.rfind("\n", start, seen) + 1 or seen
                line = closing_line(fence.marker).search(text, line_start, full)
                chance = min(line.end() + 1, full) if line else full
                chance = min(chance, seen + 1) if fence.closed_at is not None else chance
            else:
                low = max(self._before_growth(enough - growth), seen)
                chance = self._next_break(low, full, ends, first, stop)
        else:
            chance = self._next_break(enough, origin + max_chars, ends, first, stop)
            if self._opening or (
                self._indented and may_hold_code(self._context + text[start:chance])
            ):
                chance = enough
        if self._in_vain > _PATIENCE:
            chance = max(chance, seen + (seen - start) // 8)
        return max(chance, enough)

    def _before_growth(self, length: int) -> int:
        """Returns the first offset at which new text, rewritten as code, could reach `length`."""
        seen = self._seen
        if self._indented and may_hold_code(
            self._context + self._text[max(seen - 5, self._start) : length]
        ):
            return min(seen + max(length - seen - 8, 0) // 3, length)
        return length

    def _next_break(self, low: int, full: int, ends: Sequence[int], first: int, stop: int) -> int:
        text = self._text
        if self._bounds.by_paragraph:
            line_start = text.rfind("\n", self._start, low) if self._undrained else -1
            gap = PARAGRAPH_GAP.search(text, low if line_start < 0 else line_start, full)
            if gap and gap.end() <= low:
                gap = PARAGRAPH_GAP.search(text, low, full)
            return text.index("\n", gap.start() + 1) + 1 if gap else full
        for candidate in _CANDIDATES[self._bounds.preference].finditer(text, low, full):
            after = candidate.end()
            if candidate[0] == "\n" or text[after : after + 1] in SPACE:
                return after
            index = bisect_left(ends, after, first, stop)
            if index == stop or ends[index] == after:
                return after
        return full
