"""A line of words and buttons below the top bar."""

from typing import cast

from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QWidget

from playground.ui.widgets import label
from playground.ui.window import MainWindow


class Strip(QFrame):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setObjectName("topBar")  # reuses the top bar's style
        self.title, self.state = label(role="heading"), label(role="muted", wrap=True)
        self.state.setMinimumWidth(1)
        self.line = QHBoxLayout(self)
        self.line.setContentsMargins(14, 6, 14, 6)
        self.line.setSpacing(8)
        self.line.addWidget(self.title)
        self.line.addWidget(self.state, 1)
        column = cast(QBoxLayout, cast(QWidget, window.centralWidget()).layout())
        column.insertWidget(column.indexOf(window.top_bar) + 1, self)
        self.hide()
