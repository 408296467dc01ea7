"""Starts the window on an asyncio loop, and shuts both down in the order that Qt needs."""

import asyncio
import gc
import signal
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import qasync
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from playground.app import opening
from playground.app.changes import Change
from playground.app.preferences import Preferences
from playground.app.samples import follow_language
from playground.app.session import Session
from playground.app.sides import Sides
from playground.core.errors import InputError
from playground.formats.bundled import presets, samples
from playground.ui import language
from playground.ui.export import is_exporting
from playground.ui.faults import contained
from playground.ui.instance import Instance
from playground.ui.translate import tr
from playground.ui.window import MainWindow

_WINDING_DOWN_S = 2


def run(app: QApplication, files: Sequence[str], read_as: opening.ReadAs = opening.AS_FOUND) -> int:
    """Raises InputError, before anything is shown, if one of `files` cannot be opened."""
    app.setApplicationName("Stream Playground")
    instance = Instance(app)
    if not instance.claim(lambda: (opening.as_stored(files, read_as), read_as)):
        print("Stream Playground is open already, so that window takes over.", file=sys.stderr)
        return 0
    loop = qasync.QEventLoop(app)
    asyncio.set_event_loop(loop)
    try:
        with loop:
            try:
                keep_responsive()
                sys.excepthook = lambda _kind, error, _trace: report(error)
                keeper = _open_window(files, read_as)
                loop.set_exception_handler(_report_from_loop)
                # A Python handler would run late, because Python sees no signals while Qt waits.
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                keeper.window.show()
                instance.listen(keeper.take_over)
                loop.run_forever()
                app.closeAllWindows()
            finally:
                loop.run_until_complete(_end_tasks())
    finally:
        sys.excepthook = sys.__excepthook__
        # Plots that are still alive when Python exits crash it.
        for widget in app.topLevelWidgets():
            if isinstance(widget, MainWindow):
                # A window that was never shown has not been closed, so its session is still
                # running.
                widget.session.stop()
                widget.deleteLater()
        instance.release()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return 0


def keep_responsive() -> None:
    gc.freeze()  # a full collection of all that was imported takes several frames
    # Painting a frame releases the GIL dozens of times, and each time waits for any busy thread.
    sys.setswitchinterval(0.0002)


class WindowKeeper:
    """Holds the window, and rebuilds it on the same session when the language changes."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._preferences = session, preferences
        self.window = self._build(preferences.shown)

    def _build(self, left_on: str = "") -> MainWindow:
        wanted = language.language_of(self._preferences.language)
        legible = wanted == "en" or language.has_chinese_font()
        language.use_language(wanted if legible else "en")
        follow_language(self._session.replies, language.current_language(), left_on)
        window = MainWindow(self._session, self._preferences)
        window.language_chosen.connect(self.set_language)
        window.closing.connect(self._session.changes.watch(self._check_font))
        if not legible:
            window.notify(language.NO_CHINESE_FONT, error=True)
        return window

    def _check_font(self, change: Change) -> None:
        if not change & Change.SHOWN or self._session.replies.live:
            return
        if language.lacks_font(self._session.replies.recording.text):
            self.window.notify(language.NO_CHINESE_FONT, error=True)

    def take_over(self, message: tuple[list[str], tuple[list[str], bool]]) -> None:
        """Opens the files that a second instance was started with, and raises the window."""
        files, (columns, plain) = message
        self.window.files.open(files, opening.ReadAs(tuple(columns), plain))
        self.window.setWindowState(self.window.windowState() & ~Qt.WindowState.WindowMinimized)
        self.window.raise_()
        self.window.activateWindow()

    def set_language(self, choice: str) -> None:
        old = self.window
        if choice == self._preferences.language:
            return
        if self._session.replies.live:
            old.notify(tr("Let the reply finish, or stop it, before you change the language."))
            return
        if is_exporting(old):
            old.notify(tr("Let the export finish, or cancel it, before you change the language."))
            return
        self._preferences.language = choice
        quits = QApplication.quitOnLastWindowClosed()
        QApplication.setQuitOnLastWindowClosed(False)
        old.close()
        old.deleteLater()
        self.window = self._build()
        self.window.files.reopen()  # any that the old window was still reading
        self.window.show()
        QApplication.setQuitOnLastWindowClosed(quits)


def _open_window(files: Sequence[str], read_as: opening.ReadAs = opening.AS_FOUND) -> WindowKeeper:
    preferences, session = Preferences.load(), Session(samples())
    preferences.restore(session)
    preferences.reopening = opening.left_open(preferences.files)
    keeper = WindowKeeper(session, preferences)
    window = keeper.window
    if not preferences.a and language.current_language() == "zh_CN":
        session.sides.now = Sides(presets()["Chinese chat"])  # it suits the Chinese samples
    session.replies.show(session.replies.recording)
    with contained():  # a file must not keep the window from ever starting
        window.files.reopen(shows=preferences.shown)
    window.files.open_or_raise(files, read_as)
    if preferences.problem:
        window.notify(preferences.problem, error=True)
    return keeper


async def _end_tasks() -> None:
    # Closing has told the work to stop. Cancelling it all at once would also hit asyncio's own
    # task that starts a worker process, and that process would then be awaited for ever.
    if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(tasks, timeout=_WINDING_DOWN_S)
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    await asyncio.get_running_loop().shutdown_asyncgens()


def _report_from_loop(_loop: object, context: dict[str, Any]) -> None:
    if error := context.get("exception"):
        report(error)


def report(error: BaseException) -> None:
    """Show an error that nothing caught, and carry on."""
    if isinstance(error, InputError):
        text = error.message
    else:
        # The error's own text may quote a key or a URL that holds one; `python -X dev` prints it.
        print("".join(traceback.format_tb(error.__traceback__)), end="", file=sys.stderr)
        print(repr(error) if sys.flags.dev_mode else type(error).__name__, file=sys.stderr)
        frames = traceback.extract_tb(error.__traceback__)
        text = tr(
            "Something went wrong ({error} at {place}). Your recordings and settings are still "
            "here; if a setting caused it, undo with Ctrl+Z.",
            error=type(error).__name__,
            place=f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "?",
        )
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, MainWindow):
            widget.show_fault(text)
