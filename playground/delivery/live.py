"""Runs the native rules on a live stream and the real clock, for use in a bot."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import AsyncExitStack, aclosing

from playground.core import Event
from playground.core.errors import InputError
from playground.delivery.clock import Clock
from playground.delivery.reasoning import ReasoningGuard
from playground.delivery.streams import Stream, StreamDecoder, opened, until_silent
from playground.lanes import Call, Omitted, Transcript
from playground.markdown.abbreviations import lexicon
from playground.markdown.structure import NEVER
from playground.rules.native import delivered_lane
from playground.rules.native.preview_base import Preview
from playground.settings import Settings
from playground.wire import is_correction

lexicon()  # Load the lexicon on import, since loading it later would stall every running reply.


async def deliver(events: Stream, settings: Settings | None = None) -> AsyncGenerator[Call, None]:
    """Yield each call to the chat when it is due: those that `simulate` predicts.

    A string is a piece of answer text, and a mapping is a line of a recording or a model's chunk.
    Items are timed as they arrive, also while the caller is busy, and the turn ends when `events`
    does. If `events` raises, the text so far is delivered and the error is raised again.
    """
    async with aclosing(LiveLane(checked(settings)).calls(events)) as calls:
        async for call in calls:
            yield call


def checked(settings: Settings | None) -> Settings:
    if not isinstance(settings, Settings | None):
        raise InputError("settings must be a Settings, as from load_settings(path)")
    if settings and settings.rules != "native":
        raise InputError('a live stream needs rules = "native"; the OpenClaw rules only predict')
    return settings or Settings()


class LiveLane:
    """Runs a lane in real time, and passes each call to `on_call` when it is due.

    A new token wakes only the task that reads the stream.
    """

    def __init__(
        self, settings: Settings, guard: ReasoningGuard | None = None, stall_s: float | None = None
    ) -> None:
        self.clock, self._guard, self._stall_s = Clock(), guard, stall_s
        self.is_stalled = False
        self.has_leaked = False  # reasoning has been sent, and cannot be taken back
        self._waiting: list[Event] | None = None  # the events buffered between `hold` and `release`
        self.on_call: Callable[[Call], None] = lambda call: None
        self._settings, self._items = settings, StreamDecoder()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_ms: int | None = None
        self._over = asyncio.Event()
        self._in_chat: list[int] = []  # the messages that were sent and not deleted
        self._messages, self._is_read = 0, False
        self._unread: list[Event] = []
        self._begin()

    def _begin(self) -> None:
        self.transcript = Transcript(Omitted(self._settings.block.marker))
        self._lane = delivered_lane(self.transcript, self._settings)
        self._given, self._first_message = 0, self._messages

    async def calls(self, stream: Stream) -> AsyncGenerator[Call, None]:
        due: asyncio.Queue[Call | None] = asyncio.Queue()
        self.on_call = due.put_nowait
        running = asyncio.create_task(self.run(stream))
        running.add_done_callback(lambda _: due.put_nowait(None))
        try:
            while call := await due.get():
                yield call
            await running
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    async def run(self, stream: Stream) -> None:
        try:
            try:
                async with AsyncExitStack() as stack:
                    await self._read(stream, stack)
                    self._end(is_whole=not self.is_stalled)
            except Exception:
                self._end(is_whole=False)
                await self._over.wait()
                raise
            await self._over.wait()
        finally:
            self._catch_up()
            self._wake_after(None)

    async def _read(self, stream: Stream, stack: AsyncExitStack) -> None:
        async with until_silent(self._stall_s) as silence:
            async for item in await opened(stream, stack):
                silence.hear(item)
                self._feed(self._items.read(item))
        self.is_stalled = silence.is_too_long

    def hold(self) -> None:
        """Buffers the stream's events, and makes no calls until `release`."""
        self._waiting = []

    def release(self) -> None:
        """Restarts the clock and processes the events that were buffered since `hold`."""
        events, self._waiting = self._waiting, None
        if events is not None:
            self.clock.restart()
            if events:
                self._take(events)
            if self._is_read:
                self._finish()

    @property
    def is_held(self) -> bool:
        return self._waiting is not None

    def flush(self) -> None:
        """End the turn here, and give what is left at once."""
        self.release()
        self._end(is_whole=False)
        self._lane.advance(NEVER)
        now_ms = self.clock.now_ms()
        for call in self._lane.calls[self._given :]:
            self._give(call._replace(t=min(call.t, now_ms)))
        self._step()

    @property
    def is_cut_short(self) -> bool:
        """Whether the reply needed more messages than the channel allows."""
        return self._lane.is_cut_short

    def grows(self, message: int) -> bool:
        """Returns whether `message` is a preview of the answer."""
        if not isinstance(self._lane, Preview):
            return False
        reason = self._lane.sent().reasons.get(message - self._first_message)  # a status has none
        return reason is not None and reason.cause != "tool_summary"

    def _end(self, *, is_whole: bool) -> None:
        if not self._is_read:
            self._is_read = True
            self._feed(self._items.close())
            if self._guard and not is_whole:
                self._guard.drop()
            self._feed([Event(0, "message_end")])
            if not self.is_held:
                self._finish()

    def _finish(self) -> None:
        self._catch_up()
        self.transcript.end()
        self._step()

    def _feed(self, events: Iterable[Event]) -> None:
        if self._guard:
            events = self._guard.passed(events, self._items.model)
        if self._waiting is None:
            self._take(events)
        else:
            self._waiting += events

    def _take(self, events: Iterable[Event]) -> None:
        now_ms = self.clock.now_ms()
        for event in events:
            if is_correction(event):
                self._catch_up()
                is_all = event.type == "text_end" or not self.transcript.fillers
                if is_all and not self.transcript.ended:
                    self._take_back(now_ms)
                self.has_leaked |= not is_all
            self._unread.append(Event(now_ms, *event[1:]))
        # Between two edits of a preview, tokens can wait to be scanned together.
        lane = self._lane
        if not (self._timer and isinstance(lane, Preview) and self._timer_ms == lane.earliest_ms):
            self._step()

    def _catch_up(self) -> None:
        if not self.transcript.ended:  # after a flush, the stream may yet give an item
            self.transcript.feed(self._unread)
        self._unread.clear()

    def _take_back(self, now_ms: int) -> None:
        """Deletes the messages sent and restarts, after their text proved not to be the answer."""
        while self._in_chat:
            self.on_call(Call(now_ms, "delete", self._in_chat.pop(), ""))
        self._begin()

    def _step(self) -> None:
        # More events may still come in the current millisecond, so it is not acted on yet.
        lane, past_ms = self._lane, self.clock.now_ms() - 1
        self._catch_up()
        lane.advance(past_ms)
        due_ms = lane.due_ms
        while self._given < len(lane.calls):
            call = lane.calls[self._given]
            if call.t > past_ms:
                due_ms = call.t if due_ms is None else min(call.t, due_ms)
                break
            self._give(call)
        if due_ms != self._timer_ms:
            self._wake_after(due_ms)
        if due_ms is None and self.transcript.ended:
            self._over.set()

    def _give(self, call: Call) -> None:
        self._given += 1
        call = call._replace(message=call.message + self._first_message)
        self._messages = max(self._messages, call.message + 1)
        if call.op == "send":
            self._in_chat.append(call.message)
        elif call.op == "delete":
            self._in_chat.remove(call.message)
        self.on_call(call)

    def _wake_after(self, at_ms: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_ms = at_ms
        self._timer = None if at_ms is None else self.clock.call_after(at_ms, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = self._timer_ms = None  # it may have come early
        self._step()
