"""The welcome of a first start, the manual, and the keys."""

from functools import cache
from importlib.metadata import version

from playground.ui.help.welcome import Welcome
from playground.ui.shell.menus import add_action
from playground.ui.translate import tr
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    @cache
    def welcome() -> Welcome:
        return Welcome(window)

    def show(page: str) -> None:
        from playground.ui.help import pages  # on first use, to keep start-up short

        (pages.show_keys if page == "keys" else pages.show_guide)(window)

    menu = window.menu("help")
    add_action(menu, tr("Getting started"), lambda: welcome().begin())
    add_action(menu, tr("Guide"), lambda: show("guide"), "F1")
    add_action(menu, tr("Keyboard shortcuts"), lambda: show("keys"))
    add_action(
        menu,
        tr("About"),
        lambda: window.notify(f"Stream Playground {version('stream-playground')}"),
    )
    if window.preferences.shows_welcome:
        welcome().begin()
