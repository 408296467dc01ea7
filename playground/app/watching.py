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
from playground.app.replies import OpenReplies, OpenReply
from playground.app.scorecard import Scorecard
from playground.app.session import Session
from playground.app.sides import app_of
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.history import History
from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.simulation import Observed, run_of
from playground.watch import station
from playground.watch.bot_process import Launch
from playground.watch.explain import Explanation, explain
from playground.watch.trials import Trial, chosen_trials
from playground.watch.watcher import PORT, QUIET_S
from playground.workers import Worker

_LOOK_S = 0.05
_CLOSING_S = 5  # long enough to kill a bot that does not exit
_Result = TypeVar("_Result")


def candidates(replies: OpenReplies) -> list[OpenReply]:
    """Returns the finished, unwatched replies: the user's own, or the samples if there are none."""
    plain = [each for each in replies.all if not (each.recording.live or each.is_watched)]
    return [each for each in plain if each.is_own] or plain


class Watching:
    """Plays replies or trials to a real bot, and calls `changed` whenever its state changes."""

    port, quiet_s = PORT, QUIET_S

    def __init__(
        self, session: Session, changed: Callable[[], None], complain: Callable[[str], None]
    ) -> None:
        self._session, self._changed, self._complain = session, changed, complain
        self._task: asyncio.Task[None] | None = None
        self._jobs: list[Recording | Trial] = []
        self._is_ordered = False  # whether the jobs have yet to be sent to the station
        self._launch: Launch | None = None  # The station has yet to start this bot.
        self._hosts: Sequence[str] = ()
        self._replay: _LiveRun | None = None
        self.variables: dict[str, str] = {}
        self.status = self.problem = ""
        self.card = Scorecard(())  # the results of the latest round
        self.shown_as: list[Recording] = []  # the window's recording for each run in `card`
        self.output: deque[str] = deque(maxlen=station.KEPT_LINES)
        self.lines = 0  # the number of lines of output so far

    @property
    def url(self) -> str:
        return self.variables.get("WATCH_URL", "")

    @property
    def is_on(self) -> bool:
        return self._task is not None

    @property
    def is_answering(self) -> bool:
        return self._replay is not None

    @property
    def done(self) -> int:
        return len(self.card.runs)

    @property
    def total(self) -> int:
        return len(self._jobs)

    @property
    def plays_trials(self) -> bool:
        return any(isinstance(job, Trial) for job in self._jobs)

    def watch(self, replies: Sequence[OpenReply]) -> None:
        """Queues `replies` to be played to the bot, replacing any that are still waiting."""
        timed = self._session.replies.timed
        self._begin(
            [replace(timed(it), title=_title(it), live=False, history=History()) for it in replies]
        )

    def play_trials(self) -> None:
        self._begin(chosen_trials(Settings(), ()))

    def start_bot(self, launch: Launch, hosts: Sequence[str]) -> None:
        """Starts the bot and plays the jobs from the beginning. The bot may reach `hosts`."""
        self._launch, self._hosts = launch, hosts
        self._begin(self._jobs)

    def _begin(self, jobs: Sequence[Recording | Trial]) -> None:
        self._drop_replay()
        self._jobs, self._is_ordered, self.problem = list(jobs), True, ""
        self.card, self.shown_as = Scorecard(()), []
        if not self._task:
            self.status = Phrase("Starting…")
            self._task = asyncio.ensure_future(self._run())
        self._changed()

    def stop(self) -> None:
        self._drop_replay()
        if self._task:
            self._task.cancel()
        self._task, self._launch, self.variables = None, None, {}
        self._changed()

    def _drop_replay(self) -> None:
        """Removes the unfinished run, which would otherwise look like a bot that loses text."""
        replay, self._replay = self._replay, None
        if replay:
            self._session.replies.remove(replay.recording)

    async def _run(self) -> None:
        settings = Settings(reader=self._session.sides.b.reader)
        worker = Worker(station.__name__)
        try:
            self.variables = await _ask(worker, station.listen, settings, self.port, self.quiet_s)
            while True:
                if self._is_ordered:
                    launch, self._launch, self._is_ordered = self._launch, None, False
                    await _ask(worker, station.begin, self._jobs, launch, self._hosts)
                progress = await _ask(worker, station.look)
                self.output += progress.output
                self.lines += len(progress.output)
                if not self._is_ordered:
                    self._take(progress)
                await asyncio.sleep(_LOOK_S)
        except InputError as error:
            self._complain(error.message)
        finally:
            worker.submit(station.close)
            worker.close(_CLOSING_S)
            if self._task is asyncio.current_task():
                self.stop()

    def _take(self, progress: station.WatchProgress) -> None:
        before = (self.status, self.problem, self.done, self.is_answering)
        for watched in progress.done:
            (replay := self._current()).finish(watched.observed)
            self._replay, self.card = None, self.card._replace(runs=(*self.card.runs, watched))
            self.shown_as.append(replay.recording)
            try:
                opening.keep_watched(self._session.replies, replay.recording)
            except InputError as error:
                self._complain(error.message)
        if progress.observed and progress.asked_ms is not None:
            if self._replay and self._replay.asked_ms != progress.asked_ms:
                # The bot asked again, so its earlier request was not for this reply.
                self._drop_replay()
            self._current(progress.asked_ms).advance(progress.observed)
        self.card = Scorecard(self.card.runs, progress.unknown_methods, progress.blocked_hosts)
        is_done, self.problem = self.done == self.total, progress.problem
        self.status = (
            Phrase("Done. The bot can stay connected.")
            if is_done
            else self.problem or progress.status
        )
        if progress.output or before != (self.status, self.problem, self.done, self.is_answering):
            self._changed()

    def _current(self, asked_ms: int = 0) -> "_LiveRun":
        self._replay = self._replay or _LiveRun(self._session, self._jobs[self.done], asked_ms)
        return self._replay


class _LiveRun:
    """One recording, shown live as the bot gets it."""

    def __init__(self, session: Session, job: Recording | Trial, asked_ms: int) -> None:
        whole = job.recording if isinstance(job, Trial) else job
        if session.replies.live:
            raise _interrupted()
        self._session, self._whole, self.asked_ms = session, whole, asked_ms
        self._replies = session.replies
        self.recording = replace(whole, events=(), live=True)
        if not session.sides.now.chosen_b:
            session.sides.apply(session.sides.a, "b")
        session.replies.begin_live(self.recording, self._elapsed_ms(), is_trial=job is not whole)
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
        """Ends the live recording if `is_over`. Any sooner, unsent text would count as lost."""
        if is_over and self.recording is self._replies.live:
            self._grow(len(self._whole.events), live=False)

    def _observe(self, observed: Observed) -> bool:
        if not (reply := self._replies.find(self.recording)):
            raise _interrupted()
        if (
            reply.observed
            and not reply.observed.calls
            and (app := app_of(observed.settings)) != app_of(self._session.sides.b)
        ):
            self._session.sides.show(app)  # so that B is on the bot's own app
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


def _title(reply: OpenReply) -> str:
    recording = reply.recording
    if reply.is_watched:
        return recording.title
    return Phrase("{title} (watched)", title=recording.title or recording.text[:40])


async def nearest_to(recording: Recording, observed: Observed) -> Explanation:
    with closing(Worker()) as worker:
        return await _ask(worker, explain, [(recording, observed)])


async def _ask(worker: Worker, work: Callable[..., _Result], *args: object) -> _Result:
    return await asyncio.wrap_future(worker.submit(work, *args))
