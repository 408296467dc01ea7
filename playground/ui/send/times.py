"""Each call's predicted time, and beside it the actual one as it becomes known."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from playground.delivery.report import Row
from playground.lanes.call_log import Call
from playground.ui import explanations
from playground.ui.translate import tr, translate


class Times(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setUniformRowHeights(True)
        self.setAccessibleName(tr("Actual against predicted times"))
        self.setHeaderLabels(
            [tr("Call"), tr("Bubble"), tr("Predicted"), tr("Actual"), tr("Late by"), tr("Result")]
        )
        for column in range(5):
            self.setColumnWidth(column, 76)

    def plan(self, calls: Sequence[Call]) -> None:
        self.clear()
        for call in calls:
            QTreeWidgetItem(self, [explanations.op(call.op), f"#{call.message + 1}", _time(call.t)])

    def settle(self, index: int, row: Row, note: str) -> None:
        if item := self.topLevelItem(index):
            for column, text in enumerate(
                (_time(row.actual_ms), _time(row.late_ms), translate(note)), 3
            ):
                item.setText(column, text)
            self.scrollToItem(item)


def _time(ms: int | None) -> str:
    return "–" if ms is None else tr("{seconds} s", seconds=f"{ms / 1000:.2f}")
