"""Opens a file, a folder or pasted text as recordings."""

import heapq
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from playground.core import Recording
from playground.core.errors import InputError
from playground.formats.ambiguous_input import NoReply
from playground.formats.contents import Contents
from playground.formats.files import name_of
from playground.formats.finding import Finder, Found
from playground.formats.folders import files_under
from playground.formats.lines import MAX_PAST_REPLIES, too_many_replies
from playground.formats.past.replies import ReadRequest

Progress = Callable[[float], object]  # gets the share that has been read
_KEPT_CHARS = 20_000_000  # `stream_file` keeps this much in memory, and reads a larger file twice


@dataclass
class Loaded:
    found: list[Found] = field(default_factory=list)
    contents: Contents = field(default_factory=Contents)
    skipped: dict[Path, InputError] = field(default_factory=dict)  # the bad files of a folder

    def recordings(self) -> list[Recording]:
        return list(map(_recording, self.found))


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
    loaded = load_path(path, column=column, plain=plain)
    for error in loaded.skipped.values():
        if skipped:
            skipped(error)
        else:
            warnings.warn(f"skipped {error}", stacklevel=2)
    return loaded.recordings()


def load_path(path: str | Path, *, column: str | None = None, plain: bool = False) -> Loaded:
    read = partial(load_file, column=column, plain=plain)
    return load_folder(path, read) if is_folder(path) else read(path)


def is_folder(path: str | Path) -> bool:
    return str(path) != "-" and os.path.isdir(path)


def load_folder(
    folder: str | Path, read: Callable[[Path], Loaded], newest: int = 0, progress: Progress = bool
) -> Loaded:
    """Loads a folder's files, skipping bad ones. Raises the first error if all of them are bad."""
    loaded, files, errors = Loaded(), files_under([folder]), {}

    def found() -> Iterator[Found]:
        for done, file in enumerate(files):
            progress(done / len(files))
            try:
                each = read(file)
            except InputError as error:
                # The context and the traceback would keep the file's text in memory.
                error.__context__ = None
                errors[file] = error.with_traceback(None)
            else:
                loaded.contents.add(each.contents)
                yield from each.found

    loaded.found = _newest(found(), newest, loaded.contents) if newest else list(found())
    if not loaded.found:
        raise next(iter(errors.values()))
    loaded.skipped = {file: it for file, it in errors.items() if not isinstance(it, NoReply)}
    return loaded


def load_file(
    path: str | Path,
    *,
    column: str | None = None,
    plain: bool = False,
    newest: int = 0,
    progress: Progress = bool,
) -> Loaded:
    """With `newest`, the file may hold any number of replies, and only so many are kept."""
    request = ReadRequest(name_of(path), column, Contents())
    return _loaded(Finder(request, plain, progress).in_file(path), request, newest)


def parse(
    data: bytes | str, name: str, *, column: str | None = None, plain: bool = False
) -> list[Recording]:
    """At least one recording, or InputError. `name` is for titles and messages."""
    request = ReadRequest(name, column, Contents())
    return _loaded(Finder(request, plain).in_data(data), request, 0).recordings()


def stream_file(
    path: str | Path, *, column: str | None = None, plain: bool = False, progress: Progress = bool
) -> tuple[Iterator[Recording], Contents]:
    """Checks the whole file first, and then gives its replies one by one, in little memory."""
    request = ReadRequest(name_of(path), column, Contents())
    kept, size = list[Found](), 0
    for each in _counted(Finder(request, plain, progress).in_file(path), request):
        parts = () if isinstance(each, Recording) else each.parts
        size += 1000 + sum(len(part.text) for part in parts)
        if size <= _KEPT_CHARS or not os.path.isfile(path):  # a pipe can be read only once
            kept.append(each)
    again = Finder(request._replace(contents=Contents()), plain).in_file(path)
    return map(
        _recording, kept if len(kept) == request.contents.replies else again
    ), request.contents


def _loaded(found: Iterable[Found], request: ReadRequest, newest: int) -> Loaded:
    found = _counted(found, request, is_limited=not newest)
    return Loaded(
        _newest(found, newest, request.contents) if newest else list(found), request.contents
    )


def _counted(
    found: Iterable[Found], request: ReadRequest, *, is_limited: bool = True
) -> Iterator[Found]:
    for each in found:
        request.contents.replies += 1
        if is_limited and request.contents.replies > MAX_PAST_REPLIES:
            raise too_many_replies(request.name, MAX_PAST_REPLIES)
        yield each


def _newest(found: Iterable[Found], count: int, contents: Contents) -> list[Found]:
    """Returns the newest `count` replies in their original order.

    Where dates are missing, later replies count as newer.
    """

    def age(pair: tuple[int, Found]) -> tuple[float, int]:
        return 0 if isinstance(pair[1], Recording) else pair[1].date, pair[0]

    kept = sorted(heapq.nlargest(count, enumerate(found), key=age), key=lambda pair: pair[0])
    contents.taken = len(kept) if len(kept) < contents.replies else 0
    return [each for _, each in kept]


def _recording(found: Found) -> Recording:
    return found if isinstance(found, Recording) else found.recording()
