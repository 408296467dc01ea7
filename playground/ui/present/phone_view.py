"""One chat in the shape of a phone."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from playground.export.race import Phone
from playground.ui.chat.rows import ChatStyle
from playground.ui.chat.scene import ChatState
from playground.ui.chat.still_chat import StillChat
from playground.ui.colors import LIGHT, Colors
from playground.ui.present.canvas import CENTRE, Canvas
from playground.ui.translate import tr, translate

_BEZEL = 10
_RADIUS = 52
_HEADER = 112
_FOOTER = 44


def ink_of(phone: Phone, colors: Colors) -> str:
    inks = {"first": colors.accent, "second": colors.side_b, "live": colors.preview}
    return inks.get(phone.tone, colors.muted)


class PhoneView:
    def __init__(
        self, phone: Phone, prompt: str, canvas: Canvas, box: QRectF, zoom: float, *, still: bool
    ) -> None:
        self.phone, self.box, self._canvas, self._still = phone, box, canvas, still
        self._glass = box.adjusted(_BEZEL, _BEZEL, -_BEZEL, -_BEZEL)
        self._chat = canvas.pixels(self._glass.adjusted(0, _HEADER, 0, -_FOOTER))
        colors, width = canvas.colors, self._chat.width()
        channel = phone.run.settings.channel_limits
        self._skin = channel.skin(colors.dark)
        self.ink = ink_of(phone, colors)
        scale = zoom * canvas.unit
        look = ChatStyle(channel, colors, self.ink, canvas.family, scale, width, canvas.ratio)
        chat = ChatState(phone.run, phone.lane, prompt)
        self.screen = StillChat(chat, look, self._chat.height(), glides=not still)

    def paint_case(self, painter: QPainter) -> None:
        canvas, box, glass = self._canvas, self.box, self._glass
        case = "#3a414d" if canvas.colors.dark else "#1b1f27"
        canvas.fill(painter, QRectF(box.right() - 4, box.top() + 190, 8, 90), 3, case)
        for top in (150, 220):
            canvas.fill(painter, QRectF(box.left() - 4, box.top() + top, 8, 54), 3, case)
        canvas.fill(painter, box, _RADIUS, case)
        # The two ends are filled separately, or the lighter colour would show around the darker.
        head = QRectF(glass.left(), glass.top(), glass.width(), 2 * _HEADER)
        canvas.fill(painter, head, _RADIUS - _BEZEL, ink_of(self.phone, LIGHT))
        foot = glass.adjusted(0, glass.height() - 3 * _FOOTER, 0, 0)
        canvas.fill(painter, foot, _RADIUS - _BEZEL, self._skin.background)
        middle = box.center().x()
        canvas.fill(painter, QRectF(middle - 52, box.top() + 2, 104, 26), 12, case)
        bar = QRectF(middle - 64, glass.bottom() - 18, 128, 6)
        canvas.fill(painter, bar, 3, self._skin.muted, 0.6)
        line = QRectF(glass.left() + 18, glass.top() + 28, glass.width() - 36, 46)
        canvas.write(painter, line, translate(self.phone.caption), 36, "#ffffff", CENTRE, bold=True)
        canvas.write(painter, line.translated(0, 36), self._subtitle(), 21, "#ffffff", CENTRE)

    def paint_chat(self, painter: QPainter, at_ms: int) -> None:
        canvas, glass = self._canvas, self._glass
        self.screen.paint(painter, self._chat.left(), self._chat.top(), at_ms)
        if self.phone.is_held(at_ms):
            banner = QRectF(glass.left() + 24, glass.bottom() - 70, glass.width() - 48, 42)
            canvas.fill(painter, banner, 21, LIGHT.rate)
            text, line = tr("Held back by the app's limit"), banner.adjusted(12, 0, -12, 0)
            canvas.write(painter, line, text, 22, "#ffffff", CENTRE, bold=True)

    def _subtitle(self) -> str:
        phone = self.phone
        parts = [translate(phone.app)]
        if self._still and phone.detail not in ("", phone.app, phone.caption):
            parts.append(translate(phone.detail))
        if phone.what_if:
            parts.append(tr("not sent"))
        return " · ".join(parts)
