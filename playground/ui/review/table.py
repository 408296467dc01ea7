"""Shows a table with a row for each reply. There may be thousands, so text is made on demand."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from playground.analysis import METRICS, Result, metrics_for
from playground.analysis.amounts import amount
from playground.analysis.comparison import COST
from playground.analysis.result import HEADLINE
from playground.app.replies import OpenReply
from playground.app.review import Review, ReviewRow
from playground.core.phrase import Phrase
from playground.review.markdown import SHIFT_NAMES, kinds_of
from playground.ui import theme
from playground.ui.advice import stated
from playground.ui.translate import title_line, tr, translate
from playground.ui.widgets import tooltip

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole

_HEADS = {
    "title": Phrase("Reply"),
    "shift": Phrase("Change"),
    **{name: METRICS[name] for name in ("findings", *HEADLINE, *METRICS)},
    "cost": COST,
}
COLUMNS = list(_HEADS)
_WORDS = ("title", "shift", "findings")
_LISTED_FINDINGS = 6
_NAMED_KINDS = 2
_LEAST_TEXT_WIDTH = 130
_STYLE = "QTableView, QTableView::corner { border: none } QTableView::item { padding: 0 4px }"


class _ReplyModel(QAbstractTableModel):
    def __init__(self, parent: QTableView, review: Review) -> None:
        super().__init__(parent)
        self._review = review
        self.entries: list[ReviewRow] = []

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _Role.TextAlignmentRole:
            return _alignment(COLUMNS[section])
        column, review = COLUMNS[section], self._review
        # Qt's own arrow is drawn over a heading that is aligned to the right.
        arrow = (" ↓" if review.descending else " ↑") * (column == review.order)
        return translate(_HEADS[column]) + arrow if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if not (cell := _CELLS.get(role)):
            return None
        return cell(self.entries[index.row()], COLUMNS[index.column()])


def _text(entry: ReviewRow, column: str) -> str:
    if column == "title":
        return title_line(entry.title)
    if column == "shift":
        return translate(SHIFT_NAMES[entry.shift]) if entry.shift else ""
    if column == "findings":
        texts = [_findings(result, _NAMED_KINDS // len(entry.results)) for result in entry.results]
    else:
        texts = [translate(amount(column, result.figure(column))) for result in entry.results]
    return " → ".join(dict.fromkeys(texts)) or "…"


def _findings(result: Result, most: int) -> str:
    """Names the `most` most serious kinds of finding. The tooltip lists them all."""
    named, rest = kinds_of(result, translate, most), len(result.kinds) - most
    return (
        tr("{kinds} and {count} more", kinds=named, count=rest) if rest > 0 else named or tr("none")
    )


def _ink(entry: ReviewRow, column: str) -> QColor:
    colors = theme.current()
    if column != "title" and not entry.is_current:
        return QColor(colors.faint)
    if column == "shift":
        inks = {"better": colors.good, "worse": colors.rate}
        return QColor(inks.get(entry.shift or "", colors.muted))
    if column == "findings" and entry.results[-1].findings:
        return QColor(colors.rate if entry.results[-1].harm[0] else theme.warning(colors))
    return QColor(colors.text)


def _tip(entry: ReviewRow, column: str) -> str:
    if column == "findings" and entry.results:
        findings = entry.results[-1].findings[:_LISTED_FINDINGS]
        return tooltip(kinds_of(entry.results[-1], translate), *(stated(each) for each in findings))
    fields = map(": ".join, entry.fields.items())
    return tooltip(f"#{entry.number}", _text(entry, column), *fields) if column == "title" else ""


def _alignment(column: str) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignLeft if column in _WORDS else Qt.AlignmentFlag.AlignRight
    return side | Qt.AlignmentFlag.AlignVCenter


_CELLS: dict[int, Any] = {
    _Role.DisplayRole: _text,
    _Role.ForegroundRole: _ink,
    _Role.ToolTipRole: _tip,
    _Role.TextAlignmentRole: lambda _, column: _alignment(column),
}


class ReplyTable(QTableView):
    chosen = Signal(object)  # This sends the ReviewRow to show beside the table.
    opened = Signal(object)  # This sends the ReviewRow to open in full.
    sorted = Signal()

    def __init__(self, review: Review) -> None:
        super().__init__()
        self._review, self.rows = review, _ReplyModel(self, review)
        self._filling = False
        self._shape, self.shows_all = (0, False, False), False
        self.setModel(self.rows)
        self.setAccessibleName(tr("Replies"))
        self.setStyleSheet(_STYLE)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)  # or a row that moves would drag the view along
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        # With the table's own selection model, the header would query every row.
        header.setSelectionModel(QItemSelectionModel(self.rows, self))
        header.setSectionsClickable(True)
        header.sectionClicked.connect(self._sort)
        self.clicked.connect(lambda index: self.chosen.emit(self.rows.entries[index.row()]))
        self.activated.connect(lambda index: self.opened.emit(self.rows.entries[index.row()]))

    def _sort(self, section: int) -> None:
        review, column = self._review, COLUMNS[section]
        review.descending = not review.descending if column == review.order else column != "title"
        review.order = column
        self.scrollToTop()
        self.sorted.emit()

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if not self._filling and previous.isValid() and current.isValid():
            self.scrollTo(self.rows.index(current.row(), max(self.columnAt(0), 0)))
            self.chosen.emit(self.rows.entries[current.row()])

    def refresh(self, shown: OpenReply) -> None:
        review, rows, self._filling = self._review, self.rows, True
        if len(review.rows) == len(rows.entries):
            rows.entries = review.rows
            self.viewport().update()
        else:
            rows.beginResetModel()
            rows.entries = review.rows
            rows.endResetModel()
        row = next((i for i, each in enumerate(rows.entries) if each.reply is shown), -1)
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(rows.index(row, 0), flags.ClearAndSelect | flags.Rows)
        self._filling = False
        self.horizontalHeader().viewport().update()
        is_priced = review.result_set and "cost" in metrics_for(review.result_set.sides)
        for name in METRICS.keys() - HEADLINE:
            self.setColumnHidden(COLUMNS.index(name), not self.shows_all)
        self.setColumnHidden(COLUMNS.index("cost"), not is_priced)
        shape = len(review.summaries), self.shows_all, bool(is_priced)
        if self._shape != shape:
            self._shape = shape
            self._size_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._size_columns()

    def _size_columns(self) -> None:
        """Gives the title and findings the width that the figures leave, wrapping if narrow."""
        pair, advance = self._shape[0] == 2, self.fontMetrics().horizontalAdvance
        self.setColumnHidden(COLUMNS.index("shift"), not pair)
        room = self.viewport().width()
        for section, column in enumerate(COLUMNS):
            if column not in ("title", "findings"):
                widest = translate(amount(column, 88_800)) if column.endswith("_ms") else "88"
                values = f"{widest} → {widest}" if pair else widest
                width = max(advance(translate(_HEADS[column]) + " ↓") + 16, advance(values) + 18)
                self.setColumnWidth(section, width)
                room -= 0 if self.isColumnHidden(section) else width
        title = max(min(room * 9 // 20, 320), _LEAST_TEXT_WIDTH)
        findings = max(room - title, _LEAST_TEXT_WIDTH)
        self.setColumnWidth(COLUMNS.index("title"), title)
        self.setColumnWidth(COLUMNS.index("findings"), findings)
        wraps = findings < (360 if pair else 220)
        self.setWordWrap(wraps)
        self.verticalHeader().setDefaultSectionSize(40 if wraps else 26)
