"""Refreshes the views that are out of date and visible, a few at a time."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from playground.app.changes import Change
from playground.app.session import Session
from playground.ui.faults import contained

_NOTHING = Change(0)
_FRAME_MS = 16
_BUDGET_S = 0.002  # after this long, input is handled before the next view is refreshed
# A view that takes longer than _SLOW_S to refresh then waits _SLOW_PAUSE times as long as it took,
# so that it cannot keep the window busy.
_SLOW_S, _SLOW_PAUSE = 0.02, 3
_CHECK_S = 0.1  # how often a busy worker is checked
REST_S = 0.25  # a slider that has stood still for so long is at rest


@dataclass(eq=False)
class _FollowingView:
    widget: QWidget
    refresh: Callable[[Change], object]
    wanted: Change
    rest_s: float
    unseen: Change
    due: float = 0


class Scheduler(QObject):
    """Refreshes views, moves the playhead, and collects results from the worker and threads."""

    _woken = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._views: list[_FollowingView] = []  # least recently refreshed first
        self._turn = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._turn.timeout.connect(self.run)
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(session.playhead.tick)
        self._woken.connect(self.run, Qt.ConnectionType.QueuedConnection)
        session.changes.wake = self._woken.emit
        self._unwatch = session.changes.watch(self.mark)

    def follow(
        self,
        widget: QWidget,
        refresh: Callable[[Change], object],
        wanted: Change,
        *,
        rest_s: float = 0,
    ) -> None:
        """Registers a view. `refresh` is passed the `wanted` changes since its last call.

        It is called only while `widget` is visible, and only after `rest_s` without such a change.
        """
        self._views.append(view := _FollowingView(widget, refresh, wanted, rest_s, wanted))
        _OnShow(widget, lambda: self._shown(view))
        self._turn.start(0)

    def mark(self, change: Change) -> None:
        for view in self._views:
            if change & view.wanted:
                view.unseen |= change & view.wanted
                if view.rest_s:
                    view.due = time.monotonic() + view.rest_s
        self._turn.start(0)

    @property
    def stale(self) -> list[_FollowingView]:
        return [view for view in self._views if view.unseen and view.widget.isVisible()]

    def close(self) -> None:
        self._unwatch()
        self._session.changes.wake = object
        self._views.clear()
        self._turn.stop()
        self._frames.stop()

    def run(self) -> None:
        if self._session.changes.wake is object:  # it was closed
            return
        session = self._session
        _paint()  # first, so that a slider follows the mouse before any pane updates
        with contained():
            session.changes.catch_up()
            session.simulator.check()
        began = time.monotonic()
        for view in self.stale:
            if view.unseen and view.due <= began and time.monotonic() - began < _BUDGET_S:
                self._refresh(view)
                _paint()
        self._plan()

    def _plan(self) -> None:
        playhead, now = self._session.playhead, time.monotonic()
        if not (playhead.playing or playhead.is_live()):
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()
        waits = [view.due - now for view in self.stale]
        if waits := waits + [_CHECK_S] * self._session.simulator.is_busy:
            self._turn.start(max(math.ceil(min(waits) * 1000), 0))
        else:
            self._turn.stop()

    def _shown(self, view: _FollowingView) -> None:
        """Refreshes a view as soon as it appears, so that it is not painted with old content."""
        if view in self._views:
            if view.unseen and not view.rest_s:
                self._refresh(view)
            self._turn.start(0)

    def _refresh(self, view: _FollowingView) -> None:
        unseen, view.unseen, began = view.unseen, _NOTHING, time.monotonic()
        cpu = time.thread_time()
        self._views.remove(view)
        self._views.append(view)
        with contained():  # An error in one view must not stop the others from refreshing.
            view.refresh(unseen)
        if (spent_s := time.thread_time() - cpu) > _SLOW_S:
            view.due = began + spent_s * (1 + _SLOW_PAUSE)


def _paint() -> None:
    """Lays out and paints at once, so that the time counts towards the budget."""
    for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
        QCoreApplication.sendPostedEvents(None, kind)


class _OnShow(QObject):
    def __init__(self, widget: QWidget, shown: Callable[[], None]) -> None:
        super().__init__(widget)
        self._shown = shown
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._shown()
        return False
