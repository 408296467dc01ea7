"""Loads a reply's lexers as it opens. Each takes several frames, and would stall a drag."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from playground.app.session import Change, Session
from playground.export.lexers import languages_in, lexer_for
from playground.ui.follow import Follower

_GAP_MS = 30  # for a frame between two lexers
_START_MS = 500  # for the window's first frames
_MOST = 12
_LIKELY = ("python", "bash", "json", "javascript")  # while a live reply has yet to begin


class WarmUp(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._session = session
        self._waiting: list[str] = []
        self._timer = QTimer(self, singleShot=True, interval=_START_MS)
        self._timer.timeout.connect(self._load_next)
        Follower(window, session, self._shown, Change.SHOWN)

    def _shown(self, _change: Change) -> None:
        recording = self._session.recording
        self._waiting = list(_LIKELY) if recording.live else languages_in(recording.text)[:_MOST]
        self._timer.start()

    def _load_next(self) -> None:
        self._timer.setInterval(_GAP_MS)
        if self._waiting:
            lexer_for("", self._waiting.pop(0))
            self._timer.start()
