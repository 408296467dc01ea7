"""What the scanner has found in a text, each fact with the moment that it became certain.

A moment is a count of characters: a fact with `known == n` follows from `text[:n]`, whatever
comes next. So a chunker that looks at a finished text can still act as if it were streaming.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from playground.markdown import thai
from playground.markdown.lazy_numbers import LazyItem

NEVER = 1 << 62
_VISIBLE = re.compile(r"\S")
_LONG_GAP = 64  # gaps this long are indexed, since a looping model may write endless spaces
# Matches long gaps, and white space at either end of a token, which may be part of a long gap.
_GAP = re.compile(rf"\A\s+|(?<!\s)(?:\s{{{_LONG_GAP},}}|\s+\Z)")

SpanKind = Literal[
    "fence",
    "table",
    "quote",  # a block quote, and each of its lines
    "math",
    "link",
    "url",
    "code",
    "emphasis",
    "spoiler",
    "html",
    "aside",  # in brackets or quotation marks
    "trailer",  # a stop with the emoji, faces or citations after it
    "heading",  # with the first sentence, line, fence or table that follows
    "lead_in",  # a line that introduces what follows, joined to it like a heading
    "rule",  # a horizontal rule, with the sentence, line, fence or table before it
]
TIES = ("heading", "lead_in", "rule")  # these join two things, each of which could stand alone
LineKind = Literal["prose", "item", "heading", "rule", "row", "fence", "fenced", "indented"]

# Kinds of interruption, weakest first. A span's `outlasts` is the strongest that it survives.
RUN_ON, NEW_BLOCK, BLANK_LINE, HEADING_LINE, ANY_LINE = range(5)


@dataclass(slots=True, eq=False)
class ProtectedSpan:
    """Text that should stay whole. An opener that nothing closed ends where it starts."""

    kind: SpanKind
    start: int
    closer: str = ""  # what a preview may add to close it
    awaits: str = ""  # the closing mark, for a span that a preview must not close itself
    outlasts: int = RUN_ON
    end: int = NEVER
    known: int = NEVER  # when `end` became certain
    follows: int = NEVER  # where the text begins that a heading or lead-in introduces
    # For a fence or table that has to be cut:
    head: str = ""  # the lines that restart it
    body: int = NEVER  # where the lines after those begin
    indent: int = 0


class Line(NamedTuple):
    """A line that is not blank. Widths are in columns."""

    kind: LineKind
    first: int  # offset of its first visible character
    known: int
    indent: int  # the indentation that later dedents are capped at; NEVER for code and run-on lines
    dedent: int  # the indentation to remove if a bubble starts with this line
    hang: int  # the indentation to remove if a bubble starts inside this line
    quote: str = ""  # the markers that such a bubble must repeat


@dataclass(slots=True)
class Breaks:
    """Where a block may end: just after a visible character."""

    positions: list[int] = field(default_factory=list)
    known: list[int] = field(default_factory=list)


class Structure:
    def __init__(self) -> None:
        self.text = ""
        self.has_thai = False
        self.seen = 0  # how far the scanner has had to look
        # Paragraph breaks are also listed in `newlines`, and newlines in `sentences`.
        self.paragraphs, self.newlines, self.sentences = Breaks(), Breaks(), Breaks()
        self.rows = Breaks()  # between the lines of a fence or table
        self.line_starts: list[int] = []
        self.lines: list[Line] = []
        self.lazy_items: list[LazyItem] = []
        self.unsettled = 0  # from here on, the kind of line is not certain yet
        self.open: tuple[ProtectedSpan, ...] = ()
        self._gap_starts, self._gap_ends = [0], [0]
        self._edges = [0]
        self._edges_known = [0]
        self._open_from_edge: list[tuple[ProtectedSpan, ...]] = [()]

    def spans_at(self, position: int, view: int = NEVER) -> tuple[ProtectedSpan, ...]:
        """The spans open at `position` as far as `text[:view]` tells, outermost first."""
        index = bisect_right(self._edges, position)
        if self._edges_known[index - 1] > view:
            index = bisect_right(self._edges_known, view)
        return self._open_from_edge[index - 1]

    def harmed_at(self, end: int) -> list[ProtectedSpan]:
        """Returns the spans that a cut at `end` would damage, outermost first."""
        return [
            span
            for span in self.spans_at(end)
            if end < span.end and end <= span.follows and span.kind not in ("rule", "quote")
        ]

    def line_at(self, position: int) -> Line | None:
        """The line of a visible character, or None while its kind is uncertain."""
        if position >= self.unsettled:
            return None
        return self.lines[bisect_right(self.line_starts, position) - 1]

    def line_start(self, position: int) -> int:
        return self.line_starts[bisect_right(self.line_starts, position) - 1]

    def next_visible(self, position: int) -> int:
        """The first visible character from `position` on, or NEVER."""
        if visible := _VISIBLE.search(self.text, position, position + _LONG_GAP):
            return visible.start()
        end = self._gap_ends[bisect_right(self._gap_starts, position) - 1]
        return end if position < end < len(self.text) else NEVER

    def trimmed(self, start: int, end: int) -> int:
        """`end`, moved back over white space but not past `start`."""
        text = self.text
        if end <= start or not text[end - 1].isspace():
            return end
        tail = text[max(end - _LONG_GAP, 0) : end]
        if kept := tail.rstrip():
            return max(end - len(tail) + len(kept), start)
        return max(self._gap_starts[bisect_right(self._gap_starts, end - 1) - 1], start)

    def append(self, text: str) -> None:
        at, starts, ends = len(self.text), self._gap_starts, self._gap_ends
        for gap in _GAP.finditer(text):
            if ends[-1] < at + gap.start():
                starts.append(at + gap.start())
                ends.append(0)
            ends[-1] = at + gap.end()
        if not (self.has_thai or text.isascii()):
            self.has_thai = bool(thai.LETTER.search(text))
        # CPython grows a string in place only through a sole local reference.
        whole, self.text = self.text, ""
        whole += text
        self.text = whole

    def sees(self, count: int) -> bool:
        """Returns whether `count` characters have arrived, and if so records them as seen."""
        if count > len(self.text):
            return False
        self.seen = max(self.seen, count)
        return True

    def add_break(self, position: int, *kinds: Breaks) -> None:
        for breaks in kinds:
            if not breaks.positions or breaks.positions[-1] < position:
                breaks.positions.append(position)
                breaks.known.append(self.seen)

    def begin(self, span: ProtectedSpan) -> ProtectedSpan:
        self._edge(span.start + 1, (*self.open, span))
        return span

    def close(self, span: ProtectedSpan, end: int) -> None:
        span.end, span.known = end, self.seen
        self._edge(end, tuple(other for other in self.open if other is not span))

    def abandon(self, spans: list[ProtectedSpan], position: int) -> None:
        """Closes `spans` as empty, since their openers turned out to be plain text."""
        if spans:
            for span in spans:
                span.end, span.known = span.start, self.seen
            self._edge(position, tuple(span for span in self.open if span not in spans))

    def _edge(self, position: int, spans: tuple[ProtectedSpan, ...]) -> None:
        self.open = spans
        self._edges.append(max(position, self._edges[-1]))
        self._edges_known.append(self.seen)
        self._open_from_edge.append(spans)
