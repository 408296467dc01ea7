"""Simulates and checks many replies in the background, so that the window stays responsive."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from playground.analysis import Result
from playground.app.changes import PROGRESS_S, Changes
from playground.app.replies import OpenReply
from playground.core import Timing
from playground.lanes import Past
from playground.review.judging import Task, judged_by
from playground.settings import Settings
from playground.simulation import Observed
from playground.workers import Pool

_KEPT_SIDES = 4  # enough to keep A's results while B is edited, and to make undo instant
_IDLE_S = 30  # idle workers are closed after this long, to free their memory

_Results = WeakKeyDictionary[OpenReply, Result]


class ResultSet:
    """Collects the results for some replies under each side's settings, as they arrive."""

    def __init__(
        self,
        replies: Sequence[OpenReply],
        sides: tuple[Settings, ...],
        timing: Timing | None,
        bots: Mapping[OpenReply, Observed],
        known: list[_Results],
    ) -> None:
        self.replies, self.sides, self.timing = replies, sides, timing
        self.bots = bots  # a real bot's calls, which take the place of the first side
        self.known = known  # the results so far, for each side
        self.done = 0
        self.finished = self.failed = False
        self.outdated = threading.Event()

    @property
    def past(self) -> Counter[Past]:
        return Counter(bot.past for bot in self.bots.values())

    def results(self) -> list[list[Result]]:
        """Returns each side's results in the order of the replies. The set must be finished."""
        return [[known[reply] for reply in self.replies] for known in self.known]

    def tasks(self) -> Iterator[Task]:
        for key, reply in enumerate(self.replies):
            if self.outdated.is_set():
                return
            if all(reply in known for known in self.known):
                self.done += 1
            elif bot := self.bots.get(reply):
                timing = self.timing if bot.past else None
                yield Task(key, reply.recording, (bot, *self.sides[1:]), timing, is_slim=True)
            else:
                yield Task(key, reply.recording, self.sides, self.timing, is_slim=True)


class BackgroundReview:
    """Works on the latest `ResultSet` only, reusing the results of earlier ones where it can."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._result_set: ResultSet | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._pool: Pool | None = None  # used by the background thread
        self._closing = threading.Event()
        self._known: LRUCache[object, _Results] = LRUCache(_KEPT_SIDES)

    def result_set(
        self,
        replies: Sequence[OpenReply],
        sides: tuple[Settings, ...],
        timing: Timing | None,
        *,
        bots: Mapping[OpenReply, Observed] = {},
    ) -> ResultSet:
        """Returns the `ResultSet` for these inputs, and starts work on it if it is new.

        For the replies in `bots`, a real bot's calls replace the first side.
        """
        old, asked = self._result_set, (replies, sides, timing, bots)
        if old and (old.replies, old.sides, old.timing, old.bots) == asked:
            return old
        # Results with a bot are cached separately: the bot replaces the first side, and a watched
        # reply is not retimed for the second.
        is_past = any(bot.past for bot in bots.values())
        keys = [(side, timing, (at, is_past) if bots else None) for at, side in enumerate(sides)]
        known = [self._known.setdefault(key, WeakKeyDictionary()) for key in keys]
        self._result_set = ResultSet(replies, sides, timing, bots, known)
        self._thread = self._thread or ThreadPoolExecutor(1, "background_review")
        self._thread.submit(self._work, self._result_set)
        if old:
            old.outdated.set()
        return self._result_set

    def close(self) -> None:
        """Waits for the workers to end. The next call to `result_set` starts them again."""
        if self._result_set and self._thread:
            self._closing.set()
            self._result_set.outdated.set()
            self._thread.shutdown(cancel_futures=True)
            self._dismiss()
            self._result_set = self._thread = None
            self._closing.clear()

    def _work(self, result_set: ResultSet) -> None:
        due = time.monotonic() + PROGRESS_S
        try:
            self._pool = self._pool or Pool(None, self._closing)
            for key, results in judged_by(self._pool, result_set.tasks()):
                for known, result in zip(result_set.known, results, strict=True):
                    known[result_set.replies[key]] = result
                result_set.done += 1
                if time.monotonic() > due:
                    due = time.monotonic() + PROGRESS_S
                    self._changes.progress()
            result_set.finished = result_set.done == len(result_set.replies)
        except Exception as error:
            result_set.failed = True
            self._changes.fail(error)
        self._changes.progress()
        if result_set.failed or not result_set.outdated.wait(_IDLE_S):
            self._dismiss()

    def _dismiss(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None
