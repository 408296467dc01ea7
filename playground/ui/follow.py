"""Keeps a widget in step with the session, and idle while it is hidden."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from playground.app.session import Change, Session
from playground.ui.faults import contained

_NOTHING = Change(0)
_GROWTH_MS = 120  # for when no frames come
EVEN_FRAMES, SOME_ODD_FRAMES = (0, 2, 4), (1,)  # of every six


class Follower(QObject):
    """Calls `refresh` with all the changes that the widget has not seen, once it is visible.

    A fast stream grows many times a frame, and showing that everywhere takes longer than a frame.
    So growth is gathered, and shown in the frames that are the widget's `turns`.
    It lives as long as the widget does.
    """

    def __init__(
        self,
        widget: QWidget,
        session: Session,
        refresh: Callable[[Change], None],
        wanted: Change = Change.ALL,
        turns: tuple[int, ...] = EVEN_FRAMES,
    ) -> None:
        super().__init__(widget)
        self._widget, self._refresh, self._wanted = widget, refresh, wanted
        self._unseen = wanted
        self._playhead, self._turns = session.playhead, turns
        self._growth = QTimer(self, singleShot=True, interval=_GROWTH_MS)
        self._growth.timeout.connect(self._grown)
        unwatch = session.watch(self._changed)
        self.destroyed.connect(lambda: unwatch())
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Installed only while there is something to catch up with, since it sees every event."""
        if event.type() == QEvent.Type.Show:
            self._widget.removeEventFilter(self)
            self._catch_up()
        return False

    def _changed(self, change: Change) -> None:
        if change != Change.GROWN:
            if self._growth.isActive() and self._playhead.frames % 6 in self._turns:
                self._growth.stop()
                change |= Change.GROWN
            self._note(change)
        elif change & self._wanted and not self._growth.isActive():
            self._growth.start()

    def _grown(self) -> None:
        self._note(Change.GROWN)

    def _note(self, change: Change) -> None:
        self._unseen |= change & self._wanted
        if self._widget.isVisible():
            self._catch_up()
        else:
            self._widget.installEventFilter(self)

    def _catch_up(self) -> None:
        unseen, self._unseen = self._unseen, _NOTHING
        if unseen:
            with contained():  # one view's fault must not leave the others behind
                self._refresh(unseen)
