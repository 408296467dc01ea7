"""The one bubble that is selected in every pane."""

from typing import NamedTuple

from playground.analysis import Run
from playground.app.changes import Change, Changes
from playground.app.playhead import Playhead
from playground.app.results import Results, ShownLane
from playground.lanes import Bubble


class _Chosen(NamedTuple):
    shown: ShownLane  # the lane as it was when the bubble was selected
    number: int


class Selection:
    """Tracks the selected bubble by its text, so the selection survives a change of settings."""

    def __init__(self, changes: Changes, playhead: Playhead) -> None:
        self._tell, self._playhead = changes.tell, playhead
        self._chosen: _Chosen | None = None

    def select(self, shown: ShownLane, index: int | None) -> None:
        self._chosen = None if index is None else _Chosen(shown, index)
        self._tell(Change.SELECTION)

    def clear(self) -> None:
        self._chosen = None
        self._tell(Change.SELECTION)

    def index_in(self, shown: ShownLane) -> int | None:
        if not (before := self._in(shown)):
            return None
        was, index = before
        bubble = was.lane.bubbles[index]
        is_there = shown.lane.bubbles[index : index + 1] == [bubble]
        return index if is_there else shown.lane.counterpart(bubble)

    def before(self, shown: ShownLane) -> tuple[Run, Bubble] | None:
        """Returns the run and bubble as they were when selected, if the settings have changed."""
        if (chosen := self._in(shown)) and chosen.shown.run.settings != shown.run.settings:
            return chosen.shown.run, chosen.shown.lane.bubbles[chosen.number]
        return None

    def _in(self, shown: ShownLane) -> _Chosen | None:
        if (chosen := self._chosen) and chosen.shown.side == shown.side:
            return chosen if chosen.shown.lane.name == shown.lane.name else None
        return None

    def jump(self, shown: ShownLane, index: int | None, at_ms: int = 0) -> None:
        """Pause at `at_ms`, or later if the bubble is not there yet, and select it."""
        self._playhead.pause()
        self._playhead.seek(at_ms if index is None else max(at_ms, shown.lane.bubbles[index].t))
        self.select(shown, index)

    def step(self, results: Results, direction: int) -> None:
        """Pauses at the next (1) or previous (-1) bubble, or at the end or start if none."""
        stops = []
        for shown in results.lanes:
            ahead = (shown.lane.curves.sent - self._playhead.at_ms) * direction
            if shown.lane is shown.run.delivered_lane and len(indexes := (ahead > 0).nonzero()[0]):
                index = int(indexes[ahead[indexes].argmin()])
                stops.append((ahead[index], shown, index))
        if stops:
            self.jump(*min(stops, key=lambda stop: stop[0])[1:])
        else:
            self.jump(results.lanes[0], None, self._playhead.end_ms if direction > 0 else 0)

    def keep_in_view(self, results: Results) -> None:
        """Moves the playhead forward if new settings send the selected bubble after it."""
        for shown in results.lanes:
            if (index := self.index_in(shown)) is not None:
                self._playhead.seek(max(self._playhead.at_ms, shown.lane.bubbles[index].t))
