"""The Present feature, which plays phone-shaped chats side by side on the full screen."""

from playground.ui.present.menu import Presenting
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    Presenting(window)
