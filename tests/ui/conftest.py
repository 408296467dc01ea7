"""Tests stay synchronous: act, or `aloop.create_task(...)`, then `qtbot.waitUntil(...)`."""

import asyncio
import threading

import pytest
import qasync
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.sessions import Patient


@pytest.fixture(scope="session")
def qloop(qapp):
    """One loop for the whole run: the collector can crash Qt when it frees an old one."""
    with qasync.QEventLoop(qapp) as loop:
        yield loop


@pytest.fixture(autouse=True)
def small_pools(request, monkeypatch):
    """A test has few replies, so more processes would only take time to start."""
    if not request.node.get_closest_marker("own_worker"):
        monkeypatch.setattr("playground.workers._MAX_WORKERS", 1)


@pytest.fixture
def aloop(qloop):
    asyncio.set_event_loop(qloop)
    asyncio._set_running_loop(qloop)
    yield qloop
    asyncio._set_running_loop(None)


@pytest.fixture
def make_window(aloop, qtbot):
    """Opens windows. Once they are closed, a task, thread, widget or watcher left over fails."""
    from playground.app.session import Session
    from playground.formats import samples
    from playground.ui.window import MainWindow

    widgets, threads = set(QApplication.topLevelWidgets()), set(threading.enumerate())
    tasks, windows = asyncio.all_tasks(aloop), []

    def make(session=None, preferences=None, size=(1600, 1000), *, waits=True):
        """With `waits`, each change has reached every view by the time that it returns."""
        window = MainWindow(session or Session(samples()), preferences)
        windows.append((window, window.session))
        window.resize(*size)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        if waits:
            window.closing.connect(Patient(window.session, window).leave)
        return window

    yield make
    for window, _ in windows:
        window.close()
    try:
        qtbot.waitUntil(lambda: asyncio.all_tasks(aloop) <= tasks)
    finally:
        for task in asyncio.all_tasks(aloop) - tasks:
            task.cancel()
        for window, _ in windows:
            window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [each for each in set(QApplication.topLevelWidgets()) - widgets if each.isVisible()]
    assert not [each for each in set(threading.enumerate()) - threads if not each.daemon]
    assert all(len(session.changes.watchers) == 1 for _, session in windows)  # its own
    assert not any(session.simulator.worker for _, session in windows)


@pytest.fixture
def window(make_window):
    """The real window with every feature, paused at the start of the first sample."""
    return make_window()
