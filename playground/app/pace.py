"""How fast a model wrote."""

from typing import NamedTuple

from playground.stream import Recording


class Pace(NamedTuple):
    """A token here is one delta of answer or thinking. Time spent in tools is left out."""

    tokens: int
    first_token_ms: int | None
    tokens_per_s: float | None
    longest_stall_ms: int | None


def pace_of(recording: Recording) -> Pace:
    pace: Pace | None = recording.derived.get(Pace)
    if pace is None:
        pace = _measured(recording)
        if not recording.live:
            recording.derived[Pace] = pace
    return pace


def _measured(recording: Recording) -> Pace:
    times: list[int] = []
    gaps: list[int] = []
    writing = False
    for event in recording.events:
        if event.type in ("message", "thinking") and event.text:
            if writing:
                gaps.append(event.t - times[-1])
            times.append(event.t)
            writing = True
        elif event.type in ("tool_start", "tool_end"):
            writing = False
    rate = 1000 * len(gaps) / sum(gaps) if any(gaps) else None
    return Pace(len(times), times[0] if times else None, rate, max(gaps, default=None))
