"""Starts the bot's process, reads its output, and stops it along with its children."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from playground.core.errors import InputError
from playground.core.phrase import Phrase

CAN_ISOLATE = sys.platform == "linux"
_GRACE_S = 2
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LONGEST_LINE = 4000


class Launch(NamedTuple):
    command: Sequence[str]
    folder: str | None = None
    isolate: bool = False  # in a network namespace that has only loopback


class BotProcess:
    """Runs the bot. `hear` is called from another thread with each line of its output."""

    def __init__(
        self,
        launch: Launch,
        environment: Mapping[str, str],
        port: int,
        hear: Callable[[str], object],
    ) -> None:
        program, folder = launch.command[0], launch.folder
        if folder and not os.path.isdir(folder):
            raise InputError(Phrase("{folder} is not a folder.", folder=folder))
        path = os.path.join(folder or "", program) if os.path.dirname(program) else program
        if not shutil.which(path, path=environment.get("PATH")):
            raise InputError(
                Phrase(
                    "cannot start {program}: no such program, or it may not be run", program=program
                )
            )
        self._options: dict[str, Any] = {
            "cwd": folder,
            "env": environment,
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "start_new_session": True,  # so that its children can be ended with it
        }
        self.listener: socket.socket | None = None  # our port inside its namespace
        try:
            self._process = (
                self._isolated(launch, port)
                if launch.isolate
                else subprocess.Popen(launch.command, **self._options)
            )
        except OSError as error:
            raise InputError(
                Phrase("cannot start {program}: {cause}", program=program, cause=error.strerror)
            ) from None
        self._reader = threading.Thread(target=self._read, args=(hear,), daemon=True)
        self._reader.start()

    def _isolated(self, launch: Launch, port: int) -> subprocess.Popen[bytes]:
        if not CAN_ISOLATE:
            raise InputError(Phrase("A bot can be cut off from the network on Linux only."))
        ours, theirs = socket.socketpair()
        script = [sys.executable, "-I", str(Path(__file__).with_name("isolate.py"))]
        with ours:
            with theirs:
                words = [*script, str(theirs.fileno()), str(port), *launch.command]
                process = subprocess.Popen(words, pass_fds=[theirs.fileno()], **self._options)
            said, given, _, _ = socket.recv_fds(ours, 200, 1)
        if not given:
            process.communicate()
            raise InputError(
                Phrase(
                    "This system gives no network namespace ({cause}), so the bot was not started.",
                    cause=said.decode(),
                )
            )
        self.listener = socket.socket(fileno=given[0])
        return process

    def _read(self, hear: Callable[[str], object]) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in iter(lambda: output.readline(_LONGEST_LINE), b""):
                hear(_COLOUR.sub("", line.decode(errors="replace")).rstrip())

    @property
    def exit_code(self) -> int | None:
        """The exit code, or None while the bot runs, even if only as a child of an ended script."""
        return None if self._reader.is_alive() else self._process.poll()

    def stop(self) -> None:
        if sys.platform == "win32":
            subprocess.run(
                ["taskkill", "/T", "/F", "/PID", str(self._process.pid)], capture_output=True
            )
        else:
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, number)
                self._reader.join(_GRACE_S)
        self._process.wait()
