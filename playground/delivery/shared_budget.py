"""Shares one chat's rate limit among all the replies to that chat."""

import asyncio
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from playground.channels.budget import Budget, Ledger
from playground.channels.spec import Channel
from playground.delivery.clock import Clock
from playground.delivery.errors import ChatError

SIGNS = ("typing", "draft")  # calls that can be skipped without losing any text


class CallQueue:
    """Makes calls wait for a chat's rate limit, in first-come, first-served order."""

    def __init__(self, channel: Channel, owner: object) -> None:
        self._owner = owner  # kept, so that no other object gets its id
        self._budget, self._clock = Budget(channel), Clock()
        self._queues: defaultdict[Ledger, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._held_ms: dict[Hashable, int] = {}
        self._rested_ms = 0  # the time at which the budget has fully recovered

    @classmethod
    @contextmanager
    def of(cls, chat: Hashable, channel: Channel, owner: object) -> Iterator["CallQueue"]:
        loop = asyncio.get_running_loop()
        rates = (channel.rate_model, channel.rate_calls, channel.rate_ms, channel.more_rates)
        turns = _chats.setdefault((loop, chat, rates), cls(channel, owner))
        try:
            yield turns
        finally:
            # This timer keeps the queue alive, so that the next reply shares its budget.
            turns._clock.call_after(turns._rested_ms, lambda: turns)

    def held_s(self, method: str) -> float:
        """What is left of a wait that the service asked for."""
        return max(self._held_ms.get(self._hold_key(method), 0) - self._clock.now_ms(), 0) / 1000

    def hold(self, method: str, wait_s: float) -> None:
        until_ms = self._clock.now_ms() + math.ceil(wait_s * 1000) + 1  # "now" is rounded
        key = self._hold_key(method)
        self._held_ms[key] = max(self._held_ms.get(key, 0), until_ms)
        self._rested_ms = max(self._rested_ms, until_ms)

    def is_free(self, method: str) -> bool:
        return self._free_ms(method) <= self._clock.now_ms()

    async def wait(self, method: str) -> None:
        async with self._queues[self._budget.of(method)]:
            while not self.is_free(method):
                await self._clock.sleep_until(self._free_ms(method))

    @asynccontextmanager
    async def request(self, method: str) -> AsyncIterator[None]:
        """Wraps one request: waits for the rate limit if necessary, then counts the request."""
        if not self.is_free(method):
            await self.wait(method)
        ledger, left_ms = self._budget.of(method), self._clock.now_ms()
        ledger.spend(left_ms)
        try:
            yield
        except ChatError as error:
            error.method = method
            raise
        finally:
            # The service counts a call as it arrives, which may be as late as its answer.
            ledger.postpone(left_ms, self._clock.now_ms() + 1)
            self._rested_ms = max(self._rested_ms, ledger.rested_at_ms)

    def _hold_key(self, method: str) -> Hashable:
        return method if method in SIGNS else self._budget.of(method)

    def _free_ms(self, method: str) -> int:
        return max(self._held_ms.get(self._hold_key(method), 0), self._budget.of(method).free_at_ms)


_chats: WeakValueDictionary[Hashable, CallQueue] = WeakValueDictionary()
