"""A small read-only table: a title and two values in each row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from playground.ui import theme
from playground.ui.widgets.basics import tooltip

_LINE = 24
_BETWEEN = " – "


class TableRow(NamedTuple):
    title: str
    values: tuple[str, str]
    better: int | None = None  # which value stands out
    # The low and high ends of each value's range are shown as links under it.
    ends: tuple[tuple[str, ...], ...] = ((), ())


class Table(QWidget):
    """A painted table, so that its figures can follow a slider without a new layout."""

    end_clicked = Signal(int, int, bool)  # the line, the side, and whether it is the high end

    def __init__(
        self, heads: tuple[str, str] | None = None, *, value_share: float = 0.28, sides: bool = True
    ) -> None:
        """With `sides`, the headings take A's and B's colours. Otherwise the second stands out."""
        super().__init__()
        self.heads, self._value_share, self._sides = heads, value_share, sides
        self._top = 18 if heads else 0
        self._pitch = _LINE
        self.lines: list[TableRow] = []
        self.setMouseTracking(True)

    def set_heads(self, heads: tuple[str, str]) -> None:
        if heads != self.heads:
            self.heads = heads
            self.update()

    def set_lines(self, lines: Sequence[TableRow]) -> None:
        if list(lines) != self.lines:
            self.lines = list(lines)
            self._pitch = _LINE + 13 * any(any(line.ends) for line in lines)
            self.setFixedHeight(self._top + self._pitch * len(lines))
            self.setAccessibleName("; ".join(", ".join([e.title, *e.values]) for e in lines))
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = (event.y() - self._top) // self._pitch
            # The tooltip shows the whole row, which may be elided.
            if 0 <= index < len(self.lines):
                line = self.lines[index]
                text = tooltip(line.title, " · ".join(line.values))
                QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def links(self, index: int) -> Iterator[tuple[QRect, int, bool]]:
        """Yields the box of each link in a line, with its side and whether it is the high end."""
        advance = QFontMetrics(theme.font(11)).horizontalAdvance
        top = self._top + index * self._pitch + _LINE - 4
        for side, ends in enumerate(self.lines[index].ends):
            right = self.width() - (1 - side) * int(self.width() * self._value_share)
            for is_high, text in zip((True, False), reversed(ends), strict=False):
                yield QRect(right - advance(text), top, advance(text) + 1, 15), side, is_high
                right -= advance(text + _BETWEEN)

    def _link_at(self, place: QPoint) -> tuple[int, int, bool] | None:
        index = (place.y() - self._top) // self._pitch
        for box, side, is_high in self.links(index) if 0 <= index < len(self.lines) else ():
            if box.adjusted(-4, 0, 4, 0).contains(place):
                return index, side, is_high
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_link = self._link_at(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if link := self._link_at(event.position().toPoint()):
            self.end_clicked.emit(*link)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme.current(), int(self.width() * self._value_share)
        lefts = (self.width() - 2 * width, self.width() - width)
        plain, bold, small = theme.font(13), theme.font(13, bold=True), theme.font(11)
        with QPainter(self) as painter:

            def write(box: QRect, text: str, font: QFont, color: str) -> None:
                painter.setFont(font)
                painter.setPen(QColor(color))
                side = Qt.AlignmentFlag.AlignRight if box.left() else Qt.AlignmentFlag.AlignLeft
                mode = Qt.TextElideMode.ElideMiddle
                shown = painter.fontMetrics().elidedText(text, mode, box.width() - 4)
                painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, shown)

            tints = (colors.accent, colors.side_b) if self._sides else (colors.muted, colors.accent)
            for left, head, color in zip(lefts, self.heads or (), tints, strict=False):
                write(QRect(left, 0, width, self._top), head, bold, color)
            for index, line in enumerate(self.lines):
                top = self._top + index * self._pitch
                if not event.rect().intersects(QRect(0, top, self.width(), self._pitch)):
                    continue
                painter.fillRect(0, top, self.width(), 1, QColor(colors.raised))
                taken = QFontMetrics(bold).horizontalAdvance(line.values[0]) + 4
                room = max(lefts[0], lefts[1] - taken)
                write(QRect(0, top, room, _LINE), line.title, plain, colors.text)
                for side, left in enumerate(lefts):
                    look = (bold, colors.good) if side == line.better else (plain, colors.text)
                    write(QRect(left, top, width, _LINE), line.values[side], *look)
                painter.setFont(small)
                for box, side, is_high in self.links(index):
                    painter.setPen(QColor(colors.accent))
                    painter.drawText(box, Qt.TextFlag.TextDontClip, line.ends[side][is_high])
                    if not is_high:
                        painter.setPen(QColor(colors.muted))
                        painter.drawText(
                            box.translated(box.width() - 1, 0), Qt.TextFlag.TextDontClip, _BETWEEN
                        )
