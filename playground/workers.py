"""Work done in other processes, so that it neither slows the window nor is slowed by it.

The protocol is pickles through pipes. In: a function and its arguments. Out: any news that the
function tells on its way, and then its result or its InputError.
"""

import asyncio
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from playground.core.errors import InputError
from playground.core.phrase import Phrase

_MAX_WORKERS = 8
_POLL_S = 0.05
_Result = TypeVar("_Result")


class WorkerLost(InputError):
    """The process ended before it had answered."""


class Worker:
    """A process that runs submitted functions one at a time. It imports `module` on start."""

    def __init__(self, module: str = __name__) -> None:
        # -P: a json.py in the current folder must not be imported in place of Python's own.
        command = [sys.executable, "-P", "-c", f"import {__name__} as w; w.serve({module!r})"]
        self.process = Popen(command, stdin=PIPE, stdout=PIPE)
        self._thread = ThreadPoolExecutor(1)

    def submit(self, work: Callable[..., _Result], *args: object) -> Future[_Result]:
        return self._thread.submit(self._converse, (work, args), lambda news: None)

    async def run(
        self, work: Callable[..., _Result], *args: object, hear: Callable[[Any], object]
    ) -> _Result:
        """Runs `work` in the process, and calls `hear` with whatever it passes to `tell`."""
        loop = asyncio.get_running_loop()
        answer: Future[_Result] = self._thread.submit(
            self._converse, (work, args), lambda news: loop.call_soon_threadsafe(hear, news)
        )
        return await asyncio.wrap_future(answer)

    def _converse(self, order: object, hear: Callable[[Any], object]) -> Any:
        orders, answers = self.process.stdin, self.process.stdout
        assert orders and answers
        try:
            orders.write(pickle.dumps(order))
            orders.flush()
            while (answer := pickle.load(answers))[0] == "news":
                hear(answer[1])
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerLost(Phrase("A worker process ended unexpectedly. Try again.")) from None
        if answer[0] == "fault":
            raise answer[1]
        return answer[1]

    def say(self, word: object) -> None:
        """Sends `word` to the running work, which receives it from `until_stopped`.

        Call this only after the work has reported something with `tell`.
        """
        assert self.process.stdin
        with suppress(OSError, ValueError):  # it has ended, or been stopped
            self.process.stdin.write(pickle.dumps(word))
            self.process.stdin.flush()

    def stop(self) -> None:
        """Closes the process's input, which asks work that reads `until_stopped` to finish."""
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def close(self, grace_s: float = 0) -> None:
        """Returns once the process is gone. Work under way has `grace_s` to end by itself."""
        if grace_s:
            self.stop()
            wait([self._thread.submit(bool)], grace_s)
        self.process.kill()
        self._thread.shutdown(cancel_futures=True)
        with suppress(OSError):  # an order may be left half written
            self.process.__exit__(None, None, None)
        self.process.wait()


class Pool:
    """A worker for each core. Each is sent `shared` once, and passes it to all its work."""

    def __init__(self, shared: object, cancel: threading.Event | None = None) -> None:
        self._cancel = cancel or threading.Event()
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._workers = [Worker() for _ in range(min(cores or 1, _MAX_WORKERS))]
        data = pickle.dumps(shared)
        for worker in self._workers:
            worker.submit(_keep, data)

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def map(self, work: Callable[[Any, Any], _Result], items: Iterable[Any]) -> Iterator[_Result]:
        """Yields `work(shared, item)` for each item in order of completion, until cancelled."""
        # Queue two items per worker, so that none is idle while the caller handles a result.
        idle, waiting = self._workers * 2, iter(items)
        busy: dict[Future[_Result], Worker] = {}
        while not self._cancel.is_set():
            for worker, item in zip(idle, waiting, strict=False):
                busy[worker.submit(_with_shared, work, item)] = worker
            if not busy:
                return
            done = wait(busy, _POLL_S, FIRST_COMPLETED).done
            idle = [busy.pop(future) for future in done]
            yield from (future.result() for future in done if not self._cancel.is_set())


# In the worker

_shared: object = None


def _keep(data: bytes) -> None:
    global _shared
    if hasattr(os, "nice"):
        os.nice(5)  # a pool takes every core, and the window must still get its turn
    _shared = pickle.loads(data)


def _with_shared(work: Callable[[Any, Any], _Result], item: object) -> _Result:
    return work(_shared, item)


def tell(news: object) -> None:
    _answer("news", news)


def until_stopped() -> Iterator[Any]:
    """Yields what the parent sends with `Worker.say`, until the parent closes the pipe."""
    # Not sys.stdin itself: Python aborts on exit if a waiting thread holds its lock.
    ended = suppress(EOFError, pickle.UnpicklingError)
    with open(sys.stdin.fileno(), "rb", closefd=False) as words, ended:
        while True:
            yield pickle.load(words)


def _answer(kind: str, value: object) -> None:
    data = memoryview(pickle.dumps((kind, value)))
    while data:
        data = data[os.write(sys.stdout.fileno(), data) :]


def serve(module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then ends us
    import_module(module)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent is gone
        while True:
            work, args = pickle.load(sys.stdin.buffer)
            try:
                _answer("result", work(*args))
            except InputError as error:
                _answer("fault", error)
