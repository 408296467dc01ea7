"""Watching a real bot from the window: each reply becomes a recording that carries its calls."""

import asyncio
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

from playground.app import opening
from playground.app.modes import COMPARE
from playground.app.replies import OpenReplies, Reply
from playground.app.session import Session
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.history import History
from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.simulation import Observed, run_of
from playground.watch import station
from playground.watch.explain import Explanation, explain
from playground.watch.watcher import PORT, QUIET_S
from playground.workers import Worker

_LOOK_S = 0.05
_Result = TypeVar("_Result")


def candidates(replies: OpenReplies) -> list[Reply]:
    """The user's own replies, or else the samples, but not those that came of watching."""
    plain = [each for each in replies.all if not (each.recording.live or each.is_watched)]
    return [each for each in plain if each.is_own] or plain


class Watching:
    """`changed` is called when `url`, `status`, `done` or `is_answering` change."""

    port, quiet_s = PORT, QUIET_S

    def __init__(
        self, session: Session, changed: Callable[[], None], complain: Callable[[str], None]
    ) -> None:
        self._session, self._changed, self._complain = session, changed, complain
        self._task: asyncio.Task[None] | None = None
        self._order: list[Recording] | None = None  # that the station has yet to hear of
        self._queue: deque[Recording] = deque()
        self._replay: _Replay | None = None
        self.url = self.status = ""
        self.done = self.total = 0

    @property
    def is_on(self) -> bool:
        return self._task is not None

    @property
    def is_answering(self) -> bool:
        return self._replay is not None

    def watch(self, replies: Sequence[Reply]) -> None:
        """In place of any that are still to come."""
        timed = self._session.replies.timed
        self._drop_replay()
        self._order = [
            replace(timed(each), title=_title(each), live=False, history=History())
            for each in replies
        ]
        self._queue, self.done, self.total = deque(self._order), 0, len(replies)
        if not self._task:
            self.status = Phrase("Starting…")
            self._task = asyncio.ensure_future(self._run())
        self._changed()

    def stop(self) -> None:
        self._drop_replay()
        if self._task:
            self._task.cancel()
        self._task, self.url = None, ""
        self._changed()

    def _drop_replay(self) -> None:
        """Half a run would look like a bot that loses text."""
        replay, self._replay = self._replay, None
        if replay:
            self._session.replies.remove(replay.recording)

    async def _run(self) -> None:
        settings = Settings(reader=self._session.sides.b.reader)
        try:
            with closing(Worker(station.__name__)) as worker:
                self.url = await _ask(worker, station.listen, settings, self.port, self.quiet_s)
                while True:
                    if (order := self._order) is not None:
                        self._order = None
                        await _ask(worker, station.begin, order)
                    sight = await _ask(worker, station.look)
                    if self._order is None:
                        self._take(sight)
                    await asyncio.sleep(_LOOK_S)
        except InputError as error:
            self._complain(error.message)
        finally:
            if self._task is asyncio.current_task():
                self.stop()

    def _take(self, sight: station.Sight) -> None:
        before = (self.status, self.done, self.is_answering)
        for observed in sight.done:
            (replay := self._current()).finish(observed)
            self._queue.popleft()
            self._replay, self.done = None, self.done + 1
            try:
                opening.keep_watched(self._session.replies, replay.recording)
            except InputError as error:
                self._complain(error.message)
        if sight.observed and sight.asked_ms is not None:
            if self._replay and self._replay.asked_ms != sight.asked_ms:
                self._drop_replay()  # that was a side request
            self._current(sight.asked_ms).advance(sight.observed)
        self.status = sight.status if self._queue else Phrase("Done. The bot can stay connected.")
        if before != (self.status, self.done, self.is_answering):
            self._changed()

    def _current(self, asked_ms: int = 0) -> "_Replay":
        self._replay = self._replay or _Replay(self._session, self._queue[0], asked_ms)
        return self._replay


class _Replay:
    """One recording, shown live as the bot gets it."""

    def __init__(self, session: Session, whole: Recording, asked_ms: int) -> None:
        if session.replies.live:
            raise _interrupted()
        self._session, self._whole, self.asked_ms = session, whole, asked_ms
        self._replies = session.replies
        self.recording = replace(whole, events=(), live=True)
        if not session.sides.now.chosen_b:
            session.sides.apply(session.sides.a, "b")
        session.replies.begin_live(self.recording, self._elapsed_ms())
        session.replies.observe(self.recording, Observed(()))
        session.set_mode(COMPARE)

    def _elapsed_ms(self) -> int:
        return round(time.monotonic() * 1000) - self.asked_ms if self.asked_ms else 0

    def advance(self, observed: Observed) -> None:
        is_news = self._observe(observed)
        if not self.recording.live:
            return
        events, known = self._whole.events, len(self.recording.events)
        due = bisect_right(events, self._elapsed_ms(), key=lambda event: event.t)
        if due > known:
            self._grow(due, live=True)
        if due == len(events) and (is_news or due > known):
            work = partial(_has_all, self._whole, observed)
            self._session.simulator.ask(self, work, self._end, outdates=False)

    def finish(self, observed: Observed) -> None:
        self._observe(observed)
        self._end(True)

    def _end(self, is_over: bool) -> None:
        """Ended any sooner, text that is still on its way would count as lost."""
        if is_over and self.recording is self._replies.live:
            self._grow(len(self._whole.events), live=False)

    def _observe(self, observed: Observed) -> bool:
        if not (reply := self._replies.find(self.recording)):
            raise _interrupted()
        if reply.observed != observed:
            self._replies.observe(self.recording, observed)
        return reply.observed != observed

    def _grow(self, count: int, *, live: bool) -> None:
        new = self._whole.events[len(self.recording.events) : count]
        self.recording = self._replies.grow_live(new, live) or self.recording


def _has_all(recording: Recording, observed: Observed) -> bool:
    return not run_of(recording, observed).delivered_lane.lost_chars


def _interrupted() -> InputError:
    return InputError(Phrase("Watching stopped: its reply was closed, or another one is live."))


def _title(reply: Reply) -> str:
    recording = reply.recording
    if reply.is_watched:
        return recording.title
    return Phrase("{title} (watched)", title=recording.title or recording.text[:40])


async def nearest_to(recording: Recording, observed: Observed) -> Explanation:
    with closing(Worker()) as worker:
        return await _ask(worker, explain, [(recording, observed)])


async def _ask(worker: Worker, work: Callable[..., _Result], *args: object) -> _Result:
    return await asyncio.wrap_future(worker.submit(work, *args))
