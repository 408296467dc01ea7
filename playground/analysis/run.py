"""The result of a simulation: both lanes with their metrics and findings."""

from bisect import bisect_right
from functools import cached_property
from typing import Any

from playground.analysis.alignment import align
from playground.analysis.findings import Finding, find
from playground.analysis.metrics import Metrics, cost_of, measure, reading_of
from playground.analysis.reader_progress import Reading
from playground.lanes import Bubble, Delivery, Derived, LaneName, Outcome


class Lane:
    """What the chat shows under block streaming, or under the preview."""

    def __init__(self, name: LaneName, derived: Derived, outcome: Outcome) -> None:
        self.name = name
        self.derived, self._outcome = derived, outcome
        self._sent = outcome.block if name == "block" else outcome.preview
        # Runs share what was sent, so each has a list of its own.
        calls = self._sent.calls
        self.calls = list(calls) if isinstance(calls, tuple) else calls
        if derived.live:  # judged now, before the answer grows
            _ = self.delivery

    @cached_property
    def delivery(self) -> Delivery:
        return self.derived.remember(self._sent, lambda: align(self.derived, self._sent))

    @cached_property
    def bubbles(self) -> list[Bubble]:
        return list(self.delivery.bubbles)

    def bubble_at(self, offset: int) -> int:
        """The index of the bubble with that answer text, or of the nearest one before it."""
        starts, indexes = self._by_start
        return indexes[max(bisect_right(starts, offset) - 1, 0)] if indexes else 0

    def figure(self, metric: str) -> float | None:
        return len(self.findings) if metric == "findings" else getattr(self.metrics, metric)

    def counterpart(self, other: Bubble) -> int | None:
        """The bubble that holds the start of `other`, which other settings made."""
        if other.end > other.start:
            return self.bubble_at(other.start) if self._by_start[0] else None
        same = [i for i, each in enumerate(self.bubbles) if each.text == other.text]
        return min(same, key=lambda index: abs(self.bubbles[index].t - other.t), default=None)

    @cached_property
    def _by_start(self) -> tuple[list[int], list[int]]:
        pairs = sorted(
            (each.start, i) for i, each in enumerate(self.bubbles) if each.end > each.start
        )
        return [start for start, _ in pairs], [index for _, index in pairs]

    @cached_property
    def metrics(self) -> Metrics:
        derived, reader = self.derived, self._outcome.settings.reader
        metrics = derived.remember(
            (self._sent, reader), lambda: measure(derived, self.delivery, reader)
        )
        channel = self._outcome.settings.channel_limits
        return metrics._replace(cost=cost_of(self.delivery, channel)) if channel.price else metrics

    @cached_property
    def reading(self) -> Reading:
        return reading_of(self.derived, self.delivery, self._outcome.settings.reader)

    @cached_property
    def findings(self) -> list[Finding]:
        return find(self.derived.transcript, self._outcome, self.name, self.delivery)

    def to_dict(self) -> dict[str, Any]:
        lane = {
            "bubbles": [_bubble_dict(bubble) for bubble in self.delivery.bubbles],
            "calls": [
                {"t": t, "op": op, "message": message, "text": text}
                for t, op, message, text in self._sent.calls
            ],
            "metrics": self.metrics._asdict(),
            "findings": [finding._asdict() for finding in self.findings],
        }
        if self.name == "block":
            lane["blocks"] = [{"t": each.t, "text": each.text} for each in self._sent.blocks]
        return lane


def _bubble_dict(bubble: Bubble) -> dict[str, Any]:
    waited, idle, pacing, rate = bubble.waits
    is_known = bubble.cause != "observed"
    waits = {"break": waited, "idle": idle, "pacing": pacing, "rate": rate}
    return {
        "t": bubble.t,
        "text": bubble.text,
        "cause": bubble.cause if is_known else None,
        "waits": waits if is_known else None,
        "message": bubble.message,
    }


class Run:
    def __init__(self, derived: Derived, outcome: Outcome) -> None:
        self.transcript = derived.transcript
        self.settings = outcome.settings  # effective values
        self.delivered = outcome.delivered
        self.notices = outcome.notices
        self.observed = outcome.observed
        self.block = Lane("block", derived, outcome)
        self.preview = Lane("preview", derived, outcome)

    @property
    def delivered_lane(self) -> Lane:
        return self.block if self.delivered == "block" else self.preview

    @property
    def end_ms(self) -> int:
        """When the last thing happens, in the stream or in either lane."""
        last_calls = (lane.calls[-1].t for lane in (self.block, self.preview) if lane.calls)
        return max([self.transcript.last_ms, *last_calls])

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.transcript.answer,
            "thinking": self.transcript.thinking,
            "tools": self.transcript.tools,
            "error": self.transcript.error,
            "settings": self.settings.to_dict(),
            "delivered": self.delivered,
            "block": self.block.to_dict(),
            "preview": self.preview.to_dict(),
        }
