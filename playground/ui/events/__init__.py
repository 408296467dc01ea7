"""Adds the Events view, which the first pane can show instead of the Tokens view."""

from typing import cast

from PySide6.QtWidgets import QWidget

from playground.app.modes import LAYERS
from playground.ui.modes.layers import LayersMode
from playground.ui.shell.menus import add_action
from playground.ui.translate import tr
from playground.ui.window import MainWindow

__all__ = ["install"]

_SHOWN = "layers.first_pane"


def install(window: MainWindow) -> None:
    session, remembered = window.session, window.preferences.extra
    pane = cast(LayersMode, window.mode_widget(LAYERS)).tokens

    def make() -> QWidget:
        from playground.ui.events.inspector import Inspector  # on first use, for a short start-up

        return Inspector(session, window.scheduler)

    def choose(name: str) -> None:
        remembered[_SHOWN] = name
        pane.show_view(name)

    def toggle() -> None:
        on_show = session.mode == LAYERS and pane.views.value == "events"
        session.set_mode(LAYERS)
        choose("tokens" if on_show else "events")

    pane.add_view("events", tr("Events"), make)
    pane.views.chosen.connect(choose)
    add_action(window.menu("view"), tr("Tokens or events"), toggle, "Ctrl+I")
    if remembered.get(_SHOWN) == "events":
        pane.show_view("events")
