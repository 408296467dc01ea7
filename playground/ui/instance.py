"""Allows only one window per data folder, since two would overwrite each other's files."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QLockFile, QObject
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from playground.core.errors import InputError
from playground.formats import data_dir

_PATIENCE_S = 30  # how long to wait for a window that is still starting
_RETRY_MS = 100


class Instance(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        folder = data_dir().resolve()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._name = "stream-playground-" + hashlib.sha256(bytes(folder)).hexdigest()[:16]
        self._lock = QLockFile(str(folder / "window.lock"))
        self._lock.setStaleLockTime(0)  # it is stale only once its process has gone
        self._server = QLocalServer(self)

    def claim(self, message: Callable[[], object]) -> bool:
        """Returns True if no window is open. Otherwise sends it `message()` and returns False."""
        until, line = time.monotonic() + _PATIENCE_S, b""
        while not self._lock.tryLock(_RETRY_MS):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                return True  # nothing can be saved in this folder, so nothing can be lost
            line = line or json.dumps(message()).encode() + b"\n"
            if self._hand_over(line, until - time.monotonic()):
                return False
            if time.monotonic() > until:
                raise InputError("a window is open already, but it does not answer; close it first")
        return True

    def _hand_over(self, line: bytes, wait_s: float) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(_RETRY_MS):
            return False
        socket.write(line)
        return socket.waitForReadyRead(max(int(wait_s * 1000), 1))

    def listen(self, take: Callable[[Any], None]) -> None:
        """Calls `take` with the message of each instance that is started later."""
        QLocalServer.removeServer(self._name)  # A killed window leaves its socket behind.
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(partial(self._accept, take))
        self._server.listen(self._name)

    def _accept(self, take: Callable[[Any], None]) -> None:
        socket = self._server.nextPendingConnection()

        def read() -> None:
            if socket.canReadLine():
                line = bytes(socket.readLine().data())
                socket.write(b"\n")
                socket.flush()
                take(json.loads(line))

        socket.readyRead.connect(read)
        socket.disconnected.connect(socket.deleteLater)

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()
