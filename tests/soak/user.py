"""A user who does anything at all. Each action is a generator of events."""

import os
import time
from collections import Counter
from functools import partial

from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QPushButton,
)
from shiboken6 import isValid

from playground.formats import data_dir, sample_paths
from playground.ui.ask.bar import ReplyBar
from playground.ui.ask.dialog import AskDialog
from playground.ui.ask.form import ProfileForm
from playground.ui.ask.tools import ToolsDialog
from playground.ui.export.progress import ExportDialog
from playground.ui.help.pages import HelpDialog
from playground.ui.help.welcome import Welcome
from playground.ui.modes.drawer import Drawer
from playground.ui.present.editor import SceneEditor
from playground.ui.send.dialog import SendDialog
from playground.ui.strip import Strip
from playground.ui.translate import tr
from playground.ui.watch.bar import WatchBar
from playground.ui.widgets import Slider
from tests.sessions import is_showing
from tests.soak import hands, inputs
from tests.soak.aimless import Aimless, on_screen

_DIALOGS = ("Ctrl+O", "Ctrl+S", "Ctrl+Shift+O", "Ctrl+K", "Ctrl+L", "F1", "F5", "Shift+F5", "F6")
_ANYWHERE = {"click": 20, "poke": 12, "key": 12, "type": 6, "choose": 8, "wheel": 4, "drag": 4}
_IN_WINDOW = _ANYWHERE | {
    "slide": 14,
    "command": 6,
    "open": 4,
    "paste": 1.5,
    "dialog": 1.5,
    "menu": 2,
    "stop": 1,
    "resize": 1,
    "ask": 0.4,
    "export": 0.4,
    "send": 0.2,
    "close_all": 0.2,
    "theme": 0.2,
    "language": 0.1,
    "mode": 5,
    "channel": 1.5,
    "fix": 0.6,
    "folder": 0.3,
    "follow": 0.1,
    "scenes": 0.3,
    "tools": 0.2,
    "watch": 0.1,
}
_IN_DIALOG = _ANYWHERE | {"dismiss": 8}
_SMALLEST = (960, 540)
_PATIENCE_S = 3
_SLOWEST_S = 20  # for a mode to be built and to get its results
ACTIONS = (*_IN_WINDOW, "dismiss")


class User(Aimless):
    def __init__(self, seed, folder, fence):
        super().__init__(seed, fence)
        self._files = [*inputs.write_files(folder / "in"), *sample_paths().values()]
        self._folders = inputs.write_folders(folder / "folders")
        self._settings = inputs.write_settings(folder / "settings")
        self._out = folder / "out"
        self._out.mkdir()
        self._saves = 0
        self.done, self.met = Counter(), Counter()

    def act(self, name=None):
        """One action. A named one starts from the main window."""
        if name:
            yield from self.dismiss_all()
        front = self.front
        self.met[
            self.window.session.mode.name if front is self.window else type(front).__name__
        ] += 1
        if QApplication.activePopupWidget():
            name = "pick"
        elif isinstance(front, QFileDialog):
            name = "answer"  # random clicks could rename or delete files there
        elif not name:
            weights = _IN_WINDOW if front is self.window else _IN_DIALOG
            (name,) = self.random.choices(list(weights), weights.values())
        self.done[name] += 1
        if not front.isActiveWindow() and name != "pick":
            yield front.activateWindow
        yield from getattr(self, f"_{name}")()

    def dismiss_all(self):
        for _ in range(20):
            if self.front is self.window:
                return
            yield from self._dismiss()
        raise AssertionError(f"Esc does not close {self.front}")

    def rest(self):
        """Come back to one state, with every lazy part built, so that counts can be compared."""
        yield from self.dismiss_all()
        yield self.window.activateWindow
        for dialog in (*on_screen(ExportDialog), *on_screen(HelpDialog)):
            yield dialog.reject
        yield from self._press("Ctrl+B")
        yield from self.dismiss_all()
        yield from self._follow(self._folders[-1])
        for strip in self.window.findChildren(Strip):
            yield (strip.close_button if isinstance(strip, Welcome) else strip.stop).click
        yield from self._stop()
        while self.window.session.replies.live:
            yield from self._stop()
            yield None
        yield from self._close_all()
        yield from hands.drop(self.window, sample_paths().values())
        yield from _until(lambda: self.front is self.window, _SLOWEST_S)  # a worker reads them
        for keys in (f"Ctrl+{key}" for key in "KLII54321"):
            yield self.window.activateWindow
            yield from self._press(keys)
            yield from _until(self._is_current, _SLOWEST_S)
            yield from self._delete_profiles()
            yield from self.dismiss_all()
        yield self.window.toasts.clear
        (data_dir() / "scenes.json").unlink(missing_ok=True)

    def _is_current(self):
        return is_showing(self.window) and self.window.session.results.current

    def _delete_profiles(self):
        while isinstance(dialog := self.front, AskDialog) and dialog.profiles.count() > 1:
            yield partial(dialog.profiles.activated.emit, 1)
            yield dialog.delete.click
            box = self.front
            yield next(each for each in box.buttons() if each is not box.defaultButton()).click

    def _answer(self, path=None):
        dialog = self.front
        if not isinstance(dialog, QFileDialog):
            return
        if not path and self.random.random() < 0.15:
            yield from self._dismiss()
            return
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            self._saves += 1
            path = self._out / f"{self._saves}{self.random.choice(['', '', '', '', '.odd'])}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = path or self.random.choice(self._folders)
        else:
            path = self.random.choice([each for each in self._files if os.path.isfile(each)])
        yield partial(dialog.findChild(QLineEdit, "fileNameEdit").setText, str(path))
        yield dialog.accept

    def _slide(self):
        yield from self._drag(self._any(Slider))

    def _dialog(self):
        yield from self._press(self.random.choice(_DIALOGS))

    def _menu(self):
        yield from hands.click(self._any(QAbstractButton, test=_has_menu))
        yield from self._pick()

    def _open(self):
        saved = sorted(self._out.iterdir())[-10:]
        paths = self.random.sample(self._files + saved, self.random.choice([1, 1, 1, 3]))
        yield from hands.drop(self.window, paths)

    def _paste(self):
        QApplication.clipboard().setText(self.random.choice(inputs.TEXTS))
        yield self.window.setFocus
        yield from self._press("Ctrl+V")

    def _close_all(self):
        yield self.window.setFocus
        for _ in self.window.session.replies.recordings:
            yield from self._press("Ctrl+W")

    def _resize(self):
        size = self.random.randint(600, 1700), self.random.randint(400, 1000)
        yield partial(self.window.resize, *self.random.choice([size, size, _SMALLEST]))

    def _theme(self):
        yield partial(self.window.set_theme, "light" if self.window.colors.dark else "dark")

    def _language(self):
        other = "en" if self.window.preferences.language == "zh_CN" else "zh_CN"
        yield partial(self.window.language_chosen.emit, other)

    def _ask(self):
        yield from self._press("Ctrl+K")
        if isinstance(dialog := self.front, AskDialog):
            if isinstance(dialog.form, ProfileForm):
                dialog.form.model.setEditText("prose")
            elif self.random.random() < 0.5:
                dialog.demo.sample.set_value("tools")
                dialog.demo.by_hand.setChecked(self.random.random() < 0.5)
            dialog.prompt.setPlainText("Why?")
            yield from hands.click(dialog.ask)

    def _stop(self):
        if (bar := self.window.findChild(ReplyBar)) and bar.stop.isVisible():
            yield from hands.click(bar.stop)
        for dialog in on_screen(ExportDialog):
            if self.random.random() < 0.3 and isValid(dialog):
                yield from hands.click(dialog.cancel)

    def _export(self):
        entries = [each for each in self.window.menu("export").actions() if each.text()]
        yield self.random.choice(entries).trigger
        yield from self._answer()

    def _send(self):
        entries = self.window.menu("export").actions()
        yield next(each for each in entries if each.objectName() == "send").trigger
        if isinstance(dialog := self.front, SendDialog):
            self._fence.fill(dialog.form)
            yield from hands.click(dialog.onward)
            while dialog.send.isVisible() and not dialog.send.isEnabled():
                yield None
            if dialog.send.isVisible():
                yield from hands.click(dialog.send)

    def _channel(self):
        yield from hands.drop(self.window, [self.random.choice(self._settings)])

    def _fix(self):
        yield from self._press(self.random.choice(["Ctrl+1", "Ctrl+2"]))
        drawer = self._any(Drawer, test=lambda each: each.findings.isVisible())
        if not isinstance(drawer, Drawer):
            return
        if not drawer.findings.isChecked():
            yield from hands.click(drawer.findings)
        yield from _until(lambda: drawer.fixes.offers or not drawer.list.model().rowCount(), 0.5)
        if (fix := self._any(QPushButton, test=drawer.list.isAncestorOf)) is not self.front:
            self.met["Fix"] += 1
            yield from hands.click(fix)

    def _folder(self):
        yield from hands.drop(self.window, [self.random.choice(self._folders)])

    def _follow(self, folder=None):
        entries = self.window.menu("file").actions()
        yield next(each for each in entries if each.text() == tr("Follow a folder…")).trigger
        yield from self._answer(folder)

    def _scenes(self):
        yield from self._press("Shift+F6")
        if isinstance(editor := self.front, SceneEditor):
            yield from hands.click(editor.add)

    def _tools(self):
        yield from self._press("Ctrl+K")
        if isinstance(dialog := self.front, AskDialog):
            if not isinstance(dialog.form, ProfileForm):
                yield dialog.new.menu().actions()[-1].trigger
            yield dialog.form.edit_tools.click
        if isinstance(tools := self.front, ToolsDialog):
            yield from hands.click(tools.add)

    def _watch(self):
        yield from self._press("Ctrl+B")
        if bar := self.window.findChild(WatchBar):
            watching = bar.watching
            yield from _until(lambda: watching.is_answering or not watching.is_on, _PATIENCE_S)
            self.met["a bot"] += watching.is_answering


def _until(is_so, seconds):
    """Like a user, it gives up without a word."""
    end = time.monotonic() + seconds
    while not is_so() and time.monotonic() < end:
        yield partial(time.sleep, 0.005)


def _has_menu(button):
    return hasattr(button, "menu") and button.menu()
