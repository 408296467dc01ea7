"""Splits text that is too long for one message, or has too many lines for Discord."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from playground.lanes import Cause
from playground.rules.openclaw.cut_buffer import may_hold_code
from playground.rules.openclaw.cutting import PARAGRAPH_GAP, GatewayCut
from playground.rules.openclaw.discord_split import discord_pieces, may_hold_table
from playground.rules.openclaw.fences import Fence, find_fences
from playground.rules.openclaw.outline import outline
from playground.rules.openclaw.rules import GatewayRules
from playground.rules.openclaw.telegram_split import plain_break, surely_fits, telegram_cuts
from playground.rules.openclaw.units import SPACE, VISIBLE, hard_cut, last_space

_LINE_ENDS = re.compile(r"(?<![ \t])(?:[ \t]++\n|\n(?=[ \t]*+\n))(?:[ \t]*+\n)*+")


def trimmed(text: str) -> tuple[int, int]:
    """Returns the range of `text` without outer white space, keeping a code block's indent."""
    start, end = len(text) - len(text.lstrip(SPACE)), len(text.rstrip(SPACE))
    line_start = text.rfind("\n", 0, start) + 1
    return min(line_start if text.startswith(("    ", "\t"), line_start) else start, end), end


class SplitOptions(NamedTuple):
    """All that a split depends on."""

    limit: int
    max_lines: int  # 0 on every channel except Discord
    as_html: bool
    by_paragraph: bool

    @classmethod
    def of(cls, rules: GatewayRules) -> "SplitOptions":
        channel, own = rules.profile.key, rules.settings.openclaw
        max_lines = own.max_lines if channel == "discord" else 0
        as_html = channel == "telegram" and not own.rich_messages
        return cls(rules.text_limit, max_lines, as_html, own.chunk_mode == "newline")


def split(text: str, form: SplitOptions, last_cause: Cause) -> Sequence[GatewayCut]:
    """Splits `text` into messages."""
    return (_tidy_and_split if form.max_lines else _split)(text, form, last_cause)


@lru_cache(maxsize=512)  # most blocks stay the same when a slider moves
def _tidy_and_split(text: str, form: SplitOptions, last_cause: Cause) -> Sequence[GatewayCut]:
    """For Discord, spaces at line ends and repeated blank lines are dropped, even in code."""
    places, dropped = [0], [0]

    def tidied(found: re.Match[str]) -> str:
        kept = "\n" * min(found[0].count("\n"), 2)
        dropped.append(dropped[-1] + len(found[0]) - len(kept))
        places.append(found.end() - dropped[-1])
        return kept

    def source(at: int) -> int:
        return at + dropped[bisect_right(places, at) - 1]

    cuts = _split(_LINE_ENDS.sub(tidied, text), form, last_cause)
    return [cut._replace(start=source(cut.start), end=source(cut.end)) for cut in cuts]


def _split(text: str, form: SplitOptions, last_cause: Cause) -> Sequence[GatewayCut]:
    limit, max_lines, as_html, by_paragraph = form
    fits = surely_fits(text, limit) if as_html else len(text) <= limit
    if fits and not (max_lines and (text.count("\n") >= max_lines or may_hold_table(text))):
        return [GatewayCut(text, 0, len(text), last_cause)]
    splitter = _Splitter(text, limit)
    spans = splitter.packed_paragraphs() if by_paragraph else [(0, len(text))]
    pieces: Callable[[int, int], Iterator[GatewayCut]] = splitter.pieces
    if max_lines:
        pieces = partial(discord_pieces, text, limit, max_lines)
        if by_paragraph:
            spans = [part for span in spans for part in splitter.plain_spans(*span)]
    elif as_html:
        pieces = splitter.telegram_pieces
    cuts = [cut for start, end in spans for cut in pieces(start, end)]
    if len(cuts) == 1 and len(text) <= limit:  # formatting alone is left to the chat view
        return [GatewayCut(text, 0, len(text), last_cause)]
    return [*cuts[:-1], cuts[-1]._replace(cause=last_cause, forced=False)] if cuts else []


class _Splitter:
    def __init__(self, text: str, limit: int) -> None:
        self._text, self._limit = text, limit
        self._fences = [
            fence
            for fence in find_fences(text)
            if len(fence.opening) + len(fence.indent + fence.marker) + 2 < limit
        ]
        self._fence_starts = [fence.start for fence in self._fences]

    def packed_paragraphs(self) -> Iterator[tuple[int, int]]:
        """Runs of whole paragraphs, each as long as the limit allows."""
        code = outline(self._text).code if may_hold_code(self._text) else []
        gaps = [
            gap.span()
            for gap in PARAGRAPH_GAP.finditer(self._text)
            if not self._fence_around(gap.start())
            and not ((at := bisect_left(code, (gap.start(),))) and gap.end() < code[at - 1][1])
        ]
        start, last_gap = 0, None
        for gap in [*gaps, (len(self._text), len(self._text))]:
            if last_gap and gap[0] - start > self._limit:
                yield start, last_gap[0]
                start = last_gap[1]
            last_gap = gap
        yield start, len(self._text)

    def plain_spans(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        """A paragraph cut as plain text: fences stay open, and indentation is lost at a cut."""
        text = self._text
        while stop - start > self._limit:
            end = plain_break(text, start, hard_cut(text, start, start + self._limit))
            if last := len(text[start:end].rstrip(SPACE)):
                yield start, start + last
            start = visible.start() if (visible := VISIBLE.search(text, end, stop)) else stop
        if start < stop:
            yield start, stop

    def pieces(self, start: int, stop: int) -> Iterator[GatewayCut]:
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
            if VISIBLE.search(text, start, end):
                piece = opening + text[start:end].rstrip(SPACE) + closing
                yield GatewayCut(piece, start, end, "code_line" if closing else cause, True)
            start = end + text.startswith("\n", end)

    def telegram_pieces(self, start: int, stop: int) -> Iterator[GatewayCut]:
        text = self._text
        for end in [*(start + at for at in telegram_cuts(text[start:stop], self._limit)), stop]:
            if not VISIBLE.search(text, start, end):
                continue
            before, after = self._fence_around(start), self._fence_around(end)
            opening = f"{before.opening}\n" if before else ""
            closing = f"\n{after.indent}{after.marker}" if after else ""
            cause: Cause = "whitespace" if text[end - 1] in SPACE else "hard"
            if text[end - 1] == "\n":
                cause = "paragraph" if text[end - 2] == "\n" else "newline"
            piece = opening + text[start:end].lstrip("\n").rstrip(SPACE) + closing
            yield GatewayCut(piece, start, end, cause, True)
            start = end

    def _end(self, start: int, stop: int, opening: str, closing: str) -> tuple[int, Cause]:
        text, high = self._text, start + self._limit - len(opening) - len(closing)
        if high >= stop:
            return stop, "paragraph"
        if (end := text.rfind("\n", start + 1, high)) >= 0:
            return end, "paragraph" if text[end - 1] == "\n" else "newline"
        if (end := last_space(text, start + 1, high)) >= 0:
            return end, "whitespace"
        return hard_cut(text, start, high), "hard"

    def _fence_around(self, at: int) -> Fence | None:
        index = bisect_left(self._fence_starts, at)
        return self._fences[index - 1] if index and at < self._fences[index - 1].end else None
