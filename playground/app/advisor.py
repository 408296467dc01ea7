"""Measures the replies on each of the bot's channels and recommends settings for each."""

from typing import NamedTuple

from playground.app.background_review import ResultSet
from playground.app.replies import OpenReply
from playground.app.session import Session
from playground.app.sides import Sides, adjusted, app_of
from playground.app.tuning_job import Inputs, TuningJob, points_of
from playground.app.tuning_options import TuningOptions
from playground.settings import Settings
from playground.tuning import Goals, Point, Ranking, Search


class ChannelAdvice(NamedTuple):
    app: str
    sides: Sides
    # The figures of the baseline, or of the current settings if there is no baseline.
    before: Point | None
    now: Point | None
    ranking: Ranking | None  # None until the search is over
    share: float  # the fraction of the search that is done

    @property
    def recommended(self) -> Settings | None:
        return adjusted(self.sides.a, dict(self.ranking.best.changes)) if self.ranking else None


class _AdviceTask(NamedTuple):
    job: TuningJob[Search]
    wanted: tuple[Goals, tuple[str, ...]]


class Advisor:
    """Runs a search for each channel, one at a time, since each search uses every core."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._orders: dict[str, _AdviceTask] = {}
        self._answers: tuple[object, list[OpenReply]] = (
            None,
            [],
        )
        self._ending: list[TuningJob[Search]] = []
        self._rankings: dict[TuningJob[Search], Ranking | None] = {}
        self._measured: tuple[ResultSet | None, dict[Settings, Point]] = None, {}

    def advance(self, options: TuningOptions) -> None:
        """Drops the searches whose inputs have changed, and starts the next one that is missing."""
        replies, sides = self._session.replies, self._session.sides
        if replies.counted is not self._answers[0]:
            self._answers = (
                replies.counted,
                [e for e in replies.counted if e.recording.text.strip()],
            )
        counted = self._answers[1]
        wanted = options.goals, options.locked
        inputs = {
            app_of(sides.bot.working(each)): Inputs(counted, replies.timing_in_use, each.a)
            for each in (sides.channels if counted else ())
        }
        for app, (job, asked) in list(self._orders.items()):
            basis = inputs.get(app)
            is_same = basis and job.basis.same_streams(basis) and asked == wanted
            if not (basis and is_same) or job.basis.differences(basis, job.work.free):
                self._retire(app)
        missing = [app for app in inputs if app not in self._orders]
        if missing and not any(job.running for job, _ in self._orders.values()):
            basis = inputs[missing[0]]
            search = Search(basis.recordings, basis.settings, *wanted, basis.timing)
            self._orders[missing[0]] = _AdviceTask(
                TuningJob(search, basis, self._session, lambda _: None), wanted
            )

    @property
    def channels(self) -> list[ChannelAdvice]:
        bot, points = self._session.sides.bot, self._points()
        found = []
        for sides in self._session.sides.channels:
            working = bot.working(sides)
            job = order.job if (order := self._orders.get(app_of(working))) else None
            if job and not (job.running or job.cancelled or job in self._rankings):
                self._rankings[job] = job.work.ranking()
            progress = (self._rankings.get(job), job.progress.share) if job else (None, 0.0)
            figures = points.get(sides.a), points.get(working)
            found.append(ChannelAdvice(app_of(working), sides, *figures, *progress))
        return found

    def worst_reply(self, settings: Settings) -> OpenReply | None:
        if not (result_set := self._measured[0]) or settings not in result_set.sides:
            return None
        results = result_set.known[result_set.sides.index(settings)]
        return max(result_set.replies, key=lambda reply: results[reply].trouble)

    def _points(self) -> dict[Settings, Point]:
        replies, editor = self._session.replies, self._session.sides
        if not replies.counted:
            return {}
        pairs = ((each.a, editor.bot.working(each)) for each in editor.channels)
        sides = tuple(dict.fromkeys(each for pair in pairs for each in pair))
        result_set = self._session.background_review.result_set(
            replies.counted, sides, replies.timing_in_use
        )
        if result_set.finished and result_set is not self._measured[0]:
            self._measured = result_set, dict(zip(sides, points_of(result_set), strict=True))
        return self._measured[1]

    def _retire(self, app: str) -> None:
        job = self._orders.pop(app).job
        job.cancel()
        self._rankings.pop(job, None)
        self._ending = [*(each for each in self._ending if each.running), job]

    def pause(self) -> None:
        """Cancels the running search, but keeps the results of those that have finished."""
        for app in [app for app, (job, _) in self._orders.items() if job.running]:
            self._retire(app)

    def close(self) -> None:
        """Returns once every worker process has ended."""
        self.pause()
        for job in self._ending:
            job.join()
