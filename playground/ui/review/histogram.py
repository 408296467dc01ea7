"""A histogram of one figure over all the replies, for one or two sides."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from playground.analysis import METRICS
from playground.analysis.amounts import amount
from playground.analysis.curves import round_up
from playground.ui import theme
from playground.ui.translate import tr, translate
from playground.ui.widgets import tooltip

_MOST_BINS = 24
_TEXT = 17  # the height of the title, and of the axis


class Histogram(QWidget):
    def __init__(self, metric: str) -> None:
        super().__init__()
        self._metric, self._unit = metric, 1000 if metric.endswith("_ms") else 1
        self.counts: list[list[int]] = []  # for each side and bin
        self.step = 1.0
        self._medians = ""
        self._has_tail = False  # whether the last bin takes all that lies beyond it
        self.setAccessibleName(translate(METRICS[metric]))
        self.setMinimumSize(90, 64)

    def show_values(self, sides: Sequence[Sequence[float]]) -> None:
        """Shows each side's values, which must be sorted."""
        self.counts, self._medians = [], ""
        if all(sides):
            # One far-off reply must not squeeze all the others into a single bar.
            top = max(values[(len(values) * 98) // 100] for values in sides)
            self.step = round_up(max(top / _MOST_BINS, self._unit / 10 if self._unit > 1 else 1))
            bins = max(int(top // self.step) + 1, 6)
            self._has_tail = max(values[-1] for values in sides) >= bins * self.step
            bins += self._has_tail
            for values in sides:
                places = np.minimum(np.array(values) // self.step, bins - 1).astype(int)
                self.counts.append(np.bincount(places, minlength=bins).tolist())
            medians = (
                translate(amount(self._metric, each[(len(each) - 1) // 2])) for each in sides
            )
            self._medians = tr("median {value}", value=" → ".join(medians))
        self.update()

    def _edge(self, index: int) -> str:
        return f"{index * self.step / self._unit:g}"

    def _is_tail(self, index: int) -> bool:
        return self._has_tail and index == len(self.counts[0]) - 1

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.counts:
            bins = len(self.counts[0])
            index = min(max(event.x() * bins // self.width(), 0), bins - 1)
            span = self._edge(index)
            if self._is_tail(index):
                span = f"≥ {span}"
            elif self._unit > 1:
                span += f"–{self._edge(index + 1)}"
            elif self.step > 1:
                span += f"–{(index + 1) * self.step - 1:g}"
            span = tr("{seconds} s", seconds=span) if self._unit > 1 else span
            counts = " → ".join(f"{side[index]:,}" for side in self.counts)
            name = tr("{name}: {value}", name=self.accessibleName(), value=span)
            text = tooltip(name, tr("Replies: {count}", count=counts))
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, floor = theme.current(), self.height() - _TEXT
        with QPainter(self) as painter:
            painter.setFont(theme.font(12, bold=True))
            painter.setPen(QColor(colors.text))
            painter.drawText(0, 12, self.accessibleName())
            left = painter.fontMetrics().horizontalAdvance(self.accessibleName()) + 8
            painter.setFont(theme.font(11))
            painter.setPen(QColor(colors.muted))
            elided = painter.fontMetrics().elidedText
            room = self.width() - left
            painter.drawText(left, 12, elided(self._medians, Qt.TextElideMode.ElideRight, room))
            painter.fillRect(0, floor, self.width(), 1, QColor(colors.border))
            if self.counts:
                self._paint_bars(painter, floor, (colors.accent, colors.side_b))

    def _paint_bars(self, painter: QPainter, floor: int, inks: tuple[str, str]) -> None:
        bins, highest = len(self.counts[0]), max(map(max, self.counts))
        pitch = self.width() / bins
        width = max(pitch - 2, 2) / len(self.counts)
        for side, counts in enumerate(self.counts):
            for index, count in enumerate(counts):
                height = max((floor - _TEXT - 2) * count / highest, 2) if count else 0
                bar = QRectF(index * pitch + side * width, floor - height, width, height)
                painter.fillRect(bar, QColor(inks[side]))
        every = int(round_up(max(44 / pitch, 1)))
        for index in range(0, bins, every):
            text = self._edge(index) + "+" * self._is_tail(index)
            text = tr("{seconds} s", seconds=text) if self._unit > 1 else text
            room = painter.fontMetrics().horizontalAdvance(text)
            is_one_value = self._unit == self.step == 1  # then the label is centred under its bar
            left = index * pitch + (pitch - 2 - room) / 2 * is_one_value
            if left + room <= self.width():
                painter.drawText(round(max(left, 0)), floor + 13, text)
