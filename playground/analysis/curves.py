"""Metrics over time, for plots."""

import numpy as np
from numpy.typing import NDArray

from playground.analysis.run import Lane, Run


def latency_curve(run: Run, lane: Lane) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The corners of the age of the oldest text not yet shown: times and ages, in ms."""
    transcript, reveals = run.transcript, lane.delivery.reveals
    waits = [(transcript.time_at(start), at_ms) for at_ms, start, _ in reveals]
    pending = transcript.structure.next_visible(reveals[-1].end if reveals else 0)
    is_waiting = pending < len(transcript.text) and not transcript.ended
    if is_waiting and (lane.name == "block" or reveals):
        waits.append((transcript.time_at(pending), run.end_ms))
    corners, last_ms = [(0, 0)], 0
    for arrived_ms, shown_ms in waits:
        if arrived_ms > last_ms:
            corners += ((last_ms, 0), (min(arrived_ms, shown_ms), 0))
        else:
            corners.append((last_ms, last_ms - arrived_ms))
        corners.append((shown_ms, max(shown_ms - arrived_ms, 0)))
        last_ms = shown_ms
    if transcript.ended:
        corners.append((last_ms, 0))
    times, ages = np.array(corners, np.float64).T.copy()
    return times, ages
