"""Compares two sets of settings on the same recordings, and gives a one-sentence verdict."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, Literal, NamedTuple

from playground.analysis.amounts import amount, least_shown
from playground.analysis.result import Result
from playground.analysis.run import Run
from playground.analysis.side_names import side_names
from playground.channels.pricing import money
from playground.core.phrase import Phrase
from playground.settings import Settings

METRICS = {
    "first_text_ms": Phrase("First text"),
    "latency_mean_ms": Phrase("Mean latency"),
    "latency_p95_ms": Phrase("p95 latency"),
    "latency_max_ms": Phrase("Worst latency"),
    "longest_silence_ms": Phrase("Longest silence"),
    "reader_wait_ms": Phrase("Reader's wait"),
    "done_ms": Phrase("Done at"),
    "bubbles": Phrase("Bubbles"),
    "edits": Phrase("Edits"),
    "api_calls": Phrase("API calls"),
    "findings": Phrase("Findings"),
}
COST = Phrase("Cost")


def metrics_for(sides: Iterable[Settings]) -> dict[str, Phrase]:
    """Returns the metrics to show, including the cost if any channel has a price."""
    is_priced = any(settings.channel_limits.price for settings in sides)
    return METRICS | {"cost": COST} if is_priced else METRICS


class Spread(NamedTuple):
    mean: float
    low: float
    high: float


class MetricRow(NamedTuple):
    metric: str
    label: Phrase
    a: Spread | None  # None if that side shows no text, or an export does not say
    b: Spread | None
    better: Literal["a", "b"] | None  # less is better throughout

    @property
    def gain(self) -> float:
        """How much lower A's mean is than B's."""
        return self.b.mean - self.a.mean if self.a and self.b else 0


class Comparison:
    """Compares the delivered lanes of A and B. Each side has one run for each recording.

    Runs are large, so with many recordings pass each side's `results` and a single run, which is
    used to name the side.
    """

    def __init__(
        self,
        runs_a: Sequence[Run],
        runs_b: Sequence[Run],
        results: Sequence[Sequence[Result]] = (),
    ) -> None:
        self._runs = (runs_a, runs_b)
        self.results = results or [[Result.of(run) for run in runs] for runs in self._runs]
        self.differences = runs_a[0].settings.differences(runs_b[0].settings)
        shown = metrics_for(runs[0].settings for runs in self._runs)
        self._lost_chars = [sum(each.lost_chars for each in side) for side in self.results]
        self._has_silent_side = not all(
            any(each.metrics.bubbles for each in side) for side in self.results
        )
        self.rows = [self._row(metric, label) for metric, label in shown.items()]
        self.name_sides(*side_names(runs_a[0], runs_b[0]).labels)

    def name_sides(self, name_a: str, name_b: str) -> None:
        self.labels, self.verdict = (name_a, name_b), self.sentence(name_a, name_b)

    def _row(self, metric: str, label: Phrase) -> MetricRow:
        ours, theirs = ([each.figure(metric) for each in side] for side in self.results)
        # If an export has a figure for only some replies, average B over the same replies.
        known = [each.metrics.edits is not None for each in self.results[0]]
        pairs = zip(ours, theirs, known, strict=True)
        matched = [other for one, other, is_known in pairs if is_known or one is not None]
        a, b = _spread(ours, metric), _spread(matched or theirs, metric)
        row = MetricRow(metric, label, a, b, None)
        if abs(row.gain) < least_shown(metric):
            return row
        # A side that drops text looks quick and brief, and must not be praised for it.
        lost_a, lost_b = self._lost_chars
        if metric != "findings" and (self._has_silent_side or (lost_a - lost_b) * row.gain > 0):
            return row
        return row._replace(better="a" if row.gain > 0 else "b")

    def end_of(self, metric: str, side: int, is_high: bool) -> int:
        """Returns the index of the first recording with the highest or lowest `metric`."""
        values = [each.figure(metric) for each in self.results[side]]
        return values.index((max if is_high else min)(v for v in values if v is not None))

    def sentence(self, name_a: str, name_b: str) -> Phrase:
        """The verdict, calling the sides by these names."""
        rows = {row.metric: row for row in self.rows}
        first, bubbles = rows["first_text_ms"], rows["bubbles"]
        if not first.a and self.results[0][0].metrics.edits is None:
            a, b = (amount("bubbles", side and side.mean) for side in (bubbles.a, bubbles.b))
            return Phrase("Bubbles: {a} as sent, and {b} with the settings of B.", a=a, b=b)
        if not first.a and not first.b:
            return Phrase("Neither shows any text.")
        if not first.a or not first.b:
            return Phrase("Only {side} shows any text.", side=name_a if first.a else name_b)
        lost_a, lost_b = self._lost_chars
        if lost_a != lost_b:
            if lost_a and lost_b:
                worse = name_a if lost_a > lost_b else name_b
                return Phrase("Both lose part of the reply, and {side} loses more.", side=worse)
            return Phrase("{side} loses part of the reply.", side=name_a if lost_a else name_b)
        timed = (first, rows["latency_mean_ms"], rows["done_ms"])
        lead = next((row for row in (*timed, bubbles) if row.better), None)
        paid = rows.get("cost")
        if lead is None and paid and paid.better:
            side, saved = name_a if paid.better == "a" else name_b, money(abs(paid.gain))
            return Phrase("{side} is just as quick, for {money} less.", side=side, money=saved)
        if lead is None:
            return Phrase("Both show their text at the same time, in as many bubbles.")
        side, sign = (name_a, 1) if lead.better == "a" else (name_b, -1)
        cost = _bubble_cost(-sign * bubbles.gain)
        if paid and paid.better == lead.better:
            cost = Phrase("{bubbles}, for {money} less", bubbles=cost, money=money(abs(paid.gain)))
        elif paid and paid.better:
            cost = Phrase("{bubbles}, for {money} more", bubbles=cost, money=money(abs(paid.gain)))
        if lead is bubbles:
            return Phrase("{side} is just as quick and {cost}.", side=side, cost=cost)
        # Rounded first, so that the sentence adds up with the two figures shown beside it.
        one, other = (round(each.mean / 1000, 1) for each in (lead.a, lead.b) if each)
        seconds = f"{max(abs(one - other), 0.1):.1f}"
        gain = {
            "first_text_ms": Phrase("shows its first text {seconds} s sooner", seconds=seconds),
            "latency_mean_ms": Phrase("shows text {seconds} s sooner on average", seconds=seconds),
            "done_ms": Phrase("is done {seconds} s sooner", seconds=seconds),
        }[lead.metric]
        return Phrase("{side} {gain} and {cost}.", side=side, gain=gain, cost=cost)

    def to_dict(self) -> dict[str, Any]:
        sides = {
            side: {
                "label": label,
                "settings": runs[0].settings.to_dict(),
                "metrics": {row.metric: spread and spread.mean for row, spread in figures},
                "spread": {row.metric: spread and spread._asdict() for row, spread in figures},
                "runs": [each.metrics._asdict() for each in results],
            }
            for side, label, runs, results in zip(
                "ab", self.labels, self._runs, self.results, strict=True
            )
            if (figures := [(row, getattr(row, side)) for row in self.rows])
        }
        return {"verdict": self.verdict, "differences": self.differences, **sides}


def _spread(values: list[float | None], metric: str) -> Spread | None:
    known = [value for value in values if value is not None]
    digits = 9 if metric == "cost" else 3
    return Spread(round(fmean(known), digits), min(known), max(known)) if known else None


def _bubble_cost(extra: float) -> Phrase:
    count = f"{round(abs(extra), 1):g}"
    if abs(extra) < least_shown("bubbles"):
        return Phrase("takes no more bubbles")
    if count == "1":
        return Phrase("costs 1 more bubble") if extra > 0 else Phrase("saves 1 bubble")
    if extra > 0:
        return Phrase("costs {count} more bubbles", count=count)
    return Phrase("saves {count} bubbles", count=count)
