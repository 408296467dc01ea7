"""A table that shows a few sets of settings, each in a row with its headline figures."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from playground.analysis import METRICS
from playground.analysis.amounts import amount
from playground.analysis.comparison import COST
from playground.core.phrase import Phrase
from playground.tuning import Point
from playground.tuning.points import Over
from playground.ui import theme
from playground.ui.translate import tr, translate
from playground.ui.tune.names import point_tip
from playground.ui.widgets import tooltip

_COLUMNS: dict[tuple[str, Over], Phrase] = {
    ("bubbles", "mean"): METRICS["bubbles"],
    ("bubbles", "worst"): Phrase("Most"),
    ("first_text_ms", "mean"): METRICS["first_text_ms"],
    ("reader_wait_ms", "mean"): METRICS["reader_wait_ms"],
    ("findings", "mean"): METRICS["findings"],
    ("cost", "mean"): COST,
}
_ROW_HEIGHT = 36  # A long title takes two lines.
_STYLE = "QTableView { border: none } QHeaderView::section { font-size: 11px; padding: 4px 3px }"


class FigureRow(NamedTuple):
    title: str
    point: Point | None
    is_recommended: bool = False
    is_faint: bool = False  # it misses a goal


class FigureRows(QTableWidget):
    chosen = Signal(object)  # the Point of a row

    def __init__(self) -> None:
        super().__init__(0, 1 + len(_COLUMNS))
        self.rows: list[FigureRow] = []
        self._shown: object = None
        self.setAccessibleName(tr("Headline figures"))
        self.setToolTip(
            tooltip(tr("Means over the replies. “Most” is the most bubbles in one reply."))
        )
        self.setStyleSheet(_STYLE)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalHeaderLabels(["", *map(translate, _COLUMNS.values())])
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.currentCellChanged.connect(lambda row: self.chosen.emit(self.rows[row].point))

    def set_rows(self, rows: Sequence[FigureRow], selected: Point | None = None) -> None:
        if (shown := (rows, selected, theme.current())) == self._shown:
            return
        self.rows, self._shown = list(rows), shown
        self.blockSignals(True)
        self.setRowCount(len(rows))
        for number, row in enumerate(rows):
            for column, text in enumerate([row.title, *_texts(row.point)]):
                self.setItem(number, column, _item(text, row, is_figure=column > 0))
        at = next((n for n, row in enumerate(rows) if selected and row.point is selected), -1)
        self.setCurrentCell(at, 0)
        self.blockSignals(False)
        is_priced = any(row.point and row.point.metrics["cost"] for row in rows)
        self.setColumnHidden(len(_COLUMNS), not is_priced)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + _ROW_HEIGHT * len(rows))


def _texts(point: Point | None) -> list[str]:
    return [translate(amount(key[0], point.figure(*key))) if point else "…" for key in _COLUMNS]


def _item(text: str, row: FigureRow, *, is_figure: bool) -> QTableWidgetItem:
    item, colors = QTableWidgetItem(text), theme.current()
    side = Qt.AlignmentFlag.AlignRight if is_figure else Qt.AlignmentFlag.AlignLeft
    item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    item.setFont(theme.font(13, bold=row.is_recommended))
    item.setForeground(QColor(colors.muted if row.is_faint else colors.text))
    missed = tr("It misses a goal.") if row.is_faint else ""
    item.setToolTip(tooltip(row.title, missed) + (point_tip(row.point) if row.point else ""))
    return item
