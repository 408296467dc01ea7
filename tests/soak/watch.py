"""Everything that makes a soak fail."""

import asyncio
import gc
import sys
import threading
import traceback
from collections import Counter
from statistics import median

import psutil
from PySide6.QtCore import QEvent, QObject, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QAbstractScrollArea, QApplication
from shiboken6.Shiboken import isValid, ownedByPython

from playground.ui.system import give_back_memory
from playground.ui.window import MainWindow

SPARE_OBJECTS = 25  # of one class
SPARE_WINDOWS = 0
ROOM_MB = 130  # above the start, for every cache together
SPARE_MB = 15  # once they have filled
MEASURE_EVERY = 500
_FILLING_ACTIONS = 5000
_NO_FAULTS = ("This plugin does not support", "OpenType support missing", "outside target window")


class Watch:
    def __init__(self):
        self.faults = Counter()
        self.megabytes, self.objects = [], []
        self.worker_mb, self.action = 0, "start"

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

    def measure(self, session):
        self.objects.append(_census())
        give_back_memory()  # as the window does when the user rests
        self.megabytes.append(psutil.Process().memory_info().rss / 2**20)
        worker = session.simulator.worker
        self.worker_mb = (
            psutil.Process(worker.process.pid).memory_info().rss / 2**20 if worker else 0
        )
        for name, count in (self.objects[-1] - self.objects[0]).items():
            if count > (SPARE_WINDOWS if name == "MainWindow" else SPARE_OBJECTS):
                self.fault(f"{count} more {name} objects are alive than at the start")

    def check_memory(self):
        if self.megabytes and (risen := max(self.megabytes) - self.megabytes[0]) > ROOM_MB:
            self.fault(f"memory rose {risen:.0f} MB above the start")
        if (grown := growth(self.megabytes)) > SPARE_MB:
            self.fault(f"memory grew by {grown:.0f} MB after the caches had filled")

    def check_children(self):
        children = psutil.Process().children(recursive=True)
        # Python's own helper lives as long as its parent does.
        children = [each for each in children if "resource_tracker" not in _command(each)]
        for child in psutil.wait_procs(children, timeout=2)[1]:
            self.fault(f"a child process is left: {_command(child)}")
            child.kill()


def growth(megabytes):
    """From just after the caches have filled to the end. Medians leave out a passing peak."""
    settled = megabytes[_FILLING_ACTIONS // MEASURE_EVERY :]
    return median(settled[-3:]) - median(settled[:5]) if settled else 0


def _command(process):
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def _census():
    """Live QObjects by class, and the windows that Python still holds."""
    app = QApplication.instance()
    # Qt makes a scroll area's gesture on its first event, and frees dead ones after any.
    for area in app.allWidgets():
        if isinstance(area, QAbstractScrollArea):
            app.sendEvent(area.viewport(), QEvent(QEvent.Type.User))
    gc.unfreeze()  # or the first window, and all that is as old, would be out of sight
    gc.collect()
    wrapped = [each for each in gc.get_objects() if issubclass(type(each), QObject)]
    roots = [app, *app.topLevelWidgets(), *filter(ownedByPython, filter(isValid, wrapped))]
    live = {id(each): each for root in roots for each in (root, *root.findChildren(QObject))}
    counts = Counter(type(each).__name__ for each in live.values())
    counts["MainWindow"] = sum(type(each) is MainWindow for each in wrapped)
    return counts
