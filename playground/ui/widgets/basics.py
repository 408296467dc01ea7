"""Standard widgets, set up as the style sheet expects. A role names a rule in theme.qss."""

import html
from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPalette, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLabel, QPushButton, QStyledItemDelegate, QWidget

from playground.ui import theme


def tooltip(*paragraphs: str) -> str:
    """Qt reads tooltips as HTML. This keeps text as text, and lets it wrap."""
    return "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs if each)


def on_card(widget: QWidget) -> None:
    """Makes `widget` fill its own background, so repainting it spares the widgets behind it."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Returns a plain-text label. `role` may be title, heading, muted, note, warning or error."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def button(
    text: str, action: Callable[[], object] | None = None, *, role: str = "", tip: str = ""
) -> QPushButton:
    """Returns a button. `role` may be primary, flat, menu or fold."""
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setToolTip(tooltip(tip))
    # A click leaves the focus alone, so that Space still plays and pauses.
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        # A shortcut clicks 100 ms late, even if the button has been disabled meanwhile.
        widget.clicked.connect(lambda: widget.isEnabled() and action())
    return widget


def rule() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    return line


class IconButton(QPushButton):
    def __init__(
        self, icon: str, name: str, action: Callable[[], object] | None = None, role: str = "icon"
    ) -> None:
        super().__init__()
        self._icon = icon
        self.setProperty("role", role)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._draw_icon()
        if action:
            self.clicked.connect(lambda: action())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._draw_icon()
        super().changeEvent(event)

    def _draw_icon(self) -> None:
        self.setIcon(theme.icon(self._icon))


class Choice(QComboBox):
    """A drop-down list of values with their titles. Only the user's choice is signalled."""

    chosen = Signal(object)

    def __init__(self, titles: Mapping[object, str] | None = None) -> None:
        super().__init__()
        self._values: list[object] = []
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.set_titles(titles or {})
        self.activated.connect(self._activated)

    def set_titles(self, titles: Mapping[object, str]) -> None:
        self._values = list(titles)
        self.clear()
        self.addItems(list(titles.values()))

    @property
    def value(self) -> object:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: object) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 640))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a control must not change it

    def _activated(self, index: int) -> None:
        self.chosen.emit(self._values[index])


def set_role(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
