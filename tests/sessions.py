"""Waiting for a session's worker, as a user does."""

from contextlib import contextmanager

from PySide6.QtTest import QTest

from playground.app import opening
from playground.app.changes import Change
from playground.app.session import Session
from playground.formats import samples


def finish(session):
    """Returns the results, once nothing more is on its way."""
    while session.simulator.is_busy:
        session.changes.catch_up(wait_s=1)
    return session.results.now


def run_of(session, side="a"):
    return finish(session).runs[side]


def lane_of(session, side="a", name=None):
    """The lane on show, by default the delivered one."""
    shown = finish(session).delivered(side)
    return shown._replace(lane=shown.run.lane(name)) if name else shown


def selected(session, lane, side="a"):
    return session.selection.index_in(lane_of(session, side, lane.name))


def select(session, index, name="block"):
    session.selection.select(lane_of(session, "a", name), index)


def as_left(preferences):
    """The session that a start gives, and what could not be reopened."""
    session = Session(samples())
    preferences.restore(session)
    replies, problems = opening.reopen(opening.left_open(preferences.files))
    session.replies.add(replies, show=False)
    left = (each for each in session.replies.recordings if each.title == preferences.shown)
    session.replies.show(next(left, session.replies.recording))
    return session, problems


@contextmanager
def started(session):
    """With its worker, and each change in effect by the time that it returns."""
    session.start()
    try:
        Patient(session)
        yield session
    finally:
        session.stop()


def is_showing(window):
    """Whether the page of the mode has been built and turned to."""
    parts = window._parts.get(window.session.mode.name)
    return bool(parts) and parts[-1].isVisible()


def played(session):
    return session.replies.timed(session.replies.shown)


class Patient:
    """Lets each change take its full effect before the test goes on."""

    def __init__(self, session, window=None):
        self._session, self._window, self._is_waiting = session, window, False
        self._scheduler = window and window.scheduler
        self.leave = session.changes.watch(self.wait)
        self.wait()

    def wait(self, change=Change.ALL):
        if self._is_waiting:
            return
        self._is_waiting = True
        try:
            finish(self._session)
            while self._window and change & Change.MODE and not is_showing(self._window):
                QTest.qWait(1)
            while self._scheduler and any(not each.rest_s for each in self._scheduler.stale):
                self._scheduler.run()
                finish(self._session)
        finally:
            self._is_waiting = False
