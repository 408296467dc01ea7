"""A curve that is cheap enough to draw again on every tick of a slider."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem

from playground.analysis.curves import Array
from playground.ui.chat.paint import color
from playground.ui.faults import contained

_SMOOTH_POINTS = 300  # antialiasing and shading a longer curve take more than a frame


def thinned(x: Array, y: Array, start: float, end: float, columns: int) -> tuple[Array, Array]:
    """The part of a curve in view, with at most its lowest and highest point in each column."""
    first, last = max(int(x.searchsorted(start)) - 1, 0), int(x.searchsorted(end, "right")) + 1
    x, y = x[first:last], y[first:last]
    if len(x) <= 2 * columns:
        return x, y
    column = ((x - start) * (columns / (end - start))).astype(np.int64)
    starts = np.flatnonzero(np.diff(column, prepend=column[0] - 1))
    extremes = np.column_stack([np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)])
    return np.append(np.repeat(x[starts], 2), x[-1]), np.append(extremes.ravel(), y[-1])


class Curve(QGraphicsItem):
    """A polyline in a plot. pyqtgraph's own curve spends more on its options than on drawing."""

    def __init__(self, plot: Any, *, shaded: bool) -> None:
        super().__init__()
        self._shaded, self._area = shaded, QRectF()
        self._color = ""
        self.line, self._shade = QPolygonF(), QPolygonF()
        plot.vb.addItem(self, ignoreBounds=True)
        plot.vb.sigRangeChanged.connect(self._fill)

    def _fill(self, box: Any, *_: Any) -> None:
        """Makes the bounds cover the whole plot, which is cheaper than measuring the data."""
        self.prepareGeometryChange()
        self._area = box.viewRect()

    def set_points(self, x: Array, y: Array, ink: str) -> None:
        self._color, self.line, self._shade = ink, _polygon(x, y), QPolygonF()
        if self._shaded and 0 < len(x) <= _SMOOTH_POINTS:
            self._shade = QPolygonF(self.line)
            self._shade.append([QPointF(x[-1], 0), QPointF(x[0], 0)])
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    @contained()
    def paint(self, painter: QPainter, *_: Any) -> None:
        if not self._shade.isEmpty():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color(self._color, 0.1))
            painter.drawPolygon(self._shade)
            # Only the line is antialiased: doing the shade too would take longer than all the rest.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color(self._color), 0))
        painter.drawPolyline(self.line)


def _polygon(x: Array, y: Array) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(x))
    if len(x):
        corners = pg.functions.ndarray_from_qpolygonf(polygon)
        corners[:, 0], corners[:, 1] = x, y
    return polygon
