"""Reads streaming Markdown line by line, and records its breaks and spans in a Structure.

The scanner halts wherever it would have to guess, and resumes when more text comes. So it finds
the same facts, with the same moments, however the text is cut into tokens.
"""

import re

from playground.markdown.fences import OpenFence
from playground.markdown.inline import InlineScanner
from playground.markdown.keep_together import KeepTogether, is_title
from playground.markdown.lazy_numbers import ITEM, ListNumbering
from playground.markdown.structure import (
    ANY_LINE,
    BLANK_LINE,
    HEADING_LINE,
    NEVER,
    NEW_BLOCK,
    Line,
    LineKind,
    ProtectedSpan,
    Structure,
)
from playground.markdown.unfenced import looks_like_code

_PAST_INDENT = re.compile(r"[^ \t\r]")
# A line's kind is certain at its first character that cannot be part of block markup.
_MARKUP = re.compile(r"(?:[ \t\r>*+\-_=#`~.)|:─━—]|\d(?<!\d{10})){0,64}")
_PREFIX = re.compile(r"(?:[ \t>]+|((?:[-+*]|\d{1,9}[.)])(?:[ \t]+|(?=\r?\n))))*")
_RULE = re.compile(r"(?:([-*_])(?:[ \t]*\1){2,}|=+|--|[─━—]{3,})[ \t\r]*\n")
_HEADING = re.compile(r"#{1,6}\s")
_FENCE = re.compile(r"`{3,}|~{3,}")
_FENCE_INFO_END = re.compile(r"[`\n]")
_LINE_END = re.compile(r"\n")
_NOT_DELIMITER = re.compile(r"[^ \t\r|:\-]")
_DELIMITER_ROW = re.compile(r"\|?[ \t]*:?-[ \t:\-]*(?:\|[ \t:\-]*)*\s*\Z")
_MAX_LIST_DEPTH = 32
_MOST_COUNTED = 999  # a longer list of ones means that the model is looping
_INTERRUPTS = {"fence": ANY_LINE, "heading": HEADING_LINE}


class Scanner:
    def __init__(self, structure: Structure) -> None:
        self._found = structure
        self._ties = KeepTogether(structure)
        self._inline = InlineScanner(structure, self._ties)
        self._start = 0  # of the current line
        self._first = 0  # its first visible character, or how far the search for that has come
        self._probe = 0  # how far the search for the end of the line has come
        self._line: Line | None = None  # None while the line's kind is uncertain
        self._previous: Line | None = None  # None after a blank line
        self._opens_paragraph = False
        self._last_end = 0  # of the last visible text
        self._break_withheld = False  # until the next line shows what the last one was
        self._margins: list[int] = []  # where the text of each open list item begins
        self._counting = ListNumbering()
        self._fence: OpenFence | None = None
        self._table: ProtectedSpan | None = None
        self._body = 0  # where the current line's text begins, after its markers

    def feed(self, text: str) -> None:
        self._found.append(text)
        while self._finish_line(self._line) if self._line else self._begin_line():
            pass

    def end_stretch(self, *, at_marker: bool = False) -> None:
        """Add a filler that closes whatever is open, so that the next stretch starts afresh.

        After a marker the text goes on, so lists stay open and one blank line is enough.
        """
        found = self._found
        ending = "" if found.text.endswith("\n") else "\n"
        self.feed(ending)
        if self._fence:
            self.feed(" " * self._fence.span.indent + self._fence.span.closer + "\n")
        self.feed("\n" if ending or at_marker else "\n\n")
        found.abandon(list(found.open), len(found.text))
        self._ties.forget()
        if not at_marker:
            self._margins.clear()
            self._counting = ListNumbering()

    def _begin_line(self) -> bool:
        found, text = self._found, self._found.text
        visible = _PAST_INDENT.search(text, self._first)
        first = self._first = visible.start() if visible else len(text)
        if visible is None:
            return False
        if text[first] == "\n":
            found.sees(first + 1)
            self._blank_line()
            self._next_line(first + 1, None)
            return True
        markup = _MARKUP.match(text, first)
        assert markup
        if not found.sees(markup.end() + 1):
            return False
        indent = len(text[self._start : first].expandtabs(4))
        if not self._fence:
            return self._classify(indent, markup.end() + 1)
        self._fenced_line(self._fence, indent, markup.end())
        return True

    def _classify(self, indent: int, certain_to: int) -> bool:
        text, first = self._found.text, self._first
        is_rule = text[certain_to - 1] == "\n" and _RULE.match(text, first, certain_to)
        prefix = _PREFIX.match(text, first, first if is_rule else certain_to)
        assert prefix
        body, is_item = prefix.end(), prefix[1] is not None
        self._body = body
        kind: LineKind = "rule" if is_rule else "item" if is_item else "prose"
        lead = text[body:certain_to][:1]
        if fence := _FENCE.match(text, body, certain_to):
            end = self._wait_for(_FENCE_INFO_END if text[body] == "`" else _LINE_END, fence.end())
            if end is None:
                return False
            if text[end] == "\n":
                self._settle("fence", indent, body if is_item else None)
                self._fence = OpenFence(self._found, self._start, self._first, fence, end)
                self._probe = end
                return True
        delimits = lead in ("|", ":", "-") and self._is_delimiter_row(body)
        if delimits is None:
            return False
        if delimits:
            self._confirm_table()
            kind = "row"
        elif _HEADING.match(text, body, certain_to):
            kind = "heading"
        elif self._is_row(kind, lead):
            kind = "row"
        self._settle(kind, indent, body if is_item else None)
        self._inline.position = self._probe = body
        return True

    def _wait_for(self, pattern: re.Pattern[str], start: int) -> int | None:
        text = self._found.text
        hit = pattern.search(text, max(start, self._probe))
        self._probe = hit.start() if hit else len(text)
        return hit.start() if hit and self._found.sees(hit.end()) else None

    def _is_delimiter_row(self, body: int) -> bool | None:
        """Returns whether this line makes the previous one a table header, or None if unsure."""
        text, previous = self._found.text, self._previous
        if not (previous and self._break_withheld):
            return False
        if self._table.start != previous.first if self._table else not self._has_pipe(previous):
            return False
        end = self._wait_for(_NOT_DELIMITER, body)
        if end is None:
            return None
        row = text[body:end]
        return text[end] == "\n" and "|" in row and _DELIMITER_ROW.match(row) is not None

    def _has_pipe(self, line: Line) -> bool:
        return self._found.text.find("|", line.first, self._last_end) >= 0

    def _confirm_table(self) -> None:
        assert self._previous
        found, header = self._found, self._previous.first
        self._inline.interrupt(self._last_end, ANY_LINE)
        self._table = self._table or found.begin(ProtectedSpan("table", header, outlasts=ANY_LINE))
        delimiter = found.text[self._first : self._probe].rstrip()
        self._table.head = f"{found.text[header : self._last_end]}\n{delimiter}\n"
        self._table.body = self._probe + 1

    def _is_row(self, kind: LineKind, lead: str) -> bool:
        table = self._table
        if lead == "|":  # but two pipes open a spoiler
            return table is not None or not self._found.text.startswith("||", self._body)
        # Rows need no outer pipes in a table whose header has none.
        return kind == "prose" and table is not None and table.head[:1] not in ("", "|")

    def _settle(self, kind: LineKind, indent: int, item_body: int | None) -> None:
        """Record the line, now that its kind is certain."""
        found, margins, previous = self._found, self._margins, self._previous
        in_paragraph = previous is not None and previous.kind in ("prose", "item")
        depth = indent - (margins[-1] if margins else 0)
        too_deep = depth >= 4
        is_code = depth >= 2 and kind != "fence" and not self._table and self._follows_code(kind)
        in_paragraph &= not is_code
        is_markup = kind in ("heading", "rule") or (kind == "item" and not margins)
        if in_paragraph and too_deep and is_markup:  # such as a comment in unfenced code
            kind, item_body = "prose", None
        runs_on = in_paragraph and kind == "prose"
        while margins and indent < margins[-1] and not runs_on:
            margins.pop()
        margin = margins[-1] if margins else 0
        too_deep = indent >= margin + 4 and not in_paragraph
        if is_code or (too_deep and kind != "fence" and not self._table):
            kind, item_body = "indented", None
        elif item_body is not None and len(margins) < _MAX_LIST_DEPTH:
            margins.append(indent + item_body - self._first)
        underlines = kind == "rule" and self._opens_paragraph and in_paragraph
        if underlines and self._break_withheld and found.text[self._first] in "-=":
            assert previous
            kind = "heading"
            self._ties.introduce("heading", previous.first)
        if self._break_withheld:
            self._release_break(kind)
        if not runs_on:
            self._inline.interrupt(self._last_end, _INTERRUPTS.get(kind, NEW_BLOCK))
        quote = self._ties.line_begins(kind, self._first, self._body, self._last_end)
        if kind == "row" and not self._table:
            self._table = found.begin(ProtectedSpan("table", self._first, outlasts=ANY_LINE))
        hang = margins[-1] if margins else 0
        if kind == "indented":
            line = Line(kind, self._first, found.seen, NEVER, margin, margin)
        elif runs_on:
            line = Line(kind, self._first, found.seen, NEVER, hang, hang, quote)
        else:
            dedent = indent if margins or kind in ("fence", "row") else 0
            line = Line(kind, self._first, found.seen, indent, dedent, hang, quote)
        self._opens_paragraph = kind == "prose" and not runs_on
        item = ITEM.match(found.text, self._first) if kind == "item" else None
        lazy = self._counting.line(self._first, indent, item)
        if lazy and lazy.number <= _MOST_COUNTED:
            found.lazy_items.append(lazy)
        self._record(line)

    def _follows_code(self, kind: LineKind) -> bool:
        """Whether an indented line is the body of code that the model forgot to fence."""
        found = self._found
        if not found.lines or (last := found.lines[-1]).kind not in ("prose", "indented"):
            return False
        if last.kind == "indented":
            return kind == "prose"
        return kind != "item" and looks_like_code(found.text[last.first : self._last_end])

    def _record(self, line: Line) -> None:
        self._line = line
        self._found.line_starts.append(self._start)
        self._found.lines.append(line)
        self._found.unsettled = NEVER

    def _release_break(self, next_kind: LineKind | None) -> None:
        found, table = self._found, self._table
        if table and next_kind == "row":
            if not table.head or self._last_end > table.body:
                found.add_break(self._last_end, found.rows)
        elif self._break_withheld:
            if table:
                found.close(table, self._last_end)
                self._table = None
            self._ties.add_break(self._last_end, found.newlines, found.sentences)
        self._break_withheld = False

    def _fenced_line(self, fence: OpenFence, indent: int, markup_end: int) -> None:
        found, margin = self._found, fence.span.indent
        belongs = fence.takes_line(self._first, indent, markup_end, self._last_end)
        if fence.span.known != NEVER:
            self._fence = None
        if belongs:
            self._record(Line("fenced", self._first, found.seen, NEVER, margin, margin))

    def _blank_line(self) -> None:
        found = self._found
        if self._fence:
            return
        if self._break_withheld:
            self._release_break(None)
        self._inline.interrupt(self._last_end, BLANK_LINE)
        self._ties.end_quote(self._last_end)
        if self._last_end:
            self._ties.add_break(self._last_end, found.paragraphs, found.newlines, found.sentences)

    def _finish_line(self, line: Line) -> bool:
        found = self._found
        # The end of a formula or element may stand on a line that looks like anything.
        is_prose = line.kind in ("prose", "item", "heading") or (
            line.kind in ("indented", "row") and self._inline.is_in_block()
        )
        feed = self._inline.scan_line() if is_prose else self._wait_for(_LINE_END, line.first)
        if feed is None:
            return False
        end = line.first + len(found.text[line.first : feed].rstrip())
        if end > line.first:
            self._last_end = end
            if not self._fence:
                self._end_of_line(line, end)
        self._next_line(feed + 1, line)
        return True

    def _end_of_line(self, line: Line, end: int) -> None:
        found = self._found
        self._ties.line_ends(line, self._body, end, self._inline.last_emphasis)
        if self._table or (
            line.kind == "prose"
            and (
                self._has_pipe(line)
                or (self._opens_paragraph and is_title(found.text, line.first, end))
            )
        ):  # the next line may underline it, or make it a table's header
            self._break_withheld = True
        else:
            self._ties.add_break(end, found.newlines, found.sentences)

    def _next_line(self, start: int, previous: Line | None) -> None:
        self._start = self._first = self._probe = self._found.unsettled = start
        self._previous, self._line = previous, None
