"""What the Tune mode shows: the search, the heat map and the settings in use."""

from collections.abc import Sequence

from playground.app.background_review import ResultSet
from playground.app.changes import Change
from playground.app.modes import TUNE
from playground.app.replies import OpenReply
from playground.app.session import Session
from playground.app.sides import Side, adjusted
from playground.app.tuning_job import Inputs, TuningJob, points_of
from playground.app.tuning_options import TuningOptions
from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.tuning import Goals, Point, Ranking, Search, Sweep


class Tuner:
    """Tunes the settings being worked on, and follows the session while the mode is Tune."""

    def __init__(self, session: Session, options: TuningOptions) -> None:
        self.session, self.options = session, options
        self.search: TuningJob[Search] | None = None
        self.sweep: TuningJob[Sweep] | None = None
        self.ranking: Ranking | None = None
        self.searched_goals = options.goals
        self.now: Point | None = None  # the figures of the current settings
        self.before: Point | None = None  # the baseline's figures, or the same as `now`
        self._latest: Search | None = None
        self._searched_locks: set[str] = set()
        # The origins of the excluded replies, or None until the user chooses.
        self._left_out: set[object] | None = None
        self._counted: Sequence[OpenReply] = ()
        self._candidates: list[OpenReply] = []
        self._chosen: list[OpenReply] = []
        self._ending: list[TuningJob[Search] | TuningJob[Sweep]] = []
        # This holds the settings from before and after a point was applied.
        self._applied: tuple[Settings, Settings] | None = None
        self._measured: ResultSet | None = None
        self._unwatch = session.changes.watch(self._changed)
        self._changed(Change.MODE)

    # Recordings

    @property
    def candidates(self) -> list[OpenReply]:
        """The session's replies that have an answer. The list is the same until they change."""
        if self._counted is not self.session.replies.counted:
            self._counted = self.session.replies.counted
            self._candidates = [each for each in self._counted if each.recording.text.strip()]
            self._leave_out(self._left_out)
        return self._candidates

    @property
    def replies(self) -> list[OpenReply]:
        """The replies to tune on, which are all the candidates until the user chooses.

        If only samples are open and a Chinese one is shown, the default is the Chinese samples.
        """
        candidates, is_english = self.candidates, self.session.replies.recording.title.isascii()
        if self._left_out is None and self.session.replies.has_only_samples:
            return [each for each in candidates if is_english or not each.recording.title.isascii()]
        return self._chosen

    def choose(self, replies: list[OpenReply]) -> None:
        """Chooses the replies to tune on. Replies that are opened later are included too."""
        self._leave_out({each.origin for each in set(self.candidates) - set(replies)})

    def _leave_out(self, origins: set[object] | None) -> None:
        self._left_out = origins
        self._chosen = [each for each in self._candidates if each.origin not in (origins or ())]

    def _basis(self) -> Inputs:
        return Inputs(self.replies, self.session.replies.timing_in_use, self.session.sides.working)

    @property
    def goals(self) -> Goals:
        """The goals the user chose. The ranking's copy is preferred, as it has resolved limits."""
        ranking, options_changed = self.ranking, self.options.goals
        return ranking.goals if ranking and ranking.goals == options_changed else options_changed

    # The search

    def start(self) -> None:
        """Raises InputError if no recording is chosen."""
        basis, options = self._basis(), self.options
        search = Search(
            basis.recordings, basis.settings, options.goals, options.locked, basis.timing
        )
        self._retire(self.search)
        if self.sweep and self.sweep.cancelled:
            self._retire(self.sweep)
            self.sweep = None
        self._latest = search
        self.ranking, self.searched_goals = None, self.options.goals
        self._searched_locks = set(self.options.locked)
        self.search = TuningJob(search, basis, self.session, self._rank)

    @property
    def searching(self) -> bool:
        return self.search is not None and self.search.running and not self.search.cancelled

    def _rank(self, search: Search) -> None:
        ranking = search.ranking(self.options.goals)
        if search is self._latest:
            self.ranking = ranking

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

    def _retire(self, job: TuningJob[Search] | TuningJob[Sweep] | None) -> None:
        self._ending = [each for each in self._ending if each.running]
        if job:
            job.cancel()
            self._ending.append(job)

    @property
    def stale(self) -> Phrase | None:
        """The reason why the search's results are out of date, or None if they are current."""
        if not (job := self.search):
            return None
        basis = self._basis()._replace(settings=self._unapplied)
        keys = job.basis.differences(basis, job.work.free)
        if "channel" in keys:
            return Phrase("The channel has changed since this search.")
        if "rules" in keys:
            return Phrase("The kind of bot has changed since this search.")
        if not job.basis.same_streams(basis):
            return Phrase("The recordings or their timing have changed since this search.")
        if self._searched_locks != set(self.options.locked):
            return Phrase("The locks have changed since this search.")
        return Phrase("A setting that is not searched has changed since.") if keys else None

    @property
    def _unapplied(self) -> Settings:
        """The settings from before a point was applied, or the current ones if edited since.

        A point from a preset may set its own pacing, which the next point must not inherit.
        """
        working = self.session.sides.working
        return self._applied[0] if self._applied and self._applied[1] == working else working

    def settings_of(self, point: Point) -> Settings:
        """Applies `point` to the current settings, so an old result cannot restore its channel."""
        is_cell = "block.enabled" not in (changes := dict(point.changes))
        start = self.session.sides.working if is_cell else self._unapplied
        return adjusted(start, {"block.enabled": point.way != "preview", **changes})

    def apply(self, point: Point, side: Side) -> None:
        settings, sides = self.settings_of(point), self.session.sides
        if side == "b" and not sides.has_baseline:
            sides.apply(settings, "b")
        else:
            self._applied = self._unapplied, settings
            sides.adopt([settings])

    # Following changes

    def options_changed(self) -> None:
        """Call this once the options or the chosen replies have changed."""
        if self.search and self.ranking and self.ranking.goals != self.options.goals:
            self._rank(self.search.work)
        self.session.changes.tell(Change.PROGRESS)
        self.update_map()

    def _changed(self, change: Change) -> None:
        if self.session.mode == TUNE and change & (Change.INPUTS | Change.PROGRESS):
            self._measure(self._basis())

    def _measure(self, basis: Inputs) -> None:
        if not basis.replies:
            self.now = self.before = self._measured = None
            return
        sides = tuple(dict.fromkeys((self.session.sides.a, basis.settings)))
        result_set = self.session.background_review.result_set(basis.replies, sides, basis.timing)
        if result_set.finished and result_set is not self._measured:
            points, self._measured = points_of(result_set), result_set
            self.before, self.now = points[0], points[-1]

    @property
    def map_is_current(self) -> bool:
        if not (job := self.sweep):
            return False
        basis, keys = self._basis(), (self.options.x_key, self.options.y_key)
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
            keys = (self.options.x_key, self.options.y_key)
            sweep = Sweep(basis.recordings, basis.settings, *keys, basis.timing)
            basis = basis._replace(settings=sweep.base)
            self.sweep = TuningJob(sweep, basis, self.session, lambda _: None)
        self.session.changes.tell(Change.PROGRESS)
