"""The playback controls: play, pause, step, speed and the scrubber."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from playground.app.changes import Change
from playground.app.playhead import SPEEDS
from playground.app.session import Session
from playground.export.shown_lanes import UNKNOWN_WAIT
from playground.ui import theme
from playground.ui.explanations import wait_colors, wait_names
from playground.ui.scheduler import Scheduler
from playground.ui.timeline.waterfall import hatching
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, IconButton, Slider, button, on_card, tooltip

_SCRUB_STEPS = 1000
_CONTROLS_WIDTH = 520  # the width that the controls need for a usable scrubber


class _TimeLabel(QWidget):
    """Shows the time. It is painted, because a QLabel would lay the row out on every frame."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(136, 24)
        on_card(self)
        self.texts = ("", "")

    def set_texts(self, now: str, end: str) -> None:
        if (now, end) != self.texts:
            self.texts = (now, end)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        now, end = self.texts
        with QPainter(self) as painter:
            painter.setFont(theme.font(13, bold=True))
            painter.setPen(QColor(theme.current().text))
            painter.drawText(6, 17, now)
            width = painter.fontMetrics().horizontalAdvance("0" * len(now))
            painter.setFont(theme.font(13))
            painter.setPen(QColor(theme.current().muted))
            painter.drawText(width + 2, 17, end)


class _Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._titles: list[str] = []
        self.show_waits(of_bot=False)

    def show_waits(self, *, of_bot: bool) -> None:
        if (
            titles := [translate(UNKNOWN_WAIT)] * of_bot + [*wait_names(), tr("nothing to read")]
        ) == self._titles:
            return
        self._titles = titles
        metrics = QFontMetrics(theme.font(12))
        self._widths = [metrics.horizontalAdvance(title) + 28 for title in self._titles]
        self.setFixedSize(QSize(sum(self._widths), 16))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, left = theme.current(), 12
        dots = [*map(QColor, (colors.muted, *wait_colors(colors))), None][-len(self._titles) :]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            for title, width, dot in zip(self._titles, self._widths, dots, strict=True):
                painter.setPen(Qt.PenStyle.NoPen)
                if dot is None:
                    painter.fillRect(left - 2, 1, 13, 15, hatching(colors))
                else:
                    painter.setBrush(dot)
                    painter.drawEllipse(QRectF(left, 4, 9, 9))
                painter.setPen(QColor(colors.muted))
                painter.drawText(left + 14, 13, title)
                left += width


class Transport(QWidget):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._session, playhead = session, session.playhead
        self.restart = IconButton("restart", tr("Play from the start (R)"), playhead.restart)
        self.previous = IconButton("previous", tr("Previous bubble (,)"), lambda: session.step(-1))
        self.next = IconButton("next", tr("Next bubble (.)"), lambda: session.step(1))
        self.play = button("", playhead.toggle, role="primary", tip=tr("Play or pause (Space)"))
        self.play.setFixedWidth(88)
        self.speed = Choice({speed: f"{speed:g}×" for speed in SPEEDS})
        self.speed.setFixedWidth(74)
        self.speed.setAccessibleName(tr("Speed"))
        self.speed.setToolTip(
            tooltip(tr("How fast the reply is played. The figures stay the same."))
        )
        self.speed.chosen.connect(playhead.set_speed)
        self.clock = _TimeLabel()
        self.scrubber = Slider(0, _SCRUB_STEPS)
        on_card(self.scrubber)
        self.scrubber.setAccessibleName(tr("Playhead"))
        self.scrubber.setToolTip(tooltip(tr("The moment that every pane shows.")))
        self.scrubber.moved.connect(self._scrub)
        self.scrubber.pressed.connect(playhead.pause)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(11, 7, 12, 5)
        self._column.setSpacing(3)
        self._line = line = QHBoxLayout()
        self._column.addLayout(line)
        line.setSpacing(6)
        for widget in (self.restart, self.previous, self.play, self.next, self.speed, self.clock):
            line.addWidget(widget)
        line.addWidget(self.scrubber, 1)
        self._legend = _Legend()
        line.addWidget(self._legend)
        scheduler.follow(self, self._refresh, Change.PLAYHEAD | Change.RESULTS)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = self.width() >= _CONTROLS_WIDTH + self._legend.width()
            home = self._line if fits else self._column
            if home.indexOf(self._legend) < 0:
                home.addWidget(self._legend)
        return super().event(event)

    def _scrub(self, _handle: int, step: int) -> None:
        playhead = self._session.playhead
        playhead.seek(playhead.end_ms * step / _SCRUB_STEPS)

    def _refresh(self, change: Change) -> None:
        if change & Change.RESULTS and (results := self._session.results.now):
            self._legend.show_waits(of_bot=bool(results.runs["a"].observed))
        playhead = self._session.playhead
        at_ms, end_ms = playhead.at_ms, playhead.end_ms
        title = tr("Pause") if playhead.playing else tr("Play")
        if title != self.play.text():
            self.play.setText(title)
            self.play.setIcon(theme.icon("pause" if playhead.playing else "play", "white"))
        self.speed.set_value(playhead.speed)
        end = tr("of {seconds} s", seconds=f"{end_ms / 1000:.1f}")
        now = tr("{seconds} s", seconds=f"{at_ms / 1000:.1f}")
        self.clock.set_texts(now, tr("live") if playhead.is_live() else end)
        self.scrubber.set_values([round(_SCRUB_STEPS * at_ms / max(end_ms, 1))])
