"""The findings and the API calls of a lane, in a list that opens under its chat."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListView, QStyledItemDelegate, QVBoxLayout, QWidget

from playground.analysis import Lane
from playground.app.ab_settings import Side
from playground.app.session import Session
from playground.ui.advice import stated
from playground.ui.explanations import duration, method
from playground.ui.modes.fix_buttons import FixButtons
from playground.ui.translate import tr
from playground.ui.widgets import button, label, tooltip

_Index = QModelIndex | QPersistentModelIndex
_EXCERPT_CHARS = 36
_TIP_CHARS = 600


class _Rows(QAbstractListModel):
    """Words only the rows in view: a long preview makes thousands of calls."""

    lane: Lane | None = None
    kind = channel = ""
    _streamed: frozenset[int] = frozenset()

    def show(self, lane: Lane | None, kind: str) -> None:
        self.beginResetModel()
        self.lane, self.kind = lane, kind
        self._streamed = frozenset(lane.delivery.streamed if lane and kind == "calls" else ())
        self.endResetModel()

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        if not self.lane or not self.kind or parent.isValid():
            return 0
        return len(self.lane.calls if self.kind == "calls" else self.lane.findings)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self.lane or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        shown = role == Qt.ItemDataRole.DisplayRole
        if self.kind == "findings":
            return stated(self.lane.findings[index.row()]) if shown else None
        call = self.lane.calls[index.row()]
        if not shown:
            return tooltip(_ending(call.text, _TIP_CHARS))
        return tr(
            "{time} · {op} #{number} · {count} chars · {text}",
            time=duration(call.t),
            op=method(self.channel, call.op, streamed=call.message in self._streamed),
            number=call.message + 1,
            count=len(call.text),
            text=" ".join(_ending(call.text, _EXCERPT_CHARS).split()),
        )


def _ending(text: str, chars: int) -> str:
    """Edits of one message differ at their end."""
    return text if len(text) <= chars else "…" + text[-chars:]


class Drawer(QWidget):
    jumped = Signal(object, int)  # a bubble's index or None, and the time

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._side: Side = "a"
        self._lane: Lane | None = None
        self._rows = _Rows(self)
        tip = tr("What went wrong, and which setting would help. Click one to see its bubble.")
        self.findings = button(
            tr("Findings"), lambda: self._toggle("findings"), role="flat", tip=tip
        )
        tip = tr("The requests that a bot would make. Click one to see that moment.")
        self.calls = button(tr("API calls"), lambda: self._toggle("calls"), role="flat", tip=tip)
        self.list = QListView()
        self.list.setObjectName("drawer")
        self.list.setModel(self._rows)
        self.fixes = FixButtons(session, self.list)
        self._plain = QStyledItemDelegate(self.list)
        self.list.setMinimumHeight(44)
        self.list.setMaximumHeight(150)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setBatchSize(20)
        self.list.clicked.connect(self._jump)
        self.list.activated.connect(self._jump)
        tabs = QHBoxLayout()
        tabs.setContentsMargins(6, 3, 6, 0)
        for each in (self.findings, self.calls):
            each.setCheckable(True)
            tabs.addWidget(each)
        tabs.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addLayout(tabs)
        column.addWidget(self.list)
        self.list.hide()
        self.empty = label(tr("Nothing to list."), "muted")
        self.empty.setParent(self.list)  # over it, so that the chat keeps its height
        self.empty.move(12, 10)

    def show_lane(self, side: Side, lane: Lane, channel: str) -> None:
        self._side, self._lane, self._rows.channel = side, lane, channel
        if self._rows.kind:
            self._show(self._rows.kind)

    def _toggle(self, kind: str) -> None:
        kind = "" if kind == self._rows.kind else kind
        self.findings.setChecked(kind == "findings")
        self.calls.setChecked(kind == "calls")
        self.list.setItemDelegate(self.fixes if kind == "findings" else self._plain)
        self.list.setUniformItemSizes(kind == "calls")
        self.list.setBatchSize(20 if kind == "findings" else 2000)
        self.list.setVisible(bool(kind))
        self._show(kind)

    def _show(self, kind: str) -> None:
        if kind == "findings" and self._lane:
            self.fixes.restart(self._side, self._lane.name)
        else:
            self.fixes.stop()
        self._rows.show(self._lane, kind)
        self.empty.setVisible(not self._rows.rowCount())

    def _jump(self, index: QModelIndex) -> None:
        if not (lane := self._lane):
            return
        if self._rows.kind == "findings":
            finding = lane.findings[index.row()]
            self.jumped.emit(finding.bubble, finding.t)
        else:
            call = lane.calls[index.row()]
            bubbles = (i for i, each in enumerate(lane.bubbles) if each.message == call.message)
            self.jumped.emit(next(bubbles, None), call.t)
