"""Clicks enter at the top-level window, as the system's do, so a covered control gets none."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
_CLICK = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
)


def lay_out():
    for _ in range(4):  # a new size reaches nested layouts one at a time
        QApplication.processEvents()


def scroll_to(widget, point):
    parent = widget
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea) and parent.widget().isAncestorOf(widget):
            place = widget.mapTo(parent.widget(), point)
            parent.ensureVisible(place.x(), place.y(), 0, 4)


class _Catcher(QObject):
    """Notes the widget that a click goes to, and keeps it from acting."""

    caught = None

    def eventFilter(self, watched, event):
        if event.type() in _CLICK and isinstance(watched, QWidget):
            self.caught = self.caught or watched
            return True
        return False


def reached_at(widget, point):
    """The widget that gets a click on that point of `widget`, once it is scrolled into view."""
    scroll_to(widget, point)
    top, catcher = widget.window(), _Catcher()
    if not top.rect().contains(place := widget.mapTo(top, point)):
        return None
    QApplication.instance().installEventFilter(catcher)
    try:
        QTest.mouseClick(top.windowHandle(), LEFT, PLAIN, place)
    finally:
        QApplication.instance().removeEventFilter(catcher)
    return catcher.caught


def is_part_of(part, widget):
    return part is not None and (part is widget or widget.isAncestorOf(part))


def _aim(widget, point):
    lay_out()
    point = widget.rect().center() if point is None else point
    scroll_to(widget, point)
    top = widget.window()
    under = top.childAt(place := widget.mapTo(top, point)) or top
    assert widget.isVisible(), f"{widget} is hidden"
    assert is_part_of(under, widget), f"{under} lies over {widget}"
    return top.windowHandle(), place


def click(widget, point=None, modifier=PLAIN):
    handle, place = _aim(widget, point)
    QTest.mouseClick(handle, LEFT, modifier, place)


def double_click(widget, point=None):
    handle, place = _aim(widget, point)
    QTest.mouseDClick(handle, LEFT, PLAIN, place)
