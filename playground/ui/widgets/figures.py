"""A row of large figures, each above its caption."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.ui import theme
from playground.ui.widgets.basics import on_card


class Figures(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFixedHeight(43)
        on_card(self)
        self.figures: list[tuple[str, str]] = []

    def set_figures(self, figures: Sequence[tuple[str, str]]) -> None:
        """Shows `figures`, which are (value, caption) pairs."""
        if list(figures) != self.figures:
            self.figures = list(figures)
            self.setAccessibleName(", ".join(f"{name}: {value}" for value, name in figures))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, large, small = theme.current(), theme.font(17, bold=True), theme.font(11)
        values, captions = QFontMetrics(large), QFontMetrics(small)
        widths = [
            max(values.horizontalAdvance(value), captions.horizontalAdvance(caption))
            for value, caption in self.figures
        ]
        gap = min(max((self.width() - 24 - sum(widths)) // max(len(widths) - 1, 1), 8), 24)
        left = 12
        with QPainter(self) as painter:
            for (value, caption), width in zip(self.figures, widths, strict=True):
                painter.setFont(large)
                painter.setPen(QColor(colors.text))
                painter.drawText(left, 17, value)
                painter.setFont(small)
                painter.setPen(QColor(colors.muted))
                painter.drawText(left, 32, caption)
                left += width + gap
