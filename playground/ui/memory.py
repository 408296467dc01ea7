"""Gives back the memory of what is no longer on show."""

import ctypes
import gc
import platform

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPixmapCache

from playground.app.session import Change, Session
from playground.core.lazy_events import forget_tokens
from playground.core.text_caches import forget_texts
from playground.lanes import Derived
from playground.ui.window import MainWindow

_IDLE_MS = 5000


class Tidier(QObject):
    """Drops one reply's caches when another is shown, and frees the heap when the user rests."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session = window.session
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._rested)
        window.closing.connect(window.session.watch(self._changed))

    def _changed(self, change: Change) -> None:
        if change & Change.SHOWN:
            forget_texts()
            QPixmapCache.clear()
        self._idle.start()

    def _rested(self) -> None:
        if not (self._session.live or self._session.history.dragging):  # it takes a few frames
            give_back(self._session)


def give_back(session: Session) -> None:
    on_show = (session.recording, session.played)
    Derived.keep_only(on_show)
    forget_tokens(but=[each.events for each in on_show])
    gc.collect()
    # glibc keeps freed memory that lies below anything in use, which after heavy work is a lot.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
