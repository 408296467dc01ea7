"""Chooses where a block ends. The choice depends on the text alone, never on its tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from playground.lanes.outcome import Cause
from playground.markdown.keep_together import past_rules, rule_known
from playground.markdown.structure import NEVER, TIES, Breaks, ProtectedSpan, Structure
from playground.markdown.word_breaks import BEFORE_SPACE, ends_list_marker, last_cluster
from playground.rules.native.drafts import Draft, Opening, closing_line, draft, opening_after
from playground.rules.native.fit import Fit, NeedsMoreText, is_sendable
from playground.settings import Channel

_FEWEST_CHARS = 16
_LARGEST_STEP = 0.2


class Cut(NamedTuple):
    opening: Opening
    draft: Draft
    fence: ProtectedSpan | None  # closed here, to be reopened by the next block
    known: int
    cause: Cause
    forced: bool
    kept: str

    @property
    def text(self) -> str:
        return self.closed(self.draft)

    def closed(self, piece: Draft) -> str:
        """Returns the text of `piece`, which ends at this cut, with any open fence closed."""
        return piece.text + closing_line(self.fence, piece.dedent) if self.fence else piece.text


class Chunker:
    def __init__(
        self,
        found: Structure,
        channel: Channel,
        min_chars: int,
        max_chars: int,
        *,
        eager_at: Cause | None = None,
        patient: bool = True,
        fullness: float = 0,
    ) -> None:
        """Sets up a chunker for blocks of `min_chars` to `max_chars`.

        With `eager_at`, a block ends at the first such break after the minimum. Otherwise it ends
        only when full. With `fullness`, a full block uses that share of its room, even if this
        splits a span.
        """
        self._found, self._channel, self._fullness = found, channel, fullness
        self._fit = Fit(found, max_chars, channel, patient=patient)
        self._min_chars = min_chars
        self._eager_at = eager_at
        self._by_strength: dict[Cause, Breaks] = {
            "paragraph": found.paragraphs,
            "newline": found.newlines,
            "sentence": found.sentences,
        }
        # The cut being made:
        self._floor = 0  # spans that start before this are already cut
        self._view = 0
        self._kept = ""
        self._untied = False  # if true, ties (see `TIES`) and nested fences may be cut

    @classmethod
    def at_limit(cls, found: Structure, channel: Channel) -> "Chunker":
        """Returns a chunker that cuts only where the channel's size limit requires it."""
        size = channel.max_size or NEVER // 2
        return cls(found, channel, size // 2, size)

    def cut(
        self, after: int, stop: int = NEVER, flush: Cause = "final", floor: int = 0
    ) -> Cut | None:
        """Returns the block that follows `after`, or None if there is none yet.

        The text is flushed at `stop`. Text up to `floor` is already sent, so a full block cannot
        end before it.
        """
        cut = self.unfitted(after, stop, flush, floor)
        return cut and self.fitted(cut, after, floor)

    def cuts(self, after: int, stop: int) -> Iterator[Cut]:
        while cut := self.cut(after, stop):
            yield cut
            after = cut.draft.end

    def fitted(self, cut: Cut, after: int, floor: int = 0) -> Cut:
        """`cut`, or an earlier one if the text outgrows the channel once it is converted."""
        step = 0.01
        while not is_sendable(cut.text, self._channel):
            size = min(len(cut.text), cut.draft.end - cut.opening.origin + len(cut.opening.head))
            size, step = int(size * (1 - step)), min(step * 2, _LARGEST_STEP)
            earlier = size >= _FEWEST_CHARS and self.within(size).unfitted(after, floor=floor)
            if not earlier or earlier.draft.end >= cut.draft.end:
                break
            cut = earlier._replace(known=max(cut.known, earlier.known))
        return cut

    def within(self, size: int) -> "Chunker":
        """Returns a chunker for blocks of at most `size` that does not wait for spans to close."""
        found, channel = self._found, self._channel
        return Chunker(found, channel, size // 2, size, patient=False, fullness=self._fullness)

    def unfitted(
        self, after: int, stop: int = NEVER, flush: Cause = "final", floor: int = 0
    ) -> Cut | None:
        opening = self.opening(after)
        if opening is None or opening.start >= stop:
            return None
        try:
            cut = self._choose(opening, stop, flush, floor)
            torn_row = cut and cut.cause in ("whitespace", "hard") and not cut.fence
            if torn_row and opening.inside and opening.head and not floor:
                known = self._fit.known  # the row may fit without its header
                cut = self._choose(opening._replace(head="", known=known), stop, flush, floor)
        except NeedsMoreText:
            return None
        return cut

    def opening(self, after: int) -> Opening | None:
        """Returns the next block's opening, less any header or indent that crowds out its text."""
        opening = opening_after(self._found, after)
        if opening is None or (opening.origin == opening.start and not opening.head):
            return opening
        room, span = self._fit.max_chars, opening.inside
        if span and span.kind == "fence":
            room -= len(closing_line(span))
            if not self._repairs(span):
                opening = opening._replace(head="")
            elif 2 * len(span.head) > room:
                opening = opening._replace(head=span.closer + "\n")
        elif self._fit.reach(opening.start, opening.head) <= opening.start:
            opening = opening._replace(head="")
        if opening.start - opening.origin >= room - len(opening.head):
            opening = opening._replace(origin=opening.start)
        return opening

    def _repairs(self, fence: ProtectedSpan) -> bool:
        return 2 * len(closing_line(fence)) + 4 <= self._fit.max_chars

    def _choose(self, opening: Opening, stop: int, flush: Cause, floor: int) -> Cut | None:
        fit = self._fit
        fit.known, self._kept, self._floor = opening.known, "", max(opening.start, floor)
        self._untied = False
        limit = max(fit.reach(opening.origin, opening.head), opening.start + 1)
        least = past_rules(self._found, opening.start, limit)
        low = max(opening.origin + self._min_chars - len(opening.head), least)
        if self._eager_at and (cut := self._first_break(opening, low, limit, stop)):
            return cut
        full = fit.overflow(limit, stop)
        if full == NEVER:
            if stop == NEVER:
                return None
            rest = draft(self._found, opening, self._trimmed(opening.start, min(limit, stop)))
            return Cut(opening, rest, None, stop, flush, False, self._kept)
        self._view, fit.known = full, max(fit.known, full)
        if low > limit:  # the channel counts bytes, and they run out before the minimum
            low = (opening.start + limit + 1) // 2
        if self._fullness:
            low, least = opening.start + ceil(self._fullness * (limit - opening.start)), 0
        end, cause, fence = self._last_break(opening, floor or low, limit, 0 if floor else least)
        if end < floor:
            end, cause = floor, "hard"
        piece = draft(self._found, opening, end)
        return Cut(opening, piece, fence, fit.known, cause, True, self._kept)

    def _first_break(self, opening: Opening, low: int, limit: int, stop: int) -> Cut | None:
        assert self._eager_at
        breaks = self._by_strength[self._eager_at]
        positions = breaks.positions
        index = bisect_left(positions, low)
        while index < len(positions) and (end := positions[index]) <= limit and end <= stop:
            self._view = max(breaks.known[index], rule_known(self._found, end, stop))
            if self._view == NEVER:
                break
            if self._view > limit and self._view > self._fit.overflow(limit, stop):
                break  # the block was full before this break was certain
            if not self._guard(end):
                piece = draft(self._found, opening, end)
                if len(piece.text) >= self._min_chars:  # a dedented block is shorter than its slice
                    known = max(self._fit.known, self._view)
                    return Cut(opening, piece, None, known, self._eager_at, False, self._kept)
            index += 1
        return None

    def _guard(self, position: int) -> ProtectedSpan | None:
        """The span that forbids an ordinary cut at `position`."""
        for span in self._found.spans_at(position, self._view):
            if span.kind == "fence" or span.kind == "table":
                # Too long or not, these are cut only between their lines.
                if span.start >= self._floor and not self._kept:
                    self._kept = span.kind
                return span
            if self._holds(span, position):
                self._kept = self._kept or span.kind
                return span
        return None

    def _holds(self, span: ProtectedSpan, position: int) -> bool:
        fit, view = self._fit, self._view
        if span.kind not in TIES:
            fresh = span.start >= self._floor
            return fresh and position < fit.end_of(span, fit.reach(span.start), view) < NEVER
        if self._untied:
            return False
        limit = fit.reach(max(span.start, self._floor))
        if (end := fit.end_of(span, limit, view)) < NEVER:
            return position < end
        # Keep the introduced text whole if it fits in a block of its own. If it must be cut anyway,
        # start it in this block.
        follows = span.follows
        return position <= follows < limit and fit.end_of(span, fit.reach(follows), view) == NEVER

    def _last_break(
        self, opening: Opening, low: int, limit: int, least: int
    ) -> tuple[int, Cause, ProtectedSpan | None]:
        """Returns where a full block ends, the cause, and any fence to close there.

        To keep a span whole, the block may end as early as `least`, unless that is 0.
        """
        for cause in ("paragraph", "newline"):
            if end := self._last_free(self._by_strength[cause], low, limit):
                return end, cause, None
        blocker = self._guard(limit)
        lines = blocker if blocker and blocker.kind in ("fence", "table") else None
        too_long = lines and not (
            lines.start >= self._floor and self._fit.stays_whole(lines, self._view)
        )
        fence = lines if lines and lines.kind == "fence" and self._repairs(lines) else None
        inner_limit = limit
        if fence:
            inner_limit = self._fit.reach(opening.origin, opening.head + closing_line(fence))
        if lines and too_long and (end := self._last_row(opening, lines, inner_limit)):
            self._kept = ""
            return end, "code_line" if lines.kind == "fence" else "table_row", fence
        if end := self._last_free(self._found.sentences, low, limit):
            return end, "sentence", None
        in_code_line = self._in_indented_code(limit)
        if not in_code_line and (end := self._last_space(low, limit)):
            return end, "whitespace", None
        may_be_short = least and (self._kept or in_code_line)
        if may_be_short and (short := self._short_break(least, limit)):
            return *short, None
        if blocker and not self._untied:  # stranding a heading is better than a hard cut
            self._untied = True
            return self._last_break(opening, low, limit, least)
        if may_be_short and blocker and blocker.start > opening.start:
            end = self._cluster_start(opening, blocker.start)
            return end, self._strongest_at(end), None
        self._kept = ""
        if fence and inner_limit > max(opening.start, fence.body):
            return *self._tear(opening, low, inner_limit, fence), fence
        return *self._tear(opening, low, limit, lines), None

    def _short_break(self, low: int, limit: int) -> tuple[int, Cause] | None:
        """Returns a break below the minimum size, used to keep a span whole."""
        if end := self._last_free(self._found.sentences, low, limit):
            return end, self._strongest_at(end)
        if not self._in_indented_code(limit) and (end := self._last_space(low, limit)):
            return end, "whitespace"
        return None

    def _strongest_at(self, end: int) -> Cause:
        for cause, breaks in self._by_strength.items():
            index = bisect_right(breaks.positions, end) - 1
            if index >= 0 and breaks.positions[index] == end and breaks.known[index] <= self._view:
                return cause
        return "whitespace" if self._found.text[end].isspace() else "hard"

    def _last_index(self, breaks: Breaks, high: int) -> int:
        return min(bisect_right(breaks.positions, high), bisect_right(breaks.known, self._view)) - 1

    def _last_free(self, breaks: Breaks, low: int, high: int) -> int | None:
        index = self._last_index(breaks, high)
        while index >= 0 and breaks.positions[index] >= low:
            span = self._guard(breaks.positions[index])
            if span is None:
                return breaks.positions[index]
            index = min(index - 1, self._last_index(breaks, span.start))
        return None

    def _last_row(self, opening: Opening, lines: ProtectedSpan, high: int) -> int | None:
        rows, first = self._found.rows, max(opening.start, lines.start)
        index = self._last_index(rows, high)
        end = rows.positions[index] if index >= 0 else 0
        inner = self._found.spans_at(end, self._view)[-1] if end > first else lines
        if inner.kind == "fence" and inner.start > first and not self._untied:
            room = self._fit.reach(
                self._found.line_start(inner.start), lines.head + closing_line(lines)
            )
            if end < self._fit.end_of(inner, room, self._view) < NEVER:
                return self._last_row(opening, lines, inner.start)
        return end if end > first else None

    def _last_space(self, low: int, high: int) -> int | None:
        text = self._found.text
        while low <= high and (space := BEFORE_SPACE.search(text, low - 1, high + 1)):
            end: int = space.end()
            if end > high:
                high -= 1
            elif span := self._guard(end):
                high = min(span.start, end - 1)
            elif ends_list_marker(self._found, end):
                self._kept = self._kept or "marker"
                high = end - 1
            else:
                return end
        return None

    def _in_indented_code(self, position: int) -> bool:
        line = self._found.line_at(self._trimmed(0, position) - 1)
        return line is not None and line.kind == "indented"

    def _tear(
        self, opening: Opening, low: int, limit: int, lines: ProtectedSpan | None
    ) -> tuple[int, Cause]:
        """Cuts inside a line or span, as the last resort when no clean break is left."""
        text, first = self._found.text, opening.start + 1
        if lines and lines.kind == "table":
            if (feed := text.rfind("\n", first, limit + 1)) >= 0:
                return self._trimmed(opening.start, feed), "table_row"
        elif lines and lines.body < limit:
            code = max(opening.start, lines.body)
            first = self._found.lines[bisect_right(self._found.line_starts, code) - 1].first + 1
            # Leave some of the last line, or the next block would be an empty fence.
            if (feed := text.find("\n", code, limit + 1)) > first:
                limit = self._trimmed(code, feed) - 1
        space = BEFORE_SPACE.search(text, max(low, first) - 1, limit + 1)
        if (
            space
            and space.end() <= limit
            and (lines or not ends_list_marker(self._found, space.end()))
        ):
            return space.end(), "whitespace"
        return self._cluster_start(opening, limit), "hard"

    def _cluster_start(self, opening: Opening, position: int) -> int:
        """Returns the last possible end before the grapheme cluster at `position`."""
        end = position + 1 - last_cluster(self._found.text[opening.start : position + 1])
        return self._trimmed(opening.start, max(end, opening.start + 1))

    def _trimmed(self, start: int, end: int) -> int:
        return self._found.trimmed(start + 1, end)
