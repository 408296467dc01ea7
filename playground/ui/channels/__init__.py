"""The Channels mode: the current reply and settings in every chat app at once."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.app.modes import EVERY_CHANNEL

if TYPE_CHECKING:
    from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: "MainWindow") -> None:
    def make() -> QWidget:
        from playground.ui.channels.mode import ChannelsMode

        return ChannelsMode(window.session, window.scheduler)

    window.add_mode(EVERY_CHANNEL, make)
