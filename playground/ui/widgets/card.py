"""A rounded panel with a title line."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from playground.ui import theme

_RADIUS = 8


class Card(QFrame):
    """A panel whose widgets go in `body`. The header stays hidden until it has a title."""

    def __init__(self, title: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setContentsMargins(1, 1, 1, 1)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(0, 0, 0, 4)
        self.body.setSpacing(0)
        self.header = Header(self)
        self.body.addWidget(self.header)
        self.header.set_title(title)

    def add_page(self) -> QVBoxLayout:
        """Adds and returns a column that scrolls when the card is too short for it."""
        page = QWidget()
        page.setObjectName("panelBody")
        column = QVBoxLayout(page)
        column.setContentsMargins(12, 4, 12, 4)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        page.setMinimumWidth(1)  # Wide content is squeezed, since the page cannot scroll sideways.
        scroller.setWidget(page)
        self.body.addWidget(scroller, 1)
        return column

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.current()
        inner = self.rect().adjusted(1, _RADIUS, -1, -_RADIUS)
        with QPainter(self) as painter:
            # The rounded outline takes a millisecond to draw, so it is skipped where possible.
            if inner.contains(event.rect()):
                painter.fillRect(event.rect(), QColor(colors.card))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.border))
            painter.setBrush(QColor(colors.card))
            outline = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(outline, _RADIUS, _RADIUS)


class Header(QWidget):
    """A dot, a title and a badge. It is painted, so that new text never moves the layout."""

    retitled = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFixedHeight(32)
        self.title = self.badge = self.dot = self._badge_color = ""
        self._tabs: QWidget | None = None

    def set_tabs(self, tabs: QWidget) -> None:
        """Shows `tabs` in place of the dot and the title."""
        self._tabs = tabs
        tabs.setParent(self)
        tabs.setGeometry(8, 4, tabs.sizeHint().width(), tabs.sizeHint().height())
        tabs.show()

    def set_title(self, title: str, dot: str = "") -> None:
        self.setHidden(not title)
        if (title, dot) != (self.title, self.dot):
            self.title, self.dot = title, dot
            self.retitled.emit()
            self.update()

    def set_badge(self, text: str, color: str) -> None:
        if (text, color) != (self.badge, self._badge_color):
            self.badge, self._badge_color = text, color
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        title_font, badge_font = theme.font(14, bold=True), theme.font(11)
        titles, badges = QFontMetrics(title_font), QFontMetrics(badge_font)
        left, right = 28 if self.dot else 12, self.width() - 12
        title = "" if self._tabs else self.title
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self._tabs:
                left = self._tabs.geometry().right()
            elif self.dot:
                painter.setBrush(QColor(self.dot))
                painter.drawEllipse(QRectF(12, 14, 9, 9))
            if self.badge:
                room = right - left - min(titles.horizontalAdvance(title), 150) - 26
                text = badges.elidedText(self.badge, Qt.TextElideMode.ElideRight, room)
                width = badges.horizontalAdvance(text) + 16
                pill = QRectF(right - width, 9, width, 18)
                painter.setBrush(theme.tint(self._badge_color, 0.14))
                painter.drawRoundedRect(pill, 9, 9)
                painter.setFont(badge_font)
                painter.setPen(QColor(self._badge_color))
                painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
                right -= width + 6
            painter.setFont(title_font)
            painter.setPen(QColor(theme.current().text))
            text = titles.elidedText(title, Qt.TextElideMode.ElideRight, right - left)
            painter.drawText(left, 23, text)
