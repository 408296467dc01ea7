"""One look for every widget and dialog: Fusion, with our own palette and style sheet."""

from dataclasses import asdict
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from playground.ui.colors import DARK, LIGHT, Colors
from playground.ui.language import CHINESE_FONTS

_RESOURCES = Path(str(files("playground.resources")))
_applied: Colors | None = None


def current() -> Colors:
    """Returns the colours to paint with. A change of theme repaints every widget."""
    return _applied or LIGHT


def colors_for(theme: str) -> Colors:
    if theme == "system":
        return DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    return DARK if theme == "dark" else LIGHT


def apply(colors: Colors) -> None:
    global _applied
    app = QApplication.instance()
    if colors == _applied or not isinstance(app, QApplication):
        return
    if _applied is None:
        app.setStyle("Fusion")
        base = app.font()
        base.setFamilies(["Inter", base.family(), *CHINESE_FONTS])
        base.setPixelSize(13)
        app.setFont(base)
        font.cache_clear()
    _applied = colors
    app.setPalette(_palette(colors))
    sheet = Template((_RESOURCES / "theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(
            asdict(colors),
            icons=(_RESOURCES / "icons").as_posix(),
            primary=LIGHT.accent,  # white text is legible on it in both themes
            primary_hover=QColor(LIGHT.accent).darker(112).name(),
            disabled=_disabled(colors).name(),
            warning=warning(colors),
        )
    )


def warning(colors: Colors) -> str:
    """Amber that is dark enough for small text."""
    return colors.pacing if colors.dark else "#8f5f00"


def tint(color: str, alpha: float) -> QColor:
    tinted = QColor(color)
    tinted.setAlphaF(alpha)
    return tinted


@lru_cache(maxsize=64)
def font(pixels: int, *, bold: bool = False) -> QFont:
    """Returns the app's font at this size. The object is shared, so do not modify it."""
    sized = QApplication.font()
    sized.setPixelSize(pixels)
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return sized


def icon(name: str, color: str = "") -> QIcon:
    """Loads resources/icons/NAME.svg in `color`, which defaults to the text colour."""
    pixmap = QPixmap()
    pixmap.loadFromData(_drawing(name).replace("currentColor", color or current().text).encode())
    return QIcon(pixmap)


@cache
def _drawing(name: str) -> str:
    return (_RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8")


def _disabled(colors: Colors) -> QColor:
    return QColor(colors.faint).lighter(140) if colors.dark else QColor(colors.faint).darker(125)


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colors.card), QColor(colors.window))
    for color, roles in (
        (colors.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colors.card, (role.Base, role.Button, role.ToolTipBase)),
        (colors.window, (role.Window, role.AlternateBase)),
        (colors.accent, (role.Highlight, role.Accent, role.Link)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.border, (role.Mid,)),
        ("#ffffff", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, _disabled(colors))
    return palette
