"""A setting with its measured result, the user's goals, and which results are the best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any, NamedTuple

from playground.analysis import Metrics, Result
from playground.channels.pricing import money
from playground.core import Recording
from playground.core.phrase import Phrase
from playground.lanes import Derived
from playground.settings import Settings
from playground.simulation import rules_of, run_of
from playground.tuning.space import Changes, oddness

_BAD_CUTS = (
    "mid_sentence",
    "split_table",
    "stranded_heading",
    "stranded_lead_in",
    "unbalanced_markup",
    "prose_as_code",
)
FIGURES = (*Metrics._fields, "findings", "split_code", "bad_cuts", "cut_short")
Measurement = tuple[float | None, ...]


class Point(NamedTuple):
    changes: Changes
    metrics: dict[str, float | None]  # each of FIGURES, as a mean over the recordings
    replies: int = 0  # how many those are

    @property
    def bubbles(self) -> float:
        return self.metrics["bubbles"] or 0

    @property
    def latency_ms(self) -> float:
        latency_ms = self.metrics["latency_mean_ms"]
        return float("inf") if latency_ms is None else latency_ms

    @property
    def cut_short(self) -> float:
        """The share of replies whose end does not fit in the messages allowed."""
        return self.metrics.get("cut_short") or 0

    def settings(self, base: Settings) -> Settings:
        return base.updated(dict(self.changes))

    def to_dict(self, base: Settings) -> dict[str, Any]:
        return {"settings": self.settings(base).to_dict(), "metrics": self.metrics}


def evaluate(recordings: Sequence[Recording | Derived], base: Settings, changes: Changes) -> Point:
    """The figures of `simulate` for the delivered lane."""
    settings = as_measured(base.updated(dict(changes)))
    results = (Result.of(run_of(each, settings)) for each in recordings)
    return mean_point(changes, [measurement(result) for result in results])


def evaluate_each(shared: tuple[Sequence[Derived], Settings], batch: list[Changes]) -> list[Point]:
    return [evaluate(*shared, changes) for changes in batch]


def as_measured(settings: Settings) -> Settings:
    """Without a what-if preview that nobody will look at."""
    return settings.updated({"preview.mode": "off"}) if ignores_preview(settings) else settings


def measurement(result: Result) -> Measurement:
    """FIGURES for one recording."""
    kinds = [finding.kind for finding in result.findings]
    bad_cuts = sum([kind in _BAD_CUTS for kind in kinds])
    cut_short = any(finding.setting == "limits.max_messages" for finding in result.findings)
    return (*result.metrics, len(kinds), kinds.count("split_code"), bad_cuts, cut_short)


def mean_point(changes: Changes, rows: Sequence[Measurement]) -> Point:
    means: dict[str, float | None] = {}
    for name, column in zip(FIGURES, zip(*rows, strict=True), strict=True):
        known = [value for value in column if value is not None]
        means[name] = fsum(known) / len(known) if known else None  # the same in any order
    return Point(changes, means, len(rows))


def ignores_preview(settings: Settings) -> bool:
    return rules_of(settings).TRAITS.blocks_beat_preview and settings.streams_blocks


@dataclass(frozen=True, slots=True)
class Goals:
    """Each applies to the mean over the recordings."""

    max_bubbles: float | None = None
    max_first_text_ms: float | None = None
    no_split_code: bool = False
    clean_cuts: bool = False  # none in a sentence, a table or markup, or after a heading
    few_findings: bool = False  # no more than under the user's settings, or under the defaults
    max_findings: float | None = field(default=None, compare=False)  # what that comes to
    max_cost: float | None = None
    max_reader_wait_ms: float | None = None

    def beside(self, yardsticks: Iterable[Point]) -> "Goals":
        """With the number of findings that `few_findings` allows."""
        counts = [point.metrics["findings"] or 0 for point in yardsticks]
        return replace(self, max_findings=min(counts)) if self.few_findings and counts else self

    @property
    def ceilings(self) -> dict[str, float]:
        wanted = {
            "bubbles": self.max_bubbles,
            "first_text_ms": self.max_first_text_ms,
            "split_code": 0 if self.no_split_code else None,
            "bad_cuts": 0 if self.clean_cuts else None,
            "findings": self.max_findings,
            "cost": self.max_cost,
            "reader_wait_ms": self.max_reader_wait_ms,
        }
        return {name: ceiling for name, ceiling in wanted.items() if ceiling is not None}

    def missed(self, point: Point) -> dict[str, float]:
        """The goals that `point` misses, each with the share by which it does."""
        misses = {}
        for name, ceiling in self.ceilings.items():
            value = point.metrics[name]
            if value is None or value > ceiling:
                misses[name] = float("inf") if value is None else (value - ceiling) / (ceiling or 1)
        return misses

    def worded(self, name: str) -> Phrase:
        if name == "bubbles" and self.max_bubbles == 1:
            return Phrase("a single bubble")
        if name == "bubbles":
            return Phrase("at most {count} bubbles", count=f"{self.max_bubbles:g}")
        if name == "first_text_ms":
            seconds = f"{(self.max_first_text_ms or 0) / 1000:g}"
            return Phrase("first text within {seconds} s", seconds=seconds)
        if name == "reader_wait_ms":
            seconds = f"{(self.max_reader_wait_ms or 0) / 1000:g}"
            return Phrase("a reader's wait of at most {seconds} s", seconds=seconds)
        if name == "cost":
            return Phrase("a cost of at most {money}", money=money(self.max_cost or 0))
        if name == "findings":
            return Phrase("no more findings")
        return Phrase("no split code") if name == "split_code" else Phrase("clean cuts")


class Standing:
    """What the points so far say about the goals."""

    def __init__(self, points: Iterable[Point], goals: Goals, current: Changes) -> None:
        self.goals = goals
        self._current = set(current)
        self.points = sorted(points, key=self._merit)
        # A reply that a cap on messages cuts short looks quick and cheap, and must not win for it.
        least = min(point.cut_short for point in self.points)
        whole = [point for point in self.points if point.cut_short == least]
        judged = [(goals.missed(point), point) for point in whole]
        self.ranked = [point for _, point in sorted(judged, key=lambda pair: sum(pair[0].values()))]
        # If none meets the goals, the nearest gives up as few of them as it can.
        self.best = min(judged, key=lambda pair: (len(pair[0]), sum(pair[0].values())))[1]
        self.blocking = list(goals.missed(self.best))
        # The plot's own axis stays open, so that it shows what more bubbles would buy.
        eligible = [point for misses, point in judged if not misses.keys() - {"bubbles"}]
        self.front: list[Point] = []
        for point in sorted(whole if self.blocking else eligible, key=lambda point: point.bubbles):
            if not self.front or point.latency_ms < self.front[-1].latency_ms:
                self.front.append(point)

    def _merit(self, point: Point) -> tuple[object, ...]:
        """Among equals: fewer findings, rounder numbers, and fewer changes for the user."""
        changed = len(set(point.changes) - self._current)
        findings = point.metrics["findings"] or 0
        odd = oddness(point.changes)
        # Results come in any order, so the values themselves settle the last ties.
        return point.latency_ms, point.bubbles, findings, odd, changed, point.changes

    @property
    def explanation(self) -> Phrase:
        """Whether the goals are met, or which one blocks and why."""
        if not self.blocking:
            return Phrase("These settings have the lowest mean latency that meets the goals.")
        for name, ceiling in self.goals.ceilings.items():
            values = (point.metrics[name] for point in self.points)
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
            "Each goal can be met, but “{goal}” not together with the others. This is the nearest.",
            goal=self.goals.worded(self.blocking[0]),
        )
