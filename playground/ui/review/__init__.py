"""The Review mode: which of the open replies go wrong."""

from PySide6.QtWidgets import QWidget

from playground.app.modes import REVIEW
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    def make() -> QWidget:
        from playground.ui.review.mode import ReviewMode

        return ReviewMode(window)

    window.add_mode(REVIEW, make)
