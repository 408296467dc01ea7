"""Saves a model's replies as they arrive, and lists, renames and deletes the saved files."""

import json
import re
import uuid
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from playground.app.folders import asked_folder
from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import dumps, event_line, header_line, load, save
from playground.formats.files import cannot_save
from playground.wire import corrected, is_correction

if TYPE_CHECKING:  # `record` and the worker start sooner without the rules
    from playground.app.replies import OpenReplies

__all__ = [
    "ReplyWriter",
    "SavedReplies",
    "SavedReply",
    "entries",
    "file_name",
    "new_path",
]

_STAMP = "%Y%m%d-%H%M%S"


class SavedReply(NamedTuple):
    path: Path
    title: str
    model: str
    when: datetime


def new_path() -> Path:
    return (
        asked_folder() / f"{datetime.now().strftime(_STAMP + '-%f')}-{uuid.uuid4().hex[:4]}.jsonl"
    )


def entries() -> list[SavedReply]:
    """Lists the saved replies, newest first. Damaged files are included, so they can be deleted."""
    found = []
    with suppress(OSError):  # a folder that cannot be read is reported when a reply is saved
        found = [_entry(path) for path in asked_folder().glob("*.jsonl")]
    return sorted(found, key=lambda entry: (entry.when, entry.path), reverse=True)


def _entry(path: Path) -> SavedReply:
    title, model, when = path.stem, "", datetime.fromtimestamp(0)
    with suppress(OSError, ValueError):
        when = datetime.fromtimestamp(path.stat().st_mtime)
        # The time in the file's name is preferred, because changing the title changes the mtime.
        when = datetime.strptime("-".join(path.stem.split("-")[:2]), _STAMP)
    with suppress(OSError, ValueError, AttributeError, RecursionError), path.open("rb") as file:
        header = json.loads(file.readline(2**22))
        title, model = str(header.get("title") or title), str(header.get("model") or "")
    return SavedReply(path, title, model, when)


class SavedReplies:
    """Opens, renames and deletes saved replies, keeping any open copy in the window in step."""

    def __init__(self, replies: "OpenReplies") -> None:
        self._replies = replies
        self._asked: dict[Path, Recording] = {}

    def note(self, path: Path, recording: Recording) -> None:
        """Records that `recording`, which was streamed into the window, is saved at `path`."""
        still_open = {id(each) for each in self._replies.recordings}
        self._asked = {at: each for at, each in self._asked.items() if id(each) in still_open}
        self._asked[path] = recording
        self._replies.note_saved(recording, path)

    def opened(self, path: Path) -> Recording | None:
        for each in self._replies.all:
            if each.recording is self._asked.get(path) or each.source == path:
                return each.recording
        return None

    def show(self, path: Path) -> None:
        if recording := self.opened(path):
            self._replies.show(recording)
        else:
            self._replies.open([load(path)], source=path)

    def rename(self, path: Path, title: str) -> str:
        """Returns the title as it was saved."""
        title = " ".join(title.split())
        if not title:
            raise InputError(Phrase("A recording needs a name."))
        save(replace(load(path), title=title), path)
        if recording := self.opened(path):
            renamed = replace(recording, title=title)
            self._replies.replace(recording, renamed)
            self.note(path, renamed)
        return title

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(
                Phrase("cannot delete {file}: {cause}", file=str(path), cause=error.strerror)
            ) from None
        if recording := self.opened(path):
            self._replies.remove(recording)

    def save_as(self, path: Path, target: Path) -> None:
        # The open copy is preferred: it is complete even if the disk filled up during the reply.
        save(self.opened(path) or load(path), target)


def file_name(title: str) -> str:
    """Turns `title` into a file name that is valid on every file system."""
    return (re.sub(r"\W+", "-", title).strip("-")[:60] or "recording") + ".jsonl"


class ReplyWriter:
    """Writes a recording as it grows, unbuffered, so that a crash loses nothing.

    A disk that fails must not end the reply: writing stops, and `fault` says why.
    """

    def __init__(self, path: Path, recording: Recording) -> None:
        self._path, self._header = path, recording
        self._events: list[Event] = []
        self._file: FileIO | None = None
        self.fault = ""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = FileIO(path, "w")
        except OSError as error:
            self._fail(error)
        self._write(header_line(recording))

    @property
    def recording(self) -> Recording:
        return replace(self._header, events=corrected(self._events))

    def add(self, events: list[Event]) -> None:
        self._events += events
        if self._file and any(map(is_correction, events)) and self._emptied(self._file):
            self._write(dumps(self.recording))
        else:
            self._write("".join(map(event_line, events)))

    def _emptied(self, file: FileIO) -> bool:
        try:
            file.seek(0)
            file.truncate()
        except OSError:  # a pipe cannot be rewritten, so its reader gets the correction event
            return False
        return True

    def close(self) -> None:
        file, self._file = self._file, None
        try:
            if file:
                file.close()
        except OSError as error:
            self._fail(error)

    def _write(self, lines: str) -> None:
        data = lines.encode()
        try:
            while data and self._file:
                data = data[self._file.write(data) :]
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        self.fault = self.fault or cannot_save(self._path, error)
        self.close()
