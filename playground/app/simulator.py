"""Queues the window's simulations for one worker process.

Each task has a topic, and a new task replaces any waiting task with the same topic.
"""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from playground.app.changes import Change, Changes
from playground.core.phrase import Phrase
from playground.workers import Worker, WorkerLost

_Result = TypeVar("_Result")
_SLOW_S = 0.4  # after this long, the window shows that it is busy
# An outdated task is killed after this long; a new worker starts in about half of it.
_PATIENCE_S = 1
_FAILED = Phrase(
    "The simulation failed twice. Your recordings and settings are still here; if a setting "
    "caused it, undo with Ctrl+Z."
)


@dataclass
class _SimulationTask:
    topic: Hashable
    work: Callable[[], Any]
    then: Callable[[Any], object] | None  # None once it is dropped
    began: float = 0
    is_outdated: bool = False
    has_failed: bool = False


class Simulator:
    """Runs tasks one at a time. The worker starts with the first task, and restarts if it dies."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self.worker: Worker | None = None
        self._waiting: dict[Hashable, _SimulationTask] = {}
        self._running: _SimulationTask | None = None
        self.is_slow = False

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def ask(
        self,
        topic: Hashable,
        work: Callable[[], _Result],
        then: Callable[[_Result], object],
        *,
        outdates: bool = True,
    ) -> None:
        """Queues `work`, which must pickle, and passes its result to `then` in the window's thread.

        A running task with the same topic still delivers its result, so that the panes update
        during a drag. If `outdates` is true and that task takes too long, it is stopped.
        """
        self._waiting[topic] = _SimulationTask(topic, work, then)
        if self._running and self._running.topic == topic:
            self._running.is_outdated |= outdates
        self._begin_next()
        self._changes.wake()  # so that `check` is called

    def drop(self, topic: Hashable) -> None:
        self._waiting.pop(topic, None)
        if self._running and self._running.topic == topic:
            self._running.then, self._running.is_outdated = None, True

    def check(self) -> None:
        """Kills a slow outdated task, and updates `is_slow`. Call it regularly while busy."""
        spent_s = time.monotonic() - self._running.began if self._running else 0
        if self.worker and self._running and self._running.is_outdated and spent_s > _PATIENCE_S:
            self.worker.process.kill()
        if (is_slow := self.is_busy and (self.is_slow or spent_s > _SLOW_S)) != self.is_slow:
            self.is_slow = is_slow
            self._changes.tell(Change.PROGRESS)

    def close(self) -> None:
        """Drops every task and ends the worker. The next task starts a new worker."""
        self._waiting, self._running = {}, None
        self._dismiss()

    def _dismiss(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None

    def _begin_next(self) -> None:
        if self._waiting and not self._running:
            self.worker = self.worker or Worker(f"{__package__}.simulations")
            self._running = order = self._waiting.pop(next(iter(self._waiting)))
            order.began = time.monotonic()
            self.worker.submit(order.work).add_done_callback(
                lambda answer: self._changes.later(partial(self._take, order, answer))
            )

    def _take(self, order: _SimulationTask, answer: Future[Any]) -> None:
        if order is not self._running:
            return
        self._running, then = None, order.then
        if isinstance(answer.exception(), WorkerLost):
            self._dismiss()
            if order.has_failed and not order.is_outdated:
                self._changes.fail(WorkerLost(_FAILED))
            elif not order.is_outdated:
                self._waiting.setdefault(order.topic, order)
            order.has_failed, then = True, None
        self._begin_next()
        if then:
            then(answer.result())
