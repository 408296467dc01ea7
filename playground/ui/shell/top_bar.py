"""The top bar: the choice of recording, the modes, and buttons that features add."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QMenu,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from playground.app.changes import Change
from playground.app.session import Session
from playground.core import Recording
from playground.ui import theme
from playground.ui.explanations import duration
from playground.ui.scheduler import Scheduler
from playground.ui.translate import title_line, tr
from playground.ui.widgets import Choice, IconButton, Segmented, tooltip
from playground.ui.widgets.basics import set_role

# A longer list omits durations, since finding one may mean generating all its times.
_MOST_WITH_LENGTH = 30
_SPARE = 220  # Buttons show their text only if this much width is left for the title and the modes.


def _details(session: Session) -> str:
    results = session.results.now
    if not results or results.request.reply.origin is not session.replies.shown.origin:
        return ""
    if results.recording.live:
        return tr("live")
    length, count = duration(results.recording.duration_ms), results.pace.tokens
    return tr("{duration} · {count} tokens", duration=length, count=f"{count:,}")


def _listed(recording: Recording) -> str:
    length = tr("live") if recording.live else duration(recording.duration_ms)
    return f"{title_line(recording.title)} · {length}"


class RecordingChoice(Choice):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._session = session
        self._texts = ("", "")
        self.setAccessibleName(tr("Recording"))
        self.setToolTip(tooltip(tr("The reply on show (Ctrl+PgUp, Ctrl+PgDown)")))
        self.setMinimumWidth(100)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.chosen.connect(self._choose)
        wanted = Change.RECORDINGS | Change.SHOWN | Change.RESULTS | Change.PROGRESS
        scheduler.follow(self, self._refresh, wanted)

    def sizeHint(self) -> QSize:
        return QSize(320, super().sizeHint().height())

    def _refresh(self, change: Change) -> None:
        replies = self._session.replies
        if change & Change.RECORDINGS:
            is_short = len(replies.all) <= _MOST_WITH_LENGTH
            titles = (_listed(e) if is_short else title_line(e.title) for e in replies.recordings)
            self.set_titles(dict(enumerate(titles)))
        if change & (Change.RECORDINGS | Change.SHOWN):
            self.set_value(replies.all.index(replies.shown) if replies.all else None)
        details = _details(self._session)
        texts = (title_line(replies.recording.title), details and f" · {details}")
        if self._session.simulator.is_slow:  # "working…" goes first, or a long title would hide it.
            texts = (tr("working…"), f" · {texts[0]}")
        if not replies.all:
            texts = (tr("Open a file of replies, or drop or paste one here"), "")
        if texts != self._texts:
            self._texts = texts
            self.update()

    def _choose(self, index: int) -> None:
        recordings = self._session.replies.recordings
        if index < len(recordings):  # the list may be a moment behind
            self._session.replies.show(recordings[index])

    def paintEvent(self, event: QPaintEvent) -> None:
        option, metrics = QStyleOptionComboBox(), self.fontMetrics()
        self.initStyleOption(option)
        area = self.rect().adjusted(10, 0, -24, 0)
        colors = theme.current()
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            for text, color in zip(self._texts, (colors.text, colors.muted), strict=True):
                shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
                painter.setPen(QColor(color))
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, shown)
                area.setLeft(area.left() + metrics.horizontalAdvance(shown))


class ToolButton(IconButton):
    """A button with text, which shrinks to an icon when the bar is narrow."""

    def __init__(
        self,
        icon: str,
        title: str,
        action: Callable[[], object] | None = None,
        *,
        role: str = "",
        tip: str = "",
    ) -> None:
        self._title, self._role, self.is_short = title, role, True
        super().__init__(icon, title, action)
        self.setToolTip(tooltip(tip or title))
        short = self.sizeHint().width()
        self.shorten(False)
        self.saving = self.sizeHint().width() - short

    def shorten(self, is_short: bool) -> None:
        if is_short != self.is_short:
            self.is_short = is_short
            set_role(self, "role", "icon" if is_short else self._role)
            self.setText("" if is_short else self._title)
            self._draw_icon()

    def _draw_icon(self) -> None:
        if self.is_short:
            super()._draw_icon()
        else:
            self.setIcon(QIcon())


class TopBar(QFrame):
    def __init__(
        self, session: Session, scheduler: Scheduler, main_menu: QMenu, export_menu: QMenu
    ) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self.recordings = RecordingChoice(session, scheduler)
        tip = tr(
            "Open a recording, a saved stream, any text, or settings. You can also drop or paste "
            "one."
        )
        self.open = ToolButton("open", tr("Open…"), tip=tip)
        self.fold = IconButton("panel", tr("Show or hide the settings (F9)"))
        self.modes = Segmented({}, padding=24)
        self.modes.setAccessibleName(tr("Mode"))
        self.modes.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.export = ToolButton("export", tr("Export"), role="menu")
        self.export.setMenu(export_menu)
        self._export_menu = export_menu
        export_menu.installEventFilter(self)
        self.menu = IconButton("menu", tr("Menu (F10)"))
        self.menu.setMenu(main_menu)

        self._left, self._right = QHBoxLayout(), QHBoxLayout()
        self._left.addWidget(self.fold)
        self._left.addWidget(self.recordings)
        self._left.addWidget(self.open)
        self._right.addWidget(self.export)
        self._right.addWidget(self.menu)
        self._line = line = QHBoxLayout(self)
        line.setContentsMargins(14, 8, 14, 8)
        line.setSpacing(6)
        line.addLayout(self._left)
        line.addStretch(1)
        line.addWidget(self.modes)
        line.addStretch(1)
        line.addLayout(self._right)
        self.export.hide()

    def add_tool(self, widget: QWidget, side: str) -> None:
        line = {"left": self._left, "right": self._right}[side]
        line.insertWidget(line.count() - (side == "right"), widget)  # the menu stays last
        QWidget.setTabOrder(self.open if side == "left" else self.export, widget)

    def minimumSizeHint(self) -> QSize:
        saving = sum(tool.saving for tool in self.findChildren(ToolButton) if not tool.is_short)
        return super().minimumSizeHint() - QSize(saving, 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            tools = self.findChildren(ToolButton)
            spare = self.width() - self.minimumSizeHint().width() - _SPARE
            for tool in tools:
                tool.shorten(spare < sum(each.saving for each in tools))
            self._line.activate()  # Otherwise the window would grow to fit outdated widths.
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ActionAdded, QEvent.Type.ActionRemoved):
            self.export.setHidden(self._export_menu.isEmpty())
        return False
