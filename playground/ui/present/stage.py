"""Paints a race at any moment and size. The screen, the GIF and the PNG all come from here."""

from html import escape

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTextDocument

from playground.export.race import COUNTS, FIGURES, Figure, Phone, Race
from playground.ui import theme
from playground.ui.chat.paint import blank_image, color, font
from playground.ui.colors import Colors
from playground.ui.explanations import duration
from playground.ui.present.canvas import CENTRE, LEFT, RIGHT, Canvas
from playground.ui.present.phone_view import PhoneView, ink_of
from playground.ui.translate import tr, translate

HEIGHT = 1080
PAIR_WIDTH = 1620  # the smallest width that fits two phones
_TRIO_WIDTH = 1920
_MARGIN = 56
_TOP = 166
_VERDICT = 76
_RECOMMENDATION = 56
_MAX_CHARS = 400  # a longer recommendation could not be read by an audience
_CLOCK = 380
_ZOOM = 1.58  # enlarges the chats, so they can be read from the back of a room


class Stage:
    """Paints a race. A `still` stage is for export: chats do not glide, and settings are named."""

    def __init__(
        self,
        race: Race,
        colors: Colors,
        size: QSize,
        ratio: float = 1,
        *,
        still: bool = False,
        zoom: float = _ZOOM,
    ) -> None:
        self.race, self._size = race, size
        self._pair = len(race.phones) == 2
        needed = PAIR_WIDTH if self._pair else _TRIO_WIDTH
        unit = min(size.width() / needed, size.height() / HEIGHT)
        self.canvas = Canvas(colors, ",".join(theme.font(13).families()), unit, ratio)
        self._width, height = size.width() / unit, size.height() / unit
        # The content is centred, so that on a wide screen the heading stays above the phones.
        self._left = (self._width - needed) / 2 + _MARGIN
        self._room = needed - 2 * _MARGIN
        below = _VERDICT + (_RECOMMENDATION if race.recommendation else 0)
        top = height - below - (24 if still else 58)  # the keys are listed below it
        self._verdict = QRectF(self._left, top, self._room, below)
        self.handsets = [
            PhoneView(phone, race.recording.prompt, self.canvas, box, zoom, still=still)
            for phone, box in zip(race.phones, self._places(top - 20 - _TOP), strict=True)
        ]
        self._backdrop = self._paint_backdrop()

    def _places(self, height: float) -> list[QRectF]:
        if self._pair:
            lefts = [self._left, self._left + self._room - 470]
            return [QRectF(left, _TOP, 470, height) for left in lefts]
        return [QRectF(self._left + index * 614, _TOP, 416, height) for index in range(3)]

    def image(self, at_ms: int, speed: float = 1) -> QImage:
        image = QImage(self._backdrop.size(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self.canvas.ratio)
        with QPainter(image) as painter:
            self.paint(painter, at_ms, speed)
        return image

    def paint(self, painter: QPainter, at_ms: int, speed: float = 1) -> None:
        """Paints the race at `at_ms`. After the end, the clock stops while the chats settle."""
        painter.drawImage(0, 0, self._backdrop)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for handset in self.handsets:
            handset.paint_chat(painter, at_ms)
        at_ms = min(at_ms, self.race.end_ms)
        self._paint_clock(painter, at_ms, speed)
        for row, figure in enumerate(self.race.figures):
            for column, handset in enumerate(self.handsets):
                box, align = self._figure_box(row, column)
                text = _amount(handset.phone, figure, at_ms)
                size = 60 if self._pair else 50
                self.canvas.write(painter, box, text, size, handset.ink, align, bold=True)
                if not self._pair:
                    self._paint_label(painter, box, translate(FIGURES[figure]))

    def _paint_clock(self, painter: QPainter, at_ms: int, speed: float) -> None:
        canvas, colors = self.canvas, self.canvas.colors
        box = QRectF(self._left + self._room - _CLOCK, 36, _CLOCK, 68)
        canvas.write(painter, box, _time(at_ms), 58, colors.text, RIGHT, bold=True)
        synthetic = self.race.recording.timing == "synthetic"
        notes = [tr("synthetic timing") if synthetic else tr("measured timing")]
        if speed != 1:
            notes.insert(0, tr("{speed}× speed", speed=f"{speed:g}"))
        ink = theme.warning(colors) if synthetic else colors.muted
        canvas.write(painter, box.translated(0, 56), " · ".join(notes), 22, ink, RIGHT)

    def _card(self, row: int) -> QRectF:
        """Returns the box of the card between two phones that shows one figure for both."""
        left, right = (handset.box for handset in self.handsets)
        top = _TOP + (min(left.height(), 800) - 3 * 190 - 2 * 24) / 2 + row * (190 + 24)
        return QRectF(left.right() + 34, top, right.left() - left.right() - 68, 190)

    def _figure_box(self, row: int, column: int) -> tuple[QRectF, Qt.AlignmentFlag]:
        if self._pair:
            card = self._card(row)
            half = card.width() / 2
            return QRectF(card.left() + column * half + 14, card.top() + 74, half - 28, 90), CENTRE
        phone = self.handsets[column].box
        return QRectF(phone.right() + 20, _TOP + 140 + row * 170, 166, 64), LEFT

    def _paint_backdrop(self) -> QImage:
        canvas, colors, race = self.canvas, self.canvas.colors, self.race
        image = blank_image(self._size.width(), self._size.height(), canvas.ratio)
        image.fill(color(colors.window))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRectF(self._left, 36, self._room - _CLOCK, 68)
            canvas.write(painter, line, translate(race.title), 52, colors.text, bold=True)
            canvas.write(painter, line.translated(0, 56), translate(race.lead), 28, colors.muted)
            for handset in self.handsets:
                handset.paint_case(painter)
            for row, figure in enumerate(race.figures if self._pair else ()):
                self._paint_card(painter, self._card(row), translate(FIGURES[figure]))
            self._paint_verdict(painter)
        return image

    def _paint_card(self, painter: QPainter, card: QRectF, label: str) -> None:
        canvas, colors = self.canvas, self.canvas.colors
        canvas.fill(painter, card, 24, colors.card)
        line = QRectF(card.left() + 16, card.top() + 24, card.width() - 32, 44)
        canvas.write(painter, line, label, 29, colors.muted, CENTRE)
        rule = QRectF(card.center().x() - 1, card.top() + 90, 2, 60)
        canvas.fill(painter, rule, 0, colors.border)

    def _paint_label(self, painter: QPainter, figure_box: QRectF, label: str) -> None:
        canvas = self.canvas
        painter.setFont(font(canvas.family, round(23 * canvas.unit)))
        painter.setPen(color(canvas.colors.muted))
        below = canvas.pixels(figure_box.adjusted(0, 64, -8, 100))
        painter.drawText(below, Qt.TextFlag.TextWordWrap.value, label)

    def _paint_verdict(self, painter: QPainter) -> None:
        canvas = self.canvas
        canvas.fill(painter, self._verdict, 24, canvas.colors.card)
        html = "".join(
            f"<b style='color:{ink_of(phone, canvas.colors)}'>{escape(text)}</b>"
            if phone
            else escape(text)
            for text, phone in self.race.verdict_parts(translate)
        )
        if advice := self.race.recommendation[:_MAX_CHARS]:
            html += f"<br><b>{escape(tr('Recommendation: {text}', text=advice))}</b>"
        area = canvas.pixels(self._verdict.adjusted(20, 0, -20, 0))
        document = QTextDocument()
        document.setDocumentMargin(0)
        document.setHtml(f"<p align='center' style='color:{canvas.colors.text}'>{html}</p>")
        document.setTextWidth(area.width())
        for size in range(36, 17, -1):
            document.setDefaultFont(font(canvas.family, round(size * canvas.unit)))
            if document.size().height() <= area.height():
                break
        painter.translate(area.left(), area.center().y() - round(document.size().height() / 2))
        document.drawContents(painter)


def _time(ms: int) -> str:
    return duration(ms if ms >= 100 else 0)  # shows 0 below 100 ms, so the clock stays in seconds


def _amount(phone: Phone, figure: Figure, at_ms: int) -> str:
    value = phone.figure(figure, at_ms)
    if value is None:
        return "–"
    return str(value) if figure in COUNTS else _time(value)
