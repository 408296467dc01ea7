"""Runs a search or a heat map's sweep in the background, and remembers its inputs."""

import threading
import time
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from playground.app.background_review import ResultSet
from playground.app.changes import PROGRESS_S
from playground.app.replies import OpenReply
from playground.app.session import Session
from playground.core import Recording, Timing
from playground.settings import Settings
from playground.tuning import Point, Search, SearchProgress, Sweep
from playground.tuning.points import measurement, point_of

_RANK_EVERY_S = 0.25
_TELLING_SHARE = 0.02  # the fraction of the work needed to estimate the time left
_Work = TypeVar("_Work", Search, Sweep)


def points_of(result_set: ResultSet) -> list[Point]:
    """Returns a `Point` for each side of a finished `ResultSet`."""
    pairs = zip(result_set.sides, result_set.results(), strict=True)
    return [point_of((), side, [*map(measurement, results)]) for side, results in pairs]


class Inputs(NamedTuple):
    """Everything that a tuning result depends on."""

    replies: Sequence[OpenReply]
    timing: Timing | None
    settings: Settings

    @property
    def recordings(self) -> list[Recording]:
        return [each.recording for each in self.replies]

    def same_streams(self, other: "Inputs") -> bool:
        if self.replies is other.replies:
            return self.timing == other.timing
        # A renamed recording keeps its events.
        ours, theirs = ([id(each.events) for each in basis.recordings] for basis in (self, other))
        return ours == theirs and self.timing == other.timing

    def differences(self, other: "Inputs", varied: list[str]) -> list[str]:
        keys = self.settings.differences(other.settings)
        return [key for key in keys if key not in varied and key != "block.enabled"]


class TuningJob(Generic[_Work]):
    """Runs a search or a sweep on its own thread. The window reads the progress from its fields."""

    def __init__(
        self, work: _Work, basis: Inputs, session: Session, report: Callable[[_Work], None]
    ) -> None:
        self.work: _Work = work
        self.basis, self._changes, self._sides = basis, session.changes, session.sides
        self.points: list[Point] = []
        self.progress = SearchProgress([], 0, 0)
        self.seconds_left: float | None = None
        self.running, self.cancelled = True, False
        self._thread = threading.Thread(target=self._run, args=(report,), name="tuning")
        self._thread.start()

    def cancel(self) -> None:
        self.cancelled = self.cancelled or self.running
        self.work.cancel()

    def join(self) -> None:
        self._thread.join()

    def _run(self, report: Callable[[_Work], None]) -> None:
        due, first = 0.0, None
        try:
            for progress in self.work:
                while self._sides.dragging and not self.cancelled:
                    time.sleep(PROGRESS_S)  # Working during a drag would make the slider lag.
                self.progress = progress
                # Speed is measured from the first result, to leave out the workers' start-up.
                first = first or (time.monotonic(), progress.share)
                if (gained := progress.share - first[1]) > _TELLING_SHARE:
                    spent = time.monotonic() - first[0]
                    self.seconds_left = spent * (1 - progress.share) / gained
                self.points += progress.points
                if (began := time.monotonic()) >= due:
                    report(self.work)
                    self._changes.progress()
                    # Ranking holds the GIL, so it is spaced out to leave most time to the window.
                    due = began + max(_RANK_EVERY_S, 10 * (time.monotonic() - began))
            report(self.work)
        except Exception as error:
            self.cancelled = True
            self._changes.fail(error)
        self.running = False
        self._changes.progress()
