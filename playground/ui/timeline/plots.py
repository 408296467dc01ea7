"""The waterfall, the emission latency and the bubble count, on one time axis."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QResizeEvent
from PySide6.QtWidgets import QWidget

from playground.analysis.curves import Array, round_up
from playground.ui import theme
from playground.ui.colors import Colors
from playground.ui.faults import contained
from playground.ui.timeline.curve import Curve, thinned
from playground.ui.timeline.waterfall import (
    MODEL_HEIGHT,
    Layer,
    Ruler,
    Track,
    bar_middle,
    draw_model,
    draw_track,
)
from playground.ui.translate import tr
from playground.ui.widgets.plot import Plots

_GUTTER = 88
_TRACK_HEIGHT = 24
_ROWS_HEIGHT = MODEL_HEIGHT + 2 * _TRACK_HEIGHT + 2
_AXIS_HEIGHT = 20
_LEAST_HEIGHT = _ROWS_HEIGHT + _AXIS_HEIGHT
_CURVE_HEIGHT = 47
_ANY_HEIGHT = 100_000
FULL_HEIGHT = _LEAST_HEIGHT + 2 * _CURVE_HEIGHT
_SHORTEST_VIEW_MS = 200
_EVEN = (1, 1.2, 1.6, 2, 3, 4, 6, 8, 10)


class TimelinePlots(Plots):
    """Plots two tracks. It does not depend on the session, so exports can use it too."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.tracks: Sequence[Track] = ()
        self.chosen: list[int | None] = [None, None]
        self.colors = theme.current()
        self.ruler = Ruler(0, 1000, 1)
        self.zoomed = False
        self._whole_ms = 1000.0
        self._tops = [0.0, 0.0]
        self._at_ms: int | None = None
        self._ticks: list[float] = []
        self._drawn: dict[object, object] = {}
        self.ci.setContentsMargins(10, 0, 22, 0)
        self.ci.setSpacing(9)
        self._rows, self._latency, self._count = (self.add_plot(row) for row in range(3))
        self._shown: list[Any] = []
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.ci.layout.setRowStretchFactor(1, 1)
        self.ci.layout.setRowStretchFactor(2, 1)
        self._rows.getAxis("left").setTicks([[]])
        for plot in self.plots:
            plot.getAxis("left").setWidth(_GUTTER)
            plot.getAxis("bottom").setHeight(_AXIS_HEIGHT)
            for side in ("left", "bottom"):
                plot.getAxis(side).setStyle(hideOverlappingLabels=False)
            # Otherwise Qt would call each box just to paint nothing.
            for box in (self.ci, plot, plot.vb):
                box.setFlag(box.GraphicsItemFlag.ItemHasNoContents)
            plot.vb.sigResized.connect(self._resized)
        self._curves = [
            [Curve(plot, shaded=plot is self._latency) for _ in range(2)] for plot in self.plots[1:]
        ]
        for first, _ in self._curves:
            first.setZValue(10)
        self._model = Layer(self._rows.vb, self._draw_model)
        self._bars = [Layer(self._rows.vb, partial(self._draw_track, index)) for index in range(2)]
        # A widget, not an item: moving it repaints two columns of pixels and no more.
        self._playhead = QWidget(self, autoFillBackground=True)
        self._playhead.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._playhead.hide()
        self._show_curves(2)
        self.set_colors(self.colors)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event:  # pyqtgraph also calls this itself, while it is being built
            self._show_curves(max(self.height() - _LEAST_HEIGHT, 0) // _CURVE_HEIGHT)
        super().resizeEvent(event)  # type: ignore[arg-type]

    def _show_curves(self, count: int) -> None:
        """Shows `count` curves. A short timeline drops the bubble count, then the latency."""
        if (shown := self.plots[: count + 1]) != self._shown:
            self._shown = shown
            for plot in self.plots:
                plot.setVisible(plot in shown)
                plot.showAxis("bottom", plot is shown[-1])
            for row in (1, 2):  # A hidden plot would otherwise keep its share of the height.
                self.ci.layout.setRowMaximumHeight(row, _ANY_HEIGHT if row <= count else 0)
            self._rows.setFixedHeight(_ROWS_HEIGHT + _AXIS_HEIGHT * (not count))
            self._resized()

    def set_colors(self, colors: Colors) -> None:
        super().set_colors(colors)
        self.colors = colors
        self._playhead.setPalette(QPalette(QColor(colors.text), QColor(colors.text)))
        for plot in self.plots:
            plot.getAxis("left").setPen(colors.card)
        self._redraw()

    def show_tracks(self, tracks: Sequence[Track], end_ms: int, *, steady: bool = False) -> None:
        """Shows `tracks`. With `steady`, as in a drag, the axes only grow, in coarse steps."""
        # An unchanged track is reused, so that its curves are not computed again.
        self.tracks = tracks = [next(filter(new.looks_like, self.tracks), new) for new in tracks]
        highest = (
            max(float(track.curves.latency[1].max(initial=0)) for track in tracks) / 1000,
            max(len(track.curves.sent) for track in tracks),
        )
        for row, value in enumerate(highest):
            if not steady or value > self._tops[row]:
                self._set_top(row, round_up(max(value * (1.3 if steady else 1), 1), _EVEN))
        if not self.extend(end_ms, steady=steady):
            self._draw_tracks()

    def extend(self, end_ms: int, *, steady: bool = True) -> bool:
        """Make room up to `end_ms`. Returns whether the view moved."""
        if not steady:
            self._whole_ms = max(end_ms * 1.02, 1000)
        elif end_ms > self._whole_ms:
            self._whole_ms = max(end_ms * 1.3, 5000)
        if self.zoomed:
            return self.set_view(self.ruler.start, self.ruler.end - self.ruler.start)
        return self.fit()

    def fit(self) -> bool:
        return self.set_view(0, self._whole_ms)

    def zoom(self, factor: float, around_ms: float) -> None:
        span = self.ruler.end - self.ruler.start
        wanted = max(span / factor, _SHORTEST_VIEW_MS)
        self.set_view(around_ms - (around_ms - self.ruler.start) * wanted / span, wanted)

    def set_view(self, start: float, span: float) -> bool:
        span = min(span, self._whole_ms)
        start = min(max(start, 0), self._whole_ms - span)
        self.zoomed = span < self._whole_ms - 1
        if math.isclose(start, self.ruler.start) and math.isclose(start + span, self.ruler.end):
            return False
        self.ruler = Ruler(start, start + span, self._rows.vb.width())
        self._redraw()
        return True

    def set_selected(self, chosen: Sequence[int | None]) -> None:
        """Selects a bubble by its index, or None, in each track."""
        self.chosen = list(chosen)
        self._draw_bars()

    def set_time(self, at_ms: int | None) -> None:
        self._at_ms = at_ms
        in_view = at_ms is not None and self.ruler.start <= at_ms <= self.ruler.end
        self._playhead.setVisible(in_view)
        if in_view:
            area = self._area()
            x = round(area.left() + self.ruler.x(at_ms))
            self._playhead.setGeometry(x - 1, 0, 2, round(area.bottom()))

    def ms_at(self, x: float) -> float:
        return self.ruler.ms(x - self._area().left())

    def bubble_at(self, point: QPointF) -> tuple[int, int] | None:
        """The track and the bubble whose bar is under `point`."""
        row, y = divmod(point.y() - self._area().top() - MODEL_HEIGHT, _TRACK_HEIGHT)
        if not 0 <= row < len(self.tracks) or point.x() < self._area().left():
            return None
        track, ms, slack = self.tracks[int(row)], self.ms_at(point.x()), 6 / self.ruler.scale
        begun, sent = track.curves.edges[:, 0], track.curves.sent
        under = np.flatnonzero((begun - slack <= ms) & (ms <= sent + slack))
        if not len(under):
            return None
        return int(row), int(under[np.abs(bar_middle(track, under, _TRACK_HEIGHT) - y).argmin()])

    def _area(self) -> QRectF:
        boxes = (self._rows.vb, self._shown[-1].vb)
        top, bottom = (box.mapRectToScene(box.rect()) for box in boxes)
        return QRectF(top.topLeft(), QPointF(top.right(), bottom.bottom()))

    def _set_top(self, row: int, top: float) -> None:
        if row == 1:
            top = math.ceil(top / 2) * 2  # so that the middle mark is a whole bubble
        if top != self._tops[row]:
            self._tops[row], plot = top, self.plots[row + 1]
            unit = 1000 if row == 0 else 1
            plot.setYRange(-0.03 * top * unit, 1.05 * top * unit, padding=0)
            marks = [(value * unit, f"{value:g}") for value in (0, top / 2, top)]
            plot.getAxis("left").setTicks([marks])

    def _resized(self) -> None:
        self.ruler = Ruler(self.ruler.start, self.ruler.end, self._rows.vb.width())
        self._redraw()

    def _redraw(self) -> None:
        ruler = self.ruler
        step = round_up(70 / ruler.scale)
        self._ticks = [
            i * step for i in range(math.ceil(ruler.start / step), int(ruler.end / step) + 1)
        ]
        marks = [(ms, tr("{seconds} s", seconds=f"{ms / 1000:.10g}")) for ms in self._ticks]
        self._shown[-1].getAxis("bottom").setTicks([marks])
        for plot in self.plots:
            plot.setXRange(ruler.start, ruler.end, padding=0)
        self._renew_backdrop()
        self._model.place(QRectF(0, 0, ruler.width, MODEL_HEIGHT))
        for index, bars in enumerate(self._bars):
            bars.setPos(0, MODEL_HEIGHT + index * _TRACK_HEIGHT)
            bars.place(QRectF(0, 0, ruler.width, _TRACK_HEIGHT))
        self._drawn.clear()
        self._draw_tracks()
        self.set_time(self._at_ms)

    def _is_new(self, part: object, content: object) -> bool:
        """Records what `part` shows and returns whether it changed, to avoid repainting it."""
        if self._drawn.get(part) == content:
            return False
        self._drawn[part] = content
        return True

    def _draw_tracks(self) -> None:
        if not self.tracks:
            return
        transcript = self.tracks[0].run.transcript
        if self._is_new("model", transcript):
            self._model.update()
        if self._is_new("titles", [track.title for track in self.tracks]):
            self._renew_backdrop()
        self._draw_bars()
        for index, track in enumerate(self.tracks):
            if self._is_new(("curves", index), track):
                self._draw_curve(0, index, *track.curves.latency)
                self._draw_curve(1, index, *track.curves.count(self._whole_ms))

    def _draw_bars(self) -> None:
        for index, track in enumerate(self.tracks):
            if self._is_new(("bars", index), (track, self.chosen[index])):
                self._bars[index].update()

    def _draw_curve(self, row: int, index: int, x: Array, y: Array) -> None:
        color, ruler = self.tracks[index].color, self.ruler
        x, y = thinned(x, y, ruler.start, ruler.end, max(int(ruler.width / 3), 1))
        self._curves[row][index].set_points(x, y, color)

    def _renew_backdrop(self) -> None:
        self.resetCachedContent()
        self.viewport().update()

    @contained()
    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Paints the grid and titles, which Qt caches as one opaque image that is fast to copy."""
        painter.fillRect(rect, QColor(self.colors.card))
        area = self._area()
        painter.setPen(QColor(self.colors.raised))
        places = [area.left() + self.ruler.x(ms) for ms in self._ticks]
        painter.drawLines([QLineF(x, area.top(), x, area.bottom()) for x in places])
        painter.setFont(theme.font(11))
        painter.setPen(QColor(self.colors.text))
        painter.drawText(QPointF(12, area.top() + 13), tr("Model"))
        for index, track in enumerate(self.tracks):
            y = area.top() + MODEL_HEIGHT + (index + 0.5) * _TRACK_HEIGHT + 4
            painter.drawText(QPointF(12, y), track.title)
        for plot, title in zip(self._shown[1:], (tr("Latency, s"), tr("Bubbles")), strict=False):
            painter.drawText(QPointF(12, plot.vb.scenePos().y() + 9), title)

    def _draw_model(self, painter: QPainter) -> None:
        if self.tracks:
            draw_model(painter, self.ruler, self.tracks[0].run.transcript, self.colors)

    def _draw_track(self, index: int, painter: QPainter) -> None:
        if self.tracks:
            track, chosen = self.tracks[index], self.chosen[index]
            draw_track(painter, self.ruler, track, _TRACK_HEIGHT, self.colors, chosen)
