"""The Tune mode: the user says what they want, and gets settings."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from playground.app.modes import TUNE

if TYPE_CHECKING:
    from playground.ui.tune.front import FrontPlot
    from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: "MainWindow") -> None:
    @cache
    def plot() -> "FrontPlot":
        from playground.ui.tune.front import FrontPlot

        return FrontPlot(window)

    def make() -> QWidget:
        from playground.ui.tune.mode import TuneMode

        return TuneMode(window, plot())

    window.add_mode(TUNE, make, plot)
