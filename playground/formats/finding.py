"""Finds the replies in one file of any supported kind, told apart by its content."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from playground.core import MAX_REPLY_CHARS, Recording, from_text
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import NoReply, listed, not_understood
from playground.formats.captures import read_cassette, read_har
from playground.formats.contents import Contents
from playground.formats.curl import status_of, without_curl
from playground.formats.detect import kind_of
from playground.formats.files import (
    CHUNK_BYTES,
    check_export_size,
    check_size,
    chunks_of,
    decode,
    decoded,
    fault,
    name_of,
    read_bytes,
    unreadable,
    with_line_feeds,
)
from playground.formats.folders import ZIP_MARKS, opened_zip, zip_members
from playground.formats.native import read_recordings
from playground.formats.openclaw_config import is_config
from playground.formats.past import whatsapp
from playground.formats.past.csv_rows import layout_of
from playground.formats.past.pages import refuse_page
from playground.formats.past.replies import (
    ReadRequest,
    is_named_csv,
    is_named_json,
    read_csv,
    read_json,
    read_whatsapp,
)
from playground.formats.past.reply import PastReply
from playground.formats.past.tables import SQLITE_MARK, WORKBOOK, read_database, read_workbook
from playground.formats.raw_stream import read_raw_stream
from playground.formats.streams import keys_in, read_stream
from playground.formats.workspace import read_workspace
from playground.formats.written import ReplyPart, from_parts
from playground.wire.values import too_long, well_formed

Found = Recording | PastReply

_ONE_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+) ?\w*+ *+\n(.*)\n\1\s*+", re.DOTALL)
_JSON_START = re.compile(r'\s*+[{\["]')
_READERS = {
    "recording": read_recordings,
    "raw-stream": read_raw_stream,
    "har": read_har,
    "cassette": read_cassette,
    "workspace": read_workspace,
    "stream": read_stream,
}


class Finder:
    """Finds the replies in one file.

    It yields at least one reply or raises InputError, possibly after yielding some replies. With
    `plain`, the whole file is one reply. `progress` is called with the fraction read so far.
    """

    def __init__(
        self, request: ReadRequest, plain: bool, progress: Callable[[float], object] = bool
    ) -> None:
        self._request, self._plain, self._progress = request, plain, progress
        self._size = 0  # unpacked bytes read so far, across all members of a zip
        self._share_read: Callable[[], float] = float

    def in_file(self, path: str | Path) -> Iterator[Found]:
        if str(path) == "-" or not os.path.isfile(path):
            yield from self.in_data(read_bytes(path))
            return
        try:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                self._share_read = lambda: file.tell() / max(size, 1)
                if (start := file.read(len(SQLITE_MARK))) == SQLITE_MARK:
                    yield from read_database(Path(path), self._request)
                    return
                if not start.startswith(ZIP_MARKS):  # with its pictures, a zip may be far larger
                    check_export_size(size, self._request.name)
                yield from self._in_bytes(file)
        except OSError as error:
            raise unreadable(path, error) from None

    def in_data(self, data: bytes | str) -> Iterator[Found]:
        check_size(len(data), self._request.name)
        if isinstance(data, bytes):
            return self._in_bytes(io.BytesIO(data))
        return iter(self._in_text(with_line_feeds(well_formed(data)), iter(()), self._request))

    def _in_bytes(self, file: Any) -> Iterator[Found]:
        file.seek(0)
        is_zip, name = file.read(4) in ZIP_MARKS, self._request.name
        if not is_zip:
            yield from self._in_member(file, self._request)
            return
        with opened_zip(file, name) as archive:
            if WORKBOOK in archive.namelist():
                yield from read_workbook(file, archive, self._request)
                return
            is_empty = True
            for member in zip_members(archive, name):
                request = self._request._replace(name=f"{name}/{name_of(member.filename)}")
                with archive.open(member) as content, suppress(NoReply):
                    yield from self._in_member(content, request)
                    is_empty = False
        if is_empty:
            raise fault(name, Phrase("it holds a chat, but no reply with text"))

    def _in_member(self, file: Any, request: ReadRequest) -> Iterable[Found]:
        file.seek(0)
        chunks = map(self._counted, chunks_of(file, request.name))
        data = next(chunks, b"")
        texts = decoded(chain([data], chunks), request.name, may_be_cut=True)
        return self._in_text(next(texts), texts, request, data)

    def _counted(self, chunk: bytes) -> bytes:
        self._size += len(chunk)
        check_export_size(self._size, self._request.name)
        self._progress(self._share_read())
        return chunk

    def _in_text(
        self, start: str, rest: Iterator[str], request: ReadRequest, data: bytes = b""
    ) -> Iterable[Found]:
        """`data` is what `start` was decoded from."""
        name = request.name
        if is_config(start):
            raise fault(
                name, Phrase("it is an OpenClaw config, not a reply; use --openclaw-config")
            )
        found = None if self._plain else _structured(start, rest, request)
        if found is None:
            if not (text := _whole(start, rest, name)).strip():
                raise fault(name, Phrase("it is empty"))
            if len(data) < CHUNK_BYTES:
                # This raises on a partial last character, which in prose means a wrong encoding.
                decode(data, name)
            found = [_prose(text, name, self._plain)]
        return _titled(found, name) if isinstance(found, list) else found


def _titled(found: list[Recording], name: str) -> list[Recording]:
    title = name if isinstance(name, Phrase) else Path(name).name
    return [
        replace(each, title=each.title or (title if len(found) == 1 else f"{title} ({number})"))
        for number, each in enumerate(found, 1)
    ]


def _whole(start: str, rest: Iterable[str], name: str) -> str:
    pieces, size = [], 0
    for piece in chain([start], rest):
        check_size(size := size + len(piece.encode()), name)
        pieces.append(piece)
    return "".join(pieces)


def _structured(
    start: str, rest: Iterator[str], request: ReadRequest
) -> list[Recording] | Iterator[PastReply] | None:
    """Reads the replies in a structured file, or returns None if the file is plain prose.

    Past replies are read lazily. Other formats are read whole.
    """
    name = request.name
    refuse_page(start, name)
    if whatsapp.is_export(start):
        return read_whatsapp(chain([start], rest), request)
    fenced = _ONE_FENCE.fullmatch(start) if is_named_json(name) else None
    # Replace the opening fence with a blank line, so that line numbers stay correct.
    body = "\n" + fenced[2] if fenced else without_curl(start)
    kind = kind_of(body)
    if kind in ("text", "json") and (status := status_of(start)) and status >= 300:
        raise fault(name, Phrase("holds an HTTP {status} answer, not a stream", status=status))
    starts_as_json = bool(_JSON_START.match(body))
    if kind == "text" and not (starts_as_json and is_named_json(name)):
        layout = layout_of(start, is_named_csv=is_named_csv(name)) if start.strip() else None
        return read_csv(chain([start], rest), layout, request) if layout else None
    if kind in ("text", "json", "records"):
        return read_json(body, rest, request)
    if kind == "headless":
        header = '{"format": "stream-playground", "version": 1}'
        raise fault(name, Phrase("a recording must start with {header}", header=header), 1)
    if (text := _whole(start, rest, name)) != start:
        body = without_curl(text)
    if kind != "events" and (found := _READERS[kind](body, name)):
        return found
    if starts_as_json:
        return read_json(body, (), request)
    if keys := listed(keys_in(body)):
        seen = Phrase("it is an event stream of an unknown kind, with the keys {names}", names=keys)
    else:
        seen = Phrase("it is an event stream of an unknown kind")
    raise not_understood(name, seen)


def _prose(text: str, name: str, plain: bool) -> Recording:
    if len(text) > MAX_REPLY_CHARS:
        raise fault(name, too_long().message)
    if plain:
        return from_text(text)
    recording, request = from_parts([ReplyPart("text", text)]), ReadRequest(name, None, Contents())
    with suppress(InputError):  # a model may well answer with other JSON in a fence
        fenced = _ONE_FENCE.fullmatch(text)
        if fenced and list(_structured(fenced[2], iter(()), request) or ()):
            note = Phrase("Opened as one reply. To open those inside, remove the ``` around them.")
            return replace(recording, notes=(note,))
    return recording
