"""Keeps a widget in step with the session, and idle while it is hidden."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from playground.app.session import Change, Session
from playground.ui.faults import contained

_GROWTH_MS = 40


class Follower(QObject):
    """Calls `refresh` with all the changes that the widget has not seen, once it is visible.

    It lives as long as the widget does.
    """

    def __init__(
        self,
        widget: QWidget,
        session: Session,
        refresh: Callable[[Change], None],
        wanted: Change = Change.ALL,
    ) -> None:
        super().__init__(widget)
        self._widget, self._refresh, self._wanted = widget, refresh, wanted
        self._unseen = wanted
        # A fast stream grows many times a frame, so growth is gathered before it is simulated.
        self._growth = QTimer(self, singleShot=True, interval=_GROWTH_MS)
        self._growth.timeout.connect(self._grown)
        unwatch = session.watch(self._changed)
        self.destroyed.connect(lambda: unwatch())
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._catch_up()
        return False

    def _changed(self, change: Change) -> None:
        if change != Change.GROWN:
            self._note(change)
        elif change & self._wanted and not self._growth.isActive():
            self._growth.start()

    def _grown(self) -> None:
        self._note(Change.GROWN)

    def _note(self, change: Change) -> None:
        self._unseen |= change & self._wanted
        if self._widget.isVisible():
            self._catch_up()

    def _catch_up(self) -> None:
        unseen, self._unseen = self._unseen, Change(0)
        if unseen:
            with contained():  # one view's fault must not leave the others behind
                self._refresh(unseen)
