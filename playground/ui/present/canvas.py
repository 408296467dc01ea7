"""Draws in the coordinates of a screen 1,080 units high, scaled to the real size."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from playground.ui.chat.paint import advance, color, fill_rounded, font
from playground.ui.colors import Colors

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
_SMALLEST = 0.55  # a line shrinks this far before it is cut short
_MAX_CHARS = 300


@dataclass(frozen=True)
class Canvas:
    colors: Colors
    family: str
    unit: float
    ratio: float

    def pixels(self, box: QRectF) -> QRect:
        left, top, right, bottom = (
            round(edge * self.unit) for edge in (box.left(), box.top(), box.right(), box.bottom())
        )
        return QRect(left, top, right - left, bottom - top)

    def fill(
        self, painter: QPainter, box: QRectF, radius: float, ink: str, alpha: float = 1
    ) -> None:
        fill_rounded(painter, QRectF(self.pixels(box)), radius * self.unit, color(ink, alpha))

    def advance(self, text: str, size: float) -> float:
        return advance(text, self.family, round(size * self.unit)) / self.unit

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        size: float,
        ink: str,
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        """One line of plain text that stays inside `box`."""
        area = self.pixels(box)
        face, text = _fitted(text, self.family, round(size * self.unit), bold, area.width())
        painter.setFont(face)
        painter.setPen(color(ink))
        flags = align | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(area, flags.value | Qt.TextFlag.TextDontClip.value, text)


@lru_cache(maxsize=512)
def _fitted(text: str, family: str, pixels: int, bold: bool, room: int) -> tuple[QFont, str]:
    text = " ".join(text[:_MAX_CHARS].split())
    for size in range(pixels, int(pixels * _SMALLEST) - 1, -1):
        face = QFont(font(family, size, bold))
        if text[:1].isdigit():
            # Tabular digits keep a changing number from wobbling.
            face.setFeature(QFont.Tag("tnum"), 1)
        if QFontMetrics(face).horizontalAdvance(text) <= room:
            return face, text
    return face, QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, room)
