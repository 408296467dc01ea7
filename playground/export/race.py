"""Compares chats that play side by side, for the Present view, pictures and exported pages."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from playground.analysis import METRICS, Comparison, Run
from playground.analysis.sameness import why_same
from playground.analysis.side_names import app_of
from playground.core import Recording
from playground.core.phrase import Phrase
from playground.simulation import rules_of

Figure = Literal["sign", "first", "bubbles", "updates", "silence", "gap", "done", "wait"]
Tone = Literal["first", "second", "live", "plain"]

FIGURES: dict[Figure, Phrase] = {
    "sign": Phrase("First sign of life"),
    "first": METRICS["first_text_ms"],
    "bubbles": METRICS["bubbles"],
    "updates": METRICS["edits"],
    "silence": METRICS["longest_silence_ms"],
    "gap": Phrase("Shortest gap"),
    "done": METRICS["done_ms"],
    "wait": METRICS["reader_wait_ms"],
}
COUNTS = ("bubbles", "updates")  # the other figures are milliseconds
_HELD_AFTER_MS = 300


class Phone:
    """The delivered lane of a run, with its figures as they stand at any moment."""

    def __init__(self, run: Run, caption: str, tone: Tone, detail: str = "") -> None:
        self.run, self.lane, self.caption, self.tone = run, run.delivered_lane, caption, tone
        self.app = app_of(run)
        self.detail = detail  # the name that the window has for it
        self.what_if = False
        self._calls = self.lane.calls.times
        calls = list(zip(self._calls, self.lane.calls.ops, strict=True))
        self._sent = [at_ms for at_ms, op in calls if op == "send"]
        self._deleted = [at_ms for at_ms, op in calls if op == "delete"]
        self._updated = [at_ms for at_ms, op in calls if op in ("edit", "append", "draft")]
        self._shown = [0, *self.lane.delivery.reveals.times]
        self._silences = [0, *accumulate((b - a for a, b in pairwise(self._shown)), max)]
        self._gaps = list(accumulate((b - a for a, b in pairwise(self._sent)), min))
        self.end_ms = max([run.transcript.last_ms, *self._calls[-1:]])

    def figure(self, figure: Figure, at_ms: int | None = None) -> int | None:
        """Returns a figure as of `at_ms`, by default the end. An unfinished time counts up."""
        at_ms = self.end_ms if at_ms is None else at_ms
        sent = bisect_right(self._sent, at_ms)
        if figure == "bubbles":
            return sent - bisect_right(self._deleted, at_ms)
        if figure == "updates":
            return bisect_right(self._updated, at_ms)
        if figure == "sign":
            return min(at_ms, self._calls[0]) if self._calls else None
        if figure == "gap":
            return self._gaps[sent - 2] if sent > 1 else None
        if len(self._shown) == 1:
            return None
        if figure == "wait":
            idle = self.lane.reading.idle.clip(0, at_ms)
            return round(float((idle[:, 1] - idle[:, 0]).sum()))
        if figure == "first":
            return min(at_ms, self._shown[1])
        at_ms = min(at_ms, self._shown[-1])
        last = bisect_right(self._shown, at_ms) - 1
        return at_ms if figure == "done" else max(self._silences[last], at_ms - self._shown[last])

    def is_held(self, at_ms: int) -> bool:
        """Returns whether the rate limit is delaying a preview edit at `at_ms`."""
        settings, made = self.run.settings, bisect_right(self._calls, at_ms)
        steady = rules_of(settings).FEATURES.edits_steadily and settings.preview.mode == "partial"
        if not (steady and self.lane.name == "preview" and self.lane.delivery.rate_wait_ms):
            return False
        if not 0 < made < len(self._calls):
            return False
        last_ms, tokens = self._calls[made - 1], self.run.transcript.token_times
        unsent = bisect_right(tokens, last_ms)
        due_ms = max([last_ms + settings.preview.interval_ms, *tokens[unsent : unsent + 1]])
        return at_ms > due_ms + _HELD_AFTER_MS


@dataclass(frozen=True)
class Race:
    title: str
    lead: str  # a sentence under the title
    recording: Recording
    phones: Sequence[Phone]
    figures: Sequence[Figure]
    verdict: str
    recommendation: str = ""

    @property
    def end_ms(self) -> int:
        return max(phone.end_ms for phone in self.phones)

    def verdict_parts(self, translate: Callable[[str], str]) -> Iterator[tuple[str, Phone | None]]:
        """The translated verdict in parts, each with the phone that it names, if any."""
        named = {f"“{translate(phone.caption)}”": phone for phone in self.phones}
        for part in re.split(f"({'|'.join(map(re.escape, named))})", translate(self.verdict)):
            yield part, named.get(part)


def verdict_of(a: Phone, b: Phone, asked: Sequence[object] = ()) -> Phrase:
    names = (Phrase("“{name}”", name=phone.caption) for phone in (a, b))
    return why_same(a.run, b.run, asked) or Comparison([a.run], [b.run]).sentence(*names)
