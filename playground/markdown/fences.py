"""Follows a code fence line by line, and the fences that it holds."""

import re

from playground.markdown.structure import ANY_LINE, ProtectedSpan, Structure

_INNER = re.compile(r"`{3,}|~{3,}")


class OpenFence:
    def __init__(
        self, found: Structure, line_start: int, first: int, marker: re.Match[str], line_end: int
    ) -> None:
        lead = found.text[line_start : marker.start()].expandtabs(4)
        quotes = re.sub(r"[^>]", " ", lead).lstrip()
        head = f"{quotes}{found.text[marker.start() : line_end].rstrip()}\n"
        span = ProtectedSpan(
            "fence", first, quotes + marker[0], "", ANY_LINE, head=head, body=line_end + 1
        )
        span.indent = len(lead) - len(quotes)
        self._found, self.span = found, found.begin(span)
        self._inner: ProtectedSpan | None = None

    def takes_line(self, first: int, indent: int, markup_end: int, last_end: int) -> bool:
        """Whether the line belongs to the fence. If not, or if it is the last, `span` is closed."""
        found, span = self._found, self.span
        if markup_end == first and span.closer[0] != ">":  # plain code, as most lines are
            self._end_row(last_end)
            return True
        markup, closer = found.text[first:markup_end].rstrip(), span.closer
        end = first + len(markup)
        if closer[0] == ">":
            if not markup.startswith(">"):  # the quote has ended, and its fence with it
                self._close(last_end)
                return False
            markup, closer = markup.lstrip("> \t"), closer.lstrip("> ")
        is_bare = found.text[markup_end] == "\n"
        if is_bare and indent < span.indent + 4 and _closes(markup, closer):
            self._close(end)
            return True
        self._end_row(last_end)
        if self._inner:
            if is_bare and _closes(markup, self._inner.awaits):
                found.close(self._inner, end)
                self._inner = None
        elif marker := _INNER.match(markup):
            self._inner = found.begin(ProtectedSpan("fence", first, "", marker[0], ANY_LINE))
        return True

    def _end_row(self, end: int) -> None:
        if end > self.span.body:
            self._found.add_break(end, self._found.rows)

    def _close(self, end: int) -> None:
        if self._inner:
            self._found.abandon([self._inner], end)
        self._found.close(self.span, end)


def _closes(markup: str, closer: str) -> bool:
    return markup.startswith(closer) and not markup.strip(closer[0])
