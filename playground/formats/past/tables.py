"""Files that hold several tables: a SQLite database, or a workbook's sheets."""

import csv
import io
import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import EXAMPLES, NoReply, NotUnderstood, unclear
from playground.formats.contents import Contents
from playground.formats.files import fault, too_much_unpacked
from playground.formats.past.csv_rows import layout_of
from playground.formats.past.replies import ReadRequest, read_csv, read_records
from playground.formats.past.reply import PastReply, text_in
from playground.wire.values import MAX_BYTES, Json

SQLITE_MARK = b"SQLite format 3\0"
WORKBOOK = "xl/workbook.xml"
_MOST_CELLS = 10_000_000  # empty ones too, since the reader makes room for all
_CELL = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,7})["']""")
_Table = Callable[[ReadRequest], Iterator[PastReply]]


def read_database(path: Path, request: ReadRequest) -> Iterator[PastReply]:
    def rows(table: str) -> Iterator[Json]:
        cursor = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
        names = [each[0] for each in cursor.description]
        for row in cursor:
            yield {key: it for key, it in zip(names, row, strict=True) if type(it) is not bytes}

    def read(table: str, request: ReadRequest) -> Iterator[PastReply]:
        return read_records(rows(table), request, "SQLite")

    query = (
        "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%' AND name NOT GLOB 'sqlite_*'"
    )
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            tables = {
                table: partial(read, table) for (table,) in database.execute(query).fetchall()
            }
            yield from _chosen(tables, request)
    except sqlite3.Error as error:
        cause = Phrase("the database cannot be read ({detail})", detail=str(error)[:100])
        raise fault(request.name, cause) from None


def read_workbook(
    file: IO[bytes], archive: zipfile.ZipFile, request: ReadRequest
) -> Iterator[PastReply]:
    from python_calamine import CalamineError, CalamineWorkbook

    def read(sheet: str, request: ReadRequest) -> Iterator[PastReply]:
        text = io.StringIO()  # as CSV, whose reader finds the header under a title
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
        csv.writer(text, lineterminator="\n").writerows(rows)
        layout = layout_of(text.getvalue(), is_named_csv=True)
        assert layout
        return read_csv([text.getvalue()], layout, request, "Excel")

    _check_extent(archive, request.name)
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        yield from _chosen({sheet: partial(read, sheet) for sheet in book.sheet_names}, request)
    except CalamineError:
        raise fault(request.name, Phrase("the workbook is damaged; save it again")) from None


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    members = [each for each in archive.infolist() if each.filename.endswith(".xml")]
    if sum(each.file_size for each in members) > MAX_BYTES:
        raise too_much_unpacked(name)
    for member in members:
        cells = _CELL.findall(archive.read(member))
        height = max((int(row) for _, row in cells), default=0)
        if height * max((26 ** len(letters) for letters, _ in cells), default=0) > _MOST_CELLS:
            raise fault(name, Phrase("a sheet is too large; save the replies as CSV UTF-8"))


def _chosen(tables: Mapping[str, _Table], request: ReadRequest) -> Iterator[PastReply]:
    """Reads the one table that has replies. The requested column may be `table` or `table.name`."""
    name, column, _ = request
    for table, read in tables.items():
        if column and f"{column}.".startswith(f"{table}."):
            return read(request._replace(column=column[len(table) + 1 :] or None))
        if column and len(tables) == 1:
            return read(request)
    found: dict[str, list[str]] = {}  # with their first replies
    offered: dict[str, list[str]] = {}
    for table, read in tables.items():
        try:
            replies = islice(read(request._replace(contents=Contents())), EXAMPLES)
            found[table] = [text_in(each.parts) for each in replies]
        except NotUnderstood as error:
            offered |= {f"{table}.{key}": sample for key, sample in error.columns.items()}
        except NoReply:
            continue
    if len(found) == 1:
        return tables[found.popitem()[0]](request)
    if offered := found or offered:
        raise unclear(name, Phrase("it is not clear which column holds the replies"), offered)
    raise fault(name, Phrase("it is empty"))
