"""Measures one candidate's settings over the replies. The result is called a point."""

from collections.abc import Sequence
from math import fsum
from typing import Any, Literal, NamedTuple

from playground.analysis import Metrics, Result
from playground.core import Recording
from playground.lanes import Derived
from playground.review.summary import percentile
from playground.settings import Settings
from playground.simulation import rules_of, run_of
from playground.tuning.space import Changes
from playground.tuning.ways import WayName, way_of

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
Over = Literal["mean", "p95", "worst"]
_TAILS: tuple[Over, ...] = ("p95", "worst")
_WITH_TAILS = ("bubbles", "first_text_ms", "reader_wait_ms", "cost", "split_code", "bad_cuts")


class Point(NamedTuple):
    changes: Changes
    metrics: dict[str, float | None]  # each of FIGURES, as a mean over the recordings
    replies: int  # the number of recordings
    tails: dict[str, tuple[float, float]]  # the p95 and the worst of the figures that have goals
    way: WayName

    def figure(self, name: str, over: Over = "mean") -> float | None:
        if over == "mean" or name not in self.tails:
            return self.metrics[name]
        return self.tails[name][over == "worst"]

    @property
    def bubbles(self) -> float:
        return self.metrics["bubbles"] or 0

    @property
    def cut_short(self) -> float:
        """The share of replies whose end does not fit in the messages allowed."""
        return self.metrics.get("cut_short") or 0

    def settings(self, base: Settings) -> Settings:
        return base.updated(dict(self.changes))

    def to_dict(self, base: Settings) -> dict[str, Any]:
        tails = {
            str(over): {name: self.figure(name, over) for name in self.tails} for over in _TAILS
        }
        settings = self.settings(base).to_dict()
        return {"way": self.way, "settings": settings, "metrics": self.metrics, **tails}


def evaluate(recordings: Sequence[Recording | Derived], base: Settings, changes: Changes) -> Point:
    """Simulates the recordings with `changes` applied, and measures the delivered lane."""
    settings = as_measured(base.updated(dict(changes)))
    results = (Result.of(run_of(each, settings)) for each in recordings)
    return point_of(changes, settings, [measurement(result) for result in results])


def evaluate_each(shared: tuple[Sequence[Derived], Settings], batch: list[Changes]) -> list[Point]:
    return [evaluate(*shared, changes) for changes in batch]


def as_measured(settings: Settings) -> Settings:
    """Turns the preview off if the rules would not deliver it, to save simulating it."""
    return settings.updated({"preview.mode": "off"}) if ignores_preview(settings) else settings


def measurement(result: Result) -> Measurement:
    """FIGURES for one recording."""
    kinds = [finding.kind for finding in result.findings]
    bad_cuts = sum([kind in _BAD_CUTS for kind in kinds])
    cut_short = any(finding.setting == "limits.max_messages" for finding in result.findings)
    return (*result.metrics, len(kinds), kinds.count("split_code"), bad_cuts, cut_short)


def point_of(changes: Changes, settings: Settings, rows: Sequence[Measurement]) -> Point:
    """Combines one row per recording into a point. `settings` already include `changes`."""
    means: dict[str, float | None] = {}
    tails = {}
    for name, column in zip(FIGURES, zip(*rows, strict=True), strict=True):
        known = [value for value in column if value is not None]
        # fsum makes the mean independent of the order of the rows.
        means[name] = fsum(known) / len(known) if known else None
        if known and name in _WITH_TAILS:
            known.sort()
            tails[name] = percentile(known, 95), known[-1]
    return Point(changes, means, len(rows), tails, way_of(settings))


def ignores_preview(settings: Settings) -> bool:
    return rules_of(settings).FEATURES.blocks_beat_preview and settings.streams_blocks
