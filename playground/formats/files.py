"""Reading and writing files, with errors that a user can act on."""

import codecs
import errno
import gzip
import io
import json
import os
import shutil
import sys
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.wire.values import MAX_BYTES

STANDARD_INPUT = "-"
MAX_EXPORT_BYTES = 2 * 2**30  # past replies are read piece by piece, so they may pass MAX_BYTES
CHUNK_BYTES = 8 * 2**20  # the longest reply fits in one


def data_dir() -> Path:
    """Where the user's recordings and preferences live. It may not exist yet."""
    if home := os.environ.get("STREAM_PLAYGROUND_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("stream-playground", appauthor=False)


def name_of(path: str | Path) -> str:
    """`path` as messages show it: on one line, and printable whatever its bytes are."""
    if str(path) == STANDARD_INPUT:
        return Phrase("standard input")
    return " ".join(os.fsencode(path).decode(errors="replace").splitlines())


def fault(name: str, cause: str, line: int | None = None) -> InputError:
    if line is None:
        return InputError(Phrase("{file}: {cause}", file=name, cause=cause))
    return InputError(Phrase("{file}, line {line}: {cause}", file=name, line=line, cause=cause))


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise fault(name, Phrase("larger than the limit of {size} MB", size=MAX_BYTES >> 20))


def check_export_size(size: int, name: str) -> None:
    if size > MAX_EXPORT_BYTES:
        cause = Phrase(
            "larger than the limit of {size} GB, once unpacked; export a shorter period",
            size=MAX_EXPORT_BYTES >> 30,
        )
        raise fault(name, cause)


def read_bytes(path: str | Path) -> bytes:
    name = name_of(path)
    try:
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                check_size(os.fstat(file.fileno()).st_size, name)
                data = file.read(MAX_BYTES + 1)  # a pipe reports no size
    except OSError as error:
        raise unreadable(path, error) from None
    check_size(len(data), name)
    return data


def unreadable(path: str | Path, error: OSError) -> InputError:
    return fault(name_of(path), _cause(error))


def read_text(path: str | Path) -> str:
    """The file's text, without a byte order mark and with line feeds for line ends."""
    return decode(read_bytes(path), name_of(path))


def read_start(path: str | Path) -> str:
    """Enough of a regular file's text to tell its kind."""
    try:
        with open(path, "rb") as file:
            return next(decoded([file.read(CHUNK_BYTES)], name_of(path), may_be_cut=True))
    except OSError as error:
        raise unreadable(path, error) from None


def decode(data: bytes, name: str) -> str:
    return "".join(decoded([data], name))


def decoded(chunks: Iterable[bytes], name: str, *, may_be_cut: bool = False) -> Iterator[str]:
    """Yields the text of `chunks`, with line ends converted to line feeds.

    With `may_be_cut`, what a crash leaves at the end (half a character, zeros) is dropped.
    """
    chunks = iter(chunks)
    data = next(chunks, b"")
    encoding = json.detect_encoding(data)  # by the byte order mark, and otherwise UTF-8
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    line_feeds = io.IncrementalNewlineDecoder(None, translate=True)
    for following in chain(chunks, [b""]):
        if may_be_cut and not following and encoding.startswith("utf-8"):
            data = data.rstrip(b"\0")
        try:
            text = decoder.decode(data, final=not (following or may_be_cut))
        except UnicodeDecodeError as error:
            if b"\0" in data:
                raise _not_text(name) from None
            cause = Phrase("not UTF-8 text; if it is GBK or another encoding, save it as UTF-8")
            raise fault(name, cause, line + error.object.count(b"\n", 0, error.start)) from None
        if "\0" in text:
            raise _not_text(name)
        yield line_feeds.decode(text.removeprefix("\ufeff") if line == 1 else text, not following)
        data, line = following, line + text.count("\n")


def with_line_feeds(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(name: str) -> InputError:
    return fault(name, Phrase("not a text file; it looks like a picture or other binary data"))


def chunks_of(file: io.BufferedIOBase, name: str, size: int = CHUNK_BYTES) -> Iterator[bytes]:
    """Yields the file in chunks of `size` bytes, decompressing it if it is gzip."""
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    try:
        yield from iter(
            partial((gzip.GzipFile(fileobj=file) if is_packed else file).read, size), b""
        )
    except EOFError:
        raise fault(name, Phrase("the gzip data is cut off; copy or download it again")) from None
    except (zlib.error, gzip.BadGzipFile):
        raise fault(name, Phrase("the gzip data is damaged")) from None


def unpacked(data: bytes, name: str, room: int) -> bytes:
    """`data`, inflated if it is gzip. Inflating stops as soon as it passes `room` bytes."""
    data = next(chunks_of(io.BytesIO(data), name, room + 1), b"")
    if len(data) > room:
        raise too_much_unpacked(name)
    return data


def too_much_unpacked(name: str) -> InputError:
    return fault(name, Phrase("unpacks to more than the limit of {size} MB", size=MAX_BYTES >> 20))


def write_atomically(path: str | Path, data: bytes | str) -> None:
    """Replace the file whole, or leave it as it was. Missing folders are made."""
    content = data.encode(errors="replace") if isinstance(data, str) else data
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(content)  # a pipe or device is written to, not replaced
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise InputError(cannot_save(path, error)) from None


def spare_path(path: Path) -> Path:
    """Returns where to save a possibly unfinished result without overwriting a non-empty file."""
    if not (os.path.isfile(path) and path.stat().st_size):
        return path
    names = (f"{path.stem}.unfinished-{number}{path.suffix}" for number in count(1))
    return next(each for each in map(path.with_name, names) if not os.path.lexists(each))


def cannot_save(path: str | Path, error: OSError) -> Phrase:
    return Phrase("cannot save {file}: {cause}", file=name_of(path), cause=_cause(error))


def _replace(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "read-only")
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> str:
    match error.errno:
        case errno.ENOENT:
            return Phrase("no such file")
        case errno.EISDIR:
            return Phrase("it is a folder, not a file")
        case errno.ENOTDIR | errno.EEXIST:
            return Phrase("a part of the path is a file, not a folder")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return Phrase("permission denied; the file or its folder is read-only or private")
        case errno.ENOSPC | errno.EDQUOT:
            return Phrase("the disk is full")
    return error.strerror or str(error)
