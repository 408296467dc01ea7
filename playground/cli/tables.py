"""Plain-text tables for the terminal."""

import re
import unicodedata
from collections.abc import Sequence

# Model text must not move the cursor, recolour the terminal or reverse the line.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str, columns: int = 200) -> str:
    """Returns `text` as one line without control characters, cut to fit `columns`."""
    text = re.sub(r"\s*\n\s*", " ↵ ", text[: columns * 4].strip())
    text = _CONTROLS.sub(" ", text)
    if _width(text) <= columns:
        return text
    text = text[: columns - 1]
    while _width(text) >= columns:
        text = text[:-1]
    return text + "…"


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Formats `rows` as a table. `align` has a "<" or a ">" for each column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - _width(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
