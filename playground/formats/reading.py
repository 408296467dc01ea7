"""Opens any supported input, told apart by its content."""

import io
import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from playground.core import MAX_REPLY_CHARS, Recording, from_text
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import NoReply, listed, not_understood
from playground.formats.captures import read_cassette, read_har
from playground.formats.curl import status_of, without_curl
from playground.formats.detect import kind_of
from playground.formats.files import (
    check_size,
    decode,
    fault,
    name_of,
    read_bytes,
    unpacked,
    unreadable,
    with_line_feeds,
)
from playground.formats.folders import ZIP_MARKS, files_under, opened_zip, zip_members
from playground.formats.lines import MAX_REPLIES, too_many_replies
from playground.formats.native import read_recordings
from playground.formats.openclaw_config import is_config
from playground.formats.past import is_named_json, read_csv, read_json
from playground.formats.past.pages import refuse_page
from playground.formats.past.replies import read_whatsapp
from playground.formats.past.tables import SQLITE_MARK, WORKBOOK, read_database, read_workbook
from playground.formats.raw_stream import read_raw_stream
from playground.formats.streams import keys_in, read_stream
from playground.formats.workspace import read_workspace
from playground.formats.written import Part, from_parts
from playground.wire.values import too_long, well_formed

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


def load(path: str | Path, *, column: str | None = None, plain: bool = False) -> Recording:
    """The first reply of `load_all`."""
    return load_all(path, column=column, plain=plain)[0]


def load_all(
    path: str | Path,
    *,
    column: str | None = None,
    plain: bool = False,
    skipped: Callable[[InputError], object] | None = None,
) -> list[Recording]:
    """The replies in a file or a folder, in order. The path "-" is standard input.

    `column` names the column, key or sender that has the replies. With `plain`, a file is one
    reply, whatever it holds. A bad file in a folder goes to `skipped`, or else gives a warning.
    """
    if str(path) != "-" and os.path.isdir(path):
        found, errors = load_folder(path, partial(load_file, column=column, plain=plain))
        for error in errors.values():
            if skipped:
                skipped(error)
            else:
                warnings.warn(f"skipped {error}", stacklevel=2)
        return found
    return load_file(path, column=column, plain=plain)


def load_folder(
    folder: str | Path, read: Callable[[Path], list[Recording]]
) -> tuple[list[Recording], dict[Path, InputError]]:
    """The replies, and why each bad file was skipped. If all were, the first error is raised."""
    found: list[Recording] = []
    errors = {}
    for file in files_under([folder]):
        try:
            found += read(file)
        except InputError as error:
            error.__context__ = None  # like its traceback, it would keep the file's text
            errors[file] = error.with_traceback(None)
    if not found:
        raise next(iter(errors.values()))
    return found, {file: it for file, it in errors.items() if not isinstance(it, NoReply)}


def load_file(
    path: str | Path, *, column: str | None = None, plain: bool = False
) -> list[Recording]:
    name = name_of(path)
    if str(path) != "-" and os.path.isfile(path):
        try:
            # Read in place: with its pictures, an export may be far larger than its chats.
            with open(path, "rb") as file:
                if (start := file.read(len(SQLITE_MARK))) == SQLITE_MARK:
                    return read_database(Path(path), name, column)
                if start.startswith(ZIP_MARKS):
                    return _read_zip(file, name, column, plain)
        except OSError as error:
            raise unreadable(path, error) from None
    return parse(read_bytes(path), name, column=column, plain=plain)


def parse(
    data: bytes | str, name: str, *, column: str | None = None, plain: bool = False
) -> list[Recording]:
    """At least one recording, or InputError. `name` is for titles and messages."""
    check_size(len(data), name)
    if isinstance(data, bytes) and data.startswith(ZIP_MARKS):
        return _read_zip(io.BytesIO(data), name, column, plain)
    return _read(unpacked(data, name) if isinstance(data, bytes) else data, name, column, plain)


def _read_zip(file: IO[bytes], name: str, column: str | None, plain: bool) -> list[Recording]:
    with opened_zip(file, name) as archive:
        if WORKBOOK in archive.namelist():
            return read_workbook(file, name, column)
    found: list[Recording] = []
    for member, data in zip_members(file, name):
        with suppress(NoReply):
            found += _read(data, f"{name}/{member}", column, plain)
        if len(found) > MAX_REPLIES:
            raise too_many_replies(name)
    if not found:
        raise fault(name, Phrase("it holds a chat, but no reply with text"))
    return found


def _read(data: bytes | str, name: str, column: str | None, plain: bool) -> list[Recording]:
    if isinstance(data, bytes):
        text = decode(data, name, may_be_cut=True)
    else:
        text = with_line_feeds(well_formed(data))
    if not text or text.isspace():
        raise fault(name, Phrase("it is empty"))
    if is_config(text):
        raise fault(name, Phrase("it is an OpenClaw config, not a reply; use --openclaw-config"))
    # Only a stream can be cut short; in prose, half a character is a wrong encoding.
    found = ([] if plain else _structured(text, name, column)) or [
        _prose(decode(data, name) if isinstance(data, bytes) else text, name, plain)
    ]
    title = name if isinstance(name, Phrase) else Path(name).name
    return [
        replace(each, title=each.title or (title if len(found) == 1 else f"{title} ({number})"))
        for number, each in enumerate(found, 1)
    ]


def _structured(text: str, name: str, column: str | None) -> list[Recording]:
    refuse_page(text, name)
    if found := read_whatsapp(text, name, column):
        return found
    fenced = _ONE_FENCE.fullmatch(text) if is_named_json(name) else None
    # A blank line stands for the fence's, so that the numbers of lines hold.
    body = "\n" + fenced[2] if fenced else without_curl(text)
    kind = kind_of(body)
    if kind in ("text", "json") and (status := status_of(text)) and status >= 300:
        raise fault(name, Phrase("holds an HTTP {status} answer, not a stream", status=status))
    starts_as_json = bool(_JSON_START.match(body))
    if kind == "text" and not (starts_as_json and is_named_json(name)):
        return read_csv(text, name, column)
    if kind in ("text", "json", "records"):
        return read_json(body, name, column)
    if kind == "headless":
        header = '{"format": "stream-playground", "version": 1}'
        raise fault(name, Phrase("a recording must start with {header}", header=header), 1)
    if kind != "events" and (found := _READERS[kind](body, name)):
        return found
    if starts_as_json:
        return read_json(body, name, column)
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
    recording = from_parts([Part("text", text)])
    with suppress(InputError):  # a model may well answer with other JSON in a fence
        if (fenced := _ONE_FENCE.fullmatch(text)) and _structured(fenced[2], name, None):
            note = Phrase("Opened as one reply. To open those inside, remove the ``` around them.")
            return replace(recording, notes=(note,))
    return recording
