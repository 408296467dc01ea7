"""Every reply under the settings in use, judged in the background for Review, Compare and Tune."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from playground.analysis import Result
from playground.app.changes import PROGRESS_S, Changes
from playground.app.replies import Reply
from playground.core import Timing
from playground.review.judging import Task, judged_by
from playground.settings import Settings
from playground.workers import Pool

_KEPT_SIDES = 4  # so that A stays while B is edited, and an undo is instant
_IDLE_S = 30  # after which the workers give their memory back

_Results = WeakKeyDictionary[Reply, Result]


class Sheet:
    """The results for some replies under one or two sides, as they come."""

    def __init__(
        self,
        replies: Sequence[Reply],
        sides: tuple[Settings, ...],
        timing: Timing | None,
        bots: int,
        known: list[_Results],
    ) -> None:
        self.replies, self.sides, self.timing = replies, sides, timing
        self.bots = bots  # how many replies have a real bot's calls in the place of the first side
        self.known = known  # for each side
        self.done = 0
        self.finished = self.failed = False
        self.outdated = threading.Event()

    def results(self) -> list[list[Result]]:
        """For each side, in the order of the replies. It must have finished."""
        return [[known[reply] for reply in self.replies] for known in self.known]

    def tasks(self) -> Iterator[Task]:
        for key, reply in enumerate(self.replies):
            if self.outdated.is_set():
                return
            if all(reply in known for known in self.known):
                self.done += 1
            elif self.bots and reply.observed:
                yield Task(key, reply.recording, (reply.observed, *self.sides[1:]), is_slim=True)
            else:
                yield Task(key, reply.recording, self.sides, self.timing, is_slim=True)


class Survey:
    """Works on the latest sheet only. What an earlier one found out is not worked out again."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._sheet: Sheet | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._pool: Pool | None = None  # the thread's own
        self._closing = threading.Event()
        self._known: LRUCache[object, _Results] = LRUCache(_KEPT_SIDES)

    def sheet(
        self,
        replies: Sequence[Reply],
        sides: tuple[Settings, ...],
        timing: Timing | None,
        *,
        bots: bool = False,
    ) -> Sheet:
        """With `bots`, a real bot's calls stand in for the first side."""
        old, watched = self._sheet, sum(bool(each.observed) for each in replies) if bots else 0
        asked = (replies, sides, timing, watched)
        if old and (old.replies, old.sides, old.timing, old.bots) == asked:
            return old
        # With a bot, the first side is not these settings, and the second is not retimed.
        keys = [(side, timing, place if watched else None) for place, side in enumerate(sides)]
        known = [self._known.setdefault(key, WeakKeyDictionary()) for key in keys]
        self._sheet = Sheet(replies, sides, timing, watched, known)
        self._thread = self._thread or ThreadPoolExecutor(1, "survey")
        self._thread.submit(self._work, self._sheet)
        if old:
            old.outdated.set()
        return self._sheet

    def close(self) -> None:
        """Returns once the workers have ended. The next sheet starts them again."""
        if self._sheet and self._thread:
            self._closing.set()
            self._sheet.outdated.set()
            self._thread.shutdown(cancel_futures=True)
            self._dismiss()
            self._sheet = self._thread = None
            self._closing.clear()

    def _work(self, sheet: Sheet) -> None:
        due = time.monotonic() + PROGRESS_S
        try:
            self._pool = self._pool or Pool(None, self._closing)
            for key, results in judged_by(self._pool, sheet.tasks()):
                for known, result in zip(sheet.known, results, strict=True):
                    known[sheet.replies[key]] = result
                sheet.done += 1
                if time.monotonic() > due:
                    due = time.monotonic() + PROGRESS_S
                    self._changes.progress()
            sheet.finished = sheet.done == len(sheet.replies)
        except Exception as error:
            sheet.failed = True
            self._changes.fail(error)
        self._changes.progress()
        if sheet.failed or not sheet.outdated.wait(_IDLE_S):
            self._dismiss()

    def _dismiss(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None
