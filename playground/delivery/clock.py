"""Whole milliseconds on the event loop's clock, so that a virtual loop works too."""

import asyncio
from collections.abc import Callable

_PAST_THE_HALF = 0.6  # times are rounded, so millisecond n lasts until n + 0.5


class Clock:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.restart()

    def restart(self) -> None:
        self._start = self._loop.time()

    def now_ms(self) -> int:
        return round((self._loop.time() - self._start) * 1000)

    def call_after(self, at_ms: int, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return self._loop.call_at(self._start + (at_ms + _PAST_THE_HALF) / 1000, callback)

    async def sleep_until(self, at_ms: int) -> None:
        while (left_ms := at_ms - self.now_ms()) > 0:
            # Short naps, because Qt's timers may be 5% off either way.
            await asyncio.sleep(min(left_ms / 1000, 0.2))
