"""Shows a strip of controls while a bot is being watched, or while a watched run is shown."""

import asyncio
from functools import cached_property

from playground.app.modes import COMPARE
from playground.app.watching import Watching, nearest_to
from playground.core import Recording
from playground.core.errors import InputError
from playground.simulation import Observed
from playground.ui.strip import Strip
from playground.ui.translate import sentences, tr, translate
from playground.ui.watch.dialog import WatchDialog
from playground.ui.watch.scorecard import ScorecardDialog
from playground.ui.widgets import button
from playground.ui.window import MainWindow
from playground.watch.explain import Explanation


class WatchBar(Strip):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.watching = Watching(self._session, self._changed, self._complain)
        self._explaining: asyncio.Task[None] | None = None
        self._explained: tuple[Observed, Explanation] | None = None
        self.title.setText(tr("Your bot"))
        tip = tr("Set B to the settings that come nearest to this run.")
        self.explain = button(tr("Find similar settings"), self._explain, role="primary", tip=tip)
        tip = tr("Put the reply on show through the bot.")
        self.again = button(tr("Watch this reply"), self._watch_shown, tip=tip)
        self.setup = button(tr("Set-up and output…"), self.open_dialog)
        self.stop = button(tr("Stop"), self.watching.stop)
        self.scorecard = button(tr("Scorecard"), self._show_scorecard)
        self._told: object = None  # the runs whose end or problem has been shown
        for each in (self.scorecard, self.explain, self.again, self.setup, self.stop):
            self.line.addWidget(each)
        window.closing.connect(self._close)

    @cached_property
    def dialog(self) -> WatchDialog:
        return WatchDialog(self._window, self.watching)

    def open_dialog(self, *, trials: bool = False) -> None:
        if self._session.replies.live and not self.watching.is_answering:
            self._window.notify(tr("Let the reply finish, or stop it, before you watch a bot."))
        else:
            self.dialog.begin(trials=trials)

    def _watch_shown(self) -> None:
        if self.watching.is_on:
            self.watching.watch([self._session.replies.shown])
        else:
            self.open_dialog()

    def _changed(self) -> None:
        if "dialog" in vars(self):
            self.dialog.refresh()
        self.refresh()
        watching = self.watching
        is_over = watching.plays_trials and watching.done == watching.total
        if (watching.problem or is_over) and self._told is not watching.shown_as:
            self._told = watching.shown_as
            (self._show_scorecard if is_over else self.dialog.open)()

    def _show_scorecard(self) -> None:
        ScorecardDialog(self._window, self.watching).open()

    def _complain(self, text: str) -> None:
        self._window.notify(text, error=True)

    def refresh(self) -> None:
        session, watching = self._session, self.watching
        shows_run = session.shows_bot and session.replies.shown.is_watched
        self.setVisible(watching.is_on or shows_run)
        self.state.setText(self._state())
        self.explain.setVisible(shows_run)
        replies, is_busy = session.replies, watching.is_answering
        self.explain.setEnabled(not (replies.is_live or is_busy or self._explaining))
        self.again.setEnabled(bool(replies.all) and not (replies.live or is_busy))
        self.scorecard.setVisible(watching.plays_trials and watching.done > 0)
        self.setup.setVisible(watching.is_on)
        self.stop.setVisible(watching.is_on)

    def _state(self) -> str:
        session, watching = self._session, self.watching
        if self._explaining:
            return tr("Looking for the nearest settings…")
        if watching.is_on and watching.done < watching.total:
            place = tr("Reply {number} of {count}.", number=watching.done + 1, count=watching.total)
            return sentences([place if watching.total > 1 else "", watching.status])
        if self._explained and self._explained[0] is session.source_of("a"):
            if self._explained[1].settings == session.sides.b:
                return translate(self._explained[1].verdict)
        elif watching.is_on:
            return translate(watching.status)
        return tr("A is what the bot sent. B is a simulation, which the sliders change.")

    def _explain(self) -> None:
        if (reply := self._session.replies.shown).observed:
            self._explaining = asyncio.ensure_future(self._find(reply.recording, reply.observed))
            self.refresh()

    async def _find(self, recording: Recording, observed: Observed) -> None:
        try:
            nearest = await nearest_to(recording, observed)
        except InputError as error:
            self._complain(error.message)
        else:
            self._explained = (observed, nearest)
            self._session.set_mode(COMPARE)
            self._session.sides.apply(nearest.settings, "b")
        self._explaining = None
        self.refresh()

    def _close(self) -> None:
        self.watching.stop()
        if self._explaining:
            self._explaining.cancel()
