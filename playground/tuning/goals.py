"""What the user wants of the settings, and for which share of the replies."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from playground.channels.pricing import money
from playground.core.phrase import Phrase
from playground.tuning.points import Over, Point

AIMS = {"reader-wait": "reader_wait_ms", "latency": "latency_mean_ms"}
SHARES: dict[Over, Phrase] = {
    "p95": Phrase("19 in 20 replies"),
    "worst": Phrase("every reply"),
    "mean": Phrase("the average reply"),
}


@dataclass(frozen=True, slots=True)
class Goals:
    """The tuner's goals. `over` picks the statistic, except that findings always use the mean."""

    max_bubbles: float | None = None
    max_first_text_ms: float | None = None
    no_split_code: bool = False
    clean_cuts: bool = False  # no cut inside a sentence, table or markup, or after a heading
    few_findings: bool = False  # no more than under the user's settings, or under the defaults
    # The limit that `beside` derives from `few_findings`.
    max_findings: float | None = field(default=None, compare=False)
    max_cost: float | None = None
    max_reader_wait_ms: float | None = None
    over: Over = "mean"
    aim: str = AIMS["reader-wait"]  # the figure whose mean is to be the lowest
    allow_preview: bool = False
    few_bubbles: bool = False  # no more than under the user's settings, also in the worst reply
    # The limit on the worst reply that `beside` derives from `few_bubbles`.
    max_most: float | None = field(default=None, compare=False)

    def beside(self, yardsticks: Sequence[Point]) -> "Goals":
        """Returns the goals with `few_findings` and `few_bubbles` turned into numeric limits.

        The limits come from `yardsticks`, whose first point must be the user's own settings.
        """
        goals, counts = self, [point.metrics["findings"] or 0 for point in yardsticks]
        if yardsticks and self.few_bubbles:
            usual, most = (self.value(yardsticks[0], name) for name in ("bubbles", "most"))
            goals = replace(goals, max_bubbles=usual, max_most=most)
        return replace(goals, max_findings=min(counts)) if self.few_findings and counts else goals

    @property
    def ceilings(self) -> dict[str, float]:
        wanted = {
            "bubbles": self.max_bubbles,
            "most": self.max_most,
            "first_text_ms": self.max_first_text_ms,
            "split_code": 0 if self.no_split_code else None,
            "bad_cuts": 0 if self.clean_cuts else None,
            "findings": self.max_findings,
            "cost": self.max_cost,
            "reader_wait_ms": self.max_reader_wait_ms,
        }
        return {name: ceiling for name, ceiling in wanted.items() if ceiling is not None}

    def value(self, point: Point, name: str) -> float | None:
        if name == "most":
            return point.figure("bubbles", "worst")
        return point.figure(name, "mean" if name == "findings" else self.over)

    def missed(self, point: Point) -> dict[str, float]:
        """Returns each goal that `point` misses, with the excess as a fraction of the limit."""
        misses = {}
        for name, ceiling in self.ceilings.items():
            value = self.value(point, name)
            if value is None or value > ceiling:
                misses[name] = float("inf") if value is None else (value - ceiling) / (ceiling or 1)
        return misses

    def worded(self, name: str) -> Phrase:
        if name == "bubbles" and self.max_bubbles == 1:
            return Phrase("a single bubble")
        if name == "bubbles":
            return Phrase("at most {count} bubbles", count=f"{round(self.max_bubbles or 0, 2):g}")
        if name == "most":
            return Phrase("no reply with more than {count}", count=f"{self.max_most:g}")
        if name == "first_text_ms":
            seconds = f"{(self.max_first_text_ms or 0) / 1000:g}"
            return Phrase("first text within {seconds} s", seconds=seconds)
        if name == "reader_wait_ms":
            seconds = f"{(self.max_reader_wait_ms or 0) / 1000:g}"
            return Phrase("a reader's wait of at most {seconds} s", seconds=seconds)
        if name == "cost":
            return Phrase("a cost of at most {money}", money=money(self.max_cost or 0))
        if name == "findings":
            return Phrase("no extra findings")
        return Phrase("no split code") if name == "split_code" else Phrase("clean cuts")
