"""Makes each call to a real chat when it is due, and retries the ones that fail."""

import asyncio
import math
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from playground.core.phrase import Phrase
from playground.delivery.chat import Chat
from playground.delivery.clock import Clock
from playground.delivery.errors import (
    Banned,
    ChatError,
    RateLimited,
    Rejected,
    TemporaryError,
    UnknownError,
)
from playground.delivery.posted_messages import PostedMessage, StreamedMessage
from playground.delivery.report import Outcome, Report, Row
from playground.delivery.shared_budget import SIGNS, CallQueue
from playground.lanes import Call

_GROWING = ("edit", "append", "draft")
_Result = TypeVar("_Result")


class RetryLimits(NamedTuple):
    answer_s: float = 15
    # The first wait before a retry if the service names none; later waits are longer.
    first_pause_s: float = 1
    longest_wait_s: float = 300  # a longer retry-after ends the sending
    outage_s: float = 180  # how long a failing call is retried
    failures: int = 3  # the least number of retries after a failure
    refusals: int = 8  # the least number of retries after a rate limit
    # Typing and draft requests time out quickly, because the next message waits for them.
    typing_s: float = 1
    draft_s: float = 3
    last_words_s: float = 2  # the time allowed for final requests after a cancel


class Player:
    """Makes the queued calls to a chat. Each request carries its message's newest text."""

    def __init__(self, chat: Chat, turns: CallQueue, report: Report, patience: RetryLimits) -> None:
        self._chat, self._turns, self._report, self._patience = chat, turns, report, patience
        self._due: deque[Call] = deque()
        self._woken, self._is_ended, self._is_dropping = asyncio.Event(), False, False
        self._messages: dict[int, PostedMessage | StreamedMessage] = {}
        self._texts: dict[int, str] = {}  # the newest text of each message that is not deleted
        self._shown: dict[int, str] = {}  # the text that each message shows after its last request
        self._sent: set[int] = set()  # messages whose send is queued, so their drafts are stale
        self._unsealed: set[int] = set()
        self._repeats = Counter[int]()  # how many repeats of each message the report already has
        self._is_asking = False
        # The timeout that `drop` uses to cut a wait short.
        self._step: asyncio.Timeout | None = None
        self._waited_ms = 0  # how long the service has made the first queued call wait
        self.on_row: Callable[[Row], None] = lambda row: None
        self.may_tell_reader = False  # whether to tell the reader that the reply was abandoned
        report.only_accepted = chat.only_accepts

    def add(self, call: Call, *, grows: bool = False, streams: bool = False) -> None:
        """Queues a call that is due now.

        `grows` means that the call sends a preview. `streams` means that the preview is extended by
        appends instead of edits.
        """
        number = call.message
        if call.op == "delete":
            self._texts.pop(number, None)
        elif call.op in ("append", "stop"):
            self._texts[number] += call.text
        elif call.op != "typing":
            self._texts[number] = call.text
            if number not in self._messages:
                self._messages[number] = (
                    StreamedMessage(self._chat, self._turns)
                    if grows and streams
                    else PostedMessage(self._chat, self._turns, grows=grows)
                )
            if call.op == "send":
                self._sent.add(number)
        self._due.append(call)
        self._woken.set()

    def end(self) -> None:
        """Signals that no more calls will be added."""
        self._is_ended = True
        self._woken.set()

    def drop(self) -> None:
        """Drops all remaining calls except deletes. A request already in flight is completed."""
        if self._step and not (self._is_asking or self._is_dropping):
            self._step.reschedule(0)
        self._is_dropping = True

    async def play(self, clock: Clock) -> None:
        """Makes the calls until `end`. The report is filled in as it goes, to survive a cancel."""
        try:
            while self._due or not self._is_ended:
                if self._due:
                    await self._unless_dropped(self._make_next(clock))
                else:
                    self._woken.clear()
                    await self._woken.wait()
            await self._unless_dropped(self._seal())
        except ChatError as error:
            self._report.error = error.message
            is_working = isinstance(error, TemporaryError | Rejected) or bool(self._report.arrived)
            self.may_tell_reader = is_working and not self._turns.held_s("send")
        except asyncio.CancelledError:
            if self._is_asking and self._due:
                self._settle("unconfirmed")
            raise
        finally:
            self._note_doubts()
            await self._tidy()

    async def tell_reader(self, notice: str) -> None:
        with suppress(ChatError, TimeoutError):
            async with asyncio.timeout(self._patience.answer_s):
                await PostedMessage(self._chat, self._turns, grows=False).show(notice)

    def _note_doubts(self) -> None:
        report = self._report
        for number, message in self._messages.items():
            if number not in self._texts and (number in report.arrived or message.doubt):
                report.doubts.add("leaked")
            elif message.doubt:
                report.doubts.add(message.doubt)
            if message.doubt == "unsure":
                report.arrived.pop(number, None)

    async def _unless_dropped(self, step: Awaitable[None]) -> None:
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._step:
                    await step
        finally:
            self._step = None

    async def _make_next(self, clock: Clock) -> None:
        op, self._waited_ms = self._due[0].op, 0
        if op == "send":
            # Seal earlier messages first, so that any that must be resent stay in order.
            await self._seal()
        try:
            outcome = await (self._attempt() if op in SIGNS else self._persist(self._attempt))
        except ChatError as error:
            if op not in (*SIGNS, "delete"):
                raise
            if isinstance(error, RateLimited) and op in SIGNS:
                self._turns.hold(op, error.wait_s or self._patience.first_pause_s)
            outcome = "refused"
        if self._chat.pause_s:
            self._turns.hold(op, self._chat.pause_s)
            self._chat.pause_s = 0
        at_ms = clock.now_ms() if outcome in ("done", "repeated") else None
        self._settle(outcome, at_ms, self._waited_ms)

    async def _seal(self) -> None:
        async def seal_next() -> None:
            if (number := min(self._unsealed)) in self._texts and not self._is_dropping:
                await self._messages[number].seal()
            self._unsealed.remove(number)

        while self._unsealed:
            await self._persist(seal_next)

    async def _persist(self, attempt: Callable[[], Awaitable[_Result]]) -> _Result:
        patience, now_s = self._patience, asyncio.get_running_loop().time
        counts, began_s = Counter[bool](), math.inf
        while True:
            try:
                return await attempt()
            except TemporaryError as error:
                began_s, is_rate = min(began_s, now_s()), isinstance(error, RateLimited)
                repeats = counts[is_rate]
                counts[is_rate] += 1
                is_persistent = repeats >= (patience.refusals if is_rate else patience.failures)
                pause_s = patience.first_pause_s * (4.0 if is_rate else 2.0) ** min(repeats, 3)
                if error.wait_s is not None:
                    is_exact = is_rate and not is_persistent
                    pause_s = (
                        error.wait_s if is_exact else max(error.wait_s, patience.first_pause_s)
                    )
                if is_rate:
                    self._turns.hold(error.method, pause_s)
                is_long = isinstance(error, UnknownError) or now_s() - began_s >= patience.outage_s
                if isinstance(error, Banned) or (is_persistent and is_long):
                    raise
                self._check_wait(pause_s)
                # After a rate limit, `CallQueue.hold` already delays the next attempt.
                if not is_rate:
                    await asyncio.sleep(pause_s)

    def _needless(self) -> Outcome | None:
        _, op, number, _ = self._due[0]
        if op == "delete":
            return None
        if self._is_dropping:
            return "dropped"
        if op == "typing":
            return "stale" if len(self._due) > 1 or not self._turns.is_free(op) else None
        if number not in self._texts or (op == "draft" and number in self._sent):
            return "stale"
        if op == "draft" and self._turns.held_s(op):
            return "refused"
        is_shown = op in ("edit", "append") and self._shown.get(number) == self._texts[number]
        return "unchanged" if is_shown else None

    async def _attempt(self) -> Outcome:
        if outcome := self._needless():
            return outcome
        _, op, number, _ = self._due[0]
        method = op if op in (*SIGNS, "delete", "stop") else self._messages[number].next_method
        self._check_wait(held_s := self._turns.held_s(method))
        self._waited_ms += round(held_s * 1000)
        await self._turns.wait(method)
        # Newer calls may have been queued during the wait. Only the newest one is made.
        while op in _GROWING and len(self._due) > 1 and self._due[1][1:3] == (op, number):
            self._settle("stale")
        if outcome := self._needless():
            return outcome
        self._is_asking = True
        try:
            outcome = await (self._sign if op in SIGNS else self._request)(op, number)
        except ChatError:
            self._is_asking = False
            raise
        self._is_asking = False
        return outcome

    async def _request(self, op: str, number: int) -> Outcome:
        message, arrived = self._messages[number], self._report.arrived
        if op == "delete":
            outcome = await message.delete()
            arrived.pop(number, None)
            return outcome
        text = self._texts[number]
        self._shown.pop(number, None)
        self._unsealed.add(number)
        outcome = await message.show(text)
        self._shown[number] = arrived[number] = text
        if op == "stop" and await message.stop():
            outcome = "done"
        is_new = message.repeats > self._repeats[number]
        self._repeats[number] = message.repeats
        return "repeated" if is_new else outcome

    async def _sign(self, op: str, number: int) -> Outcome:
        patience, message = self._patience, self._messages.get(number)
        with suppress(TimeoutError):
            async with asyncio.timeout(patience.draft_s if op == "draft" else patience.typing_s):
                if op == "draft" and isinstance(message, PostedMessage):
                    return await message.draft(number, self._texts[number])
                async with self._turns.request(op):
                    await self._chat.typing()
                return "done"
        return "refused"

    def _settle(self, outcome: Outcome, actual_ms: int | None = None, waited_ms: int = 0) -> None:
        call = self._due.popleft()
        self._report.rows.append(Row(call.op, call.message, call.t, actual_ms, outcome, waited_ms))
        self.on_row(self._report.rows[-1])

    async def _tidy(self) -> None:
        """Closes open streams and statuses, which would otherwise show as active for minutes."""
        for close in (*(message.stop for message in self._messages.values()), self._chat.leave):
            with suppress(ChatError, TimeoutError):
                async with asyncio.timeout(self._patience.last_words_s):
                    await close()

    def _check_wait(self, wait_s: float) -> None:
        if wait_s > self._patience.longest_wait_s:
            raise ChatError(
                Phrase(
                    "The service asks for a wait of {wait} s. Try again then.", wait=round(wait_s)
                )
            )
