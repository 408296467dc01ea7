"""Marks lines that a cut should not separate, such as a heading and the text below it."""

import re

from playground.markdown.structure import (
    ANY_LINE,
    NEVER,
    RUN_ON,
    TIES,
    Breaks,
    Line,
    LineKind,
    ProtectedSpan,
    SpanKind,
    Structure,
)

_RULE_MARKS = "-*_=─━—"
_LONGEST_TITLE = 80
_CLOSED_SENTENCE = re.compile(r"[.!?,;。！？，；…][\"”’)）*_]{0,4}\Z")
_NUMERAL = "[一二三四五六七八九十百零〇两壹贰叁肆伍]{1,5}"
# Each group is a style of numbering. Unlike other titles, these may be questions.
_NUMBERED_HEADING = re.compile(
    rf"(?:({_NUMERAL}[、．.])|([（(]{_NUMERAL}[)）])"
    rf"|第 ?(?:{_NUMERAL}|\d{{1,3}}) ?(部分|阶段|階段|单元|單元|[部章节節篇卷幕课課步条條天周])"
    r"|(【(?=[^】]*】\Z)|[■◆])|(Part|Chapter|Section|Step) [\dIVX]{1,4}\b)"
    r"[^。；]{0,48}(?<![.,;，…])"
)
_LEAD_IN_END = re.compile(
    r"(?:[:：]|as follows\.|如下(?:所示)?。?)[*_ \u2600-\u2bff\ufe0f\U0001f300-\U0001faff]{0,6}"
    r"(?:</[a-z]{1,6}>)?\Z"
)
_LONGEST_LEAD_IN_END = 16


def is_title(text: str, start: int, end: int) -> bool:
    """Returns whether a line is short and does not end like a sentence."""
    closed = end - start > _LONGEST_TITLE or _CLOSED_SENTENCE.search(text, max(start, end - 5), end)
    return not closed


def rule_known(found: Structure, end: int, stop: int) -> int:
    """Returns the moment when it is certain whether a horizontal rule follows `end`.

    Returns NEVER if that is not certain yet, or if no text comes before `stop`.
    """
    visible = found.next_visible(end)
    if visible >= stop:
        return NEVER
    if found.text[visible] not in _RULE_MARKS:
        return visible + 1
    line = found.line_at(visible)
    return max(visible + 1, line.known) if line else NEVER


def past_rules(found: Structure, start: int, limit: int) -> int:
    """Returns the earliest end that gives a block more than horizontal rules, if that fits."""
    position = start
    while position < limit and (line := found.line_at(position)) and line.kind == "rule":
        position = found.next_visible(found.text.index("\n", position))
    return position + 1 if position < limit else start + 1


class KeepTogether:
    def __init__(self, found: Structure) -> None:
        self._found = found
        self._introductions: list[ProtectedSpan] = []  # open headings and lead-ins, oldest first
        self._style: object = None  # of the last line, if that looked like a heading
        self._quote: ProtectedSpan | None = None
        self._quoted_line: ProtectedSpan | None = None

    def forget(self) -> None:
        """Resets the state at the end of a stretch, whose open spans have been abandoned."""
        self._introductions, self._style = [], None

    def add_break(self, position: int, *kinds: Breaks) -> None:
        """Record the end of a sentence or line, which may complete what was introduced."""
        self._found.add_break(position, *kinds)
        self._complete(position)

    def introduce(self, kind: SpanKind, start: int) -> None:
        spans = self._introductions
        if spans and spans[-1].follows == NEVER:  # this line is tied already
            return
        if any(span.kind in ("html", "math") for span in self._found.open):
            return
        spans.append(self._found.begin(ProtectedSpan(kind, start, outlasts=ANY_LINE)))

    def line_begins(self, kind: LineKind, first: int, body: int, last_end: int) -> str:
        """Starts a line. Returns the quote markers to repeat if a bubble starts inside it."""
        found = self._found
        quotes = found.text.count(">", first, body) if kind != "indented" else 0
        if self._quote and not quotes:
            self.end_quote(last_end)
            self._complete(last_end)
        if kind == "rule":
            if last_end:
                start = found.next_visible(self._break_before(last_end))
                end = found.trimmed(first, found.text.index("\n", first))
                found.close(found.begin(ProtectedSpan("rule", start)), end)
            return ""
        is_underline = kind == "heading" and first == body and found.text[first] != "#"
        if self._introductions and not is_underline:
            latest = self._introductions[-1]
            latest.follows = min(latest.follows, first)
        if kind == "heading":
            self.introduce("heading", first)
        if not quotes:
            return ""
        self._quote = self._quote or found.begin(ProtectedSpan("quote", first, outlasts=ANY_LINE))
        if kind in ("prose", "item", "heading"):
            self._quoted_line = found.begin(ProtectedSpan("quote", first, outlasts=ANY_LINE))
        return "> " * quotes

    def line_ends(self, line: Line, body: int, end: int, emphasis: ProtectedSpan | None) -> None:
        """Ends a line, noting a heading or lead-in. `emphasis` is the last one that closed."""
        found, text = self._found, self._found.text
        if self._quoted_line:
            found.close(self._quoted_line, end)
            self._quoted_line = None
        last_style, self._style = self._style, None
        if line.kind != "prose" and line.kind != "item":
            return
        if body >= end:
            if line.kind == "item":  # a marker alone on its line
                self.introduce("heading", line.first)
            return
        if end - body <= _LONGEST_TITLE:
            self._style = self._heading_style(line, body, end, emphasis)
        if self._style and self._style != last_style:
            self.introduce("heading", line.first)
        elif _LEAD_IN_END.search(text, max(end - _LONGEST_LEAD_IN_END, body), end):
            self.introduce("lead_in", max(found.next_visible(self._break_before(end)), line.first))
        elif self._style:  # headings in a row, with no text between, are a list
            found.abandon([span for span in self._introductions if span.follows >= line.first], end)
            self._introductions = [span for span in self._introductions if span.known == NEVER]

    def end_quote(self, end: int) -> None:
        if self._quote:
            self._found.close(self._quote, end)
            self._quote = None

    def _heading_style(
        self, line: Line, body: int, end: int, emphasis: ProtectedSpan | None
    ) -> object:
        text = self._found.text
        if emphasis and emphasis.start == body:
            all_bold = len(emphasis.closer) == 2 and text[emphasis.end : end] in ("", ":", "：")
            return (line.kind, line.indent) if all_bold and is_title(text, body, end) else None
        if line.kind == "prose" and (numbered := _NUMBERED_HEADING.fullmatch(text, body, end)):
            return numbered[3] or numbered[5] or numbered.lastindex
        return None

    def _break_before(self, end: int) -> int:
        earlier = [each for each in self._found.sentences.positions[-2:] if each < end]
        return earlier[-1] if earlier else 0

    def _complete(self, position: int) -> None:
        """Closes the headings and lead-ins whose following text ends at `position`.

        If a quote, formula or HTML element follows, they stay open until all of it has ended.
        """
        found, block_start = self._found, -1
        for span in found.open:
            if span.outlasts > RUN_ON and span.kind not in TIES:
                block_start = span.start
        for span in tuple(self._introductions):
            if block_start < span.follows < position:
                found.close(span, position)
                self._introductions.remove(span)
