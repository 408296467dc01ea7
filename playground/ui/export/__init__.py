"""The Export menu's files, and opening a workspace. The command line imports this without Qt."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: "MainWindow") -> None:
    from playground.ui.export.menu import Exports

    Exports(window)
