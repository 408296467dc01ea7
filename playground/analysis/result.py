"""Summarises a run compactly, so that thousands of runs can be kept and ranked."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from playground.analysis.findings import Finding
from playground.analysis.metrics import Metrics
from playground.analysis.run import Run
from playground.core.phrase import Phrase

Shift = Literal["worse", "mixed", "same", "better"]  # the most worrying first
HEADLINE = ("bubbles", "first_text_ms", "reader_wait_ms", "findings")

# The gravest first.
KINDS = {
    "text_lost": Phrase("Text lost"),
    "text_doubled": Phrase("Text doubled"),
    "text_changed": Phrase("Text changed"),
    "internals_shown": Phrase("Thinking or tool call shown"),
    "too_long": Phrase("Too long for the channel"),
    "broken_markup": Phrase("Markup refused"),
    "refused": Phrase("Call refused"),
    "split_code": Phrase("Split code"),
    "split_table": Phrase("Split table"),
    "unbalanced_markup": Phrase("Broken markup"),
    "raw_markup": Phrase("Raw markup"),
    "wide_table": Phrase("Table too wide"),
    "prose_as_code": Phrase("Prose shown as code"),
    "mid_sentence": Phrase("Cut in mid-sentence"),
    "stranded_heading": Phrase("Heading without its text"),
    "stranded_lead_in": Phrase("Cut after a colon"),
    "out_of_order": Phrase("May arrive out of order"),
    "too_many_bubbles": Phrase("Too many bubbles"),
    "tiny_bubble": Phrase("Tiny bubble"),
    "rate_limited": Phrase("Rate limited"),
    "not_modified": Phrase("Edit changes nothing"),
    "edits_used_up": Phrase("Edits used up"),
    "not_covered": Phrase("Cannot be predicted"),
    "blocks_off": Phrase("Blocks switched off"),
    "no_effect": Phrase("Setting without effect"),
    "api_assumed": Phrase("Model API assumed"),
}
_WEIGHTS = {kind: len(KINDS) - place for place, kind in enumerate(KINDS)}
_CLEAR_MS, _CLEAR_SHARE = 1000, 0.2  # a clear difference in time exceeds both
_MILD = _WEIGHTS["tiny_bubble"]  # a finding that is as bad as one more bubble
_BUBBLE_MS = 1500  # to rank regressions, one more bubble is as bad as this much waiting


def gravity(kind: str) -> int:
    return _WEIGHTS.get(kind, 0)


def gravest_first(kinds: Sequence[str]) -> list[int]:
    """Returns the indexes of `kinds`, the most serious first. Ties keep their order."""
    ranks = {kind: -gravity(kind) for kind in set(kinds)}
    return sorted(range(len(kinds)), key=[ranks[kind] for kind in kinds].__getitem__)


class Result(NamedTuple):
    """The metrics and findings of a run's delivered lane."""

    metrics: Metrics
    findings: Sequence[Finding]
    lost_chars: int
    harm: tuple[bool, int, int]  # wrong text, then the number of findings, then their gravity

    @classmethod
    def of(cls, run: Run) -> "Result":
        lane = run.delivered_lane
        kinds = Counter(lane.kinds)
        is_wrong = not kinds.keys().isdisjoint(("text_lost", "text_doubled", "text_changed"))
        harm = (is_wrong, kinds.total(), sum(gravity(kind) * n for kind, n in kinds.items()))
        return cls(lane.metrics, lane.findings, lane.lost_chars, harm)

    def figure(self, metric: str) -> float | None:
        return len(self.findings) if metric == "findings" else getattr(self.metrics, metric)

    @property
    def badness(self) -> tuple[tuple[bool, int, int], int]:
        return self.harm, self.metrics.reader_wait_ms or 0

    @property
    def trouble(self) -> tuple[int, float]:
        """A sort key: lost text first, then a combined score of bubbles, waits and findings."""
        bubbles, wait_ms = self.metrics.bubbles, self.metrics.reader_wait_ms or 0
        return self.lost_chars, _BUBBLE_MS * (bubbles + self.harm[2] / _MILD) + wait_ms

    @property
    def kinds(self) -> list[str]:
        """The distinct kinds of its findings, the most serious first."""
        return sorted({each.kind: 0 for each in self.findings}, key=gravity, reverse=True)

    def shift_to(self, other: "Result") -> Shift:
        """Rates `other` against this result. It is "better" only if nothing is clearly worse."""
        lost, weight, *rest = self._rises(other)
        rises = (lost or weight, *rest)
        if max(rises) > 0:
            return "mixed" if min(rises) < 0 else "worse"
        return "better" if min(rises) < 0 else "same"

    def regression(self, other: "Result") -> tuple[float, ...]:
        """Returns a sort key that is higher the worse the change to `other` is."""
        lost, weight, bubbles, *waits = (max(rise, 0) for rise in self._rises(other))
        place = -get_args(Shift).index(self.shift_to(other))
        return lost, place, _BUBBLE_MS * (bubbles + weight / _MILD) + max(waits)

    def _rises(self, other: "Result") -> tuple[float, ...]:
        """Returns the increases in lost text, gravity, bubbles, first-text time and wait."""
        return (
            other.lost_chars - self.lost_chars,
            other.harm[2] - self.harm[2],
            other.metrics.bubbles - self.metrics.bubbles,
            clear_rise(self.metrics.first_text_ms, other.metrics.first_text_ms),
            clear_rise(self.metrics.reader_wait_ms, other.metrics.reader_wait_ms),
        )


def clear_rise(before_ms: float | None, after_ms: float | None) -> float:
    """Returns the increase in time, or 0 if the two times do not differ clearly."""
    if before_ms is None or after_ms is None:
        return 0
    rise = after_ms - before_ms
    return rise if abs(rise) > max(_CLEAR_MS, _CLEAR_SHARE * before_ms) else 0
