"""The list of events. Each row is one painted cell, so only the rows in view cost anything."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from playground.core import Recording
from playground.ui import theme
from playground.ui.events.rows import EventRows, ids, payload
from playground.ui.translate import tr

Index = QModelIndex | QPersistentModelIndex
_HEIGHT, _TIME_WIDTH, _TYPE_WIDTH = 22, 54, 92
_MAX_CHARS = 300
_HEAD_AT = 0.75  # the playhead's place as a fraction of the height, so that later rows show
_Key = Qt.Key
_OWN_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class _EventModel(QAbstractTableModel):
    def __init__(self, table: "EventTable") -> None:
        super().__init__(table)
        self.rows = EventRows(Recording(), (), "")

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows.shown)

    def columnCount(self, parent: Index | None = None) -> int:
        return 1

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        """Returns the row as text, for screen readers and for copying."""
        if role == Qt.ItemDataRole.DisplayRole:
            return "\t".join(filter(None, self.cells(index.row())))
        return None

    def cells(self, at: int) -> tuple[str, str, str, str]:
        """The time, the type, the payload and the ids."""
        row = self.rows.shown[at]
        if not isinstance(row, int):
            return "", "request", row.text.partition("\n")[0], ""
        event = self.rows.events[row]
        return f"{event.t / 1000:.3f}", event.type, payload(event), ids(event)

    def show(self, rows: EventRows) -> None:
        """Shows `rows`. If rows were only added, the scroll position and selection are kept."""
        before, count = self.rows.shown, len(rows.shown)
        if rows.shown[: len(before)] != before:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif count > len(before):
            self.beginInsertRows(QModelIndex(), len(before), count - 1)
            self.rows = rows
            self.endInsertRows()
        else:
            self.rows = rows


class _Painter(QStyledItemDelegate):
    def __init__(self, table: "EventTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, colors, at, box = self._table, theme.current(), index.row(), option.rect
        time, kind, said, named = table.source.cells(at)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.tint(colors.accent, 0.3 if table.hasFocus() else 0.2))
        elif at in table.lit:
            painter.fillRect(box, QColor(colors.token))
        if at in table.lit:
            painter.fillRect(box.left(), box.top(), 3, box.height(), QColor(colors.accent))
        if at == table.arrived - 1:
            painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(colors.text))
        painter.setOpacity(1 if at < table.arrived else 0.45)
        painter.setFont(table.font())
        painter.setPen(QColor(colors.muted))
        left = box.left() + _TIME_WIDTH
        right = _MIDDLE | Qt.AlignmentFlag.AlignRight
        painter.drawText(QRect(box.left(), box.top(), _TIME_WIDTH, _HEIGHT), right, time)
        self._badge(painter, QRect(left + 5, box.top() + 2, _TYPE_WIDTH, _HEIGHT - 4), kind)
        rest, metrics = box.adjusted(_TIME_WIDTH + _TYPE_WIDTH + 8, 0, -4, 0), table.fontMetrics()
        # The ids keep a share of the row, however long the payload is.
        kept = min(metrics.horizontalAdvance(f" {named}"), rest.width() // 3) if named else 0
        for text, ink, spare in ((said, colors.text, kept), (named, colors.muted, 0)):
            if text:
                room = rest.width() - spare
                text = metrics.elidedText(text[:_MAX_CHARS], Qt.TextElideMode.ElideRight, room)
                painter.setPen(QColor(ink))
                painter.drawText(rest, _MIDDLE | Qt.TextFlag.TextSingleLine, text)
                rest.setLeft(rest.left() + metrics.horizontalAdvance(f"{text} "))
        painter.setOpacity(1)

    def _badge(self, painter: QPainter, box: QRect, kind: str) -> None:
        colors = theme.current()
        fills = {"thinking": colors.thinking, "tool": colors.tool, "request": colors.token}
        if kind != "message":
            fill = QColor(fills.get(kind.partition("_")[0], colors.raised))
            box.setWidth(min(painter.fontMetrics().horizontalAdvance(kind) + 8, box.width()))
            painter.fillRect(box, theme.tint(colors.rate, 0.25) if kind == "flow_error" else fill)
            painter.setPen(QColor(colors.text))
        painter.drawText(box.adjusted(4, 0, 4, 0), _MIDDLE, kind)


class EventTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.arrived = 0  # how many rows the playhead has passed
        self.lit = range(0)  # the rows of the selected bubble
        self.follows = True  # whether the view follows the playhead; scrolling away ends it
        self.source = _EventModel(self)
        self.setModel(self.source)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(tr("Events"))
        self.setStyleSheet("QTableView { border: none; }")
        self.setFont(theme.font(12))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * _HEIGHT)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        heights = self.verticalHeader()
        heights.hide()
        heights.setMinimumSectionSize(_HEIGHT)
        heights.setDefaultSectionSize(_HEIGHT)
        heights.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    @property
    def rows(self) -> EventRows:
        return self.source.rows

    def sees(self, at: int) -> bool:
        return 0 <= at - self.verticalScrollBar().sliderPosition() < self._page

    def reveal(self, at: int, share: float) -> None:
        """Scrolls until that row is `share` of the way down."""
        self.executeDelayedItemsLayout()
        # Otherwise the scroll bar's range would not include the newest rows yet.
        self.updateGeometries()
        self.verticalScrollBar().setValue(at - int((self._page - 1) * share))

    def follow(self) -> None:
        self.follows = True
        self.reveal(self.arrived - 1, _HEAD_AT)

    def _scrolled(self) -> None:
        self.follows = self.sees(max(self.arrived - 1, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.follows:
            self.follow()

    @property
    def _page(self) -> int:
        return max(self.viewport().height() // _HEIGHT, 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OWN_KEYS or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().keyPressEvent(event)
        else:
            event.ignore()  # the window handles Space and the other keys
