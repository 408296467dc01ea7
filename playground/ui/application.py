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
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from playground.app import opening
from playground.app.preferences import Preferences
from playground.app.samples import follow_language
from playground.app.session import Change, Session
from playground.core.errors import InputError
from playground.ui import language
from playground.ui.export import is_exporting
from playground.ui.memory import Tidier
from playground.ui.system import collect_seldom
from playground.ui.translate import tr
from playground.ui.window import MainWindow

_STARTED_MS = 300  # the first frames have been painted by then
_WINDING_DOWN_S = 2


def run(app: QApplication, files: Sequence[str], read_as: opening.ReadAs = opening.AS_FOUND) -> int:
    """Raises InputError, before anything is shown, if one of `files` cannot be opened."""
    app.setApplicationName("Stream Playground")
    loop = qasync.QEventLoop(app)
    asyncio.set_event_loop(loop)
    try:
        with loop:
            try:
                keeper = _open_window(files, read_as)
                sys.excepthook = lambda _kind, error, _trace: report(error)
                loop.set_exception_handler(_report_from_loop)
                # Python sees no signal while Qt waits, so a handler of its own would come late.
                signal.signal(signal.SIGINT, signal.SIG_DFL)
                keeper.window.show()
                calm_the_collector()
                QTimer.singleShot(_STARTED_MS, opening.end_start)
                loop.run_forever()
                opening.end_start()
                app.closeAllWindows()
            except InputError:
                opening.end_start()
                raise
            finally:
                loop.run_until_complete(_end_tasks())
    finally:
        sys.excepthook = sys.__excepthook__
        # Plots that are still alive when Python exits crash it.
        for widget in app.topLevelWidgets():
            if isinstance(widget, MainWindow):
                widget.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return 0


def calm_the_collector() -> None:
    gc.freeze()  # a full collection of all that was imported takes two frames
    collect_seldom()


def _collect_everything() -> None:
    """A dead window's cycles hold its pictures and tuning results, and the first one is frozen."""
    gc.unfreeze()
    gc.collect()


class WindowKeeper:
    """Holds the one window, and builds it again on the same session for another language."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        self._session, self._preferences = session, preferences
        self.window = self._build(preferences.shown)

    def _build(self, left_on: str = "") -> MainWindow:
        wanted = language.language_of(self._preferences.language)
        legible = wanted == "en" or language.has_chinese_font()
        language.use_language(wanted if legible else "en")
        follow_language(self._session, language.current_language(), left_on)
        window = MainWindow(self._session, self._preferences)
        Tidier(window)
        window.language_chosen.connect(self.set_language)
        window.closing.connect(self._session.watch(self._check_font))
        if not legible:
            window.notify(language.NO_CHINESE_FONT, error=True)
        return window

    def _check_font(self, change: Change) -> None:
        if not change & Change.SHOWN or self._session.live:
            return
        if language.lacks_font(self._session.recording.text):
            self.window.notify(language.NO_CHINESE_FONT, error=True)

    def set_language(self, choice: str) -> None:
        old = self.window
        if choice == self._preferences.language:
            return
        if self._session.live:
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
        old.destroyed.connect(lambda: QTimer.singleShot(0, _collect_everything))
        self.window = self._build()
        self.window.show()
        QApplication.setQuitOnLastWindowClosed(quits)


def _open_window(files: Sequence[str], read_as: opening.ReadAs = opening.AS_FOUND) -> WindowKeeper:
    preferences = Preferences.load()
    left_closed = opening.begin_start(preferences)
    session, problems = opening.start(preferences)
    keeper = WindowKeeper(session, preferences)
    window = keeper.window
    if not preferences.a and language.current_language() == "zh_CN":
        opening.begin_in_chinese(session)
    opening.show_as_left(session, preferences)
    window.files.open_or_raise(files, read_as)
    for problem in [*left_closed, *problems]:
        window.notify(problem, error=True)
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
