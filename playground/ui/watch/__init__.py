"""Adds the menu entries that watch a bot, test a bot and follow a folder of recordings."""

from functools import cache
from typing import TYPE_CHECKING

from playground.app.changes import Change
from playground.ui.shell.menus import add_action
from playground.ui.translate import tr
from playground.ui.window import MainWindow

if TYPE_CHECKING:
    from playground.ui.watch.bar import WatchBar
    from playground.ui.watch.folder import FolderBar

__all__ = ["install"]


def install(window: MainWindow) -> None:
    @cache
    def bar() -> "WatchBar":
        from playground.ui.watch.bar import WatchBar  # on first use, to keep start-up short

        return WatchBar(window)

    @cache
    def folder() -> "FolderBar":
        from playground.ui.watch.folder import FolderBar

        return FolderBar(window)

    def follow(change: Change) -> None:
        if window.session.shows_bot or bar.cache_info().currsize:
            bar().refresh()

    menu = window.menu("file")
    add_action(menu, tr("Watch my bot…"), lambda: bar().open_dialog(), "Ctrl+B")
    add_action(menu, tr("Test my bot…"), lambda: bar().open_dialog(trials=True))
    add_action(menu, tr("Follow a folder…"), lambda: folder().ask())
    menu.addSeparator()
    wanted = Change.SHOWN | Change.RECORDINGS | Change.MODE | Change.SETTINGS
    window.scheduler.follow(window, follow, wanted)
