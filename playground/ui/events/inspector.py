"""The event inspector: a filterable, searchable list of events, with the chosen one's details."""

import json

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from playground.app.changes import Change
from playground.app.results import Results, ShownLane
from playground.app.session import Session
from playground.core import EVENT_TYPES, TOKEN_TYPES, Recording
from playground.core.traffic import Traffic
from playground.ui.chat.paint import font
from playground.ui.events.rows import EventRows, Row
from playground.ui.events.table import EventTable
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr
from playground.ui.widgets import Choice, label, tooltip

_ALL = ("request", *EVENT_TYPES)
_MAX_DETAIL_CHARS = 200_000
_ONLY = QItemSelectionModel.SelectionFlag.ClearAndSelect


class Inspector(QWidget):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._session = session
        self._kinds: tuple[str, ...] = _ALL
        self._chosen: Row | None = None
        # The raw frames are cached for one recording at a time.
        self._unpacked: tuple[Traffic, list[str]] = (Traffic(), [])
        self._is_choosing = False  # whether the next refresh was caused by a click in this list
        signals = tuple(kind for kind in _ALL if kind not in TOKEN_TYPES)
        titles: dict[object, str] = {_ALL: tr("All types"), signals: tr("All but tokens")}
        self.filter = Choice(titles | {(kind,): kind for kind in _ALL})
        self.filter.setAccessibleName(tr("Type of event"))
        self.filter.setToolTip(tooltip(tr("Which events are listed.")))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search the events"))
        self.search.setToolTip(tooltip(tr("Finds ids, tools and text, also across tokens.")))
        self.count = label(role="note")
        self.table = EventTable()
        self.detail = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._lay_out()
        self.filter.chosen.connect(self._filter)
        self.search.textChanged.connect(self._narrowed)
        self.table.selectionModel().selectionChanged.connect(self._row_chosen)
        scheduler.follow(self, self._refresh, Change.PANES | Change.NEW_REPLY)

    def _lay_out(self) -> None:
        self.detail.setFont(font("", 11))
        self.detail.setAccessibleName(tr("The chosen event"))
        self.detail.setMinimumHeight(40)
        self.detail.hide()
        line = QHBoxLayout()
        line.setContentsMargins(8, 2, 8, 0)
        line.addWidget(self.filter, 1)
        line.addWidget(self.search, 1)
        line.addWidget(self.count)
        self._split = split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        split.addWidget(self.table)
        split.addWidget(self.detail)
        split.setSizes([550, 450])
        split.setContentsMargins(4, 0, 4, 0)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(line)
        column.addWidget(split, 1)

    def _refresh(self, change: Change) -> None:
        if not (results := self._session.results.now):
            return
        if change & Change.NEW_REPLY:
            self._chosen = None
            self.table.clearSelection()
        listed, recording = self.table.rows.recording, results.recording
        has_changed = listed.events != recording.events or listed.traffic is not recording.traffic
        if change & Change.NEW_REPLY or has_changed:
            self._list(recording)
            self._describe()
        self._follow(anew=Change.NEW_REPLY in change)
        if change != Change.PLAYHEAD:
            self._light(results)
        self._is_choosing = False

    def _filter(self, kinds: tuple[str, ...]) -> None:
        self._kinds = tuple(kinds)
        self._narrowed()

    def _narrowed(self) -> None:
        self._list(self.table.rows.recording)
        if results := self._session.results.now:
            self._light(results)
        self._follow(anew=True)

    def _list(self, recording: Recording) -> None:
        table = self.table
        rows = EventRows(recording, self._kinds, self.search.text())
        table.source.show(rows)
        if self._chosen is not None and (at := rows.find(self._chosen)) is not None:
            table.selectionModel().select(table.source.index(at, 0), _ONLY)
        total = len(recording.events) + len(recording.traffic.requests)
        shown = len(rows.shown)
        self.count.setText(f"{total:,}" if shown == total else f"{shown:,} / {total:,}")
        table.viewport().update()

    def _follow(self, *, anew: bool) -> None:
        """Keeps the playhead in view, unless the user has scrolled away from it while it plays."""
        table, playhead = self.table, self._session.playhead
        before, table.arrived = table.arrived, table.rows.arrived(playhead.at_ms)
        if table.arrived == before and not anew:
            return
        moved = anew or table.arrived < before or not playhead.playing
        if (moved or table.follows or table.sees(table.arrived - 1)) and not self._is_choosing:
            table.follow()
        table.viewport().update()

    def _light(self, results: Results) -> None:
        table, lit = self.table, range(0)
        for shown in results.lanes:
            if (index := self._session.selection.index_in(shown)) is not None:
                bubble, place = shown.lane.bubbles[index], shown.run.transcript.answer_index
                lit = table.rows.holding(place(bubble.start), place(bubble.end))
        if lit != table.lit:
            table.lit = lit
            if lit and not (self._is_choosing or table.sees(lit.start)):
                table.follows = False
                table.reveal(lit.start, 0.1)
            table.viewport().update()

    def _row_chosen(self, chosen: QItemSelection) -> None:
        if chosen.isEmpty():
            return
        session, rows = self._session, self.table.rows
        row = rows.shown[chosen.first().top()]
        if row == self._chosen:
            return
        self._chosen, self._is_choosing, self.table.follows = row, True, False
        session.playhead.pause()
        session.playhead.seek(rows.time(row))
        if results := session.results.now:
            session.selection.select(shown := results.delivered("a"), self._bubble_of(row, shown))
        self._describe()
        self._split.refresh()  # lays out the details now, before scrolling
        self.table.scrollTo(self.table.source.index(chosen.first().top(), 0))

    def _bubble_of(self, row: Row, shown: ShownLane) -> int | None:
        if not isinstance(row, int) or not (span := self.table.rows.answer_span(row)):
            return None
        first, last = (shown.run.transcript.offset_of(each) for each in (span[0], span[-1]))
        bubble = shown.lane.bubbles[(index := shown.lane.bubble_at(last)) : index + 1]
        return index if bubble and bubble[0].start <= last and first < bubble[0].end else None

    def _describe(self) -> None:
        row = self._chosen
        text = "" if row is None else self._event(row) if isinstance(row, int) else row.text
        if len(text) > _MAX_DETAIL_CHARS:
            text = f"{text[: _MAX_DETAIL_CHARS // 2]}\n…\n{text[-_MAX_DETAIL_CHARS // 2 :]}"
        if text != self.detail.toPlainText():
            self.detail.setPlainText(text)
        self.detail.setVisible(bool(text))

    def _event(self, index: int) -> str:
        rows = self.table.rows
        if index >= len(rows.events):
            return ""
        if (traffic := rows.recording.traffic) is not self._unpacked[0]:
            self._unpacked = traffic, traffic.frames()
        frame = "".join(self._unpacked[1][index : index + 1])
        if frame:
            raw = f"{tr('Raw frame')}\n{frame}"
        elif rows.recording.live:
            raw = tr("Raw frames are shown once the response has ended.")
        else:
            raw = tr("There is no raw frame for this event.")
        fields = json.dumps(rows.fields(index), ensure_ascii=False, default=str)
        return f"{fields}\n\n{raw}"
