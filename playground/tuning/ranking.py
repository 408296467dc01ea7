"""Which of the measured settings are the best for the goals."""

from collections.abc import Iterable, Sequence

from playground.analysis.amounts import LEAST_SHOWN_MS
from playground.channels.pricing import money
from playground.core.phrase import Phrase
from playground.tuning.advice import is_only_worse
from playground.tuning.goals import AIMS, Goals
from playground.tuning.points import Point
from playground.tuning.space import Changes, oddness
from playground.tuning.ways import WAYS, WayName


class Ranking:
    """Ranks the points measured so far against the goals."""

    def __init__(
        self,
        points: Iterable[Point],
        goals: Goals,
        current: Changes,
        presets: Sequence[Changes] = (),
    ) -> None:
        self.goals = goals
        self._current, self._presets = set(current), set(presets)
        self.points = sorted(points, key=self._merit)
        self.today = next((point for point in self.points if point.changes == current), None)
        by_way = {way: [each for each in self.points if each.way == way] for way in WAYS}
        self.ways: dict[WayName, Point] = {
            way: self._best_of(found) for way, found in by_way.items() if found
        }
        allowed = [each for each in self.points if goals.allow_preview or each.way != "preview"]
        self._allowed = whole = _whole(allowed or self.points)
        self.ranked = sorted(whole, key=lambda point: sum(goals.missed(point).values()))
        self.best = self._worth_changing_to(self._best_of(whole))
        self.ways[self.best.way] = self.best
        self.ways = {way: self.ways[way] for way in WAYS if way in self.ways}
        self.blocking = list(goals.missed(self.best))
        # Ignore the bubble goals here, so that the plot shows what more bubbles would gain.
        eligible = [each for each in whole if not goals.missed(each).keys() - {"bubbles", "most"}]
        self.front: list[Point] = []
        for point in sorted(whole if self.blocking else eligible, key=self.bubbles_of):
            if not self.front or self.aim_of(point) < self.aim_of(self.front[-1]):
                self.front.append(point)

    def aim_of(self, point: Point) -> float:
        value = point.metrics[self.goals.aim]
        return float("inf") if value is None else value

    def bubbles_of(self, point: Point) -> float:
        return self.goals.value(point, "bubbles") or 0

    def _best_of(self, points: list[Point]) -> Point:
        """Returns the best point, or if none meets the goals, the one that misses the fewest."""
        judged = [(self.goals.missed(point), point) for point in _whole(points)]
        misses, best = min(judged, key=lambda pair: (len(pair[0]), sum(pair[0].values())))
        if misses or self.goals.aim != AIMS["reader-wait"]:
            return best
        # Many settings leave almost no wait. Among those, prefer fewer findings and bubbles.
        meeting = [point for misses, point in judged if not misses]
        presets = (self.aim_of(each) for each in meeting if each.changes in self._presets)
        most_ms = min([self.aim_of(best) + 2 * LEAST_SHOWN_MS, *presets])
        near = (point for point in meeting if self.aim_of(point) <= most_ms)
        return min(near, key=self._quiet)

    def _worth_changing_to(self, best: Point) -> Point:
        """Returns today's point in place of a `best` whose gain is too small to notice."""
        today = self.today
        if not today or today not in self._allowed or self.goals.missed(today):
            return best
        is_judged = self.goals.aim == AIMS["reader-wait"]  # The advice does not weigh latency.
        return today if is_judged and is_only_worse(today, best) else best

    def _quiet(self, point: Point) -> tuple[object, ...]:
        figures = (point.metrics[name] or 0 for name in ("findings", "bubbles", "api_calls"))
        return (*figures, *self._merit(point)[3:])

    def _merit(self, point: Point) -> tuple[object, ...]:
        """Returns a sort key: the aim, then bubbles, findings, round numbers and fewest changes."""
        changed = len(set(point.changes) - self._current)
        findings = point.metrics["findings"] or 0
        odd = oddness(point.changes)
        # Results come in any order, so the values themselves settle the last ties.
        return self.aim_of(point), point.bubbles, findings, odd, changed, repr(point.changes)

    @property
    def obstacle(self) -> Phrase | None:
        """Which goal blocks, and why."""
        if not self.blocking:
            return None
        for name, ceiling in self.goals.ceilings.items():
            values = (self.goals.value(point, name) for point in self._allowed)
            lowest = min((value for value in values if value is not None), default=0)
            if lowest > ceiling:
                shown = money(lowest) if name == "cost" else f"{round(lowest, 2):g}"
                if name.endswith("_ms"):
                    shown = Phrase("{seconds} s", seconds=f"{round(lowest / 1000, 2):g}")
                return Phrase(
                    "No setting gives “{goal}”: the lowest found is {lowest}. This is the nearest.",
                    goal=self.goals.worded(name),
                    lowest=shown,
                )
        return Phrase(
            "“{goal}” cannot be met together with the other goals. These settings come nearest.",
            goal=self.goals.worded(self.blocking[0]),
        )


def _whole(points: list[Point]) -> list[Point]:
    """Keeps the points that truncate the fewest replies, as truncation looks falsely fast."""
    least = min(point.cut_short for point in points)
    return [point for point in points if point.cut_short == least]
