"""Starts Qt, reporting a missing library or display where Qt itself would abort."""

import ctypes
import os
import sys
from platform import libc_ver
from typing import TYPE_CHECKING

from playground.core.errors import InputError

if TYPE_CHECKING:
    from PySide6.QtCore import QMessageLogContext, QtMsgType
    from PySide6.QtWidgets import QApplication

# Each library that Qt's wheels link to, with its Debian package.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_NO_DESKTOP = (
    "start it from a desktop, or on a virtual screen with: "
    "sudo apt-get install -y xvfb xauth && xvfb-run stream-playground"
)


def missing_libraries(*, x11: bool) -> dict[str, str]:
    """Returns the libraries that Qt needs but cannot load, each with its Debian package."""
    needed = {} if sys.platform != "linux" else _ALWAYS | _X11 if x11 else _ALWAYS
    return {name: package for name, package in needed.items() if not _loads(name)}


def check_libraries(*, x11: bool) -> None:
    if missing := missing_libraries(x11=x11):
        packages = " ".join(missing.values())
        raise InputError(
            f"Qt needs {', '.join(missing)}; install with: sudo apt-get install -y {packages}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def give_back_memory() -> None:
    """Returns freed memory to the system. After heavy work, glibc would keep a lot of it."""
    if libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def start_qt() -> "QApplication":
    wayland = os.environ.get("WAYLAND_DISPLAY")
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if wayland else "xcb")
    x11 = sys.platform == "linux" and platform.startswith("xcb")
    check_libraries(x11=x11)
    if x11 and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display (DISPLAY is not set); {_NO_DESKTOP}")
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise InputError(f"Qt cannot be loaded: {error}") from None

    said: list[str] = []

    def instead_of_aborting(kind: "QtMsgType", _context: "QMessageLogContext", text: str) -> None:
        said.append(" ".join(text.split()))
        if kind == QtMsgType.QtFatalMsg:
            message = f"stream-playground: cannot open a window ({said[0]}); {_NO_DESKTOP}"
            print(message, file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this returns

    qInstallMessageHandler(instead_of_aborting)
    try:
        return QApplication(["stream-playground"])
    finally:
        qInstallMessageHandler(None)
