"""Everything that makes a soak fail."""

import asyncio
import ctypes
import gc
import platform
import sys
import threading
import traceback
from collections import Counter
from statistics import median

import psutil
from numpy import array_split
from PySide6.QtCore import QObject, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from playground.ui.ask.form import ProfileForm
from playground.ui.window import MainWindow

SPARE_OBJECTS = 25  # of one class
SPARE_WINDOWS = 0
SPARE_MB = 15
MEASURE_EVERY = 500
_FILLING_ACTIONS = 5000
_NO_FAULTS = ("This plugin does not support", "OpenType support missing", "outside target window")


class Watch:
    def __init__(self):
        self.faults = Counter()
        self.megabytes, self.objects = [], []
        self.action = "start"

    def fault(self, text):
        if not self.faults[text]:
            print(f"FAULT at {self.action}: {text}", flush=True)
        self.faults[text] += 1

    def raised(self, error):
        self.fault("".join(traceback.format_exception(error)))

    def listen(self):
        """The app's own handlers still run, so what follows an error is soaked too."""
        shown = sys.excepthook

        def uncaught(kind, error, trace):
            self.raised(error)
            shown(kind, error, trace)

        def from_loop(_loop, context):
            error = context.get("exception")
            self.raised(error) if error else self.fault(context["message"])

        def from_qt(kind, _context, text):
            if kind != QtMsgType.QtDebugMsg and not any(each in text for each in _NO_FAULTS):
                self.fault(f"Qt: {text}")

        sys.excepthook = uncaught
        sys.unraisablehook = threading.excepthook = lambda lost: self.raised(lost.exc_value)
        asyncio.get_event_loop().set_exception_handler(from_loop)
        qInstallMessageHandler(from_qt)

    def measure(self):
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)  # or freed memory would count
        self.megabytes.append(psutil.Process().memory_info().rss / 2**20)
        self.objects.append(_census())
        for name, count in (self.objects[-1] - self.objects[0]).items():
            if count > (SPARE_WINDOWS if name == "MainWindow" else SPARE_OBJECTS):
                self.fault(f"{count} more {name} objects are alive than at the start")

    def check_memory(self):
        if (grown := growth(self.megabytes)) > SPARE_MB:
            self.fault(f"memory grew twice by {grown:.0f} MB or more")

    def check_children(self):
        children = psutil.Process().children(recursive=True)
        # Python's own helper lives as long as its parent does.
        children = [each for each in children if "resource_tracker" not in _command(each)]
        for child in psutil.wait_procs(children, timeout=2)[1]:
            self.fault(f"a child process is left: {_command(child)}")
            child.kill()


def growth(megabytes):
    """The smaller rise between the medians of three thirds, once the caches have filled.

    One large reply raises the process's size for good; only a leak raises it again and again.
    """
    settled = megabytes[_FILLING_ACTIONS // MEASURE_EVERY :]
    if len(settled) < 3:
        return 0
    first, second, third = map(median, array_split(settled, 3))
    return min(second - first, third - second)


def _command(process):
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def _census():
    """Live QObjects by class. Profiles are left out: the user may make any number."""
    app = QApplication.instance()
    roots = [app, *(each for each in app.topLevelWidgets() if not each.parent())]
    counts = Counter()
    for root in roots:
        counts += _classes(root)
        for form in root.findChildren(ProfileForm):
            counts -= _classes(form)
    # Qt keeps a gesture for each live scroll area that has been clicked.
    areas = sum(isinstance(each, QAbstractScrollArea) for each in app.allWidgets())
    counts["QPanGesture"] = max(0, counts["QPanGesture"] - areas)
    counts["MainWindow"] = sum(type(each) is MainWindow for each in gc.get_objects())
    return counts


def _classes(root):
    return Counter(type(each).__name__ for each in (root, *root.findChildren(QObject)))
