"""Reports the outcome of each call, and compares its actual time with the predicted one."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from playground.core.phrase import Phrase

Outcome = Literal["done", "repeated", "stale", "unchanged", "refused", "dropped", "unconfirmed"]
OUTCOMES: dict[Outcome, str] = {
    "done": Phrase("Sent to the reader"),
    "repeated": Phrase("sent again after no answer; may be doubled"),
    "stale": Phrase("skipped: newer text was due"),
    "unchanged": Phrase("skipped: nothing to change"),
    "refused": Phrase("skipped: the chat did not take it"),
    "dropped": Phrase("not sent: the reply was ended"),
    "unconfirmed": Phrase("no answer before the reply was ended"),
}
Doubt = Literal["leaked", "unsure", "doubled"]
DOUBTS: dict[Doubt, str] = {
    "leaked": Phrase(
        "Reasoning or other text that is not the answer leaked, and stays in the chat."
    ),
    "unsure": Phrase("A message may not show its final text."),
    "doubled": Phrase("Text that got no answer was sent again, so it may be doubled."),
}


class Row(NamedTuple):
    """One call of the lane. Times count from the start of sending."""

    op: str
    message: int
    predicted_ms: int
    actual_ms: int | None  # when the service confirmed it
    outcome: Outcome
    rate_wait_ms: int = 0  # how long the service told it to wait

    @property
    def late_ms(self) -> int | None:
        return None if self.actual_ms is None else self.actual_ms - self.predicted_ms


@dataclass
class Report:
    planned: int = 0
    rows: list[Row] = field(default_factory=list)
    error: str = ""  # a Phrase: why sending stopped early
    only_accepted: bool = False  # the service takes a message, and may fail to deliver it later
    arrived: dict[int, str] = field(default_factory=dict)  # each message's Markdown
    doubts: set[Doubt] = field(default_factory=set)
    text: str = ""  # for a live stream, the model's answer, whether or not it arrived
    model_error: str = ""  # for a live stream, why the answer is incomplete
    is_stalled: bool = False

    @property
    def messages(self) -> list[str]:
        """The Markdown of each message that the chat has confirmed, in order."""
        return list(self.arrived.values())

    def note(self, row: Row) -> str:
        if row.outcome == "done" and self.only_accepted:
            return Phrase("accepted")
        if row.outcome == "done" and row.rate_wait_ms:
            return Phrase(
                "delivered after {seconds} s of rate limit", seconds=_seconds(row.rate_wait_ms)
            )
        return OUTCOMES[row.outcome]

    @property
    def complete(self) -> bool:
        settled = sum(row.outcome not in ("unconfirmed", "dropped") for row in self.rows)
        return settled == self.planned and not (self.error or self.doubts or self.is_stalled)

    @property
    def summary(self) -> list[str]:
        """The sentences that summarise the delivery for the user."""
        late = [row.late_ms for row in self.rows if row.late_ms is not None]
        counts = {"done": len(late), "planned": self.planned}
        lines: list[str] = [
            Phrase(
                "Calls accepted: {done} of {planned}. Check the phone: one may yet fail.", **counts
            )
            if self.only_accepted
            else Phrase("Calls delivered: {done} of {planned}.", **counts)
        ]
        if late:
            lines.append(
                Phrase(
                    "Behind the prediction by {mean} s on average, and {most} s at most.",
                    mean=_seconds(sum(late) / len(late)),
                    most=_seconds(max(late)),
                )
            )
        if skipped := sum(row.outcome in ("stale", "unchanged", "refused") for row in self.rows):
            lines.append(Phrase("Skipped: {count}.", count=skipped))
        if unsure := sum(row.outcome == "unconfirmed" for row in self.rows):
            lines.append(
                Phrase(
                    "Not confirmed, so text may be missing from the chat: {count}.", count=unsure
                )
            )
        return lines + [sentence for doubt, sentence in DOUBTS.items() if doubt in self.doubts]

    def to_dict(self) -> dict[str, Any]:
        return {
            "planned": self.planned,
            "calls": [row._asdict() for row in self.rows],
            "error": self.error or None,
            "complete": self.complete,
            "doubts": sorted(self.doubts),
            "only_accepted": self.only_accepted,
            "messages": self.messages,
            "model_error": self.model_error or None,
        }


def _seconds(ms: float) -> str:
    return f"{ms / 1000:.2f}"
