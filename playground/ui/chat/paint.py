"""Fonts, colours and images for the painted views."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from playground.ui.language import CHINESE_FONTS

_MONO = ("JetBrains Mono", "Menlo", "Consolas", "DejaVu Sans Mono")


@lru_cache(maxsize=128)
def font(family: str, pixels: int, bold: bool = False) -> QFont:
    """Returns a font. `family` is a comma-separated list, or empty for the monospace font."""
    made = QFont()
    made.setFamilies([*(family.split(",") if family else _MONO), *CHINESE_FONTS])
    if not family:
        made.setStyleHint(QFont.StyleHint.Monospace)
    made.setPixelSize(max(pixels, 1))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


@lru_cache(maxsize=1024)
def advance(label: str, family: str, pixels: int, bold: bool = False) -> int:
    """The width of a short label."""
    return QFontMetrics(font(family, pixels, bold)).horizontalAdvance(label)


@lru_cache(maxsize=256)
def color(name: str, alpha: float = 1.0) -> QColor:
    made = QColor(name)
    made.setAlphaF(alpha)
    return made


def blend(top: str, bottom: str, alpha: float) -> QColor:
    pairs = zip(
        bytes.fromhex(color(top).name()[1:]), bytes.fromhex(color(bottom).name()[1:]), strict=True
    )
    red, green, blue = (round(upper * alpha + lower * (1 - alpha)) for upper, lower in pairs)
    return QColor(red, green, blue)


def blank_image(width: float, height: float, ratio: float) -> QImage:
    image = QImage(
        max(ceil(width * ratio), 1),
        max(ceil(height * ratio), 1),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


def fill_rounded(painter: QPainter, box: QRectF, radius: float, fill: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)
