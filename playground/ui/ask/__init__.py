"""Ask a model: the dialog, the bar for Stop and follow-ups, and the saved recordings."""

from functools import cache
from typing import TYPE_CHECKING

from playground.ui.shell.menus import add_action
from playground.ui.shell.top_bar import ToolButton
from playground.ui.translate import tr
from playground.ui.window import MainWindow

if TYPE_CHECKING:
    from playground.ui.ask.controller import AskController

__all__ = ["install"]


def install(window: MainWindow) -> None:
    @cache
    def controller() -> "AskController":
        from playground.ui.ask.controller import AskController

        return AskController(window)

    tip = tr("Stream a reply from your own model, with its real timing (Ctrl+K)")
    ask = ToolButton("ask", tr("Ask a model…"), lambda: controller().open_dialog(), tip=tip)
    ask.setObjectName("ask")
    window.add_tool(ask, "left")
    menu = window.menu("file")
    add_action(menu, tr("Ask a model…"), lambda: controller().open_dialog(), "Ctrl+K")
    add_action(menu, tr("Saved replies…"), lambda: controller().open_library(), "Ctrl+L")
    menu.addSeparator()
