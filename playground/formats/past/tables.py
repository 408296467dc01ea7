"""Files that hold several tables: a SQLite database, or a workbook's sheets."""

import csv
import io
import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import IO

from playground.core import Recording
from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import NoReply, NotUnderstood, unclear
from playground.formats.files import fault, too_much_unpacked
from playground.formats.past.replies import read_csv, read_rows
from playground.wire.values import MAX_BYTES, Json

SQLITE_MARK = b"SQLite format 3\0"
WORKBOOK = "xl/workbook.xml"
_MOST_CELLS = 10_000_000  # empty ones too, since the reader makes room for all
_CELL = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,7})["']""")
_Table = Callable[[str | None], list[Recording]]  # its replies, given a column or none


def read_database(path: Path, name: str, column: str | None) -> list[Recording]:
    def rows(table: str) -> Iterator[Json]:
        cursor = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
        names = [each[0] for each in cursor.description]
        for row in cursor:
            yield {key: it for key, it in zip(names, row, strict=True) if type(it) is not bytes}

    def read(table: str, column: str | None) -> list[Recording]:
        return read_rows(rows(table), name, column)

    query = (
        "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%' AND name NOT GLOB 'sqlite_*'"
    )
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            tables = {
                table: partial(read, table) for (table,) in database.execute(query).fetchall()
            }
            return _chosen(tables, name, column)
    except sqlite3.Error as error:
        cause = Phrase("the database cannot be read ({detail})", detail=str(error)[:100])
        raise fault(name, cause) from None


def read_workbook(file: IO[bytes], name: str, column: str | None) -> list[Recording]:
    from python_calamine import CalamineError, CalamineWorkbook

    def read(sheet: str, column: str | None) -> list[Recording]:
        text = io.StringIO()  # as CSV, whose reader finds the header under a title
        csv.writer(text, lineterminator="\n").writerows(book.get_sheet_by_name(sheet).to_python())
        return read_csv(text.getvalue(), name, column, is_named=True)

    _check_extent(file, name)
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        return _chosen({sheet: partial(read, sheet) for sheet in book.sheet_names}, name, column)
    except CalamineError:
        raise fault(name, Phrase("the workbook is damaged; save it again")) from None


def _check_extent(file: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(file) as archive:
        members = [each for each in archive.infolist() if each.filename.endswith(".xml")]
        if sum(each.file_size for each in members) > MAX_BYTES:
            raise too_much_unpacked(name)
        for member in members:
            cells = _CELL.findall(archive.read(member))
            height = max((int(row) for _, row in cells), default=0)
            if height * max((26 ** len(letters) for letters, _ in cells), default=0) > _MOST_CELLS:
                raise fault(name, Phrase("a sheet is too large; save the replies as CSV UTF-8"))


def _chosen(tables: Mapping[str, _Table], name: str, column: str | None) -> list[Recording]:
    """The one table that has replies. `column` may name a table, or begin with one and a dot."""
    for table, read in tables.items():
        if column and (len(tables) == 1 or f"{column}.".startswith(f"{table}.")):
            is_named = f"{column}.".startswith(f"{table}.")
            return read((column[len(table) + 1 :] if is_named else column) or None)
    found: dict[str, list[Recording]] = {}
    offered: dict[str, str] = {}
    for table, read in tables.items():
        try:
            found[table] = read(column)
        except NotUnderstood as error:
            offered |= {f"{table}.{key}": sample for key, sample in error.columns.items()}
        except NoReply:
            continue
    if len(found) == 1:
        return found.popitem()[1]
    if offered := {table: replies[0].text for table, replies in found.items()} or offered:
        raise unclear(name, Phrase("it is not clear which column holds the replies"), offered)
    raise fault(name, Phrase("it is empty"))
