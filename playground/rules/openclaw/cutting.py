"""Makes one pass over the buffer of OpenClaw's chunker, cutting off the blocks that are ready."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from playground.lanes.outcome import Cause
from playground.rules.openclaw.cut_buffer import BufferView
from playground.rules.openclaw.fences import Fence, find_fences
from playground.rules.openclaw.units import SPACE, hard_cut, inside_a_word, last_space

PARAGRAPH_GAP = re.compile(r"\n[ \t]*\n+")
_LAST_SENTENCE = re.compile(rf".*[.!?](?=[{SPACE}]|\Z)", re.DOTALL)
_LINE_FEEDS = re.compile(r"\n*")
_AFTER_CUT = re.compile(rf"[{SPACE}]?\n*")


class Bounds(NamedTuple):
    min_chars: int
    max_chars: int
    preference: str
    by_paragraph: bool = False  # chunkMode newline


class GatewayCut(NamedTuple):
    text: str
    start: int
    end: int
    cause: Cause
    forced: bool = False


class CutPass:
    """One pass over the buffer.

    Call `cuts` once. Afterwards, `start` is the offset of the remaining text, and `reopened` is the
    fence that it starts in, if any.
    """

    def __init__(self, view: BufferView, bounds: Bounds, *, at_line_start: bool) -> None:
        self._view, self._text, self._bounds = view, view.text, bounds
        # What follows a cut in mid-line cannot open a fence.
        whole_line = at_line_start or 0 in view.made_fences
        found = find_fences(view.text, 0 if whole_line else 1)
        self.fences = [fence for fence in found if self._has_room(fence, fence.marker)]
        self._fence_starts = [fence.start for fence in self.fences]
        self.start = 0
        self.reopened: Fence | None = None

    def opening_line(self) -> str:
        """What the next block starts with."""
        if not (fence := self.reopened):
            return ""
        fits = self._has_room(fence, fence.opening.lstrip(" "))
        return f"{fence.opening if fits else fence.indent + fence.marker}\n"

    def drop_empty_fence(self, content_start: int, *, final: bool) -> None:
        """Skip the reopened fence at the start if it turns out to hold only white space."""
        if not self.fences:
            return
        fence = self.fences[0]
        if (
            fence.closed_at is not None
            and (final or fence.end < len(self._text))
            and not self._text[content_start : fence.closed_at].strip(SPACE)
        ):
            self._skip(_LINE_FEEDS, fence.end)

    def cuts(self, flush: Cause | None) -> Iterator[GatewayCut]:
        """Yields the blocks, with offsets in the view. `flush` is the cause for the remainder."""
        text, (min_chars, max_chars, _, by_paragraph) = self._text, self._bounds
        min_chars, has_cut = 1 if flush else min_chars, False
        while (start := self.start) < len(text):
            opening = self.opening_line()
            fits = len(opening) + len(text) - start < max_chars + bool(flush)
            low, high = start + min_chars, min(start + max_chars - len(opening), len(text))
            if by_paragraph and not flush and (gap := self._first_gap(low, high)):
                self.start, self.reopened = gap.end(), None
                yield GatewayCut(
                    opening + text[start : gap.start()], start, gap.start(), "paragraph"
                )
                continue
            if fits and not flush and (has_cut or by_paragraph):
                break
            end, cause = self._soft_break(low, high, first=fits and bool(flush))
            if forced := end < 0:
                if fits and not flush:
                    break
                if fits and flush:
                    self.start, self.reopened = len(text), None
                    yield GatewayCut(opening + text[start:], start, len(text), flush)
                    return
                end, cause = self._last(None, low, high), "whitespace"
            has_cut = True
            if end < 0:
                yield self._hard(opening, low, high)
                continue
            self.reopened = None
            self._skip(_AFTER_CUT, end)
            yield GatewayCut(opening + text[start:end], start, end, cause, forced)
        if not self.reopened:
            self._skip(_LINE_FEEDS, self.start)

    def _soft_break(self, low: int, high: int, *, first: bool) -> tuple[int, Cause]:
        preference, find = self._bounds.preference, self._first if first else self._last
        if preference == "paragraph" and (at := find("\n\n", low, high)) >= 0:
            return at, "paragraph"
        if preference != "sentence" and (at := find("\n", low, high)) >= 0:
            return at, "newline"
        while preference != "newline" and (mark := _LAST_SENTENCE.match(self._text, low, high)):
            if not (fence := self._fence_around(mark.end())):
                return mark.end(), "sentence"
            high = fence.start
        return -1, "hard"

    def _first(self, separator: str, low: int, high: int) -> int:
        while (at := self._text.find(separator, low, high)) >= 0:
            if not (fence := self._fence_around(at)):
                break
            low = fence.end
        return at

    def _last(self, separator: str | None, low: int, high: int) -> int:
        """The last safe `separator`, or white space of any kind."""
        text = self._text
        while True:
            at = text.rfind(separator, low, high) if separator else last_space(text, low, high)
            if at < 0 or not (fence := self._fence_around(at)):
                return at
            high = fence.start + 1

    def _first_gap(self, low: int, high: int) -> re.Match[str] | None:
        after = self.start
        while (at := self._first("\n", after, high + 1)) >= 0:
            gap = PARAGRAPH_GAP.match(self._text, at)
            if gap and at >= low:
                return gap
            after = gap.end() if gap else at + 1
        return None

    def _hard(self, opening: str, low: int, high: int) -> GatewayCut:
        text, start = self._text, self.start
        end = hard_cut(text, start, high)
        self.reopened = fence = self._fence_around(end)
        if not fence:
            self._skip(_AFTER_CUT, end)
            return GatewayCut(opening + text[start:end], start, end, "hard", True)
        closing = fence.indent + fence.marker
        self.start = end = hard_cut(text, start, high - len(closing) - 1)
        if fence.start in self._view.made_fences:
            self.start = end = inside_a_word(text, max(start, fence.start + len(closing) + 1), end)
        if fence.closed_at is not None and low <= fence.closed_at <= end:
            end, self.reopened = fence.closed_at, None
            self._skip(_AFTER_CUT, fence.end)
        body = opening + text[start:end]
        return GatewayCut(body.removesuffix("\n") + "\n" + closing, start, end, "hard", True)

    def _fence_around(self, at: int) -> Fence | None:
        if index := bisect_left(self._fence_starts, at):
            fence = self.fences[index - 1]
            if at < fence.end or fence.closed_at is None:
                return fence
        return None

    def _has_room(self, fence: Fence, opening: str) -> bool:
        """Whether one character fits between that opening line and the closing one."""
        return _frame(fence, opening) < self._bounds.max_chars

    def _skip(self, pattern: re.Pattern[str], at: int) -> None:
        skipped = pattern.match(self._text, at)
        self.start = skipped.end() if skipped else at


def _frame(fence: Fence, opening: str) -> int:
    return 2 * len(fence.indent) + len(opening) + len(fence.marker) + 2
