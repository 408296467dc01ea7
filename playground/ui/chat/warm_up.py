"""Preloads a reply's syntax lexers, since loading one takes long enough to stall a drag."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from playground.app.changes import Change
from playground.app.replies import OpenReplies
from playground.export.lexers import languages_in, lexer_for
from playground.ui.scheduler import REST_S, Scheduler

_GAP_MS = 30  # leaves time to paint a frame between two lexers
_MOST = 12
# Loaded for a live reply, whose languages are not known yet.
_LIKELY = ("python", "bash", "json", "javascript")


def warm_up(window: QWidget, replies: OpenReplies, scheduler: Scheduler) -> None:
    def load(languages: list[str]) -> None:
        if languages:
            lexer_for("", languages[0])
            QTimer.singleShot(_GAP_MS, window, lambda: load(languages[1:]))

    def begin(_change: Change) -> None:
        recording = replies.recording
        load(list(_LIKELY) if recording.live else languages_in(recording.text)[:_MOST])

    scheduler.follow(window, begin, Change.SHOWN, rest_s=2 * REST_S)
