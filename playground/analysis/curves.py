"""Metrics over time, for plots."""

import numpy as np
from numpy.typing import NDArray

from playground.analysis.metrics import reveal_columns
from playground.analysis.run import Lane, Run


def latency_curve(run: Run, lane: Lane) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The corners of the age of the oldest text not yet shown: times and ages, in ms."""
    transcript, reveals = run.transcript, lane.delivery.reveals
    shown, starts, _ = reveal_columns(lane.delivery)
    pending = transcript.structure.next_visible(reveals[-1].end if reveals else 0)
    is_waiting = pending < len(transcript.text) and not transcript.ended
    if is_waiting and (lane.name == "block" or reveals):
        shown, starts = np.append(shown, run.end_ms), np.append(starts, pending)
    arrived = np.fromiter(map(transcript.time_at, starts.tolist()), np.int64)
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
