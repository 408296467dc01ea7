"""Send to a real chat, from the Export menu."""

from playground.ui.translate import tr
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    def open_dialog() -> None:
        from playground.ui.send.dialog import SendDialog

        SendDialog(window).open()

    menu = window.menu("export")
    menu.addSeparator()
    menu.addAction(tr("Send to a real chat…"), open_dialog).setObjectName("send")
