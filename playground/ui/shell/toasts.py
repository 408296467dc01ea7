"""Messages that float over the window and block nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from playground.ui.translate import tr
from playground.ui.widgets import IconButton, label

_MOST = 3
_WIDTH = 520
_LONGEST_CHARS = 800


class _Toast(QFrame):
    def __init__(self, toasts: "Toasts", parent: QWidget, text: str, error: bool) -> None:
        super().__init__(parent)
        self.setObjectName("toast")
        self.text, self.error = text, error
        self.setProperty("error", error)
        # Paths have no spaces to wrap at.
        shown = text[:_LONGEST_CHARS].replace("/", "/\u200b").replace("\\", "\\\u200b")
        message = label(shown, wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = IconButton("close", tr("Close (Esc)"), lambda: toasts.dismiss(self), "flat")
        line = QHBoxLayout(self)
        line.setContentsMargins(14, 9, 8, 9)
        line.addWidget(message, 1)
        line.addWidget(close, 0, Qt.AlignmentFlag.AlignTop)
        if not error:
            timer = QTimer(self, singleShot=True)
            timer.timeout.connect(close.click)
            timer.start(4000 + 50 * len(shown))


class Toasts(QObject):
    """Shows the messages. An error stays until it is closed, and others go after a while."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.shown: list[_Toast] = []
        window.installEventFilter(self)

    def add(self, text: str, error: bool) -> None:
        for toast in [each for each in self.shown if each.text == text]:
            self.dismiss(toast)
        if len(self.shown) == _MOST:
            self.dismiss(min(self.shown, key=lambda each: each.error))
        self.shown.append(_Toast(self, self._window, text, error))
        self.shown[-1].show()
        self._place()

    def dismiss(self, toast: _Toast) -> None:
        if toast in self.shown:
            self.shown.remove(toast)
            toast.hide()
            toast.deleteLater()
            self._place()

    def clear(self) -> None:
        for toast in tuple(self.shown):
            self.dismiss(toast)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        bottom = self._window.height() - 64  # clear of the buttons at the foot of a card
        for toast in reversed(self.shown):
            height = toast.heightForWidth(_WIDTH)
            toast.setGeometry(self._window.width() - _WIDTH - 20, bottom - height, _WIDTH, height)
            toast.raise_()
            bottom -= height + 8
