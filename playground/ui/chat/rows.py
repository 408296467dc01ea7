"""The rows of a chat that are not messages, and what all rows share."""

from dataclasses import dataclass
from functools import cached_property
from math import sin, tau

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPolygonF

from playground.channels.spec import Channel, Skin
from playground.ui.chat.paint import advance, color, fill_rounded, font
from playground.ui.chat.pictures import PictureStyle
from playground.ui.colors import Colors
from playground.ui.translate import tr

TYPING_STEP_MS = 100
WRAP = Qt.TextFlag.TextWordWrap.value
_MAX_NOTE_CHARS = 400


@dataclass(frozen=True)
class ChatStyle:
    """The style of one chat view. Sizes are given for scale 1, and `px` scales them."""

    channel: Channel
    colors: Colors
    accent: str
    family: str
    scale: float
    width: int
    ratio: float

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float, bold: bool = False) -> QFont:
        return font(self.family, self.px(size), bold)

    def advance(self, label: str, size: float, bold: bool = False) -> int:
        return advance(label, self.family, self.px(size), bold)

    def wrapped_height(self, text: str, size: float, width: int) -> int:
        metrics = QFontMetrics(self.font(size))
        return metrics.boundingRect(QRect(0, 0, max(width, 1), 0), WRAP, text).height()

    @cached_property
    def skin(self) -> Skin:
        return self.channel.skin(self.colors.dark)

    @cached_property
    def margin(self) -> int:
        return self.px(12)

    @cached_property
    def padding(self) -> int:
        return 0 if self.skin.avatar else self.px(11)

    @cached_property
    def text_left(self) -> int:
        return self.margin + (self.px(42) if self.skin.avatar else self.padding)

    @cached_property
    def style(self) -> PictureStyle:
        free = self.px(8 if self.skin.avatar else 22)
        width = min(self.width - self.text_left - self.padding - free, self.px(620))
        text = self.family, self.px(14), max(width, 40), self.ratio
        return PictureStyle(self.skin, self.channel.markup, self.colors.dark, *text)


class ChatRow:
    """A row made of stacked parts. `paint` is given the top of each part that is on screen."""

    parts = 1

    def height(self, part: int) -> int:
        raise NotImplementedError

    def paint(self, painter: QPainter, tops: dict[int, int]) -> None:
        """Paints nothing. Subclasses with content override this."""


class Gap(ChatRow):
    def __init__(self, height: int) -> None:
        self._height = height

    def height(self, part: int) -> int:
        return self._height


class Note(ChatRow):
    """A line from the app itself, in the middle of the chat."""

    def __init__(self, look: ChatStyle, text: str, *, alarming: bool = False) -> None:
        self._look, self._alarming = look, alarming
        self.text = " ".join(text[:_MAX_NOTE_CHARS].split()) + "…" * (len(text) > _MAX_NOTE_CHARS)
        room = max(look.width - 2 * look.px(30), 1)
        self._width = min(look.advance(self.text, 12) + 2, room)
        longest = max(look.advance(each, 12) for each in self.text.split(" "))
        self._flags = Qt.TextFlag.TextWrapAnywhere.value if longest > room else WRAP
        box = QRect(0, 0, self._width, 0)
        self._height = (
            QFontMetrics(look.font(12)).boundingRect(box, self._flags, self.text).height()
        )

    def height(self, part: int) -> int:
        return self._height + self._look.px(24)

    def paint(self, painter: QPainter, tops: dict[int, int]) -> None:
        look = self._look
        box = QRectF((look.width - self._width) // 2, tops[0], self._width, self._height)
        box.translate(0, look.px(12))
        fill = color(look.colors.rate, 0.13) if self._alarming else color(look.skin.muted, 0.15)
        across, down = look.px(11), look.px(6)
        fill_rounded(painter, box.adjusted(-across, -down, across, down), look.px(10), fill)
        painter.setFont(look.font(12))
        painter.setPen(color(look.colors.rate if self._alarming else look.skin.text))
        painter.drawText(box, self._flags | Qt.AlignmentFlag.AlignHCenter.value, self.text)


class Typing(ChatRow):
    """Three dots that move with the playhead, and the status if there is one."""

    def __init__(self, look: ChatStyle, status: str) -> None:
        self._look = look
        self.at_ms = 0
        label = " ".join(status[:_MAX_NOTE_CHARS].split())
        self.text = label or (tr("Assistant is typing…") if look.skin.avatar else "")

    def height(self, part: int) -> int:
        return self._look.px(36)

    def paint(self, painter: QPainter, tops: dict[int, int]) -> None:
        look, skin = self._look, self._look.skin
        box = QRectF(look.margin, tops[0] + look.px(2), look.px(52), look.px(30))
        if skin.avatar:
            box.setWidth(look.px(32))
        else:
            paint_bubble(painter, look, box, skin.bot, tail=True)
        painter.setPen(Qt.PenStyle.NoPen)
        for dot in range(3):
            lift = max(sin(tau * (self.at_ms // TYPING_STEP_MS / 12 - dot / 6)), 0)
            painter.setBrush(color(skin.muted, 0.55 + 0.45 * round(lift, 1)))
            offset = QPointF((dot - 1) * 9, -2.5 * lift) * look.scale
            painter.drawEllipse(box.center() + offset, 2.7 * look.scale, 2.7 * look.scale)
        if self.text:
            at = QPointF(box.right() + look.px(10), box.center().y() + look.px(4))
            paint_label(painter, look, at, self.text, 12, skin.muted)


def paint_label(
    painter: QPainter,
    look: ChatStyle,
    at: QPointF,
    text: str,
    size: int,
    ink: str,
    bold: bool = False,
) -> None:
    """One line on the baseline `at`, cut short at the edge of the view."""
    painter.setFont(look.font(size, bold))
    painter.setPen(color(ink))
    room = look.width - round(at.x()) - look.px(4)
    if look.advance(text, size, bold) > room:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
    painter.drawText(at, text)


def paint_bubble(
    painter: QPainter, look: ChatStyle, box: QRectF, fill: str, *, tail: bool, right: bool = False
) -> None:
    radius = look.px(look.skin.radius)
    fill_rounded(painter, box, radius, color(fill))
    if tail and look.skin.tail:
        x, out = (box.right(), 1) if right else (box.left(), -1)
        y, down = (box.top(), 1) if look.skin.tail == "first" else (box.bottom(), -1)
        corners = (look.px(6), 0), (0, look.px(8)), (0, radius), (-radius, radius), (-radius, 0)
        painter.drawPolygon(QPolygonF([QPointF(x + out * a, y + down * b) for a, b in corners]))
