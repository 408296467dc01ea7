"""Requests simulations from the worker, and holds the latest results for the views."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from playground.analysis import Lane, Run
from playground.app.modes import Mode
from playground.app.pace import Pace
from playground.app.replies import OpenReply
from playground.app.sides import Side
from playground.app.simulations import SimulationAnswer, Stream, runs_of
from playground.app.simulator import Simulator
from playground.core import Recording, Timing
from playground.core.phrase import Phrase
from playground.lanes import Omitted, Transcript
from playground.simulation import Source


class SimulationRequest(NamedTuple):
    reply: OpenReply
    timing: Timing | None
    # A, then B if the mode has two sides, then A's settings if a bot replaces A.
    sources: tuple[Source, ...]
    mode: Mode

    @property
    def stream(self) -> Stream:
        recording = self.reply.recording
        return Stream(recording.columns, recording.api, recording.live, self.timing)


class ShownLane(NamedTuple):
    side: Side
    run: Run
    lane: Lane


@dataclass(frozen=True, eq=False)
class Results:
    request: SimulationRequest
    recording: Recording  # retimed, if retiming is on
    pace: Pace
    runs: dict[Side, Run]
    simulated_a: Run  # the run of A's settings, even when a bot replaces side A
    same: Phrase | None  # why both sides come out the same

    def delivered(self, side: Side) -> ShownLane:
        return ShownLane(side, self.runs[side], self.runs[side].delivered_lane)

    @property
    def lanes(self) -> list[ShownLane]:
        """The two lanes that the panes show."""
        if self.request.mode.pairs:
            return [self.delivered("a"), self.delivered("b")]
        run = self.runs["a"]
        return [ShownLane("a", run, run.block), ShownLane("a", run, run.preview)]

    @property
    def end_ms(self) -> int:
        return max(run.end_ms for run in self.runs.values())

    def source(self, side: Side) -> Source:
        return self.request.sources[side == "b"]


class LatestResults:
    """Requests simulations, and keeps the latest results in `now` (None until the first come)."""

    def __init__(self, simulator: Simulator, arrived: Callable[[Results], None]) -> None:
        self._simulator, self._arrived = simulator, arrived
        self.now: Results | None = None
        self._wanted: SimulationRequest | None = None
        self._transcripts: tuple[Stream | None, dict[Omitted, Transcript]] = None, {}

    @property
    def current(self) -> Results | None:
        """The latest results, or None while newer ones are being computed."""
        return self.now if self.now and self.now.request == self._wanted else None

    def want(self, request: SimulationRequest) -> None:
        before, self._wanted = self._wanted, request
        if request != before:
            # A live stream would never show if each new token stopped its simulation.
            has_grown = before and before[1:] == request[1:] and request.reply.recording.live
            take = partial(self._take, request)
            self._ask(request.stream, request.sources, take, outdates=not has_grown)

    def forget_orders(self) -> None:
        self._wanted = None

    def _ask(
        self,
        stream: Stream,
        sources: tuple[Source, ...],
        then: Callable[[SimulationAnswer], None],
        *,
        outdates: bool,
    ) -> None:
        had = self._transcripts_of(stream)

        def complete(answer: SimulationAnswer) -> None:
            # An earlier request may have delivered more transcripts since this one was made.
            known = had | self._transcripts_of(stream)
            for run, omitted in zip(answer.runs, answer.omitted, strict=True):
                run.transcript = known.get(omitted) or run.transcript
            transcripts = (run.transcript for run in answer.runs)
            self._transcripts = stream, {each.omitted: each for each in transcripts}
            then(answer)

        work = partial(runs_of, stream, sources, set(had))
        self._simulator.ask("runs", work, complete, outdates=outdates)

    def _transcripts_of(self, stream: Stream) -> dict[Omitted, Transcript]:
        return self._transcripts[1] if self._transcripts[0] == stream else {}

    def _take(self, request: SimulationRequest, answer: SimulationAnswer) -> None:
        if not self._wanted or request.reply.origin is not self._wanted.reply.origin:
            return  # the user has gone on to another reply
        recording = request.reply.recording
        if answer.events is not None:
            recording = replace(recording, events=answer.events, timing="synthetic")
        sides: tuple[Side, ...] = ("a", "b")
        runs = dict(zip(sides, answer.runs, strict=False))
        simulated_a = answer.runs[2 if len(answer.runs) > 2 else 0]
        self.now = Results(request, recording, answer.pace, runs, simulated_a, answer.same)
        self._arrived(self.now)
