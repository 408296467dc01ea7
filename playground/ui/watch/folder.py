"""The strip that is on show while Review follows a folder."""

from pathlib import Path

from PySide6.QtCore import QTimer

from playground.app.following import Following
from playground.app.modes import REVIEW
from playground.ui.strip import Strip
from playground.ui.translate import tr, translate
from playground.ui.widgets import button
from playground.ui.window import MainWindow

_POLL_MS, _CATCH_UP_MS = 1000, 50


class FolderBar(Strip):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._following: Following | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._poll)
        self.title.setText(tr("Following a folder"))
        self.stop = button(tr("Stop"), self._stop)
        self.line.addWidget(self.stop)
        window.closing.connect(self._stop)

    def ask(self) -> None:
        title = tr("Follow a folder, such as the one that tap saves into")
        self._window.files.ask(title, lambda paths: self.follow(paths[0]), folder=True)

    def follow(self, folder: Path) -> None:
        self._following = Following(self._window.session.replies, folder)
        self._window.session.set_mode(REVIEW)
        self._poll()
        self.show()

    def _poll(self) -> None:
        if not (following := self._following):
            return
        for problem in following.poll()[:1]:
            self._window.notify(tr("Skipped {cause}", cause=translate(problem)), error=True)
        name, count = following.folder.name, f"{following.count:,}"
        self.state.setText(tr("{folder} · replies so far: {count}", folder=name, count=count))
        self._timer.start(_CATCH_UP_MS if following.is_behind else _POLL_MS)

    def _stop(self) -> None:
        self._following = None
        self._timer.stop()
        self.hide()
