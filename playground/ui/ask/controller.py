"""Connects the conversation with a model to its widgets, for the life of the window."""

from functools import cached_property
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QBoxLayout, QWidget

from playground.app.asking import Asking
from playground.ui.ask.bar import ReplyBar
from playground.ui.ask.dialog import AskDialog
from playground.ui.ask.library import LibraryDialog
from playground.ui.window import MainWindow


class AskController(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.asking = Asking(window.session.replies, self._changed)
        self.bar = ReplyBar(window, self.asking, self.open_library)
        # Below the top bar: at the bottom, a floating message could cover Stop.
        column = cast(QBoxLayout, cast(QWidget, window.centralWidget()).layout())
        column.insertWidget(column.indexOf(window.top_bar) + 1, self.bar)
        self.bar.hide()
        window.closing.connect(self.asking.close)

    @cached_property
    def dialog(self) -> AskDialog:
        return AskDialog(self._window, self.asking, self.open_library)

    @cached_property
    def library(self) -> LibraryDialog:
        return LibraryDialog(self._window, self.asking)

    def open_dialog(self) -> None:
        self.dialog.open()

    def open_library(self) -> None:
        self.library.open()

    def _changed(self) -> None:
        self.bar.refresh()
        if "library" in vars(self) and self.library.isVisible():
            self.library.refresh()
