"""Turns a slice of the answer into Markdown that looks the same when it is sent alone."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from playground.markdown.structure import NEVER, ProtectedSpan, Structure


class Opening(NamedTuple):
    """How a piece starts."""

    start: int  # its first visible character
    origin: int  # where its slice starts: earlier, if code keeps its indentation
    dedent: int  # the indentation to remove from its lines, until a line has less
    known: int
    inside: ProtectedSpan | None = None  # the fence or table that it continues
    head: str = ""  # the lines that reopen `inside`, or the markers of a quoted line


class Draft(NamedTuple):
    """A piece so far, which a later slice can extend."""

    text: str
    end: int
    dedent: int
    start: int


def opening_after(found: Structure, position: int) -> Opening | None:
    """How a piece that follows `position` starts, once that is certain."""
    start = found.next_visible(position)
    if start == NEVER or (line := found.line_at(start)) is None:
        return None
    if line.kind in ("prose", "item", "heading", "rule"):
        if start <= line.first:
            return Opening(start, start, line.dedent, line.known)
        return Opening(start, start, line.hang, line.known, None, line.quote)
    keeps_indent = line.kind in ("fenced", "indented") and start <= line.first
    origin = found.line_start(start) if keeps_indent else start
    for span in found.spans_at(start, line.known):
        if span.body <= start:
            return Opening(start, origin, line.dedent, line.known, span, span.head)
    return Opening(start, origin, line.dedent, line.known)


def draft(found: Structure, opening: Opening, end: int) -> Draft:
    indentation = _outdented(found.text[opening.origin : opening.start], opening.dedent)
    begun = Draft(opening.head + indentation, opening.start, opening.dedent, opening.start)
    return extended(found, begun, end)


def extended(found: Structure, piece: Draft, end: int) -> Draft:
    text, position, dedent = found.text, piece.end, piece.dedent
    parts = [piece.text]
    index = bisect_right(found.line_starts, position)
    while dedent and index < len(found.lines) and found.lines[index].first < end:
        line, start = found.lines[index], found.line_starts[index]
        dedent = min(dedent, line.indent)
        parts.append(_counted(found, position, start, piece.start))
        parts.append(_outdented(text[start : line.first], dedent))
        position = line.first
        index += 1
    parts.append(_counted(found, position, end, piece.start))
    return Draft("".join(parts), end, dedent, piece.start)


def _counted(found: Structure, start: int, end: int, piece_start: int) -> str:
    """Returns the text with the items of a 1. 1. 1. list numbered, so it does not restart at 1."""
    text, items, parts = found.text, found.lazy_items, []
    if not items:
        return text[start:end]
    for item in items[bisect_left(items, (start,)) : bisect_left(items, (end,))]:
        if item.list_start < piece_start:
            parts += [text[start : item.at], str(item.number)]
            start = item.at + 1
    return "".join([*parts, text[start:end]])


def closing_line(fence: ProtectedSpan, dedent: int = 0) -> str:
    return "\n" + " " * (fence.indent - dedent) + fence.closer


def _outdented(indentation: str, columns: int) -> str:
    count = width = 0
    while width < columns and count < len(indentation):
        width += 4 - width % 4 if indentation[count] == "\t" else 1
        count += 1
    return indentation[count:]
