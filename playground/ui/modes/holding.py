"""Says how much text is held back, so that a chat with nothing new does not look dead."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from playground.analysis import Lane
from playground.lanes import Transcript
from playground.ui import theme
from playground.ui.translate import tr
from playground.ui.widgets import tooltip

_HEIGHT = 20
_PADDING = 9


def held_chars(transcript: Transcript, lane: Lane, at_ms: int) -> int:
    """Counts the characters that have arrived and will be shown later. Lost text is excluded."""
    reveals = lane.delivery.reveals
    if transcript.ended and (not reveals or reveals[-1].t <= at_ms):
        return 0
    start = transcript.structure.next_visible(reveals.reached(at_ms))
    return max(transcript.arrived(at_ms) - start, 0)


class HoldingSign(QWidget):
    """The "chars held" label, centred on an empty chat and otherwise below it.

    Its border is dotted to show that it is not part of the chat app.
    """

    def __init__(self, chat: QWidget) -> None:
        super().__init__(chat.parentWidget())
        self._chat, self.text = chat, ""
        self._is_first = self._holds = False
        self.is_chat_empty = True  # False if an earlier turn fills it
        self.setToolTip(
            tooltip(tr("Not part of the chat: text that has arrived and has not been sent yet."))
        )
        self.hide()
        chat.installEventFilter(self)

    def show_moment(self, transcript: Transcript, lane: Lane, at_ms: int) -> None:
        count, bubbles = held_chars(transcript, lane, at_ms), lane.bubbles
        self._is_first = bubbles[0].t > at_ms if bubbles else not transcript.ended
        if lane.name != "block":
            text = ""
        elif not self._is_first:
            text = tr("{count} chars held", count=f"{count:,}") if count else ""
        elif count:
            text = tr("Nothing sent yet · {count} chars held", count=f"{count:,}")
        else:
            text = tr("Nothing sent yet · waiting for text")
        if text != self.text:
            self.text, self._holds = text, bool(count)
            self.setAccessibleName(text)
            self._place()
            self.setVisible(bool(text))
            self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _place(self) -> None:
        # Any digit counts as a zero, so that the sign does not tremble as the number grows.
        even = "".join("0" if each.isdigit() else each for each in self.text)
        width = QFontMetrics(theme.font(11)).horizontalAdvance(even) + 2 * _PADDING
        box, chat = QRect(0, 0, width, _HEIGHT), self._chat.geometry()
        if self._is_first and self.is_chat_empty:
            box.moveCenter(chat.center())
        else:
            box.moveTopRight(chat.bottomRight() + QPoint(-8, 6))
        self.setGeometry(box)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.current()
        ink = QColor(theme.warning(colors) if self._holds else colors.muted)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.setBrush(QColor(colors.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setFont(theme.font(11))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)
