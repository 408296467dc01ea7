"""Shows a simulated fix under each finding in a list, with a button that applies it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from playground.app.changes import Change
from playground.app.fix_effects import FixEffects
from playground.app.results import Results, ShownLane
from playground.app.session import Session
from playground.app.simulations import Stream, more_fixes
from playground.settings import Settings
from playground.tuning.fixes import Fix
from playground.ui import theme
from playground.ui.advice import offered, on_all
from playground.ui.scheduler import REST_S, Scheduler
from playground.ui.translate import sentences, tr
from playground.ui.widgets import button

_Index = QModelIndex | QPersistentModelIndex
_BUTTON_WIDTH, _MARGIN = 52, 6
_WRAP = Qt.TextFlag.TextWordWrap.value


class FixButtons(QStyledItemDelegate):
    """Paints findings with fixes, which are sought only while the list is visible and at rest."""

    def __init__(self, session: Session, scheduler: Scheduler, view: QListView) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._subject: tuple[Stream, Settings, ShownLane] | None = None
        self._meanwhile = ""
        self._rows: dict[int, int] = {}
        self.offers: dict[int, str] = {}  # by row
        self._unseen: dict[int, Fix] = {}
        self._effects = FixEffects(session)
        self._untried: dict[int, Fix] = {}  # fixes not yet tried on the other replies
        scheduler.follow(view, lambda _: self._try_on_all(), Change.PROGRESS)
        scheduler.follow(view, lambda _: self.ask(), Change.RESULTS | Change.MODE, rest_s=REST_S)

    def restart(self, results: Results, shown: ShownLane, findings: Sequence[int]) -> None:
        """Starts again with new rows. `findings` holds the index of each row's finding.

        These must be the lane's most serious findings, because the worker finds their fixes first.
        """
        self.stop()
        self._rows = {finding: row for row, finding in enumerate(findings)}
        if not isinstance(settings := results.source(shown.side), Settings):
            self._meanwhile = tr("A real bot did this, so no setting here changes it.")
        elif results.recording.live:
            self._meanwhile = tr("A fix is tried once the reply has ended.")
        else:
            self._meanwhile = tr("Trying settings…")
            self._subject = results.request.stream, settings, shown

    def stop(self) -> None:
        self._session.simulator.drop(self)
        self._subject, self.offers, self._unseen, self._untried = None, {}, {}, {}

    def ask(self) -> None:
        if self._subject and len(self.offers) < len(self._rows):
            stream, settings, shown = self._subject
            work = partial(more_fixes, stream, settings, shown.lane.name, len(self.offers))
            self._session.simulator.ask(self, work, self._take)

    def _take(self, found: list[tuple[int, Fix | None]]) -> None:
        for finding, fix in found[: len(self._rows) - len(self.offers)]:
            self.offers[row := self._rows[finding]] = offered(fix)
            if fix and self._effects.is_needed:
                self.offers[row] = sentences([offered(fix), tr("Trying it on the other replies…")])
                self._untried[row] = fix
            elif fix:
                self._unseen[row] = fix  # its button is made once it is painted
        if found:
            self._try_on_all()
            self._view.doItemsLayout()
        if self._view.isVisible():
            self.ask()

    def _try_on_all(self) -> None:
        """Adds each fix's effect on all the replies. A fix gets its button only after that."""
        if not (self._subject and self._untried):
            return
        settings = self._subject[1]
        fixed = {row: settings.updated(fix.changes) for row, fix in self._untried.items()}
        effects = self._effects.of(settings, list(fixed.values()))
        said = {after: on_all(effects[after]) for after in effects.keys() & fixed.values()}
        for row in [row for row, after in fixed.items() if after in said]:
            fix = self._unseen[row] = self._untried.pop(row)
            self.offers[row] = f"{offered(fix)}\n{said[fixed[row]]}"
        if said:
            self._view.doItemsLayout()

    def _add_button(self, row: int) -> None:
        if not ((fix := self._unseen.pop(row, None)) and self._subject):
            return
        _, settings, shown = self._subject
        apply = partial(self._session.sides.apply, settings.updated(fix.changes), shown.side)
        press = button(tr("Fix"), apply, tip=self.offers[row])
        press.setAccessibleDescription(self.offers[row])
        press.setFixedWidth(_BUTTON_WIDTH)
        press.setStyleSheet("padding: 3px 0")
        cover = QWidget()
        line = QHBoxLayout(cover)
        line.setContentsMargins(0, _MARGIN, _MARGIN, 0)
        line.addWidget(press, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._view.setIndexWidget(self._view.model().index(row, 0), cover)

    def _texts(self, index: _Index) -> Iterator[tuple[str, QRect]]:
        """Yields the texts of the finding and its fix, each with its box in the row."""
        width = max(self._view.viewport().width() - _BUTTON_WIDTH - 4 * _MARGIN, 40)
        top, metrics = _MARGIN, self._view.fontMetrics()
        for text in (index.data(), self.offers.get(index.row(), self._meanwhile)):
            height = metrics.boundingRect(QRect(0, 0, width, 0), _WRAP, text).height()
            yield text, QRect(2 * _MARGIN, top, width, height)
            top += height + 2

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        *_, (_, last) = self._texts(index)
        return QSize(self._view.viewport().width(), last.bottom() + _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        colors = theme.current()
        if index.row() in self._unseen:
            QTimer.singleShot(0, self, partial(self._add_button, index.row()))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.tint(colors.accent, 0.12))
        painter.setFont(self._view.font())
        for (text, box), ink in zip(self._texts(index), (colors.text, colors.muted), strict=True):
            painter.setPen(QColor(ink))
            painter.drawText(box.translated(option.rect.topLeft()), _WRAP, text)
