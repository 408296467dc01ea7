"""What is kept of a run where there are thousands, and how bad it is."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from playground.analysis.findings import Finding
from playground.analysis.metrics import Metrics
from playground.analysis.run import Run
from playground.core.phrase import Phrase

Shift = Literal["worse", "mixed", "same", "better"]

# The gravest first.
KINDS = {
    "text_lost": Phrase("Text lost"),
    "text_doubled": Phrase("Text doubled"),
    "text_changed": Phrase("Text changed"),
    "internals_shown": Phrase("Internals shown"),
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
    "stranded_heading": Phrase("Stranded heading"),
    "stranded_lead_in": Phrase("Stranded lead-in"),
    "too_many_bubbles": Phrase("Too many bubbles"),
    "tiny_bubble": Phrase("Tiny bubble"),
    "rate_limited": Phrase("Rate limited"),
    "not_modified": Phrase("Edit changes nothing"),
    "edits_used_up": Phrase("Edits used up"),
    "not_covered": Phrase("Not covered by the rules"),
    "blocks_off": Phrase("Blocks switched off"),
    "no_effect": Phrase("Setting without effect"),
    "api_assumed": Phrase("Model API assumed"),
}
_WEIGHTS = {kind: len(KINDS) - place for place, kind in enumerate(KINDS)}
_NOTICEABLE_MS = 500


def gravity(kind: str) -> int:
    return _WEIGHTS.get(kind, 0)


def gravest_first(kinds: Sequence[str]) -> list[int]:
    """The indexes of findings of these kinds. Equally grave ones stay in their order."""
    ranks = {kind: -gravity(kind) for kind in set(kinds)}
    return sorted(range(len(kinds)), key=[ranks[kind] for kind in kinds].__getitem__)


class Result(NamedTuple):
    """Of the delivered lane."""

    metrics: Metrics
    findings: Sequence[Finding]
    lost_chars: int
    harm: tuple[bool, int, int]  # wrong text, then the number of findings, then their gravity

    @classmethod
    def of(cls, run: Run) -> "Result":
        lane = run.delivered_lane
        kinds = Counter(lane.kinds)
        is_wrong = "text_lost" in kinds or "text_doubled" in kinds
        harm = (is_wrong, kinds.total(), sum(gravity(kind) * n for kind, n in kinds.items()))
        return cls(lane.metrics, lane.findings, lane.lost_chars, harm)

    def figure(self, metric: str) -> float | None:
        return len(self.findings) if metric == "findings" else getattr(self.metrics, metric)

    @property
    def badness(self) -> tuple[tuple[bool, int, int], int]:
        return self.harm, self.metrics.reader_wait_ms or 0

    @property
    def kinds(self) -> list[str]:
        """Of its findings, the gravest first."""
        return sorted({each.kind: 0 for each in self.findings}, key=gravity, reverse=True)

    def shift_to(self, other: "Result") -> Shift:
        """Findings decide. Without a change in them, only a gain that costs nothing counts."""
        if self.harm != other.harm:
            return "better" if other.harm < self.harm else "worse"
        ours, theirs = self.metrics, other.metrics
        waits = (
            (theirs.first_text_ms or 0) - (ours.first_text_ms or 0),
            (theirs.latency_mean_ms or 0) - (ours.latency_mean_ms or 0),
        )
        rises = [theirs.bubbles - ours.bubbles, *(ms for ms in waits if abs(ms) >= _NOTICEABLE_MS)]
        if max(rises) > 0:
            return "mixed" if min(rises) < 0 else "worse"
        return "better" if min(rises) < 0 else "same"
