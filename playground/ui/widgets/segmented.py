"""A few choices side by side, of which one is raised."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from playground.ui import theme

_FONT_SIZES = (13, 12, 11)
_LEAST_PADDING = 3


class Segmented(QWidget):
    """A row of exclusive choices. `chosen` is emitted only when the user picks one."""

    chosen = Signal(object)

    def __init__(self, titles: Mapping[str, str], *, padding: int = 6) -> None:
        super().__init__()
        self.titles = dict(titles)
        self.value: object = next(iter(titles), None)
        self._padding = padding
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def add(self, value: str, title: str) -> None:
        self.titles[value] = title
        self.updateGeometry()
        self.update()

    def set_value(self, value: object) -> None:
        if value != self.value:
            self.value = value
            self.update()

    def sizeHint(self) -> QSize:
        return self._size(_FONT_SIZES[0], self._padding)

    def minimumSizeHint(self) -> QSize:
        return self._size(_FONT_SIZES[-1], _LEAST_PADDING)

    def _size(self, pixels: int, padding: int) -> QSize:
        return QSize(sum(self._text_widths(pixels)) + 2 * padding * len(self.titles) + 4, 28)

    @property
    def _pixels(self) -> int:
        """The largest font size that fits."""
        fit = (
            each for each in _FONT_SIZES if self._size(each, _LEAST_PADDING).width() <= self.width()
        )
        return next(fit, _FONT_SIZES[-1])

    def segments(self) -> dict[str, QRectF]:
        widths = self._text_widths(self._pixels)
        spare = (self.width() - 4 - sum(widths)) / max(len(widths), 1)
        left, boxes = 2.0, {}
        for value, width in zip(self.titles, widths, strict=True):
            boxes[value] = QRectF(left, 2, width + spare, self.height() - 4)
            left += width + spare
        return boxes

    def _text_widths(self, pixels: int) -> list[int]:
        metrics = QFontMetrics(theme.font(pixels, bold=True))
        return [metrics.horizontalAdvance(title) for title in self.titles.values()]

    def _choose(self, value: str) -> None:
        if value != self.value:
            self.set_value(value)
            self.chosen.emit(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for value, box in self.segments().items():
            if box.left() <= event.position().x() < box.right():
                self._choose(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step is None:
            super().keyPressEvent(event)
            return
        values = list(self.titles)
        index = next((i for i, value in enumerate(values) if value == self.value), 0)
        self._choose(values[(index + step) % len(values)])

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, pixels = theme.current(), self._pixels
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.raised))
            painter.drawRoundedRect(self.rect(), 7, 7)
            for value, box in self.segments().items():
                raised = value == self.value
                if raised:
                    painter.setPen(QColor(colors.accent if self.hasFocus() else colors.border))
                    painter.setBrush(QColor(colors.faint if colors.dark else colors.card))
                    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
                painter.setFont(theme.font(pixels, bold=raised))
                painter.setPen(QColor(colors.text if raised else colors.muted))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.titles[value])
