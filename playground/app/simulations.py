"""Runs simulations and looks for fixes in the window's worker process.

Each call is given all that it needs, so a newly started worker can take it.
"""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from playground.analysis import Run
from playground.analysis.sameness import why_same
from playground.app.pace import Pace
from playground.core import Events, Recording, Timing, retime
from playground.core.phrase import Phrase
from playground.lanes import Derived, LaneName, Notice, Omitted
from playground.settings import Settings
from playground.simulation import Source, run_of
from playground.tuning.fixes import Fix, Fixes

# Time limit for one step, so that a search for fixes does not delay a new simulation.
_STEP_S = 0.03


class Stream(NamedTuple):
    """The parts of a reply that a simulation needs."""

    events: Events
    api: str
    live: bool
    timing: Timing | None


class SimulationAnswer(NamedTuple):
    runs: list[Run]
    omitted: list[Omitted]  # what each run's transcript omits, which identifies the transcript
    events: Events | None  # the retimed events, or None if the reply keeps its own times
    pace: Pace
    same: Phrase | None  # why two runs come out the same


# The latest stream and search for fixes are cached, so that the next call can carry on with them.
_derived: tuple[Stream, Derived] | None = None
_fixes: tuple[object, Fixes, Iterator[None]] | None = None


def _derived_of(stream: Stream) -> Derived:
    global _derived
    if not _derived or _derived[0] != stream:
        recording = Recording(stream.events, api=stream.api, live=stream.live)
        _derived = stream, Derived(retime(recording, stream.timing) if stream.timing else recording)
    return _derived[1]


def runs_of(
    stream: Stream, sources: Sequence[Source], known: Collection[Omitted]
) -> SimulationAnswer:
    """Simulates each source, leaving out the large transcripts that are `known` to the window."""
    derived = _derived_of(stream)
    runs = [run_of(derived, source) for source in sources]
    omitted = [run.transcript.omitted for run in runs]
    same = why_same(runs[0], runs[1], sources[:2]) if len(runs) > 1 and not stream.live else None
    for run in runs:
        if run.transcript.omitted in known:
            del run.transcript
    events = derived.recording.columns if stream.timing else None
    return SimulationAnswer(runs, omitted, events, derived.part(Pace), same)


def more_fixes(
    stream: Stream, settings: Settings, lane: LaneName, have: int
) -> list[tuple[int, Fix | None]]:
    """Searches briefly, then returns the fixes after the first `have`, with finding indexes."""
    global _fixes
    if not _fixes or _fixes[0] != (stream, settings, lane):
        fixes = Fixes(_derived_of(stream), settings, lane)
        _fixes = (stream, settings, lane), fixes, iter(fixes)
    _, fixes, steps = _fixes
    until = time.monotonic() + _STEP_S
    for _ in steps:
        if time.monotonic() > until:
            break
    return list(fixes.found.items())[have:]


def losses(recording: Recording, settings: Settings) -> list[Notice]:
    return [each for each in run_of(recording, settings).notices if each.kind == "text_lost"]
