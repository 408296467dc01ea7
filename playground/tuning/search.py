"""Searches a coarse grid of settings, then refines the search around the best points."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

from playground.core import Recording, Timing
from playground.settings import Settings
from playground.tuning.goals import Goals
from playground.tuning.points import Point, evaluate_each, point_of
from playground.tuning.ranking import Ranking
from playground.tuning.sample import Replies, goals_beside
from playground.tuning.space import AXES, Changes, Space, is_valid
from playground.tuning.trials import Trials
from playground.workers import Pool

# How much text the refining stage may simulate, which takes about ten seconds.
_REFINING_CHARS = 80_000_000
_REFINING_SETTINGS = range(1000, 12_000)
_REFINING_A_SAMPLE = 300  # settings to try on a sample; more would overfit it
_CONFIRMING_CHARS = 18_000_000
_SPARE_FINDINGS = 0.1  # findings per reply allowed above the fewest achievable
_FINALISTS = range(8, 60)
_FAR_BEHIND = 1.25
_FIRST_READING = 9  # scanning a reply costs as much as trying this many settings on it
_BATCH_CHARS = 800_000  # about a tenth of a second
_LEADERS = 8
_RUNNERS_UP = 60
_WHOLE_AXIS = 100


class SearchProgress(NamedTuple):
    points: list[Point]  # new since the last report
    done: int
    total: int  # an upper bound: the search ends sooner once nothing improves
    share: float = 0  # of all the work
    confirmed: int = 0  # the replies on which the finalists have been tried


class Search:
    """Iterate to run it. The same input always gives the same result."""

    def __init__(
        self,
        recordings: Sequence[Recording],
        settings: Settings,
        goals: Goals,
        locked: Iterable[str] = (),
        timing: Timing | None = None,
    ) -> None:
        self.replies = Replies(recordings, timing, with_longest=goals.over != "mean")
        self._goals, self.base = goals, settings
        self._space = Space(self.base, locked)
        self.free = self._space.free
        self._trials = Trials[Changes, Point]()
        self._cancel = threading.Event()

    def cancel(self) -> None:
        """Stops the search, keeping the results so far. It may be called from any thread."""
        self._cancel.set()

    def ranking(self, goals: Goals | None = None) -> Ranking | None:
        """Ranks the points so far, or returns None if there are none. This is thread-safe."""
        points = self._trials.results.copy()
        yardsticks = [points[each] for each in self._space.yardsticks if each in points]
        goals = _demanding((goals or self._goals).beside(yardsticks), points.values())
        return self._ranking(points.values(), goals) if points else None

    def _ranking(self, points: Iterable[Point], goals: Goals) -> Ranking:
        return Ranking(points, goals, self._space.current, self._space.presets)

    def __iter__(self) -> Iterator[SearchProgress]:
        replies = self.replies
        finalists = _within(_CONFIRMING_CHARS // replies.chars, _FINALISTS)
        confirming = replies.is_sampled * replies.chars * (finalists + _FIRST_READING)
        share, tried = 0.0, 0
        for points, total in self._explore():
            tried += len(points)
            share = tried / (total + confirming / replies.sample_chars)
            yield SearchProgress(points, tried, total, share)
        if not replies.is_sampled or self._cancel.is_set():
            return
        chosen, rows = self._finalists(finalists), []
        settings = [self.base.updated(dict(changes)) for changes in chosen]
        for row in replies.measure_all(settings, self._cancel):
            rows.append(row)
            so_far = share + (1 - share) * len(rows) / len(replies.all)
            yield SearchProgress([], tried, tried, so_far, len(rows))
        if len(rows) == len(replies.all):
            points = list(map(point_of, chosen, settings, zip(*rows, strict=True)))
            self._trials.results = {point.changes: point for point in points}

    def _explore(self) -> Iterator[tuple[list[Point], int]]:
        """Yields each batch of new points, with an upper bound on the total number."""
        replies, space = self.replies, self._space
        grid = list(space.coarse(lean=replies.is_sampled))
        candidates = list(dict.fromkeys([*space.yardsticks, *space.presets, *grid]))
        refining = _within(_REFINING_CHARS // replies.sample_chars, _REFINING_SETTINGS)
        refining = _REFINING_A_SAMPLE if replies.is_sampled else refining
        total = len(candidates) + refining

        def rounds(candidates: list[Changes]) -> Iterator[list[Changes]]:
            while candidates and not self._cancel.is_set():
                yield candidates
                left = total - len(self._trials.results)
                candidates = sorted(self._promising()[: min(left, refining // 5)], key=repr)

        with closing(Pool((replies.sample(), self.base), self._cancel)) as pool:
            measure = partial(evaluated, pool, replies.sample_chars)
            yield from ((points, total) for points in self._trials.run(rounds(candidates), measure))

    def _finalists(self, count: int) -> list[Changes]:
        ranking, space = self.ranking(), self._space
        assert ranking
        beside = [self._ranking(ranking.points, each) for each in goals_beside(ranking.goals)]
        bests = [each.best.changes for each in beside]
        ways = [point.changes for each in (ranking, *beside[::5]) for point in each.ways.values()]
        # With thousands of replies, there is no time to confirm a preset that did badly.
        most = _FAR_BEHIND * ranking.aim_of(ranking.best)
        near = {point.changes for point in ranking.points if ranking.aim_of(point) <= most}
        needed = [
            *space.yardsticks,
            *ways[: len(ranking.ways)],
            *filter(near.__contains__, space.presets),
        ]
        roomy = [each for best in bests[:5:2] for each in space.roomiest(best)]
        others = (point.changes for point in (*ranking.front, *ranking.ranked[:count]))
        wanted = [*needed, *roomy[:1], *bests[:8], *roomy, *space.presets, *ways, *bests, *others]
        return sorted(list(dict.fromkeys(wanted))[: max(count, len(set(needed)) + 2)], key=repr)

    def _promising(self) -> list[Changes]:
        """Untried neighbours, those of the best points first."""
        ranking = self.ranking()
        if ranking is None:
            return []
        # Many settings give identical results, so keep only one point for each result.
        plateaus: dict[tuple[float, float], Point] = {}
        for point in ranking.ranked:
            plateaus.setdefault((ranking.aim_of(point), point.bubbles), point)
        runners_up = list(plateaus.values())[:_RUNNERS_UP]
        # Each break preference has its own local optima, so the best point of each is kept.
        kinds = {dict(p.changes).get("block.break_preference"): p for p in ranking.ranked[::-1]}
        leaders = [*ranking.ways.values(), *runners_up[:_LEADERS], *kinds.values()]
        # A point that just misses the bubble limit often has a good neighbour that meets it.
        ceiling = self._goals.max_bubbles or ranking.bubbles_of(ranking.best)
        front = sorted(ranking.front, key=lambda point: abs(ranking.bubbles_of(point) - ceiling))
        visits = [
            (ranking.best, _WHOLE_AXIS),
            *((point, 2) for point in (*leaders, *front[:_LEADERS])),
            *((point, _WHOLE_AXIS) for point in (*leaders, *front[:2])),
            *((point, 1) for point in front),
        ]
        nearby = (
            each for point, reach in visits for each in self._space.around(point.changes, reach)
        )
        untried = self._trials.untried
        return untried(nearby) or untried(self._wider(leaders, runners_up))

    def _wider(self, leaders: list[Point], runners_up: list[Point]) -> Iterator[Changes]:
        """Yields more distant candidates, for when no single step improves the result.

        Cuts move in jumps, so better settings may lie beyond a neighbour that is no better.
        """
        for point in leaders:
            yield from self._space.reshaped(point.changes)
        for point in runners_up:
            yield from self._space.around(point.changes, 3)


class Sweep:
    """Every combination of two keys, with the rest as set: the cells of a heat map.

    Of many replies it takes the sample only.
    """

    def __init__(
        self,
        recordings: Sequence[Recording],
        settings: Settings,
        x_key: str,
        y_key: str,
        timing: Timing | None = None,
    ) -> None:
        self.replies = Replies(recordings, timing)
        is_preview = x_key.startswith("preview.") and y_key.startswith("preview.")
        self.base = settings.updated({"block.enabled": not is_preview})
        self.keys = (x_key, y_key)
        self.values = tuple(_with_current(key, self.base) for key in self.keys)
        self._cancel = threading.Event()

    def cancel(self) -> None:
        self._cancel.set()

    def __iter__(self) -> Iterator[SearchProgress]:
        cells = (tuple(zip(self.keys, pair, strict=True)) for pair in product(*self.values))
        candidates = [cell for cell in cells if is_valid(self.base, dict(cell))]
        done = 0
        with closing(Pool((self.replies.sample(), self.base), self._cancel)) as pool:
            for points in evaluated(pool, self.replies.sample_chars, candidates):
                done += len(points)
                yield SearchProgress(
                    [*points.values()], done, len(candidates), done / len(candidates)
                )


def _demanding(goals: Goals, points: Iterable[Point]) -> Goals:
    """Lowers `max_findings` to just above the fewest findings of any point that meets the goals.

    Otherwise a fault such as split code could be accepted to save a tenth of a second.
    """
    if goals.max_findings is None:
        return goals
    allowed = (point for point in points if goals.allow_preview or point.way != "preview")
    counts = (point.metrics["findings"] or 0 for point in allowed if not goals.missed(point))
    reachable = min(counts, default=goals.max_findings) + _SPARE_FINDINGS
    return replace(goals, max_findings=min(goals.max_findings, reachable))


def evaluated(pool: Pool, chars: int, candidates: list[Changes]) -> Iterator[dict[Changes, Point]]:
    """`chars` is the size of the recordings that the pool shares."""
    size = max(1, min(_BATCH_CHARS // chars, len(candidates) // 4))
    batches = (candidates[start : start + size] for start in range(0, len(candidates), size))
    return ({each.changes: each for each in points} for points in pool.map(evaluate_each, batches))


def _within(count: int, allowed: range) -> int:
    return min(max(count, allowed.start), allowed.stop)


def _with_current(key: str, settings: Settings) -> list[int | str]:
    values, current = AXES[key].mapped, settings.get(key)
    return list(values) if current in values else sorted([*values, current])
