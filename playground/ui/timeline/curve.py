"""A curve that is cheap enough to draw again on every tick of a slider."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem

from playground.ui import theme
from playground.ui.faults import contained
from playground.ui.timeline.scales import Array

if TYPE_CHECKING:
    _Base = QGraphicsItem  # pyqtgraph has no types
else:
    _Base = pg.PlotCurveItem

_SMOOTH_POINTS = 300  # antialiasing and shading a longer curve take more than a frame


class Curve(_Base):
    def __init__(self, plot: Any, *, shaded: bool) -> None:
        self._box, self._shaded = plot.vb, shaded
        self._shade: tuple[QColor, Any] | None = None
        super().__init__()
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        plot.addItem(self, ignoreBounds=True)

    def set_points(self, x: Array, y: Array, color: str) -> None:
        x, y = x.astype(np.float64), y.astype(np.float64)
        smooth = self._shaded and 0 < len(x) <= _SMOOTH_POINTS
        self._shade = None
        if smooth:
            outline = pg.functions.create_qpolygonf(len(x) + 2)
            corners = pg.functions.ndarray_from_qpolygonf(outline)
            corners[0], corners[-1] = (x[0], 0), (x[-1], 0)
            corners[1:-1, 0], corners[1:-1, 1] = x, y
            self._shade = (theme.tint(color, 0.1), outline)
        pg.PlotCurveItem.setData(self, x, y, pen=color, antialias=smooth, skipFiniteCheck=True)

    def boundingRect(self) -> QRectF:
        """The whole plot: measuring the data costs more than it saves."""
        area: QRectF = self._box.viewRect()
        return area

    @contained()
    def paint(self, painter: QPainter, *rest: Any) -> None:
        # pyqtgraph would antialias the shade too, which takes longer than all the rest.
        if self._shade:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._shade[0])
            painter.drawPolygon(self._shade[1])
            painter.setBrush(Qt.BrushStyle.NoBrush)
        pg.PlotCurveItem.paint(self, painter, *rest)
