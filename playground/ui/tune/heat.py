"""Draws a heat map of how one figure changes as two settings vary."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QToolTip, QWidget

from playground.app.tuning import Tuner
from playground.app.tuning_job import TuningJob
from playground.simulation import idle_settings
from playground.tuning import Point, Sweep
from playground.ui import theme
from playground.ui.panel import value_title
from playground.ui.translate import sentences, tr, translate
from playground.ui.tune.names import FIGURE_NAMES, KEY_NAMES, point_tip
from playground.ui.tune.picking import side_for
from playground.ui.widgets import Card, Choice, label, tooltip

_Cell = tuple[int, int]  # column, and row from the bottom
_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class HeatMap(QWidget):
    chosen = Signal(object)  # the Point to preview
    picked = Signal(object, str)  # a Point, and the side that it goes to

    def __init__(self) -> None:
        super().__init__()
        self.cells: dict[_Cell, Point] = {}
        self._titles: list[list[str]] = [[], []]
        self._metric = ""
        self._now: _Cell | None = None
        self._cursor: _Cell = (0, 0)
        self._faded = False
        self._left = 0
        self._job: TuningJob[Sweep] | None = None
        self._shown: object = None
        self.setAccessibleName(tr("Heat map"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(200)

    def refresh(self, tuner: Tuner) -> None:
        job, settings, faded = tuner.sweep, tuner.session.sides.working, not tuner.map_is_current
        points = list(job.points) if job else []
        if (
            job
            and job.running
            and not points
            and self._job
            and self._job.work.keys == job.work.keys
        ):
            # The old map stays, faded, until the new one has its first cell.
            job, points, faded = self._job, list(self._job.points), True
        now = [settings.get(key) for key in job.work.keys] if job and not faded else []
        self._job, shown = job, (job, len(points), now, tuner.options.metric, faded)
        if shown == self._shown:
            return
        self._shown, self._metric, self._faded = shown, tuner.options.metric, faded
        self.cells, self._titles = {}, [[], []]
        if job:
            columns, rows = job.work.values
            self._titles = [
                [value_title(key, value) for value in values]
                for key, values in zip(job.work.keys, job.work.values, strict=True)
            ]
            self._left = max(36, *map(self.fontMetrics().horizontalAdvance, self._titles[1])) + 16
            for point in points:
                (_, x), (_, y) = point.changes
                self.cells[columns.index(x), rows.index(y)] = point
            self._now = None if faded else (columns.index(now[0]), rows.index(now[1]))
            self._cursor = self._now or (0, 0)
        self.update()

    def box(self, cell: _Cell) -> QRectF:
        left = self._left
        width = (self.width() - left - 12) / len(self._titles[0])
        height = (self.height() - 20) / len(self._titles[1])
        return QRectF(
            left + cell[0] * width, self.height() - 20 - (cell[1] + 1) * height, width, height
        )

    def _point_at(self, place: QPointF) -> Point | None:
        if self._faded:
            return None
        return next((p for cell, p in self.cells.items() if self.box(cell).contains(place)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._titles[0]:
            return
        colors, (columns, rows) = theme.current(), self._titles
        values = {cell: point.metrics[self._metric] for cell, point in self.cells.items()}
        known = sorted({value for value in values.values() if value is not None})
        centred = Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.35 if self._faded else 1)
            painter.setFont(theme.font(11))
            painter.setPen(QColor(colors.muted))
            for column, title in enumerate(columns):
                box = self.box((column, 0))
                painter.drawText(
                    QRectF(box.x() - 9, box.bottom(), box.width() + 18, 20), centred, title
                )
            for row, title in enumerate(rows):
                box = self.box((0, row))
                side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(QRectF(0, box.y(), box.x() - 6, box.height()), side, title)
            for cell, value in values.items():
                share = 0.0 if value is None else _share(value, known)
                box = self.box(cell).adjusted(1, 1, -1, -1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(
                    theme.tint(colors.accent, 0.07 + (0.63 if colors.dark else 0.9) * share)
                )
                painter.drawRoundedRect(box, 3, 3)
                pale = share > 0.75 and not colors.dark
                painter.setPen(QColor(colors.card if pale else colors.text))
                painter.drawText(box, centred, self._number(value))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            cursor = self._cursor if self.hasFocus() else None
            for marked, color in ((cursor, colors.pacing), (self._now, colors.text)):
                if marked:
                    painter.setPen(QPen(QColor(color), 2))
                    painter.drawRoundedRect(self.box(marked).adjusted(1, 1, -1, -1), 3, 3)

    def _number(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self._metric == "cost":
            return f"{value:.3g}"
        value /= 1000 if self._metric.endswith("_ms") else 1
        return f"{value:.0f}" if value >= 99.95 else f"{value:.{2 if 0 < value < 1 else 1}f}"

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._point_at(event.position())
        text = point_tip(point, self._metric) if point else ""
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (point := self._point_at(event.position())) and (side := side_for(event)):
            self.picked.emit(point, side)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._faded:
            super().keyPressEvent(event)
        elif step := _STEPS.get(Qt.Key(event.key())):
            cell = (self._cursor[0] + step[0], self._cursor[1] + step[1])
            if cell in self.cells:
                self._cursor = cell
                self.chosen.emit(self.cells[cell])
                self.update()
        elif (side := side_for(event)) and self._cursor in self.cells:
            self.picked.emit(self.cells[self._cursor], side)
        else:
            super().keyPressEvent(event)


def _share(value: float, known: list[float]) -> float:
    """Returns a cell's shade, half by value and half by rank, so no outlier fades the rest."""
    if len(known) < 2:
        return 0
    by_size = (value - known[0]) / (known[-1] - known[0])
    return (by_size + known.index(value) / (len(known) - 1)) / 2


class HeatCard(Card):
    changed = Signal()

    def __init__(self, tuner: Tuner) -> None:
        super().__init__(tr("Heat map"))
        self._tuner = tuner
        self.map = HeatMap()
        keys: dict[object, str] = {key: translate(name) for key, name in KEY_NAMES.items()}
        self.figure = Choice({name: translate(title) for name, title in FIGURE_NAMES.items()})
        self.across, self.up = Choice(keys), Choice(keys)
        line = QHBoxLayout()
        line.setContentsMargins(12, 2, 12, 8)
        line.setSpacing(6)
        for choice, mark, name in (
            (self.figure, "", tr("The figure in each cell. Less is better.")),
            (self.across, tr("across"), tr("The setting that changes from left to right")),
            (self.up, tr("up"), tr("The setting that changes from bottom to top")),
        ):
            choice.setAccessibleName(name)
            choice.setToolTip(tooltip(name))
            if mark:
                line.addWidget(label(mark, "muted"))
            line.addWidget(choice, 1)
        self.figure.chosen.connect(self._set_metric)
        self.across.chosen.connect(lambda key: self._set_keys(key, None))
        self.up.chosen.connect(lambda key: self._set_keys(None, key))
        self.note = label(role="note", wrap=True)
        self.note.setContentsMargins(12, 0, 12, 2)
        self.body.addLayout(line)
        self.body.addWidget(self.map, 1)
        self.body.addWidget(self.note)

    def _set_metric(self, metric: str) -> None:
        self._tuner.options.metric = metric
        self.changed.emit()

    def _set_keys(self, x_key: str | None, y_key: str | None) -> None:
        options = self._tuner.options
        keys = (x_key or options.x_key, y_key or options.y_key)
        options.x_key, options.y_key = (
            keys if keys[0] != keys[1] else (options.y_key, options.x_key)
        )
        self.changed.emit()

    def refresh(self) -> None:
        tuner, options, job = self._tuner, self._tuner.options, self._tuner.sweep
        self.figure.set_value(options.metric)
        self.across.set_value(options.x_key)
        self.up.set_value(options.y_key)
        self.map.refresh(tuner)
        badge = ""
        if job and (job.running or not tuner.map_is_current):
            badge = tr("working…")
        elif job and job.cancelled:
            badge = tr("cancelled")
        self.header.set_badge(badge, theme.warning(theme.current()))
        idle = idle_settings(job.work.base) if job else {}
        if why := idle.get(options.x_key) or idle.get(options.y_key):
            self.note.setText(tr("No effect now: {why}", why=why))
            return
        notes = [tr("Your own values are framed. The other settings stay as they are.")]
        if options.metric.endswith("_ms"):
            notes = [
                tr("In seconds. Your own values are framed. The other settings stay as they are.")
            ]
        if job and job.work.replies.is_sampled:
            notes.append(tr("From a sample of {count}.", count=job.work.replies.sample_size))
        self.note.setText(sentences(notes))
