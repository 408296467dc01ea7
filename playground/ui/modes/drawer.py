"""The findings and the API calls of a lane, in a list that opens under its chat."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHBoxLayout, QListView, QStyledItemDelegate, QVBoxLayout, QWidget

from playground.analysis import Lane
from playground.analysis.result import gravest_first
from playground.app.results import Results, ShownLane
from playground.app.session import Session
from playground.ui.advice import stated
from playground.ui.explanations import duration, method
from playground.ui.modes.fix_buttons import FixButtons
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr
from playground.ui.widgets import button, label, tooltip

_Index = QModelIndex | QPersistentModelIndex
_EXCERPT_CHARS = 36
_TIP_CHARS = 600
_MOST_FINDINGS = 200  # the list measures every row, and tiny blocks give 100,000


class _DrawerModel(QAbstractListModel):
    """Builds text only for the rows in view, because a long preview makes thousands of calls."""

    lane: Lane | None = None
    kind = channel = ""
    findings: Sequence[int] = ()  # the index of each row's finding
    _streamed: frozenset[int] = frozenset()

    def show(self, lane: Lane | None, kind: str) -> None:
        self.beginResetModel()
        self.lane, self.kind = lane, kind
        kinds = lane.kinds if lane and kind == "findings" else ()
        self.findings = sorted(gravest_first(kinds)[:_MOST_FINDINGS])
        self._streamed = frozenset(lane.delivery.streamed if lane and kind == "calls" else ())
        self.endResetModel()

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        if not self.lane or not self.kind or parent.isValid():
            return 0
        return len(self.lane.calls if self.kind == "calls" else self.findings)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self.lane or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        shown = role == Qt.ItemDataRole.DisplayRole
        if self.kind == "findings":
            return stated(self.lane.findings[self.findings[index.row()]]) if shown else None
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
    """Returns the end of `text`, which is where edits of one message differ."""
    return text if len(text) <= chars else "…" + text[-chars:]


class Drawer(QWidget):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._selection = session.selection
        self._shown: tuple[Results, ShownLane] | None = None
        self._rows = _DrawerModel(self)
        tip = tr("What went wrong, and which setting would help. Click one to see its bubble.")
        self.findings = button(
            tr("Findings"), lambda: self._toggle("findings"), role="flat", tip=tip
        )
        tip = tr("The requests that a bot would make. Click one to see that moment.")
        self.calls = button(tr("API calls"), lambda: self._toggle("calls"), role="flat", tip=tip)
        self.list = QListView()
        self.list.setObjectName("drawer")
        self.list.setModel(self._rows)
        self.fixes = FixButtons(session, scheduler, self.list)
        self._plain = QStyledItemDelegate(self.list)
        self.list.setMinimumHeight(44)
        self.list.setMaximumHeight(150)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always on, or rows would be measured at one width and drawn at another.
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.list.setBatchSize(2000)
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
        self.empty = label(role="muted")
        self.empty.setParent(self.list)  # It overlays the list, so that the chat keeps its height.
        self.empty.move(12, 10)

    def show_lane(self, results: Results, shown: ShownLane) -> None:
        self._shown, self._rows.channel = (results, shown), shown.run.settings.channel
        if self._rows.kind:
            self._show(self._rows.kind)

    def _toggle(self, kind: str) -> None:
        kind = "" if kind == self._rows.kind else kind
        self.findings.setChecked(kind == "findings")
        self.calls.setChecked(kind == "calls")
        self.list.setItemDelegate(self.fixes if kind == "findings" else self._plain)
        # Batched layout loses the scroll position, and each new fix needs a layout.
        modes = QListView.LayoutMode
        self.list.setLayoutMode(modes.SinglePass if kind == "findings" else modes.Batched)
        self.list.setUniformItemSizes(kind == "calls")
        self.list.setVisible(bool(kind))
        self._show(kind)
        self.fixes.ask()

    def _show(self, kind: str) -> None:
        lane = self._shown[1].lane if self._shown else None
        self._rows.show(lane, kind)
        if kind == "findings" and self._shown:
            self.fixes.restart(*self._shown, self._rows.findings)
        else:
            self.fixes.stop()
        gravest = tr("The {count} gravest findings", count=_MOST_FINDINGS)
        is_cut_short = kind == "findings" and lane and len(lane.findings) > _MOST_FINDINGS
        self.findings.setText(gravest if is_cut_short else tr("Findings"))
        self.empty.setText(
            tr("Nothing went wrong here.") if kind == "findings" else tr("No calls are made.")
        )
        self.empty.setVisible(not self._rows.rowCount())

    def _jump(self, index: QModelIndex) -> None:
        if not self._shown:
            return
        shown, lane, row = self._shown[1], self._shown[1].lane, index.row()
        if self._rows.kind == "findings":
            finding = lane.findings[self._rows.findings[row]]
            self._selection.jump(shown, finding.bubble, finding.t)
        else:
            bubble = lane.log.bubble_of(lane.log.written_by(row))
            self._selection.jump(shown, bubble, lane.calls[row].t)
