"""What the Tune mode shows: the user's wishes, the search, the heat map and the settings in use."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from playground.app.changes import PROGRESS_S, Change
from playground.app.modes import TUNE
from playground.app.replies import Reply
from playground.app.session import Session
from playground.app.sides import Side, adjusted
from playground.core import Recording, Timing
from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.tuning import FIGURES, SEARCHED, Goals, Point, Progress, Search, Standing, Sweep
from playground.tuning.points import ignores_preview, mean_point, measurement

HIGHEST_COST = 1_000_000
MOST_BUBBLES = 1000
LATEST_FIRST_TEXT_MS = 600_000
_RANK_EVERY_S = 0.25
_TELLING_SHARE = 0.02  # of the work, after which its speed is known
_Work = TypeVar("_Work", Search, Sweep)


@dataclass
class Wishes:
    """A goal keeps its number while it is switched off."""

    limit_bubbles: bool = True
    bubbles: int = 6
    limit_first_text: bool = False
    first_text_ms: int = 3000
    limit_reader_wait: bool = False
    reader_wait_ms: int = 3000
    limit_cost: bool = False
    cost: float = 0.05
    no_split_code: bool = False
    clean_cuts: bool = False
    few_findings: bool = True
    locked: tuple[str, ...] = ()
    metric: str = "latency_mean_ms"
    x_key: str = "block.min_chars"
    y_key: str = "block.max_chars"

    @classmethod
    def restored(cls, stored: object) -> "Wishes":
        """Whatever in `stored` is not valid keeps its default."""
        wishes = cls()
        allowed = {
            "bubbles": range(1, MOST_BUBBLES + 1),
            "first_text_ms": range(1, LATEST_FIRST_TEXT_MS + 1),
            "reader_wait_ms": range(1, LATEST_FIRST_TEXT_MS + 1),
            "metric": FIGURES,
            "x_key": SEARCHED,
            "y_key": SEARCHED,
        }
        for name, value in stored.items() if isinstance(stored, dict) else ():
            if name == "locked" and isinstance(value, list | tuple):
                wishes.locked = tuple(key for key in SEARCHED if key in value)
            elif name == "cost" and type(value) in (int, float) and 0 <= value <= HIGHEST_COST:
                wishes.cost = value
            elif (
                name in vars(wishes)
                and type(value) is type(getattr(wishes, name))
                and value in allowed.get(name, (False, True))
            ):
                setattr(wishes, name, value)
        if wishes.x_key == wishes.y_key:
            wishes.x_key, wishes.y_key = cls.x_key, cls.y_key
        return wishes

    @property
    def goals(self) -> Goals:
        return Goals(
            self.bubbles if self.limit_bubbles else None,
            self.first_text_ms if self.limit_first_text else None,
            self.no_split_code,
            self.clean_cuts,
            self.few_findings,
            max_cost=self.cost if self.limit_cost else None,
            max_reader_wait_ms=self.reader_wait_ms if self.limit_reader_wait else None,
        )


class _Basis(NamedTuple):
    """All that a result depends on."""

    replies: Sequence[Reply]
    timing: Timing | None
    settings: Settings

    @property
    def recordings(self) -> list[Recording]:
        return [each.recording for each in self.replies]

    def same_streams(self, other: "_Basis") -> bool:
        if self.replies is other.replies:
            return self.timing == other.timing
        # A renamed recording keeps its events.
        ours, theirs = ([id(each.events) for each in basis.recordings] for basis in (self, other))
        return ours == theirs and self.timing == other.timing

    def differences(self, other: "_Basis", varied: list[str]) -> list[str]:
        ignored = ("block.enabled", *(["preview."] if ignores_preview(self.settings) else []))
        keys = self.settings.differences(other.settings)
        return [key for key in keys if key not in varied and not key.startswith(ignored)]


class Job(Generic[_Work]):
    """Waits for the worker processes on a thread of its own. The window reads its fields."""

    def __init__(
        self, work: _Work, basis: _Basis, session: Session, report: Callable[[_Work], None]
    ) -> None:
        self.work: _Work = work
        self.basis, self._changes, self._sides = basis, session.changes, session.sides
        self.points: list[Point] = []
        self.progress = Progress([], 0, 0)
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
                    time.sleep(PROGRESS_S)  # it would take the interpreter from the slider
                self.progress = progress
                # From the first result, since starting the workers says nothing of their speed.
                first = first or (time.monotonic(), progress.share)
                if (gained := progress.share - first[1]) > _TELLING_SHARE:
                    spent = time.monotonic() - first[0]
                    self.seconds_left = spent * (1 - progress.share) / gained
                self.points += progress.points
                if (began := time.monotonic()) >= due:
                    report(self.work)
                    self._changes.progress()
                    # Ranking holds the interpreter, of which the window needs the most.
                    due = began + max(_RANK_EVERY_S, 10 * (time.monotonic() - began))
            report(self.work)
        except Exception as error:
            self.cancelled = True
            self._changes.fail(error)
        self.running = False
        self._changes.progress()


class Tuner:
    """Tunes side A, and follows the session while the mode is Tune."""

    def __init__(self, session: Session, wishes: Wishes) -> None:
        self.session, self.wishes = session, wishes
        self.search: Job[Search] | None = None
        self.sweep: Job[Sweep] | None = None
        self.standing: Standing | None = None
        self.searched_goals = wishes.goals
        self.now: Point | None = None  # the settings in use
        self.own: Point | None = None  # the last ones that the user set, and not the tuner
        self._latest: Search | None = None
        self._searched_locks: set[str] = set()
        self._left_out: set[object] | None = None  # by origin; None until the user chooses
        self._counted: Sequence[Reply] = ()
        self._candidates: list[Reply] = []
        self._chosen: list[Reply] = []
        self._ending: list[Job[Search] | Job[Sweep]] = []
        self._applied: Settings | None = None
        self._measured: _Basis | None = None
        self._is_measured = False
        self._unwatch = session.changes.watch(self._changed)
        self._changed(Change.MODE)

    # Recordings

    @property
    def candidates(self) -> list[Reply]:
        """The session's replies that have an answer. The list is the same until they change."""
        if self._counted is not self.session.replies.counted:
            self._counted = self.session.replies.counted
            self._candidates = [each for each in self._counted if each.recording.text.strip()]
            self._leave_out(self._left_out)
        return self._candidates

    @property
    def replies(self) -> list[Reply]:
        """At first all, but of the samples only the Chinese ones while one of them is shown."""
        candidates, is_english = self.candidates, self.session.replies.recording.title.isascii()
        if self._left_out is None and self.session.replies.has_only_samples:
            return [each for each in candidates if is_english or not each.recording.title.isascii()]
        return self._chosen

    def choose(self, replies: list[Reply]) -> None:
        """Those that are opened later count as chosen."""
        self._leave_out({each.origin for each in set(self.candidates) - set(replies)})

    def _leave_out(self, origins: set[object] | None) -> None:
        self._left_out = origins
        self._chosen = [each for each in self._candidates if each.origin not in (origins or ())]

    def _basis(self) -> _Basis:
        return _Basis(self.replies, self.session.replies.timing_in_use, self.session.sides.a)

    @property
    def goals(self) -> Goals:
        """The wishes, with what they come to beside the results."""
        standing, wished = self.standing, self.wishes.goals
        return standing.goals if standing and standing.goals == wished else wished

    # The search

    def start(self) -> None:
        """Raises InputError if no recording is chosen."""
        basis, wishes = self._basis(), self.wishes
        search = Search(basis.recordings, basis.settings, wishes.goals, wishes.locked, basis.timing)
        self._retire(self.search)
        if self.sweep and self.sweep.cancelled:
            self._retire(self.sweep)
            self.sweep = None
        self._latest = search
        self.standing, self.searched_goals = None, self.wishes.goals
        self._searched_locks = set(self.wishes.locked)
        basis = basis._replace(settings=search.base)
        self.search = Job(search, basis, self.session, self._rank)

    @property
    def searching(self) -> bool:
        return self.search is not None and self.search.running and not self.search.cancelled

    def _rank(self, search: Search) -> None:
        standing = search.standing(self.wishes.goals)
        if search is self._latest:
            self.standing = standing

    def cancel(self) -> None:
        for job in (self.search, self.sweep):
            if job:
                job.cancel()

    def close(self) -> None:
        """Returns once every worker process has ended."""
        self._unwatch()
        self.cancel()
        for job in (self.search, self.sweep, *self._ending):
            if job:
                job.join()

    def _retire(self, job: Job[Search] | Job[Sweep] | None) -> None:
        self._ending = [each for each in self._ending if each.running]
        if job:
            job.cancel()
            self._ending.append(job)

    @property
    def stale(self) -> Phrase | None:
        """Why the search's results no longer hold."""
        if not (job := self.search):
            return None
        basis = self._basis()
        keys = job.basis.differences(basis, job.work.free)
        if "channel" in keys:
            return Phrase("The channel has changed since this search.")
        if "rules" in keys:
            return Phrase("The rules have changed since this search.")
        if not job.basis.same_streams(basis):
            return Phrase("The recordings or their timing have changed since this search.")
        if self._searched_locks != set(self.wishes.locked):
            return Phrase("The locks have changed since this search.")
        return Phrase("A setting that is not searched has changed since.") if keys else None

    def settings_of(self, point: Point) -> Settings:
        """Side A with the point's values, so that an old result never brings an old channel."""
        return adjusted(self.session.sides.a, {"block.enabled": True, **dict(point.changes)})

    def apply(self, point: Point, side: Side) -> None:
        settings = self.settings_of(point)
        if side == "a":
            self._applied = settings
        self.session.sides.apply(settings, side)

    # Keeping up

    def wished(self) -> None:
        """Call this once the wishes or the chosen replies have changed."""
        if self.search and self.standing and self.standing.goals != self.wishes.goals:
            self._rank(self.search.work)
        self.session.changes.tell(Change.PROGRESS)
        self.update_map()

    def _changed(self, change: Change) -> None:
        if self.session.mode == TUNE and change & (Change.INPUTS | Change.PROGRESS):
            self._measure(self._basis())

    def _measure(self, basis: _Basis) -> None:
        if not ((old := self._measured) and old.same_streams(basis)):
            self.now = self.own = self._applied = None
        elif old.settings == basis.settings and self._is_measured:
            return
        self._measured, self._is_measured = basis, False
        if not basis.replies:
            return
        sheet = self.session.survey.sheet(basis.replies, (basis.settings,), basis.timing)
        if not sheet.finished:
            return
        self._is_measured = True
        rows = [measurement(result) for result in sheet.results()[0]]
        self.now = mean_point(tuple((key, basis.settings.get(key)) for key in SEARCHED), rows)
        if basis.settings != self._applied or not self.own:
            self.own = self.now

    @property
    def map_is_current(self) -> bool:
        if not (job := self.sweep):
            return False
        basis, keys = self._basis(), (self.wishes.x_key, self.wishes.y_key)
        return (
            job.work.keys == keys
            and job.basis.same_streams(basis)
            and not job.basis.differences(basis, list(keys))
            and all(basis.settings.get(k) in v for k, v in zip(keys, job.work.values, strict=True))
        )

    def update_map(self) -> None:
        if self.map_is_current:
            return
        self._retire(self.sweep)
        basis, self.sweep = self._basis(), None
        if basis.replies:
            keys = (self.wishes.x_key, self.wishes.y_key)
            sweep = Sweep(basis.recordings, basis.settings, *keys, basis.timing)
            basis = basis._replace(settings=sweep.base)
            self.sweep = Job(sweep, basis, self.session, lambda _: None)
        self.session.changes.tell(Change.PROGRESS)
