"""Mouse and keys. Each method yields the events to make, and the loop runs between them.

Events enter at the top-level window, as the system's do, so Qt decides who gets them: modal
dialogs, pop-ups, grabs, focus and shortcuts all take part.
"""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea
from shiboken6 import isValid

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def _mouse(make, top, *arguments):
    if isValid(top) and top.isVisible():
        make(top.windowHandle(), *arguments)


def _place(widget, point):
    return widget.window(), widget.mapTo(widget.window(), point or widget.rect().center())


def reveal(widget):
    parent = widget
    while parent := parent.parentWidget():
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)


def hover(widget, point=None):
    yield partial(_mouse, QTest.mouseMove, *_place(widget, point))


def click(widget, point=None, modifier=PLAIN, button=LEFT):
    top, at = _place(widget, point)
    yield partial(_mouse, QTest.mouseClick, top, button, modifier, at)


def double_click(widget, point):
    top, at = _place(widget, point)
    for _ in range(2):
        yield partial(_mouse, QTest.mouseClick, top, LEFT, PLAIN, at, 1)


def drag(widget, points, midway=()):
    """`midway` is what the other hand does while the button is down."""
    top, places = widget.window(), [_place(widget, point)[1] for point in points]
    yield partial(_mouse, QTest.mousePress, top, LEFT, PLAIN, places[0])
    for at in places[1:]:
        yield partial(_mouse, QTest.mouseMove, top, at)
    yield from midway
    yield partial(_mouse, QTest.mouseRelease, top, LEFT, PLAIN, places[-1])


def wheel(widget, point, notches, modifier=PLAIN):
    top, at = _place(widget, point)
    turn = QPoint(0, 120 * notches)
    yield partial(_mouse, QTest.wheelEvent, top, QPointF(at), turn, QPoint(), modifier)


def press(top, keys):
    key = QKeySequence(keys)[0]
    yield partial(_mouse, QTest.keyClick, top, key.key(), key.keyboardModifiers())


def write(text):
    """Replace the text of the field in focus: short ASCII by keys, the rest by input method."""

    def enter():
        if field := QApplication.focusWidget():
            QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
            QTest.keyClick(field, Qt.Key.Key_Backspace)
            if text.isascii() and len(text) < 20:
                QTest.keyClicks(field, text)
            else:
                event = QInputMethodEvent()
                event.setCommitString(text)
                QApplication.sendEvent(field, event)

    yield enter


def drop(window, paths):
    def let_go():
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(window.rect().center(), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(window, event)

    yield let_go
