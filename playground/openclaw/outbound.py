"""The split of a text that is too long, or on Discord too tall, for one message."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from playground.engine import Cause
from playground.openclaw.cutting import PARAGRAPH_GAP, Cut
from playground.openclaw.fences import Fence, find_fences
from playground.openclaw.rules import Rules
from playground.openclaw.units import SPACE, hard_cut, last_space

_VISIBLE = re.compile(f"[^{SPACE}]")


def trimmed(text: str) -> tuple[int, int]:
    """The span without white space at its ends, though indentation that makes code stays."""
    start, end = len(text) - len(text.lstrip(SPACE)), len(text.rstrip(SPACE))
    line_start = text.rfind("\n", 0, start) + 1
    return min(line_start if text.startswith(("    ", "\t"), line_start) else start, end), end


def split(text: str, rules: Rules, last_cause: Cause, limit: int = 0) -> list[Cut]:
    """`text` as messages. `limit` replaces the text limit."""
    limit = limit or rules.text_limit
    max_lines = rules.settings.openclaw.max_lines if rules.profile.key == "discord" else 0
    if len(text) <= limit and not (max_lines and text.count("\n") >= max_lines):
        return [Cut(text, 0, len(text), last_cause)]
    splitter = _Splitter(text, limit, max_lines, prefers_lines=rules.profile.key != "discord")
    by_paragraph = rules.settings.openclaw.chunk_mode == "newline"
    spans = splitter.packed_paragraphs() if by_paragraph else [(0, len(text))]
    cuts = [cut for start, end in spans for cut in splitter.pieces(start, end)]
    return [*cuts[:-1], cuts[-1]._replace(cause=last_cause, forced=False)] if cuts else []


class _Splitter:
    def __init__(self, text: str, limit: int, max_lines: int, *, prefers_lines: bool) -> None:
        self._text, self._limit, self._max_lines = text, limit, max_lines
        self._prefers_lines = prefers_lines
        self._fences = [
            fence
            for fence in find_fences(text)
            if len(fence.opening) + len(fence.indent + fence.marker) + 2 < limit
        ]
        self._fence_starts = [fence.start for fence in self._fences]

    def packed_paragraphs(self) -> Iterator[tuple[int, int]]:
        """Runs of whole paragraphs, each as long as the limit allows."""
        gaps = [
            gap.span()
            for gap in PARAGRAPH_GAP.finditer(self._text)
            if not self._fence_around(gap.start())
        ]
        start, last_gap = 0, None
        for gap in [*gaps, (len(self._text), len(self._text))]:
            if last_gap and gap[0] - start > self._limit:
                yield start, last_gap[0]
                start = last_gap[1]
            last_gap = gap
        yield start, len(self._text)

    def pieces(self, start: int, stop: int) -> Iterator[Cut]:
        text = self._text
        while start < stop:
            fence = self._fence_around(start)
            opening = f"{fence.opening}\n" if fence else ""
            end, cause = self._end(start, stop, opening, "")
            closing = ""
            if end < stop and (fence := self._fence_around(end)):
                closing = f"\n{fence.indent}{fence.marker}"
                end, cause = self._end(start, stop, opening, closing)
                closing = closing if self._fence_around(end) else ""
            if _VISIBLE.search(text, start, end):
                piece = opening + text[start:end].rstrip(SPACE) + closing
                yield Cut(piece, start, end, "code_line" if closing else cause, True)
            start = end + text.startswith("\n", end)

    def _end(self, start: int, stop: int, opening: str, closing: str) -> tuple[int, Cause]:
        text, high = self._text, start + self._limit - len(opening) - len(closing)
        if self._max_lines:
            end = start - 1
            for _ in range(max(self._max_lines - bool(opening) - bool(closing), 1)):
                end = text.find("\n", end + 1, min(high + 1, stop))
                if end < 0:
                    break
            if end >= 0:
                return end, "newline"
        if high >= stop:
            return stop, "paragraph"
        if self._prefers_lines and (end := text.rfind("\n", start + 1, high)) >= 0:
            return end, "paragraph" if text[end - 1] == "\n" else "newline"
        if (end := last_space(text, start + 1, high)) >= 0:
            return end, "whitespace"
        return hard_cut(text, start, high), "hard"

    def _fence_around(self, at: int) -> Fence | None:
        index = bisect_left(self._fence_starts, at)
        return self._fences[index - 1] if index and at < self._fences[index - 1].end else None
