"""The base of every plot. Importing it loads pyqtgraph."""

from typing import TYPE_CHECKING, Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QFrame, QGraphicsItem, QGraphicsView, QWidget

from playground.ui import theme
from playground.ui.colors import Colors

# Qt's default 10 MB cache cannot hold the timeline at 2x scale, which would force full redraws.
_CACHE_KB = 32_000

if TYPE_CHECKING:
    _Base = QGraphicsView  # pyqtgraph has no types
else:
    _Base = pg.GraphicsLayoutWidget


class Plots(_Base):
    """pyqtgraph plots in the window's colours: no menus, no buttons, and fixed ranges."""

    ci: Any  # pyqtgraph's layout

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        QPixmapCache.setCacheLimit(_CACHE_KB)
        self.setFrameShape(QFrame.Shape.NoFrame)
        # An opaque viewport saves repainting the rounded card behind it on every change.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.plots: list[Any] = []
        self.setBackgroundBrush(pg.mkBrush(theme.current().card))

    def add_plot(self, row: int = 0, column: int = 0, **options: Any) -> Any:
        plot = self.ci.addPlot(row=row, col=column, enableMenu=False, **options)
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.disableAutoRange()
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setStyle(tickFont=theme.font(11), tickLength=0, maxTickLevel=0)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.plots.append(plot)
        return plot

    def set_colors(self, colors: Colors) -> None:
        self.setBackgroundBrush(pg.mkBrush(colors.card))
        for plot in self.plots:
            for side in ("left", "bottom"):
                plot.getAxis(side).setPen(colors.border)
                plot.getAxis(side).setTextPen(colors.muted)
