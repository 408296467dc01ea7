"""Computes the data that the timelines plot, both in the window and in exports."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.analysis import arrivals
from playground.analysis.metrics import reveal_columns
from playground.lanes import Delivery, Derived, LaneName

Array = NDArray[Any]
_MOST_LEVELS = 3


class Curves:
    """The timeline data of one lane. Times are in milliseconds."""

    def __init__(self, derived: Derived, name: LaneName, delivery: Delivery, end_ms: int) -> None:
        bubbles, calls = delivery.bubbles, delivery.calls
        # When each bubble was sent. A status that is deleted later is no bubble.
        self.sent = np.array([bubble.t for bubble in bubbles], np.float64)
        self.cut = np.array([block.t for block in delivery.blocks], np.float64)
        # When each call was made that changed a message or a draft.
        made = zip(calls.times, calls.ops, strict=True)
        self.updates = np.array([at_ms for at_ms, op in made if op not in ("send", "typing")])
        # For each bubble, when its first wait began and when each of the four ended.
        waited = np.array([(0, *bubble.waits) for bubble in bubbles]).reshape(-1, 5).cumsum(axis=1)
        self.edges: Array = waited + (self.sent - waited[:, -1])[:, None]
        # Bars that overlap in time are drawn on different levels.
        waiting = np.arange(len(bubbles)) - self.sent.searchsorted(self.edges[:, 0], "right") + 1
        self.levels = min(int(waiting.max(initial=1)), _MOST_LEVELS)
        self.latency = _latency(derived, name, delivery, end_ms)

    def count(self, end_ms: float) -> tuple[Array, Array]:
        """Returns the points of a step plot of the number of bubbles, from 0 to `end_ms`."""
        x = np.concatenate([[0], np.repeat(self.sent, 2), [self.sent.max(initial=end_ms)]])
        return x, np.repeat(np.arange(len(self.sent) + 1), 2)


def round_up(value: float, marks: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The first of `marks`, times a power of ten, that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next((mark * power for mark in marks if mark * power >= value), 10 * power)


def _latency(
    derived: Derived, name: LaneName, delivery: Delivery, end_ms: int
) -> tuple[Array, Array]:
    """Returns the times and values that plot the age of the oldest unshown text, in ms."""
    transcript, reveals = derived.transcript, delivery.reveals
    shown, starts, _ = reveal_columns(delivery)
    pending = transcript.structure.next_visible(reveals[-1].end if reveals else 0)
    is_waiting = pending < len(transcript.text) and not transcript.ended
    if is_waiting and (name == "block" or reveals):
        shown, starts = np.append(shown, end_ms), np.append(starts, pending)
    # Nobody waits for white space, such as the blank line that stands for a tool call.
    arrived = arrivals.of_visible_text(derived, starts)
    bounds = np.append(0, shown)
    before = bounds[:-1]
    # Each wait has three points: the previous reveal, the start of the rise, and its own reveal.
    rises = np.where(arrived > before, np.minimum(arrived, shown), before)
    times = np.column_stack((before, rises, shown))
    ages = np.maximum(times - arrived[:, None], 0)
    last = [[bounds[-1]], [0]] if transcript.ended else [[], []]
    return (
        np.concatenate(([0], times.ravel(), last[0]), dtype=np.float64),
        np.concatenate(([0], ages.ravel(), last[1]), dtype=np.float64),
    )
