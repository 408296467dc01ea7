"""The Present button, and the menu of scenes beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu

from playground.app.scenes import Scene
from playground.app.workspace import WITHOUT_TOUR, SceneStore
from playground.core.errors import InputError
from playground.ui.language import current_language
from playground.ui.shell.menus import add_action
from playground.ui.translate import tr
from playground.ui.widgets import IconButton, button
from playground.ui.window import MainWindow

if TYPE_CHECKING:
    from playground.ui.present.presenter import Presenter


class Presenting(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._store = window, SceneStore()
        self.presenter: Presenter | None = None
        self.menu = QMenu(window)
        add = partial(add_action, self.menu)
        add(tr("Present"), self.present, "F5")
        add(tr("Present this comparison"), partial(self.present, on_show=True), "Shift+F5")
        self.menu.addSeparator()
        add(tr("Add this comparison as a scene"), self.add_scene, "F6")
        add(tr("Edit scenes…"), self.edit_scenes, "Shift+F6")
        self.with_tour = add(tr("Include the built-in tour"), self._tour_chosen)
        self.with_tour.setCheckable(True)
        self.with_tour.setChecked(window.preferences.extra.get(WITHOUT_TOUR) is not True)
        # Otherwise the menu's shortcuts would work only while it is open.
        window.addAction(self.menu.menuAction())
        tip = tr("Your comparison and a short tour, on the whole screen (F5)")
        self.button = button(tr("Present"), self.present, role="primary", tip=tip)
        more = IconButton("down", tr("Scenes"))
        more.setMenu(self.menu)
        window.add_tool(self.button, "right")
        window.add_tool(more, "right")
        window.closing.connect(self._leave)
        # An error ends the presentation, which would hide its message. The connection is queued
        # because the error may come while the presenter is painting.
        window.faulted.connect(self._leave, Qt.ConnectionType.QueuedConnection)

    def present(self, *, on_show: bool = False) -> None:
        from playground.app.show import Show, races_of
        from playground.ui.present.presenter import Presenter

        window, scenes = self._window, self._scenes()
        replies = window.session.replies
        if on_show or (not scenes and replies.all and replies.shown.is_own and not replies.is_live):
            if not (scene := self._on_show()):
                return
            scenes = [scene, *(each for each in scenes if each != scene)]
        races = races_of(scenes, self.with_tour.isChecked(), current_language())
        self._leave()
        if not window.session.replies.is_live:
            window.session.playhead.pause()
        self.presenter = Presenter(window, Show(races, window.session.simulator))
        self.presenter.closed.connect(self._left)
        self.presenter.setGeometry(window.screen().geometry())
        self.presenter.showFullScreen()
        self.presenter.activateWindow()

    def add_scene(self) -> None:
        if (scene := self._on_show()) and self._change(partial(self._store.add, [scene])):
            self._window.notify(tr("Added as the first scene. Press F5 to see it."))

    def edit_scenes(self) -> None:
        from playground.ui.present.editor import SceneEditor

        def save(before: Sequence[Scene], scenes: Sequence[Scene]) -> bool:
            return self._change(partial(self._store.change, before, scenes))

        def edit() -> None:
            scenes, window = self._store.load(), self._window
            simulator = window.session.simulator
            editor = SceneEditor(window, simulator, scenes, self._on_show, partial(save, scenes))
            self._window.closing.connect(editor.close_unsaved)
            editor.open()

        self._change(edit)  # a file that cannot be read must not be edited as an empty one

    def _on_show(self) -> Scene | None:
        session = self._window.session
        if session.replies.is_live:
            self._window.notify(tr("Let the reply finish, or stop it, before you present it."))
        elif not session.replies.recordings:
            self._window.notify(tr("Open a file of replies, or drop or paste one here"))
        else:
            return Scene.on_show(session)
        return None

    def _scenes(self) -> list[Scene]:
        try:
            return self._store.load()
        except InputError as error:
            self._window.notify(error.message, error=True)
            return []

    def _change(self, change: Callable[[], None]) -> bool:
        try:
            change()
        except InputError as error:
            self._window.notify(error.message, error=True)
            return False
        return True

    def _tour_chosen(self) -> None:
        self._window.preferences.extra[WITHOUT_TOUR] = not self.with_tour.isChecked()

    def _leave(self) -> None:
        if self.presenter:
            self.presenter.close()

    def _left(self) -> None:
        self.presenter = None
        self._window.activateWindow()
