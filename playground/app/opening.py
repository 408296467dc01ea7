"""Brings files and pasted text into the window."""

import hashlib
import json
import os
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from playground.app.replies import OpenReplies, OpenReply
from playground.app.workspace import Workspace, dump_workspace, holds_workspace, load_workspace
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.core.texts import title_from
from playground.formats import (
    data_dir,
    files_under,
    load_file,
    parse,
    save,
    write_atomically,
)
from playground.formats.ambiguous_input import NotUnderstood
from playground.formats.contents import Contents
from playground.formats.lines import MAX_REPLIES
from playground.formats.reading import Loaded, Progress, is_folder, load_folder
from playground.workers import tell

_TITLE_CHARS = 40
QUICK_BYTES = 50_000  # larger input would freeze the window, so a worker reads it
_BYTES_TO_OPEN = 2000


class ReadAs(NamedTuple):
    """What the user chose for input that was not understood."""

    columns: tuple[str, ...] = ()  # newest choice first; files in a folder may need different ones
    plain: bool = False

    @property
    def column(self) -> str | None:
        return self.columns[0] if self.columns else None


AS_FOUND = ReadAs()


class Opened(NamedTuple):
    recordings: list[Recording]
    source: Path | None  # the path to reopen at the next start; None for a pipe
    skipped: dict[Path, InputError]  # the bad files of a folder
    contents: Contents

    @property
    def unclear(self) -> NotUnderstood | None:
        """The error of the first skipped file that might open if the user chose a column."""
        refusals = (each for each in self.skipped.values() if isinstance(each, NotUnderstood))
        return next((each for each in refusals if each.columns), None)


def read(file: str | Path, read_as: ReadAs = AS_FOUND, progress: Progress = bool) -> Opened:
    path, loaded = Path(file), _load(file, read_as, progress)
    source = path.resolve() if str(file) != "-" and (path.is_file() or path.is_dir()) else None
    if source:
        _remember(source, read_as)
    return Opened(loaded.recordings(), source, loaded.skipped, loaded.contents)


Readings = dict[Path, Opened | InputError]


def slow_to_read(paths: list[Path]) -> list[Path]:
    """Returns the files and folders in `paths` if reading them all would be slow, else nothing."""
    stored = [path for path in paths if os.path.isfile(path) or os.path.isdir(path)]
    with suppress(InputError, OSError):  # the error is reported when the file is read
        sizes = (_work_to_read(file) for file in files_under(stored))
        if any(size > QUICK_BYTES for size in accumulate(sizes)):
            return stored
    return []


def _work_to_read(file: Path) -> int:
    """Estimates the work of reading `file`, as the equivalent number of bytes of plain text."""
    packing = 10 if file.suffix.lower() in (".zip", ".gz") else 1
    return _BYTES_TO_OPEN + packing * file.stat().st_size


def read_each(paths: list[Path], read_as: ReadAs) -> Readings:
    """Reads each path in a worker process, reporting the percentage done to the window."""
    readings: Readings = {}
    percent = 0

    def progress(share: float) -> None:
        nonlocal percent
        if percent != (percent := int(100 * (len(readings) + share) / len(paths))):
            tell(percent)

    for path in paths:
        try:
            readings[path] = read(path, read_as, progress)
        except InputError as error:
            readings[path] = error
    return readings


def _load(path: str | Path, read_as: ReadAs, progress: Progress = bool) -> Loaded:
    if is_folder(path):
        return load_folder(path, partial(_load_in_folder, read_as), MAX_REPLIES, progress)
    column, plain = read_as.column, read_as.plain
    return load_file(path, column=column, plain=plain, newest=MAX_REPLIES, progress=progress)


def _load_in_folder(read_as: ReadAs, file: Path) -> Loaded:
    """Loads one file of a folder, using `read_as` only if the file is not understood without it."""
    try:
        return load_file(file, newest=MAX_REPLIES)
    except NotUnderstood as refusal:
        offered = {name.lower() for name in refusal.columns}
        column = next((each for each in read_as.columns if each.lower() in offered), None)
        if not (column or read_as.plain):
            raise
    return load_file(file, column=column, plain=not column, newest=MAX_REPLIES)


def _choices_path() -> Path:
    return data_dir() / "read-as.json"


def _choices() -> dict[str, ReadAs]:
    """Returns the saved `ReadAs` choices by path. If they are lost, the user can choose again."""
    with suppress(OSError, ValueError, TypeError, AttributeError):
        stored = json.loads(_choices_path().read_bytes()).items()
        return {
            file: ReadAs(tuple(map(str, names)), bool(plain)) for file, (names, plain) in stored
        }
    return {}


def _remember(source: Path, read_as: ReadAs) -> None:
    choices = _choices()
    if choices.get(str(source), AS_FOUND) != read_as:
        choices[str(source)] = read_as
        with suppress(InputError):
            kept = {file: each for file, each in choices.items() if os.path.exists(file)}
            write_atomically(_choices_path(), json.dumps(kept))


def left_open(files: list[str]) -> list[Path]:
    """Returns the paths to reopen: `files`, and all pasted replies that were not closed."""
    pasted = []
    with suppress(OSError):
        pasted = sorted(_pasted().glob("[!.]*.json*"), key=os.path.getmtime)
    return list(dict.fromkeys([*map(Path, files), *pasted]))


def reopen(paths: list[Path]) -> tuple[list[OpenReply], list[str]]:
    """Returns the replies in `paths`, and an error message for each path that could not be read."""
    replies, problems, choices = [], [], _choices()
    for path in paths:
        try:
            if not (os.path.isfile(path) or os.path.isdir(path)):
                raise InputError(Phrase("{file} was open last time, but is gone.", file=str(path)))
            found = _load(path, choices.get(str(path), AS_FOUND)).recordings()
            bots = load_workspace(path).watched if holds_workspace(path) else {}
        except InputError as error:
            problems.append(error.message)
        else:
            held = (OpenReply(each, path, bots.get(index)) for index, each in enumerate(found))
            replies += [each for each in held if each.is_own]  # a workspace may hold the samples
    return replies, problems


def paste(text: str, read_as: ReadAs = AS_FOUND) -> tuple[list[OpenReply], list[str]]:
    """Parses and saves the replies in `text`. Returns them, and the first error in saving, if any.

    The text itself is not kept: pasted curl output may hold a key.
    """
    name, replies, problems = Phrase("pasted text"), [], []
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
    for index, each in enumerate(parse(text, name, column=read_as.column, plain=read_as.plain)):
        title = title_from(each.text.strip().partition("\n")[0], _TITLE_CHARS)
        named = replace(each, title=title or name) if each.title in ("", name) else each
        replies.append(OpenReply(named, path := _pasted() / f"{digest}-{index}.jsonl"))
        try:
            save(named, path)
        except InputError as error:
            problems.append(error.message)
    return replies, problems[:1]


def as_stored(files: Sequence[str], read_as: ReadAs) -> list[str]:
    """Returns absolute paths that another process can open. Piped input is saved to files first."""
    paths = []
    for file in files:
        if file != "-" and (os.path.isfile(file) or os.path.isdir(file)):
            paths.append(os.path.abspath(file))
            continue
        for recording in read(file, read_as).recordings:
            save(recording, path := _pasted() / f"piped-{uuid.uuid4().hex[:16]}.jsonl")
            paths.append(str(path))
    return paths


def keep_watched(replies: OpenReplies, recording: Recording) -> None:
    """Keeps a real bot's run for the next start, until it is closed. A trial is not kept."""
    if (reply := replies.find(recording)) and reply.observed and not reply.is_trial:
        path = _pasted() / f"watched-{uuid.uuid4().hex[:16]}.json"
        workspace = Workspace([recording], compare=True, watched={0: reply.observed})
        write_atomically(path, dump_workspace(workspace, path.name))
        replies.observe(recording, reply.observed, path)


def close(replies: OpenReplies) -> None:
    """Closes the reply being shown.

    If its file is our own copy of pasted text or of a watched run, the file is deleted. A user's
    own file is never deleted.
    """
    source = replies.shown.source
    replies.remove(replies.recording)
    if source and source.parent == _pasted():
        with suppress(OSError):
            source.unlink()


def close_samples(replies: OpenReplies) -> None:
    """Closes the samples, so that a comparison of all recordings covers only the user's own."""
    for reply in [each for each in replies.all if not each.is_own]:
        replies.remove(reply.recording)


def _pasted() -> Path:
    return data_dir().resolve() / "pasted"
