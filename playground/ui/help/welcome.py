"""Shows a welcome strip with buttons to open replies, ask a model or test a bot."""

from functools import partial

from PySide6.QtGui import QAction

from playground.app.changes import Change
from playground.ui import theme
from playground.ui.strip import Strip
from playground.ui.translate import tr
from playground.ui.widgets import IconButton, button
from playground.ui.widgets.basics import set_role
from playground.ui.window import MainWindow


class Welcome(Strip):
    """The welcome strip. It hides when it is closed, or when the user opens their own reply."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._own_before: object = None
        self.title.hide()
        set_role(self.state, "role", "")
        self.state.setFont(theme.font(14))
        jobs = (
            (tr("Open my replies…"), tr("Open…")),
            (tr("Ask a model…"), tr("Ask a model…")),
            (tr("Test my bot…"), tr("Test my bot…")),
        )
        self.buttons = [button(title, partial(self._choose, entry)) for title, entry in jobs]
        set_role(self.buttons[0], "role", "primary")
        self.close_button = IconButton("close", tr("Close; Help brings it back"), self._end, "flat")
        for each in (*self.buttons, self.close_button):
            self.line.addWidget(each)
        window.scheduler.follow(self, self._refresh, Change.SHOWN | Change.RECORDINGS)

    def begin(self) -> None:
        self._own_before = self._window.session.replies.shown.origin
        self._window.preferences.shows_welcome = True
        self.state.setText(
            tr(
                "Move the sliders to see how a model's reply reaches a chat app: "
                "cut into bubbles, or as one message that grows."
            )
        )
        self.show()

    def _refresh(self, _change: Change) -> None:
        shown = self._window.session.replies.shown
        if shown.is_own and shown.origin is not self._own_before and shown.recording.events:
            self._end()

    def _choose(self, entry: str) -> None:
        actions: list[QAction] = self._window.menu("file").actions()
        next(each for each in actions if each.text() == entry).trigger()
        if entry == tr("Test my bot…"):  # the watch strip takes this one's place
            self._end()

    def _end(self) -> None:
        self._window.preferences.shows_welcome = False
        self.hide()
