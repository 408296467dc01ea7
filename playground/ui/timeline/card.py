"""The timeline of a session: seeking, zooming, selecting and the values under the pointer."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from playground.app.changes import Change
from playground.app.results import Results, ShownLane
from playground.app.session import Session
from playground.tuning.holds import holds
from playground.ui import theme, wait_causes
from playground.ui.explanations import caption, duration
from playground.ui.scheduler import Scheduler
from playground.ui.timeline.plots import FULL_HEIGHT, TimelinePlots
from playground.ui.timeline.transport import Transport
from playground.ui.timeline.waterfall import Track
from playground.ui.translate import tr
from playground.ui.widgets import Card, tooltip

_ZOOM_STEP = 1.4


class _SessionPlots(TimelinePlots):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._session = session
        self._held_ms: float | None = None  # the moment under the pointer while panning
        self.setAccessibleName(tr("Timeline"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._lanes: list[ShownLane] = []
        scheduler.follow(self, self._refresh, Change.PANES | Change.NEW_REPLY | Change.SETTINGS)

    def _refresh(self, change: Change) -> None:
        session, playhead = self._session, self._session.playhead
        if self.colors is not theme.current():
            self.set_colors(theme.current())
        if not (results := session.results.now):
            return
        if change & Change.NEW_REPLY:
            self.zoomed = False
        is_dragged = session.sides.dragging
        # The axes are refitted when a drag ends.
        is_released = change & Change.SETTINGS and not is_dragged
        if change & (Change.RESULTS | Change.SELECTION) or is_released:
            self._lanes = results.lanes
            self.chosen = [session.selection.index_in(shown) for shown in self._lanes]
            steady = is_dragged or (playhead.is_live() and not change & Change.NEW_REPLY)
            self.show_tracks(self._tracks(results), playhead.end_ms, steady=steady)
        at_ms = playhead.at_ms
        if playhead.is_live():
            self.extend(playhead.end_ms)
        if (
            self.zoomed
            and change & Change.PLAYHEAD
            and not self.ruler.start <= at_ms <= self.ruler.end
        ):
            span = self.ruler.end - self.ruler.start
            self.set_view(at_ms - span / 10, span)
        self.set_time(at_ms)

    def _tracks(self, results: Results) -> list[Track]:
        colors = self.colors
        looks = [(tr("Blocks"), colors.accent), (tr("Preview"), colors.preview)]
        if results.request.mode.pairs:
            looks = [("A", colors.accent), ("B", colors.side_b)]
        return [
            Track(title, color, run, lane)
            for (title, color), (_, run, lane) in zip(looks, results.lanes, strict=True)
        ]

    def viewportEvent(self, event: QEvent) -> bool:
        # Tooltip events are swallowed, or the scene would hide the values being shown.
        return event.type() == QEvent.Type.ToolTip or super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        ms = self.ms_at(event.position().x())
        if event.button() != Qt.MouseButton.LeftButton:
            self._held_ms = ms
        elif found := self.bubble_at(event.position()):
            shown = self._lanes[found[0]]
            self._session.playhead.seek(max(ms, shown.lane.bubbles[found[1]].t))
            self._session.selection.select(shown, found[1])
        else:
            self._session.playhead.seek(ms)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        ms = self.ms_at(event.position().x())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._session.playhead.seek(min(max(ms, self.ruler.start), self.ruler.end))
        elif event.buttons() and self._held_ms is not None:
            self.set_view(self.ruler.start + self._held_ms - ms, self.ruler.end - self.ruler.start)
        elif self.ruler.start <= ms <= self.ruler.end:
            QToolTip.showText(
                event.globalPosition().toPoint(), self.values_at(event.position()), self
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_ms = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        delta, span = event.angleDelta(), self.ruler.end - self.ruler.start
        if abs(delta.x()) > abs(delta.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.set_view(self.ruler.start - (delta.x() or delta.y()) / 1200 * span, span)
        else:
            self.zoom(_ZOOM_STEP ** (delta.y() / 120), self.ms_at(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        playhead, key = self._session.playhead, Qt.Key(event.key())
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = (self.ruler.end - self.ruler.start) / 100
            playhead.seek(playhead.at_ms + (step if key == Qt.Key.Key_Right else -step))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(1 / _ZOOM_STEP if key == Qt.Key.Key_Minus else _ZOOM_STEP, playhead.at_ms)
        elif key == Qt.Key.Key_0:
            self.fit()
        else:
            event.ignore()

    def values_at(self, point: QPointF) -> str:
        ms = self.ms_at(point.x())
        lines = [duration(round(ms))]
        for track in self.tracks:
            times, ages = track.curves.latency
            age = float(np.interp(ms, times, ages, left=0)) if len(times) else 0
            lines.append(
                tr(
                    "{lane}: latency {latency}, bubbles: {count}",
                    lane=track.title,
                    latency=duration(round(age)),
                    count=int(track.curves.sent.searchsorted(ms, "right")),
                )
            )
            idle = track.lane.reading.idle
            for start, end in idle[(idle[:, 0] <= ms) & (ms < idle[:, 1])]:
                lines.append(
                    tr(
                        "{lane}: nothing to read for {time}",
                        lane=track.title,
                        time=duration(end - start),
                    )
                )
        if found := self.bubble_at(point):
            bubble = self.tracks[found[0]].lane.bubbles[found[1]]
            causes = wait_causes.lines(holds(self.tracks[found[0]].run, bubble))
            lines += [caption(found[1], bubble), *(line for _, line in causes)]
        hint = tr("Click to seek, scroll to zoom, double-click to fit")
        return tooltip(*lines, hint).replace("<p>", "<p style='margin:1px; white-space:pre'>")


class Timeline(Card):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self.transport = Transport(session, scheduler)
        self.plots = _SessionPlots(session, scheduler)
        self.body.addWidget(self.transport)
        self.body.addWidget(self.plots, 1)

    @property
    def missing_height(self) -> int:
        """The extra height that the timeline needs to show both curves."""
        return max(FULL_HEIGHT - self.plots.height(), 0)
