"""Plots the number of bubbles against the figure being tuned, for every setting tried.

The Pareto front and the settings in use are marked.
"""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QToolTip, QWidget

from playground.analysis.curves import Array, round_up
from playground.tuning import Point, Ranking
from playground.ui import theme
from playground.ui.timeline.waterfall import Layer
from playground.ui.translate import tr, translate
from playground.ui.tune.names import point_tip
from playground.ui.tune.picking import side_for
from playground.ui.widgets.plot import Plots

_REACH = 10  # how near, in pixels, the pointer must be to pick a point
_CELL = 5  # pixels: of the points in one cell, only the best is drawn
_EVEN = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


class FrontPlot(Plots):
    chosen = Signal(object)  # the Point to preview
    picked = Signal(object, str)  # a Point, and the side that it goes to

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.ranking: Ranking | None = None
        self.now: Point | None = None
        self.selected: Point | None = None
        self._hovered: Point | None = None
        self._message, self._stale = "", False
        self._values: Array = np.empty((0, 2))  # the (x, y) of each ranked point
        self._tops = (0.0, 0.0)
        self._ticks: list[list[float]] = [[], []]
        self._colors = theme.current()
        self.setAccessibleName(tr("Bubbles against waiting"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(180)
        self.ci.setContentsMargins(6, 8, 18, 0)
        self._plot = self.add_plot()
        self._plot.getAxis("left").setWidth(46)
        for side in ("left", "bottom"):
            self._plot.getAxis(side).setStyle(hideOverlappingLabels=False)
        self._cloud = Layer(self._plot.vb, self._draw_cloud)
        self._marks = Layer(self._plot.vb, self._draw_marks)
        self._plot.vb.sigResized.connect(self._redraw)
        self.set_colors(self._colors)

    def show_results(
        self,
        ranking: Ranking | None,
        now: Point | None,
        selected: Point | None,
        *,
        stale: bool,
        steady: bool,
        message: str,
    ) -> None:
        """Plots `ranking`, or `message` if there is none. With `steady`, the axes stay fixed."""
        changed = ranking is not self.ranking or self._colors is not theme.current()
        self.ranking = ranking
        if changed:
            ranked = ranking.ranked if ranking else []
            self._values = np.array([*map(self._place, ranked)]).reshape(-1, 2)
            self._colors, self._hovered = theme.current(), None
            self.set_colors(self._colors)
        marks = (now, selected, message, stale)
        if marks != (self.now, self.selected, self._message, self._stale):
            self.now, self.selected, self._message, self._stale = marks
            self._marks.update()
        self._cloud.setOpacity(0.35 if stale else 1)
        tops = self._tops if steady and all(self._tops) else self._wanted_tops()
        if changed or tops != self._tops:
            self._tops = tops
            self._redraw()

    def _place(self, point: Point) -> tuple[float, float]:
        if self.ranking:
            return self.ranking.bubbles_of(point), self.ranking.aim_of(point)
        return point.bubbles, point.metrics["reader_wait_ms"] or 0

    def _wanted_tops(self) -> tuple[float, float]:
        """Returns axis limits that fit the front, leaving out the poor settings far behind it."""
        points = [*self.ranking.front, self.ranking.best] if self.ranking else []
        places = [self._place(point) for point in (*points, self.now) if point]
        places = [place for place in places if math.isfinite(place[1])] or [(8, 8000)]
        bubbles, latency_ms = map(max, zip(*places, strict=True))
        return round_up(max(bubbles * 1.2, 2), _EVEN), round_up(max(latency_ms * 1.1, 100), _EVEN)

    def _redraw(self) -> None:
        box, (right, top) = self._plot.vb.rect(), self._tops
        if not right or box.width() < 1 or box.height() < 1:
            return
        steps = (
            round_up(max(right * 50 / box.width(), 1)),
            round_up(top * 36 / box.height()),
        )
        self._ticks = [
            [index * step for index in range(int(end / step) + 1)]
            for step, end in zip(steps, self._tops, strict=True)
        ]
        seconds = [(ms, tr("{seconds} s", seconds=f"{ms / 1000:g}")) for ms in self._ticks[1]]
        self._plot.getAxis("bottom").setTicks([[(n, f"{n:g}") for n in self._ticks[0]]])
        self._plot.getAxis("left").setTicks([seconds])
        self._plot.setRange(xRange=(0, right), yRange=(0, top), padding=0)
        for layer in (self._cloud, self._marks):
            layer.place(box)

    def _pixels(self, values: Array) -> Array:
        box = self._plot.vb.rect()
        scale = (box.width() / self._tops[0], -box.height() / self._tops[1])
        return np.asarray(values * scale + (0, box.height()))

    def _spot(self, point: Point) -> QPointF:
        """Returns the point's position in the plot, clamped to the edges of the axes."""
        values = np.minimum(self._place(point), self._tops)
        return QPointF(*self._pixels(values))

    def place_of(self, point: Point) -> QPointF:
        """Returns the point's position in the widget's coordinates."""
        return QPointF(self._spot(point) + self._plot.vb.scenePos())

    def point_at(self, place: QPointF) -> Point | None:
        """Returns the point near `place`, preferring those on the front, which users aim at."""
        if not self.ranking:
            return None
        place = place - self._plot.vb.scenePos()
        near = min(self._stops(), key=lambda point: QLineF(self._spot(point), place).length())
        if QLineF(self._spot(near), place).length() <= _REACH * 0.7:
            return near
        distances = np.hypot(*(self._pixels(self._values) - (place.x(), place.y())).T)
        index = int(distances.argmin())
        return self.ranking.ranked[index] if distances[index] <= _REACH else None

    def _stops(self) -> Sequence[Point]:
        assert self.ranking
        front, best = self.ranking.front, self.ranking.best
        return front if best in front else sorted([*front, best], key=self.ranking.bubbles_of)

    # Painting

    def _draw_cloud(self, painter: QPainter) -> None:
        colors, box = self._colors, self._plot.vb.rect()
        if not all(self._tops):
            return
        painter.setPen(QColor(colors.raised))
        for x, _ in self._pixels(np.array([(n, 0) for n in self._ticks[0]]).reshape(-1, 2)):
            painter.drawLine(QLineF(x, 0, x, box.height()))
        for _, y in self._pixels(np.array([(0, ms) for ms in self._ticks[1]]).reshape(-1, 2)):
            painter.drawLine(QLineF(0, y, box.width(), y))
        painter.setFont(theme.font(11))
        painter.setPen(QColor(colors.muted))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        painter.drawText(box.adjusted(0, 0, -4, -3), corner, tr("bubbles"))
        if not (ranking := self.ranking):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_goal(painter, ranking)
        inside = np.flatnonzero((self._values <= self._tops).all(axis=1))
        places = self._pixels(self._values[inside])
        _, firsts = np.unique(places // _CELL @ (2**16, 1), return_index=True)
        dots: dict[bool, list[QPointF]] = {False: [], True: []}
        for index in firsts:
            meets = not ranking.goals.missed(ranking.ranked[inside[index]])
            dots[meets].append(QPointF(*places[index]))
        for meets, color in ((False, colors.faint), (True, colors.idle)):
            painter.setPen(QPen(theme.tint(color, 0.8), 4, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints(QPolygonF(dots[meets]))
        front = [self._spot(point) for point in ranking.front]
        painter.setPen(QPen(QColor(colors.accent), 2))
        painter.drawPolyline(QPolygonF(front))
        painter.setPen(QPen(QColor(colors.accent), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(QPolygonF(front))

    def _draw_goal(self, painter: QPainter, ranking: Ranking) -> None:
        limit, box = ranking.goals.max_bubbles, self._plot.vb.rect()
        if limit is None or limit > self._tops[0]:
            return
        x = limit / self._tops[0] * box.width()
        painter.fillRect(QRectF(0, 0, x, box.height()), theme.tint(self._colors.good, 0.05))
        painter.setPen(QPen(QColor(self._colors.good), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, 0, x, box.height()))
        painter.setFont(theme.font(11))
        text = translate(ranking.goals.worded("bubbles"))
        width = painter.fontMetrics().horizontalAdvance(text) + 6
        painter.drawText(QPointF(x + 6 if x + width < box.width() else x - width, 13), text)

    def _draw_marks(self, painter: QPainter) -> None:
        colors, ranking = self._colors, self.ranking
        if not all(self._tops):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not ranking:
            painter.setPen(QColor(colors.muted))
            painter.drawText(self._plot.vb.rect(), Qt.AlignmentFlag.AlignCenter, self._message)
        for point in filter(None, (self._hovered, self.selected)):
            painter.setPen(QPen(QColor(colors.accent), 2 if point is self.selected else 1))
            painter.setBrush(theme.tint(colors.accent, 0.25 if self.hasFocus() else 0.08))
            painter.drawEllipse(self._spot(point), 10, 10)
        if ranking and not self._stale:
            name = tr("nearest") if ranking.blocking else tr("best")
            color = theme.warning(colors) if ranking.blocking else colors.good
            self._draw_flag(painter, ranking.best, name, color, 1)
        if self.now:
            self._draw_flag(painter, self.now, tr("now"), colors.text, -1)

    def _draw_flag(self, painter: QPainter, point: Point, text: str, color: str, down: int) -> None:
        spot, box = self._spot(point), self._plot.vb.rect()
        painter.setPen(QPen(QColor(self._colors.card), 1.5))
        painter.setBrush(QColor(color))
        painter.drawEllipse(spot, 5.5, 5.5)
        painter.setFont(theme.font(11, bold=True))
        width = painter.fontMetrics().horizontalAdvance(text) + 14
        left = min(max(spot.x() - width / 2, 0), box.width() - width)
        if not 32 < spot.y() < box.height() - 32:
            down = 1 if spot.y() <= 32 else -1
        pill = QRectF(left, spot.y() + down * 21 - 9, width, 18)
        painter.drawRoundedRect(pill, 9, 9)
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)

    # Events

    def viewportEvent(self, event: QEvent) -> bool:
        # Tooltip events are swallowed, or the scene would hide the values being shown.
        return event.type() == QEvent.Type.ToolTip or super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (point := self.point_at(event.position())) is not self._hovered:
            self._hovered = point
            self._marks.update()
        QToolTip.showText(event.globalPosition().toPoint(), point_tip(point) if point else "", self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._marks.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._marks.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self._marks.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (point := self.point_at(event.position())) and (side := side_for(event)):
            self.picked.emit(point, side)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if not (self.ranking and (point := self.selected)):
            event.ignore()
        elif step:
            count = self.ranking.bubbles_of
            ahead = [each for each in self._stops() if (count(each) - count(point)) * step > 0]
            self.chosen.emit(min(ahead, key=lambda each: count(each) * step, default=point))
        elif event.key() == Qt.Key.Key_Home:
            self.chosen.emit(self.ranking.best)
        elif side := side_for(event):
            self.picked.emit(point, side)
        else:
            event.ignore()
