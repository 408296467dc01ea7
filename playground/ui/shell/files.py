"""Opening and saving from the window: dialogs, drops and the clipboard."""

import asyncio
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressBar, QProgressDialog, QWidget
from shiboken6 import isValid

from playground.app import opening
from playground.app.opening import AS_FOUND, ReadAs, Readings
from playground.app.preferences import Preferences
from playground.app.replies import OpenReply
from playground.app.session import Session
from playground.app.side_editor import SideEditor
from playground.core.errors import InputError
from playground.formats import load_settings, save, write_atomically
from playground.formats.ambiguous_input import NotUnderstood, listed
from playground.formats.openclaw_config import is_config
from playground.formats.settings_file import channels_of, dump_settings
from playground.ui.language import current_language
from playground.ui.shell.read_as import ReadAsDialog
from playground.ui.translate import sentences, tr, translate
from playground.ui.widgets import label
from playground.workers import Worker

Opener = Callable[[Path], object]
_Result = TypeVar("_Result")


def held_side(sides: SideEditor) -> str:
    """Names the settings being edited, for a file that holds only those."""
    if sides.has_baseline:
        return tr("the settings after your changes")
    if not sides.now.chosen_b:
        return tr("the settings in use")
    return tr("side B and not side A") if sides.edited_side == "b" else tr("side A and not side B")


class Files(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        preferences: Preferences,
        notify: Callable[[str, bool], None],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        self._notify = notify
        self._tasks: set[asyncio.Task[None]] = set()
        self.openers: list[Opener] = []
        # It is called with a config's text and name.
        self.show_config: Callable[[str, str], None] | None = None

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._notify(translate(error.message), True)

    def open(self, paths: Iterable[str | Path], read_as: ReadAs = AS_FOUND) -> None:
        """Opens `paths` and shows the first readable one. Each failure gets its own message."""
        files = [Path(path) for path in paths]
        opened = partial(self._open_all, files, read_as, raises=False)
        if slow := opening.slow_to_read(files):
            work = partial(opening.read_each, slow, read_as)
            self._in_worker(work, opened, listed(path.name for path in slow))
        else:
            opened({})

    def reopen(self, shows: str = "") -> None:
        """Reopens the files that were open last time.

        The reply titled `shows` is then shown, unless the user has chosen another meanwhile.
        """
        replies, paths = self._session.replies, self._preferences.reopening
        before, place = replies.shown.origin, self._preferences.shown_place

        def take(found: tuple[list[OpenReply], list[str]]) -> None:
            self._preferences.reopening, open_now = [], {each.source for each in replies.all}
            self._add(([each for each in found[0] if each.source not in open_now], found[1]), False)
            if replies.shown.origin is before and shows and (left := replies.titled(shows)):
                replies.show(left[min(max(place, 0), len(left) - 1)].recording)

        if opening.slow_to_read(paths):
            self._in_worker(partial(opening.reopen, paths), take)
        else:
            take(opening.reopen(paths))

    def _add(self, found: tuple[list[OpenReply], list[str]], show: bool = True) -> None:
        self._session.replies.add(found[0], show=show)
        for problem in found[1]:
            self._notify(translate(problem), True)

    def _in_worker(
        self,
        work: Callable[[], _Result],
        then: Callable[[_Result], object],
        name: str = "",
        guard: AbstractContextManager[None] | None = None,
    ) -> None:
        """Runs `work` in a separate worker, so that the panes keep updating.

        With a `name`, a progress dialog lets the user cancel it.
        """

        def advance(percent: int) -> None:
            if isValid(bar):
                bar.setMaximum(100)
                bar.setValue(percent)

        async def run() -> None:
            with guard or self._reported(), closing(Worker()) as worker:
                then(await worker.run(work, hear=advance))

        self._tasks.add(task := asyncio.ensure_future(run()))
        task.add_done_callback(self._tasks.discard)
        if name:
            busy = QProgressDialog("", tr("Cancel"), 0, 0, self._window)
            busy.setLabel(label(tr("Opening {names}…", names=name), wrap=True))
            # Not busy.setValue(), which runs the event loop and would re-enter this task.
            busy.setBar(bar := QProgressBar(textVisible=False, maximum=0))
            busy.setWindowTitle(tr("Open"))
            busy.setMinimumWidth(380)
            busy.canceled.connect(lambda: task.cancel())
            task.add_done_callback(lambda _: busy.deleteLater() if isValid(busy) else None)
            busy.open()

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def open_or_raise(self, paths: Iterable[str | Path], read_as: ReadAs = AS_FOUND) -> None:
        self._open_all(paths, read_as, {}, raises=True)

    def _open_all(
        self, paths: Iterable[str | Path], read_as: ReadAs, ready: Readings, *, raises: bool
    ) -> None:
        shown = False
        unclear: dict[Path, NotUnderstood] = {}
        if_cancelled: list[Callable[[], None]] = []
        for path in map(Path, paths):
            try:
                opened = self._open(path, read_as, ready, show=not shown)
            except InputError as error:
                if raises:
                    raise
                if not isinstance(error, NotUnderstood):
                    self._notify(translate(error.message), True)
                    continue
                if unclear:
                    if_cancelled.append(partial(self._notify, translate(error.cause), True))
                unclear[path] = error
                continue
            shown |= bool(opened)
            if opened and opened.unclear:
                unclear[path] = opened.unclear
                if_cancelled.append(partial(self._report, opened))
            elif opened:
                self._report(opened)
        if unclear:  # Ask once for all of them, since files opened together are usually alike.
            first = next(iter(unclear.values()))
            dialog = self._ask_how(first, read_as, partial(self.open, list(unclear)))
            for report in if_cancelled:
                dialog.rejected.connect(report)

    def _open(
        self, path: Path, read_as: ReadAs, ready: Readings, *, show: bool
    ) -> opening.Opened | None:
        """Opens one path. Returns None if it held something other than recordings."""
        # A pipe can be read only once, so no feature may look into it.
        if os.path.isfile(path) and any(opener(path) for opener in self.openers):
            return None
        if path.suffix.lower() == ".toml":
            self._apply_settings(path)
            return None
        opened = ready.get(path) or opening.read(path, read_as)
        if isinstance(opened, InputError):
            raise opened
        self._session.replies.open(opened.recordings, source=opened.source, show=show)
        # Switch to the export's app, since settings can be compared with it only there.
        sides, app = self._session.sides, opened.recordings[0].history.channel
        if app and show and not sides.has_baseline:
            sides.show(app)
        return opened

    def _report(self, opened: opening.Opened) -> None:
        if len(opened.recordings) > 1 or opened.contents.kinds:
            self._notify(translate(opened.contents.line()), False)
        if not opened.skipped:
            return
        first = next(iter(opened.skipped.values()))
        cause = translate(first.cause if isinstance(first, NotUnderstood) else first.message)
        if len(opened.skipped) == 1:
            self._notify(tr("Skipped {cause}", cause=cause), True)
            return
        text = tr(
            "Skipped {count} files: {names}. The first: {cause}",
            count=len(opened.skipped),
            names=listed(file.name for file in opened.skipped),
            cause=cause,
        )
        self._notify(text, True)

    def _ask_how(
        self, refusal: NotUnderstood, before: ReadAs, again: Callable[[ReadAs], None]
    ) -> ReadAsDialog:
        def chosen(column: str | None) -> None:
            columns = (column, *before.columns) if column else before.columns
            again(ReadAs(columns, plain=column is None))

        dialog = ReadAsDialog(self._window, refusal, chosen)
        dialog.open()
        return dialog

    def _paste(self, text: str, read_as: ReadAs = AS_FOUND) -> None:
        work, guard = partial(opening.paste, text, read_as), self._asking_how(text, read_as)
        if len(text) > opening.QUICK_BYTES:
            self._in_worker(work, self._add, tr("pasted text"), guard)
        else:
            with guard:
                self._add(work())

    @contextmanager
    def _asking_how(self, text: str, read_as: ReadAs) -> Iterator[None]:
        with self._reported():
            try:
                yield
            except NotUnderstood as refusal:
                self._ask_how(refusal, read_as, partial(self._paste, text))

    def take(self, data: QMimeData | None) -> None:
        """Opens the files or text that were dropped or pasted."""
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.open(files)
        elif data and data.text().strip():
            with self._reported():
                if self.show_config and is_config(data.text()):
                    self.show_config(data.text(), tr("pasted text"))
                else:
                    self._paste(data.text())
        else:
            self._notify(tr("There is no text or file to open. Copy a reply first."), False)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def ask_open(self) -> None:
        self.ask(tr("Open"), self.open, several=True)

    def ask_open_folder(self) -> None:
        self.ask(tr("Open a folder"), self.open, folder=True)

    def ask_open_plain(self) -> None:
        opened = partial(self.open, read_as=ReadAs(plain=True))
        self.ask(tr("Open as plain text"), opened, several=True)

    def ask_open_settings(self) -> None:
        kinds = tr("Settings (*.toml);;All files (*)")
        self.ask(tr("Open settings"), lambda paths: self._apply_settings(paths[0]), kinds)

    def ask_save_settings(self) -> None:
        """Asks where to save the edited side's settings for all of the bot's channels."""
        sides = self._session.sides
        is_b = sides.has_baseline or sides.edited_side == "b"
        channels = [(it.chosen_b or it.a) if is_b else it.a for it in sides.bot.channels]
        channels = channels or [sides.edited]
        apps = tr(", ").join(translate(each.channel_limits.title) for each in channels)
        holds = tr("The file has {side}, for {apps}.", side=held_side(sides), apps=apps)
        self._ask_save(
            sentences([tr("Save settings."), holds]),
            tr("Settings (*.toml)"),
            "settings.toml",
            lambda path: write_atomically(path, dump_settings(*channels)),
            holds,
        )

    def ask_save_recording(self) -> None:
        recording = self._session.replies.timed(self._session.replies.shown)
        self._ask_save(
            tr("Save recording"),
            tr("Recording (*.jsonl)"),
            "recording.jsonl",
            lambda path: save(recording, path),
        )

    def _apply_settings(self, path: Path) -> None:
        if (settings := load_settings(path)).tables:
            self._session.sides.open(channels_of(settings))
        else:
            self._session.sides.apply(settings)
        self._notify(tr("The settings are now those of {file}.", file=path.name), False)

    def _ask_save(
        self, title: str, kinds: str, name: str, write: Callable[[Path], None], holds: str = ""
    ) -> None:
        def chosen(paths: list[Path]) -> None:
            write(paths[0])
            self._notify(sentences([tr("Saved {file}.", file=str(paths[0])), holds]), False)

        self.ask(title, chosen, kinds, save_as=name)

    def ask(
        self,
        title: str,
        chosen: Callable[[list[Path]], None],
        kinds: str = "",
        *,
        several: bool = False,
        folder: bool = False,
        save_as: str = "",
        replaces: bool = True,
    ) -> None:
        """Opens a file dialog without blocking. An InputError from `chosen` becomes a message."""
        dialog = QFileDialog(self._window, title, self._preferences.folder, kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if current_language() != "en":  # Qt's own catalogue lacks these two
            dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
            dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(Path(save_as).suffix)
            dialog.selectFile(save_as)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
        elif folder:
            dialog.setFileMode(QFileDialog.FileMode.Directory)
        else:
            mode = QFileDialog.FileMode
            dialog.setFileMode(mode.ExistingFiles if several else mode.ExistingFile)

        def accepted(files: list[str]) -> None:
            self._preferences.folder = str(Path(files[0]).parent)
            with self._reported():
                chosen([Path(file) for file in files])

        dialog.filesSelected.connect(accepted)
        dialog.open()
