"""Holds all the state that the window shows, and keeps its parts in step with one another."""

import time
from collections.abc import Callable, Iterable

from playground.app.background_review import BackgroundReview, ResultSet
from playground.app.changes import Change, Changes
from playground.app.modes import LAYERS, Mode
from playground.app.playhead import Playhead
from playground.app.replies import OpenReplies
from playground.app.results import LatestResults, Results, SimulationRequest
from playground.app.selection import Selection
from playground.app.side_editor import SideEditor
from playground.app.sides import Side, Sides
from playground.app.simulator import Simulator
from playground.core import Recording
from playground.settings import Settings
from playground.simulation import Source


class Session:
    """The window's whole state. Simulations run only between `start` and `stop`."""

    def __init__(
        self,
        recordings: Iterable[Recording] = (),
        sides: Sides | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.chosen_mode = LAYERS
        self.changes = changes = Changes()
        self.replies = OpenReplies(recordings, changes, clock)
        self.sides = SideEditor(sides or Sides(Settings()), changes, self._only_side)
        self.simulator, self.background_review = Simulator(changes), BackgroundReview(changes)
        self._background_reviews = [self.background_review]
        self.as_sent = True  # whether the messages in a chat export replace side A
        self.results = LatestResults(self.simulator, self._arrived)
        self.playhead = Playhead(
            self._end_ms, self._shows_live, lambda: changes.tell(Change.PLAYHEAD), clock
        )
        self.selection = Selection(changes, self.playhead)
        self._is_started = self._must_start_playing = False
        self._before: SimulationRequest | None = None
        self._when_current: Callable[[Results], object] | None = None
        changes.watch(self._changed)

    def start(self) -> None:
        self._is_started = True
        self._changed(Change.SETTINGS)

    def stop(self) -> None:
        """Returns once its worker processes have ended."""
        self._is_started = False
        self.results.forget_orders()
        self.simulator.close()
        for background_review in self._background_reviews:
            background_review.close()

    def new_background_review(self) -> BackgroundReview:
        """Returns a separate `BackgroundReview`, so that new work does not cancel the mode's."""
        self._background_reviews.append(background_review := BackgroundReview(self.changes))
        return background_review

    @property
    def mode(self) -> Mode:
        mode = self.chosen_mode
        is_paired = mode.follows_baseline and self.sides.has_baseline
        return mode._replace(is_two_sided=True) if is_paired else mode

    def set_mode(self, mode: Mode) -> None:
        if mode != self.chosen_mode:
            self.chosen_mode = mode
            self.selection.clear()
            self.changes.tell(Change.MODE | Change.SETTINGS)

    def set_as_sent(self, as_sent: bool) -> None:
        self.as_sent = as_sent
        self.selection.clear()
        self.changes.tell(Change.SETTINGS)

    @property
    def shows_bot(self) -> bool:
        return self.mode.shows_bots and self.replies.shown.bot(self.as_sent) is not None

    def source_of(self, side: Side) -> Source:
        """Returns the source of a side's calls: its settings, or a real bot."""
        if side == "b":
            return self.sides.b
        return (self.replies.shown.observed if self.shows_bot else None) or self.sides.of("a")

    def _only_side(self) -> Side | None:
        """Returns the only side that can be edited, or None if the user can choose.

        When a real bot replaces side A, only B has settings to edit.
        """
        return "a" if not self.mode.is_two_sided else "b" if self.shows_bot else None

    def results_of_all(self) -> ResultSet:
        """Returns the results of all counted replies. They are computed in the background."""
        sides = (self.sides.of("a"), self.sides.b)[: 1 + self.mode.is_two_sided]
        replies = self.replies.counted
        bots = {each: bot for each in replies if (bot := each.bot(self.as_sent))}
        return self.background_review.result_set(
            replies, sides, self.replies.timing_in_use, bots=bots
        )

    def step(self, direction: int) -> None:
        if self.results.now:
            self.selection.step(self.results.now, direction)

    def when_current(self, action: Callable[[Results], object]) -> None:
        """Calls `action` once the results are up to date, unless another reply is chosen first."""
        if results := self.results.current:
            action(results)
        else:
            self._when_current = action

    def _changed(self, change: Change) -> None:
        if change & Change.SHOWN:
            self._must_start_playing, self._when_current = True, None
        if change & Change.INPUTS and self._is_started:
            reply = self.replies.shown
            count = 2 + self.shows_bot if self.mode.is_two_sided else 1
            sources = (self.source_of("a"), self.sides.b, self.sides.a)[:count]
            self.results.want(
                SimulationRequest(reply, self.replies.timing_of(reply), sources, self.mode)
            )
            if self._must_start_playing and (results := self.results.current):
                self._arrived(results)  # the reply being shown was chosen again

    def _arrived(self, results: Results) -> None:
        """Updates the playhead and the selection, which must match the results being shown."""
        before, now, change = self._before, results.request, Change.PANES
        self._before = now
        if self._must_start_playing:
            self._must_start_playing, change = False, change | Change.NEW_REPLY
            self.playhead.start()
            self.selection.clear()
        elif before and before.reply.recording.live and not results.recording.live:
            self.playhead.leave_live(self.replies.live_ms)
        elif before and before.sources != now.sources and not self.playhead.playing:
            self.selection.keep_in_view(results)
        if (action := self._when_current) and self.results.current:
            self._when_current = None
            action(results)
        self.changes.tell(change)

    def _shows_live(self) -> bool:
        return bool(self.results.now and self.results.now.recording.live)

    def _end_ms(self) -> int:
        if not (results := self.results.now):
            return 0
        if results.recording.live:
            return max(self.replies.live_ms, results.recording.duration_ms)
        return results.end_ms
