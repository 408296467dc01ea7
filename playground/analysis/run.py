"""The result of a simulation: both lanes with their metrics and findings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from playground.analysis.alignment import align
from playground.analysis.arrivals import Integers
from playground.analysis.chat_log import ChatLog
from playground.analysis.curves import Curves
from playground.analysis.findings import Finding, find
from playground.analysis.metrics import UNKNOWN, Metrics, cost_of, measure, reading_of
from playground.analysis.paged import Paged
from playground.analysis.reader_progress import Reading
from playground.core.phrase import Phrase
from playground.lanes import Bubble, Delivery, Derived, LaneName, Outcome


class Lane:
    """What the chat shows under block streaming, or under the preview.

    Each part is worked out when it is first read. A pickled copy has them all, and does no work.
    """

    def __init__(self, name: LaneName, derived: Derived, outcome: Outcome, end_ms: int) -> None:
        self.name, self._end_ms = name, end_ms
        self._derived, self._outcome = derived, outcome
        self._sent = outcome.block if name == "block" else outcome.preview
        self.calls = self._sent.calls

    def __getstate__(self) -> dict[str, Any]:
        parts = ("name", "calls", "metrics", "kinds", "lost_chars", "reading", "curves", "log")
        state = {name: getattr(self, name) for name in (*parts, "spans")}
        rows = {
            name: Paged(getattr(self.delivery, name)) for name in ("bubbles", "blocks", "flaws")
        }
        delivery = replace(self.delivery, **rows)  # type: ignore[arg-type]
        return state | {"delivery": delivery, "findings": Paged(self.findings)}

    @cached_property
    def delivery(self) -> Delivery:
        settings, derived, sent = self._outcome.settings, self._derived, self._sent
        holds_text = self.name == "block" or settings.preview.mode == "progress"
        drops = settings.drops_narration and (holds_text or bool(self._outcome.observed))
        markup = settings.channel_limits.markup
        aligned = derived.stage((sent, markup), lambda: align(derived, sent, markup, drops=drops))
        # An exported reply is rebuilt from its messages, so no text can be lost or doubled.
        return replace(aligned, flaws=()) if self._outcome.past else aligned

    @property
    def bubbles(self) -> Sequence[Bubble]:
        return self.delivery.bubbles

    @cached_property
    def metrics(self) -> Metrics:
        settings = self._outcome.settings
        metrics = measure(self._derived, self.delivery, settings.reader)
        unknown: dict[str, Any] = dict.fromkeys(UNKNOWN[self._outcome.past])
        channel, metrics = settings.channel_limits, metrics._replace(**unknown)
        return metrics._replace(cost=cost_of(self.delivery, channel)) if channel.price else metrics

    @cached_property
    def findings(self) -> Sequence[Finding]:
        return find(self._derived.transcript, self._outcome, self.name, self.delivery)

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """The kind of each finding, in the same order as `findings`."""
        return tuple([finding.kind for finding in self.findings])

    @cached_property
    def lost_chars(self) -> int:
        return sum(flaw.size for flaw in self.delivery.flaws if flaw.kind == "lost")

    @cached_property
    def reading(self) -> Reading:
        return reading_of(self._derived, self.delivery, self._outcome.settings.reader)

    @cached_property
    def curves(self) -> Curves:
        curves = Curves(self._derived, self.name, self.delivery, self._end_ms)
        if self._outcome.past:  # an export cannot give latency
            curves.latency = np.zeros(0), np.zeros(0)
        return curves

    @cached_property
    def log(self) -> ChatLog:
        return ChatLog(self.delivery, self._outcome.settings.channel_limits.typing_ms)

    @cached_property
    def spans(self) -> Integers:
        """The start, index and end of each bubble with answer text, in the order of that text."""
        found = [(each.start, index, each.end) for index, each in enumerate(self.bubbles)]
        return np.array(sorted(row for row in found if row[2] > row[0]), np.int64).reshape(-1, 3).T

    def figure(self, metric: str) -> float | None:
        return len(self.findings) if metric == "findings" else getattr(self.metrics, metric)

    def bubble_at(self, offset: int) -> int:
        """The index of the bubble with that answer text, or of the nearest one before it."""
        starts, indexes, _ = self.spans
        return int(indexes[max(starts.searchsorted(offset, "right") - 1, 0)]) if len(starts) else 0

    def counterpart(self, other: Bubble) -> int | None:
        """Returns the index of the bubble that matches `other`, a bubble from another run."""
        bubbles, answers = self.bubbles, self.spans[1]
        if other.end > other.start:
            return self.bubble_at(other.start) if len(answers) else None
        others: list[int] = np.delete(np.arange(len(bubbles)), answers).tolist()
        same = [index for index in others if bubbles[index].text == other.text]
        return min(same, key=lambda index: abs(bubbles[index].t - other.t), default=None)

    def to_dict(self) -> dict[str, Any]:
        lane = {
            "bubbles": [_bubble_dict(bubble) for bubble in self.delivery.bubbles],
            "calls": [
                {"t": t, "op": op, "message": message, "text": text}
                for t, op, message, text in self.calls
            ],
            "metrics": self.metrics._asdict(),
            "findings": [finding._asdict() for finding in self.findings],
        }
        if self.name == "block":
            lane["blocks"] = [{"t": each.t, "text": each.text} for each in self.delivery.blocks]
        return lane


def _bubble_dict(bubble: Bubble) -> dict[str, Any]:
    waited, idle, pacing, rate = bubble.waits
    is_known = bubble.cause != "observed"
    waits = {"break": waited, "idle": idle, "pacing": pacing, "rate": rate}
    return {
        "t": bubble.t,
        "text": bubble.text,
        "shown": bubble.shown,
        "cause": bubble.cause if is_known else None,
        "waits": waits if is_known else None,
        "message": bubble.message,
    }


class Run:
    def __init__(self, derived: Derived, outcome: Outcome, idle: Mapping[str, Phrase]) -> None:
        self.transcript = derived.transcript
        self.idle = idle  # the keys that change nothing, each with the reason
        self.settings = outcome.settings  # effective values
        self.delivered = outcome.delivered
        self.notices = outcome.notices
        self.observed, self.past = outcome.observed, outcome.past
        # When the last thing happens, in the stream or in either lane.
        last_calls = (*outcome.block.calls.times[-1:], *outcome.preview.calls.times[-1:])
        self.end_ms = max([self.transcript.last_ms, *last_calls])
        self.block = Lane("block", derived, outcome, self.end_ms)
        self.preview = Lane("preview", derived, outcome, self.end_ms)

    def lane(self, name: LaneName) -> Lane:
        return self.block if name == "block" else self.preview

    @property
    def delivered_lane(self) -> Lane:
        return self.lane(self.delivered)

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
