"""Plays a presentation on the full screen, with keys and with buttons that hide when idle."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from playground.app.show import Show
from playground.export.race import Race
from playground.ui import theme
from playground.ui.colors import Colors
from playground.ui.present.stage import HEIGHT, Stage
from playground.ui.translate import tr
from playground.ui.widgets import button

_FRAME_MS = 20
_IDLE_MS = 5000
_Key = Qt.Key


class Presenter(QWidget):
    closed = Signal()

    def __init__(self, parent: QWidget, show: Show) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.slides = show
        self._stage: Stage | None = None
        self.setWindowTitle(tr("Present"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setMinimumSize(480, 270)
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._tick)
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._rest)
        self._actions: dict[int, Callable[[], object]] = {_Key.Key_End: show.finish}
        self.buttons: dict[int, QPushButton] = {}
        self.bar = QWidget(self)
        line = QHBoxLayout(self.bar)
        line.setContentsMargins(0, 0, 0, 0)
        line.addStretch()
        # A presenter's remote sends Page Up and Page Down.
        self._add(tr("← Previous"), lambda: show.turn(-1), _Key.Key_Left, _Key.Key_PageUp)
        self._add(tr("→ Next"), lambda: show.turn(1), _Key.Key_Right, _Key.Key_PageDown)
        self._add(tr("Space: pause"), show.playhead.toggle, _Key.Key_Space)
        self._add(tr("R: restart"), show.playhead.restart, _Key.Key_R, _Key.Key_Home)
        self._add(tr("↓ Slower"), lambda: show.change_speed(-1), _Key.Key_Down, _Key.Key_Minus)
        faster = (_Key.Key_Up, _Key.Key_Plus, _Key.Key_Equal)
        self._add(tr("↑ Faster"), lambda: show.change_speed(1), *faster)
        self._add(tr("Esc: leave"), self.close, _Key.Key_Escape)
        line.addStretch()
        show.begun = self._follow_show
        self._wake()

    def _add(self, title: str, action: Callable[[], object], *keys: int) -> None:
        self._actions |= dict.fromkeys(keys, action)
        self.buttons[keys[0]] = made = button(title, lambda: self._act(action), role="flat")
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if line := self.bar.layout():
            line.addWidget(made)

    def _act(self, action: Callable[[], object]) -> None:
        action()
        if self.isVisible():
            self._wake()

    def _wake(self) -> None:
        self.bar.show()
        self.unsetCursor()
        self._idle.start()
        self._follow_show()

    def _follow_show(self) -> None:
        playing = self.slides.playhead.playing
        self.buttons[_Key.Key_Space].setText(tr("Space: pause") if playing else tr("Space: play"))
        if not playing:
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()
        self.update()

    def _rest(self) -> None:
        if self.slides.playhead.playing:
            self.bar.hide()
            self.setCursor(Qt.CursorShape.BlankCursor)

    def _tick(self) -> None:
        self.slides.tick()
        self.update()

    def _staged(self, race: Race, colors: Colors) -> Stage:
        stage, ratio = self._stage, self.devicePixelRatioF()
        current = stage and (stage.canvas.colors, stage.canvas.ratio) == (colors, ratio)
        if not stage or stage.race is not race or not current:
            stage = self._stage = Stage(race, colors, self.size(), ratio)
        return stage

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.slides.race:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(theme.current().window))
            return
        stage, playhead = self._staged(self.slides.race, theme.current()), self.slides.playhead
        if not playhead.playing:
            for handset in stage.handsets:
                handset.screen.settle()
        with QPainter(self) as painter:
            stage.paint(painter, playhead.at_ms, playhead.speed)
            self._paint_progress(painter, stage)

    def _paint_progress(self, painter: QPainter, stage: Stage) -> None:
        """A bar for each scene, along the top."""
        canvas, show = stage.canvas, self.slides
        pitch = (self.width() / canvas.unit - 16) / show.count
        for index in range(show.count):
            bar = QRectF(12 + index * pitch, 10, max(pitch - 8, 2), 6)
            canvas.fill(painter, bar, 3, canvas.colors.border)
            if index == show.index:
                bar.setWidth(bar.width() * show.playhead.at_ms / show.playhead.end_ms)
            if index <= show.index:
                canvas.fill(painter, bar, 3, canvas.colors.accent)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stage = None
        unit = min(self.height() / HEIGHT, self.width() / 1920)
        self.bar.setStyleSheet(f"QPushButton {{ font-size: {max(round(20 * unit), 11)}px; }}")
        height = round(56 * unit)
        self.bar.setGeometry(0, self.height() - height, self.width(), height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _Key.Key_1 <= event.key() < _Key.Key_1 + min(self.slides.count, 9):
            self.slides.go_to(event.key() - _Key.Key_1)
        self._act(self._actions.get(event.key(), lambda: None))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._wake()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._wake()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._frames.stop()
        self.slides.close()
        self.closed.emit()
        super().closeEvent(event)
