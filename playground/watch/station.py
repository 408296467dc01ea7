"""The watcher in a worker process, where a slow frame of the window cannot shift a call's time.

It stays on its port between rounds, so that the bot need not find it again.
"""

import asyncio
import atexit
import threading
from collections import deque
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, NamedTuple, TypeVar

from playground.core import Recording
from playground.core.errors import InputError
from playground.settings import Settings
from playground.simulation import Observed
from playground.watch.bot_process import Launch
from playground.watch.trials import Trial
from playground.watch.watcher import Watched, Watcher

KEPT_LINES = 2000  # of the bot's output
_Result = TypeVar("_Result")


class WatchProgress(NamedTuple):
    status: str
    problem: str  # the error that ended the round, if any
    done: list[Watched]  # the replies finished since the last `look`
    output: list[str]  # the bot's output lines since the last `look`
    asked_ms: int | None  # when the current reply was requested, on the monotonic clock
    observed: Observed | None
    unknown_methods: list[str]
    blocked_hosts: list[str]


class _WatchServer:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._resources = AsyncExitStack()
        self._round: asyncio.Task[None] | None = None
        self._done: list[Watched] = []
        self._output: deque[str] = deque(maxlen=KEPT_LINES)
        self._problem = ""
        atexit.register(close)  # if the window crashes, the bot must not outlive it

    def run(self, work: Coroutine[Any, Any, _Result]) -> _Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def listen(self, settings: Settings, port: int, quiet_s: float) -> dict[str, str]:
        self._watcher = Watcher(settings, quiet_s=quiet_s)
        try:
            await self._resources.enter_async_context(self._watcher.serving(port=port))
        except InputError:
            await self._resources.enter_async_context(self._watcher.serving())
        return self._watcher.variables

    async def begin(
        self, jobs: Sequence[Recording | Trial], launch: Launch | None, hosts: Sequence[str]
    ) -> None:
        if self._round and self._round.cancel():
            await asyncio.wait([self._round])
        self._watcher.proxy.let_through(hosts)
        self._done, self._problem = [], ""
        self._round = asyncio.create_task(self._watch(jobs, launch))

    async def _watch(self, jobs: Sequence[Recording | Trial], launch: Launch | None) -> None:
        try:
            if launch:
                await self._watcher.start_bot(launch, self._output.append)
            for job in jobs:
                watched = await self._watcher.watch(job)
                self._done.append(watched)
        except InputError as error:
            self._problem = error.message

    async def look(self) -> WatchProgress:
        watcher, done, self._done = self._watcher, self._done, []
        if self._round and self._round.done():
            self._round.result()
        output = [self._output.popleft() for _ in range(len(self._output))]
        observed = None if watcher.asked_ms is None else watcher.observed()
        seen = watcher.asked_ms, observed, watcher.unknown_methods, watcher.proxy.blocked
        return WatchProgress(watcher.status(), self._problem, done, output, *seen)

    async def close(self) -> None:
        if self._round:
            self._round.cancel()
        await self._resources.aclose()


_station = cache(_WatchServer)


def listen(settings: Settings, port: int, quiet_s: float) -> dict[str, str]:
    """Listens on `port`, or on a free one if it is taken. Returns the bot's variables."""
    return _station().run(_station().listen(settings, port, quiet_s))


def begin(jobs: Sequence[Recording | Trial], launch: Launch | None, hosts: Sequence[str]) -> None:
    """Starts watching `jobs`, cancelling any unfinished ones. `launch` restarts the bot."""
    _station().run(_station().begin(jobs, launch, hosts))


def look() -> WatchProgress:
    return _station().run(_station().look())


def close() -> None:
    """Ends the bot, and removes the certificate's file."""
    _station().run(_station().close())
