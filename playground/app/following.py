"""Opens each new file of a folder, such as the one that `tap` saves into."""

import os
import time
from pathlib import Path

from playground.app.replies import OpenReplies
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import files_under, load_file
from playground.formats.lines import MAX_REPLIES

_SLICE_S = 0.05  # time limit for one poll, so that a large folder cannot freeze the window


class Following:
    def __init__(self, replies: OpenReplies, folder: Path) -> None:
        self._replies, self.folder = replies, folder.resolve()
        self._seen: set[Path] = set()
        self._waiting: list[Path] = []
        self._changed_ns = 0
        # Subfolders are tracked too, because a new file changes only its own folder's mtime.
        self._folders = [self.folder]
        self.count = 0

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def poll(self) -> list[str]:
        """Opens the next batch of new files, and returns an error message for each one skipped."""
        self._waiting = self._waiting or self._new_files()
        new, problems, until = list[Recording](), [], time.monotonic() + _SLICE_S
        while self._waiting and time.monotonic() < until:
            try:
                new += load_file(self._waiting.pop(), newest=MAX_REPLIES).recordings()
            except InputError as error:
                problems.append(error.message)
        if new:
            # The first batch replaces any replies that were opened from this folder before.
            old = (each.recording for each in self._replies.all if each.source == self.folder)
            kept = list(old) if self.count else []
            self._replies.open([*kept, *new], source=self.folder, show=not self.count)
            self.count += len(new)
        return problems

    def _new_files(self) -> list[Path]:
        """Returns the files not seen before, in reverse order because `poll` pops from the end."""
        try:
            changed_ns = max(os.stat(each).st_mtime_ns for each in self._folders)
            # A coarse clock can give two changes the same time, so a recent one proves nothing.
            if changed_ns == self._changed_ns and time.time_ns() - changed_ns > 5e9:
                return []
            self._changed_ns = changed_ns
            self._folders = [self.folder, *(Path(each) for each, _, _ in os.walk(self.folder))]
            files = [each for each in files_under([self.folder]) if each not in self._seen]
        except (OSError, InputError):  # the folder is empty, or does not exist yet
            self._folders = [each for each in self._folders if each.is_dir()] or [self.folder]
            return []
        self._seen.update(files)
        return files[::-1]
