"""What the timelines show, in the window and in the exports alike."""

import math
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.analysis import arrivals
from playground.analysis.metrics import reveal_columns
from playground.analysis.run import Lane, Run

Array = NDArray[Any]
_MOST_LEVELS = 3


class LaneCurves:
    """One lane of one run. Times are in ms."""

    def __init__(self, run: Run, lane: Lane) -> None:
        self.run, self.lane = run, lane

    @cached_property
    def sent(self) -> Array:
        """When each bubble was. A status that is deleted later is no bubble."""
        return np.array([bubble.t for bubble in self.lane.bubbles], dtype=np.float64)

    @cached_property
    def updates(self) -> Array:
        """When each call was made that changed a message or a draft."""
        return np.array([call.t for call in self.lane.calls if call.op not in ("send", "typing")])

    @cached_property
    def edges(self) -> Array:
        """For each bubble, when its first wait began and when each of the four ended."""
        flat = chain.from_iterable([bubble.waits or (0, 0, 0, 0) for bubble in self.lane.bubbles])
        waited = np.zeros((len(self.sent), 5))
        waited[:, 1:] = np.fromiter(flat, np.float64).reshape(-1, 4).cumsum(axis=1)
        edges: Array = waited + (self.sent - waited[:, -1])[:, None]
        return edges

    @cached_property
    def levels(self) -> int:
        """Bars that overlap in time are drawn on different levels."""
        waiting = np.arange(len(self.sent)) - self.sent.searchsorted(self.edges[:, 0], "right") + 1
        return min(int(waiting.max(initial=1)), _MOST_LEVELS)

    @cached_property
    def latency(self) -> tuple[Array, Array]:
        return latency_curve(self.run, self.lane)

    def count(self, end_ms: float) -> tuple[Array, Array]:
        """The corners of the number of bubbles, a staircase from 0 to `end_ms`."""
        x = np.concatenate([[0], np.repeat(self.sent, 2), [self.sent.max(initial=end_ms)]])
        return x, np.repeat(np.arange(len(self.sent) + 1), 2)


def round_up(value: float, marks: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The first of `marks`, times a power of ten, that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next((mark * power for mark in marks if mark * power >= value), 10 * power)


def latency_curve(run: Run, lane: Lane) -> tuple[Array, Array]:
    """The corners of the age of the oldest text not yet shown: times and ages, in ms."""
    transcript, reveals = run.transcript, lane.delivery.reveals
    shown, starts, _ = reveal_columns(lane.delivery)
    pending = transcript.structure.next_visible(reveals[-1].end if reveals else 0)
    is_waiting = pending < len(transcript.text) and not transcript.ended
    if is_waiting and (lane.name == "block" or reveals):
        shown, starts = np.append(shown, run.end_ms), np.append(starts, pending)
    # Nobody waits for white space, such as the blank line that stands for a tool call.
    arrived = arrivals.of_visible_text(lane.derived, starts)
    bounds = np.append(0, shown)
    before = bounds[:-1]
    # Each wait has three corners: the last showing, the start of the rise, and its own showing.
    rises = np.where(arrived > before, np.minimum(arrived, shown), before)
    times = np.column_stack((before, rises, shown))
    ages = np.maximum(times - arrived[:, None], 0)
    last = [[bounds[-1]], [0]] if transcript.ended else [[], []]
    return (
        np.concatenate(([0], times.ravel(), last[0]), dtype=np.float64),
        np.concatenate(([0], ages.ravel(), last[1]), dtype=np.float64),
    )
