"""The gateway's requests to one chat, which wait for each other and for Telegram's queue."""

from collections import deque
from collections.abc import Sequence

from playground.channels.budget import RateWaits
from playground.lanes import Block, Call, CallLog, Op, Reason, Sent

_QUEUE_GAP_MS = 1000
_GROUP_CALLS, _GROUP_WINDOW_MS = 20, 60_000
# The typing indicator starts just before the model is asked, and shares Telegram's queue.
_FIRST_TYPING_MS, _TYPING_EVERY_MS = -250, 4000


class RequestQueue:
    def __init__(self, channel: str) -> None:
        self.reasons: dict[int, Reason] = {}
        self.calls: list[Call] = []
        self.waits = RateWaits()
        self.last_ms = 0  # when the latest request was made
        self.typing_until_ms: int | None = None  # None while the run goes on
        self._queued = channel.startswith("telegram")
        self._window = deque[int](maxlen=_GROUP_CALLS) if channel == "telegram-group" else None
        self._free_ms = self._typing_ms = _FIRST_TYPING_MS
        self._messages = 0

    def send(self, at_ms: int, text: str) -> int:
        """Returns the new message's number."""
        self._messages += 1
        self.request(at_ms, "send", self._messages - 1, text)
        return self._messages - 1

    def request(self, at_ms: int, op: Op, message: int, text: str = "") -> None:
        asked_ms = self.last_ms = max(at_ms, self.last_ms)
        if self._queued:
            self._type_until(asked_ms)
            self.last_ms = self._take_turn(asked_ms)
            if self.last_ms > asked_ms:
                self.waits.add(asked_ms, self.last_ms)
        self.calls.append(Call(self.last_ms, op, message, text))

    def sent(self, blocks: Sequence[Block] = ()) -> Sent:
        return Sent(CallLog(self.calls), self.reasons, tuple(blocks), (), self.waits.total_ms)

    def _type_until(self, now_ms: int) -> None:
        if self.typing_until_ms is not None:
            now_ms = min(now_ms, self.typing_until_ms)
        # Calls of more than a few minutes ago have left the queue, however long the stall.
        stale = (now_ms - self._typing_ms - 4 * _GROUP_WINDOW_MS) // _TYPING_EVERY_MS
        self._typing_ms += max(stale, 0) * _TYPING_EVERY_MS
        while self._typing_ms <= now_ms:
            made_ms = self._take_turn(self._typing_ms)
            # A tick is skipped while the call before it still waits.
            self._typing_ms += _TYPING_EVERY_MS * (
                1 + (made_ms - self._typing_ms) // _TYPING_EVERY_MS
            )

    def _take_turn(self, asked_ms: int) -> int:
        made_ms = max(asked_ms, self._free_ms)
        self._free_ms = made_ms + _QUEUE_GAP_MS
        if self._window is not None:
            self._window.append(made_ms)
            if len(self._window) == _GROUP_CALLS:
                self._free_ms = max(self._free_ms, self._window[0] + _GROUP_WINDOW_MS)
        return made_ms
