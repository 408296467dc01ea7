"""How the parts of a session tell the window, and one another, that something has changed."""

from collections.abc import Callable
from contextlib import suppress
from enum import Flag, auto
from functools import partial
from queue import Empty, SimpleQueue

PROGRESS_S = 0.1  # how often background work reports its progress


class Change(Flag):
    RECORDINGS = auto()  # the list of open replies has changed
    SHOWN = auto()  # another reply has been chosen
    GROWN = auto()  # the live reply has more events
    TIMING = auto()
    SETTINGS = auto()  # the settings or the edited side changed, or a drag ended
    MODE = auto()
    RESULTS = auto()  # new results have come from the worker
    NEW_REPLY = auto()  # the new results are for a different reply
    PROGRESS = auto()  # background work has advanced
    SELECTION = auto()
    PLAYHEAD = auto()
    INPUTS = RECORDINGS | SHOWN | GROWN | TIMING | SETTINGS | MODE
    PANES = RESULTS | SELECTION | PLAYHEAD
    ALL = INPUTS | PANES | NEW_REPLY | PROGRESS


class Changes:
    """Tells watchers about changes. Other threads may call only `later`, `progress` and `fail`."""

    def __init__(self) -> None:
        self.watchers: list[Callable[[Change], None]] = []
        self.wake: Callable[[], object] = object  # asks the window to call `catch_up` soon
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def watch(self, watcher: Callable[[Change], None]) -> Callable[[], None]:
        """Call `watcher` after each change. Returns the function that stops it."""
        self.watchers.append(watcher)
        return lambda: self.watchers.remove(watcher)

    def tell(self, change: Change) -> None:
        for watcher in tuple(self.watchers):
            watcher(change)

    def later(self, call: Callable[[], object]) -> None:
        self._calls.put(call)
        self.wake()

    def progress(self) -> None:
        self.later(partial(self.tell, Change.PROGRESS))

    def fail(self, error: BaseException) -> None:
        """Passes `error` to the window's thread, where `catch_up` raises it."""

        def fail() -> None:
            raise error

        self.later(fail)

    def catch_up(self, wait_s: float = 0) -> None:
        """Runs the calls that other threads have queued, waiting up to `wait_s` for the first."""
        with suppress(Empty):
            self._calls.get(timeout=wait_s)()
            for _ in range(self._calls.qsize()):
                self._calls.get_nowait()()
