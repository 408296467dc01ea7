"""Bubbles and their waits as a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from playground.analysis import Run
from playground.core.phrase import Phrase
from playground.export.shown_lanes import sides_of

__all__ = ["render_csv", "spreadsheet"]

_COLUMNS = (
    Phrase("Side"),
    Phrase("Lane"),
    Phrase("Delivered"),
    Phrase("Bubble"),
    Phrase("Sent at, ms"),
    Phrase("Break wait, ms"),
    Phrase("Idle wait, ms"),
    Phrase("Pacing wait, ms"),
    Phrase("Rate limit wait, ms"),
    Phrase("Cause"),
    Phrase("Characters"),
    Phrase("Text"),
)
_MAX_CELL = 16_000  # Excel holds 32,767 UTF-16 units, and spills more into rows of their own


def render_csv(runs: Sequence[Run], translate: Callable[[str], str] = str) -> bytes:
    """A row for each bubble. Text too long for a cell goes on in further cells of its row."""
    rows: list[Sequence[object]] = [[translate(column) for column in _COLUMNS]]
    for side in sides_of(runs):
        delivered = translate(Phrase("yes") if side.delivered else Phrase("no"))
        for number, bubble in enumerate(side.lane.bubbles, 1):
            t, text, cause = bubble.t, bubble.text, bubble.cause
            waits = ("",) * len(bubble.waits) if side.run.observed else bubble.waits
            texts = [text[at : at + _MAX_CELL] for at in range(0, len(text) or 1, _MAX_CELL)]
            row = [
                translate(side.title),
                side.lane.name,
                delivered,
                number,
                t,
                *waits,
                cause,
                len(text),
            ]
            rows.append([*row, *texts])
    return spreadsheet(rows)


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV in which no text becomes a formula."""
    sheet = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that also splits at semicolons or tabs.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
    # Without the byte order mark, Excel reads the file in the system's old code page.
    return sheet.getvalue().encode("utf-8-sig", "replace")


def _inert(cell: str) -> str:
    """Prefixes an apostrophe to a cell that a spreadsheet could read as a formula."""
    first = next((char for char in cell if unicodedata.category(char)[0] not in "CZ"), "")
    formula = unicodedata.normalize("NFKC", first) in ("=", "+", "-", "@")
    return f"'{cell}" if formula or cell.startswith(("\t", "\r", "\n")) else cell
