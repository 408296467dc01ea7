"""Rewrites a table as fixed-width text or as lists, for apps that cannot show it."""

import re
import unicodedata
from collections.abc import Iterator

from playground.channels.spec import Markup
from playground.markdown.flat_blocks import MAX_LINE, Piece
from playground.markdown.inline_rules import CJK
from playground.markdown.spans import spans_of, text_of

PHONE_COLUMNS = 40  # of fixed-width text
_MOST_COLUMNS = 20  # some apps refuse more
_MOST_PADDED = 200


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(unicodedata.category(char) in ("Mn", "Cf") for char in text)


def is_too_large(table: Piece) -> bool:
    """Returns whether `table` is too large even for an app that supports tables."""
    lines = table.source.split("\n")
    return lines[0].count("\t") >= _MOST_COLUMNS or max(map(len, lines)) > MAX_LINE


def without_table(table: Piece, markup: Markup) -> Iterator[Piece]:
    is_strict = markup.reading != "meant"  # other bots align a table however wide it is
    rows: list[list[str]] = []
    widths = [1] * len(table.rows[0])
    for row in table.rows:
        rows.append([text_of(spans_of(cell, (), strict=is_strict)) for cell in row])
        widths = list(map(max, widths, map(width, rows[-1])))
        fits = sum(widths) + 3 * (len(widths) - 1) <= PHONE_COLUMNS and "pre" in markup.shows
        if not (fits or is_strict):
            first, *rest = _lists(table)
            yield first._replace(marker=table.marker or first.marker, gap=table.gap)
            yield from rest
            return
    yield table._replace(kind="code", source=_aligned(rows, widths), detail="")


def _aligned(rows: list[list[str]], widths: list[int]) -> str:
    widths = [min(each, _MOST_PADDED) for each in widths]
    return "\n".join(
        " | ".join(
            cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)
        ).rstrip()
        for row in (rows[0], ["-" * room for room in widths], *rows[1:])
    )


def _lists(table: Piece) -> Iterator[Piece]:
    """Rewrites each row as a list, with its first cell as the title.

    An empty cell is left out, unless its whole column is empty.
    """
    head, *rows = table.rows
    rows = [row for row in rows if any(row)]
    if not rows:
        yield Piece("heading", " · ".join(filter(None, head)), "", table.nesting)
    is_filled = [any(column) for column in zip(*rows, strict=True)]
    gap = "\n>\n" if ">" in table.nesting else "\n\n"
    for row in rows:
        is_first = True
        for column, (name, cell) in enumerate(zip(head, row, strict=True)):
            if cell or (name and not is_filled[column]):
                item = Piece("text", _named(name, cell), "", table.nesting + "-", "•")
                title = Piece("heading", item.source, "", table.nesting)
                yield (item if column else title)._replace(gap=gap if is_first else "\n")
                is_first = False


def _named(name: str, cell: str) -> str:
    name = re.sub(r"\A\*\*([^*]+)\*\*\Z", r"\1", name).rstrip(":：")
    return f"{name}{'：' if CJK.search(name) else ': '}{cell}".rstrip() if name else cell
