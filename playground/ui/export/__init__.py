"""Adds the actions that export files and open workspaces.

The command line imports this package too, so importing it must not load Qt.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playground.ui.window import MainWindow

__all__ = ["install", "is_exporting"]


def install(window: "MainWindow") -> None:
    from playground.ui.export.menu import Exports

    Exports(window)


def is_exporting(window: "MainWindow") -> bool:
    from playground.ui.export.progress import ExportDialog

    return any(dialog.is_open for dialog in window.findChildren(ExportDialog))
