"""Present: phone-shaped chats racing on one clock, on the whole screen."""

from playground.ui.present.menu import Presenting
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    Presenting(window)
