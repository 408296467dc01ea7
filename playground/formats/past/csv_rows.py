"""CSV as spreadsheets save it: with any of their separators, and perhaps a title above."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from playground.core import MAX_REPLY_CHARS
from playground.core.phrase import Phrase
from playground.formats.files import fault
from playground.formats.lines import lines_in
from playground.formats.past.columns import likely_columns
from playground.wire.values import Json

_SEPARATORS = ",;\t|"
_SAMPLE_ROWS = 30
_TITLE_ROWS = 10
_MAX_COLUMNS = 16_384  # as in Excel
_NAME = re.compile(r"[\w#(][\w .#()/%-]{0,39}")
_SENTENCE = re.compile(r"\n|[.!?。！？]\s*\Z|.{61}")

# The csv module's field size limit is process-wide, and by default lower than our reply limit.
csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_REPLY_CHARS))


class Layout(NamedTuple):
    separator: str
    names: list[str]
    skipped: int  # rows above the first record
    is_spaced: bool = False  # a space follows each separator


def layout_of(text: str, *, is_named_csv: bool) -> Layout | None:
    """Detects the CSV layout. Unless the file is named as CSV, it must clearly be a table."""
    found = []
    for separator in _SEPARATORS if is_named_csv else _SEPARATORS[:-1]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            for _, row in islice(_rows(lines_in([text], ""), separator), _SAMPLE_ROWS):
                rows.append(row)
        if rows and (is_named_csv or _is_plainly_a_table(rows)):
            found.append(_layout(rows, separator))
    if not found:  # if it is named CSV, reading it will say what is wrong
        return Layout(",", [], 0) if is_named_csv else None
    return max(found, key=lambda each: each[0])[1]


def _is_plainly_a_table(rows: list[list[str]]) -> bool:
    header = rows[0]
    enough = 2 if likely_columns(header) else 4
    is_even = len(header) > 1 and all(len(row) == len(header) for row in rows)
    names = header if header[0] else header[1:]  # pandas leaves the first column unnamed
    are_names = all(_NAME.fullmatch(name) and not _SENTENCE.search(name) for name in names)
    return is_even and are_names and len(rows) >= enough


def _layout(rows: list[list[str]], separator: str) -> tuple[tuple[int, ...], Layout]:
    """Returns a score for how well `separator` fits the rows, and the layout that it gives."""
    widths = [max(at for at, cell in enumerate(row, 1) if cell.strip()) for row in rows]
    top = range(min(len(rows), _TITLE_ROWS))
    named = [at for at in top if likely_columns(cell.strip() for cell in rows[at])]
    # A title has one cell, where the rows below it have several.
    wide = [at for at in top if widths[at] > 1] if 2 * widths.count(1) <= len(widths) else []
    at = next(iter([each for each in named if each in wide] or named or wide), 0)
    names = [cell.strip() for cell in rows[at]]
    fits = max(widths[at:]) <= len(names)
    rank = (bool(named), fits, len(names) > 1, -at)
    if not named and any(_SENTENCE.search(name) for name in names):  # there is no header
        return rank, Layout(separator, [str(number + 1) for number in range(len(names))], at)
    taken = {""}
    for place, name in enumerate(names):
        if name.lower() in taken:
            names[place] = f"{name} ({place + 1})".lstrip()
        taken.add(name.lower())
    return rank, Layout(separator, names, at + 1, rows[at][-1].startswith(" "))


def records_of(chunks: Iterable[str], name: str, layout: Layout) -> Iterator[Json]:
    line, width = 0, len(layout.names)
    try:
        for line, row in islice(
            _rows(lines_in(chunks, name), layout.separator, layout.is_spaced), layout.skipped, None
        ):
            if any(cell.strip() for cell in row[width:]):
                cause = Phrase(
                    "{count} cells under a header of {width}; put text that holds “{separator}” "
                    "in double quotes",
                    count=len(row),
                    width=width,
                    separator=layout.separator,
                )
                raise fault(name, cause, line)
            if [cell.strip() for cell in row] != layout.names:  # joined files repeat the header
                yield dict(zip(layout.names, row, strict=False))
    except csv.Error as error:
        cause = Phrase("not valid CSV from here on ({detail})", detail=str(error))
        raise fault(name, cause, line + 1) from None


def _rows(
    lines: Iterator[str], separator: str, is_spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its last line."""
    first = next(lines, "")
    has_hint = first[:4].lower() == "sep="  # a line for Excel
    lines = lines if has_hint else chain([first], lines)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=is_spaced)
    for row in reader:
        if len(row) > _MAX_COLUMNS:
            raise csv.Error(f"more than {_MAX_COLUMNS:,} columns")
        if any(cell.strip() for cell in row):
            yield reader.line_num + has_hint, row
