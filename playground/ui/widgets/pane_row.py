"""Lays cards out in a row or a column.

A card that does not fit folds into a narrow tab, which opens it again when clicked.
"""

import unicodedata
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from playground.ui import theme
from playground.ui.translate import tr
from playground.ui.widgets.basics import tooltip
from playground.ui.widgets.card import Header

_GAP = 10
_TAB = 28
_TITLE_START = 30
_ANY_WIDTH = 2**24 - 1  # Qt's own limit
_Policy = QSizePolicy.Policy


class FoldedTab(QAbstractButton):
    def __init__(self, header: Header) -> None:
        super().__init__()
        self._header = header
        self.setMinimumSize(_TAB, _TAB)
        self.setSizePolicy(_Policy.Preferred, _Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        header.retitled.connect(self._retitle)
        self._retitle()

    def _retitle(self) -> None:
        self.setAccessibleName(self._header.title)
        self.setToolTip(tooltip(tr("Show “{title}”", title=self._header.title)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, title = theme.current(), self._header.title
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors.accent if self.hasFocus() else colors.border))
            painter.setBrush(QColor(colors.raised if self.underMouse() else colors.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            theme.icon("right", self._header.dot or colors.muted).paint(painter, 6, 6, 16, 16)
            painter.setFont(theme.font(13, bold=True))
            painter.setPen(QColor(colors.text))
            if self.height() > self.width():
                if any(unicodedata.east_asian_width(each) == "W" for each in title[:3]):
                    # Chinese runs down a tab with its characters upright.
                    area, column = self.rect().adjusted(0, _TITLE_START, 0, 0), "\n".join(title)
                    painter.drawText(area, Qt.AlignmentFlag.AlignHCenter, column.replace(" \n", ""))
                    return
                painter.translate(_TAB, 0)
                painter.rotate(90)
            room = max(self.width(), self.height()) - _TITLE_START - _GAP
            shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, room)
            painter.drawText(_TITLE_START, 19, shown)


class _Slot(NamedTuple):
    tab: FoldedTab
    length: int  # This is the card's smallest usable size along the row or column.
    grows: bool


class PaneRow(QWidget):
    def __init__(self, *, is_column: bool = False) -> None:
        super().__init__()
        self._is_column = is_column
        self._slots: dict[QWidget, _Slot] = {}
        self._preferred: tuple[QWidget, ...] = ()
        self._unfolded: QWidget | None = None
        self._line = QVBoxLayout(self) if is_column else QHBoxLayout(self)
        self._line.setContentsMargins(0, 0, 0, 0)
        self._line.setSpacing(_GAP)

    def add(
        self,
        card: QWidget,
        header: Header,
        length: int = 280,
        *,
        grows: bool = True,
        share: int = 0,
    ) -> None:
        """Adds a card. Unless it `grows`, it stays `length` wide while another card can grow.

        Cards divide the room in proportion to `share`, which is `length` by default.
        """
        tab = FoldedTab(header)
        tab.clicked.connect(lambda: self.unfold(card))
        self._slots[card] = _Slot(tab, length, grows)
        card.setSizePolicy(
            _Policy.Ignored, _Policy.Ignored if self._is_column else _Policy.Preferred
        )
        self._line.addWidget(card, share or length)
        self._line.addWidget(tab)
        tab.hide()
        longest = max(slot.length for slot in self._slots.values())
        least = longest + (len(self._slots) - 1) * (_TAB + _GAP)
        if self._is_column:
            tab.setFixedHeight(_TAB)
            self.setMinimumHeight(least)
        else:
            tab.setFixedWidth(_TAB)
            self.setMinimumWidth(least)

    def prefer(self, *cards: QWidget) -> None:
        """Makes `cards` the last to fold, apart from the card that the user unfolded."""
        if cards != self._preferred:
            self._preferred = cards
            self._arrange()

    def unfold(self, card: QWidget) -> None:
        self._unfolded = card
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        room = self.height() if self._is_column else self.width()
        spare = room + _GAP - len(self._slots) * (_TAB + _GAP)
        for card in dict.fromkeys(filter(None, (self._unfolded, *self._preferred, *self._slots))):
            tab, length, _ = self._slots[card]
            spare -= length - _TAB
            card.setVisible(spare >= 0)
            tab.setVisible(spare < 0)
        one_grows = any(slot.grows and not card.isHidden() for card, slot in self._slots.items())
        for card, slot in self._slots.items():
            if not slot.grows:
                card.setMinimumWidth(slot.length)
                card.setMaximumWidth(slot.length if one_grows else _ANY_WIDTH)
