"""Sends a simulated lane (`send_calls`) or a live stream (`relay`) to a chat through `Player`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any, Protocol

from playground.core.errors import InputError
from playground.delivery.chat import Chat
from playground.delivery.clock import Clock
from playground.delivery.line import Waiting, in_line
from playground.delivery.live import LiveLane, checked
from playground.delivery.own_chat import OwnChat
from playground.delivery.player import Player, RetryLimits
from playground.delivery.reasoning import ReasoningGuard
from playground.delivery.report import Report, Row
from playground.delivery.shared_budget import CallQueue
from playground.delivery.streams import Stream
from playground.lanes import Call, messages_of
from playground.lanes.reading_speed import is_cjk
from playground.settings import Settings

__all__ = ["relay", "send_calls"]

_PATIENCE = RetryLimits()
_AT_THE_KEYBOARD = RetryLimits(outage_s=7)
_GRACE_S = 0.05  # a bot that cancels a reply may be about to interrupt it with the next
_INTERRUPTED = "A newer reply interrupted this one."
_GIVEN_UP = ("⚠️ The rest of this reply could not be sent.", "⚠️ 这条回复的其余部分未能发出。")
_log = logging.getLogger("playground")


class Destination(Protocol):
    """A chat to send to: either the result of `connect`, or a wrapped user object."""

    @property
    def budget_key(self) -> Hashable: ...

    @property
    def thread_key(self) -> Hashable: ...

    def fitted(self, settings: Settings) -> Settings: ...

    def open(self, settings: Settings, answer_s: float) -> AbstractAsyncContextManager[Chat]: ...


async def relay(
    stream: Stream,
    settings: Settings | None,
    chat: Any,
    *,
    interrupt: bool = False,
    stall_s: float | None = 120,
) -> Report:
    """Deliver a model's stream into `chat`, and report what arrived.

    `chat` comes from `connect`, or is any object with `send(text) -> id` and `edit(id, text)`.
    The reply waits for earlier ones to the same chat, or with `interrupt`, ends them. It ends
    when the model is silent for `stall_s`. If the stream raises or the task is cancelled, the
    text so far is delivered, and the exception goes on with the report as its `report`.
    """
    if stall_s is not None and not (isinstance(stall_s, int | float) and stall_s > 0):
        raise InputError("stall_s must be a number of seconds above 0, or None")
    place: Destination = chat if hasattr(type(chat), "budget_key") else OwnChat(chat)
    settings, report = place.fitted(checked(settings)), Report()
    try:
        async with _player(place, settings, report, _PATIENCE) as player:
            reply = _Relay(settings, place, player, report, stall_s)
            with in_line(place.thread_key, reply.waiting, interrupt=interrupt):
                await reply.run(stream)
    except BaseException as error:
        with suppress(AttributeError):
            error.report = report  # type: ignore[attr-defined]
        raise
    if (not report.complete or report.model_error) and report.error != _INTERRUPTED:
        _log.warning("relay: %s", report.error or report.model_error or report.summary[-1])
    return report


class _Relay:
    """Relays one reply, with one task that reads the stream and another that makes the calls."""

    def __init__(
        self,
        settings: Settings,
        place: Destination,
        player: Player,
        report: Report,
        stall_s: float | None,
    ) -> None:
        self._channel, self._stall_s = settings.channel_limits, stall_s
        self._player, self._report = player, report
        self._guard = ReasoningGuard(place.budget_key, place)
        self._lane = LiveLane(settings, self._guard, stall_s)
        self._lane.on_call = self._add
        self._lane.hold()
        self.waiting = Waiting(self._lane.release, self._interrupt)

    async def run(self, stream: Stream) -> None:
        lane, player = self._lane, self._player
        reading = self._reading = asyncio.create_task(lane.run(stream))
        reading.add_done_callback(on_read := lambda _: player.end())
        playing = self._playing = asyncio.create_task(player.play(lane.clock))
        try:
            await asyncio.wait([playing])
        except asyncio.CancelledError:
            reading.remove_done_callback(on_read)
            reading.cancel()
            await asyncio.wait([playing], timeout=_GRACE_S)
            if lane.is_held:  # its text would interleave with an earlier reply
                player.drop()
            lane.flush()
            player.end()
            await asyncio.wait([playing], timeout=_PATIENCE.last_words_s - _GRACE_S)
            raise
        finally:
            reading.cancel()
            playing.cancel()
            await asyncio.gather(reading, playing, return_exceptions=True)
            self._fill_report()
        if not playing.cancelled():
            playing.result()
        if player.may_tell_reader and self._report.error != _INTERRUPTED:
            await player.tell_reader(_GIVEN_UP[is_cjk(self._report.text)])
        if not (reading.cancelled() and self._report.error):
            reading.result()

    def _add(self, call: Call) -> None:
        self._report.planned += 1
        grows = call.op == "send" and self._lane.grows(call.message)
        self._player.add(call, grows=grows, streams=self._channel.preview == "stream")

    def _interrupt(self) -> None:
        if not self._playing.done():
            self._report.error = _INTERRUPTED
            self._player.drop()
            self._lane.flush()
            loop = asyncio.get_running_loop()
            # Cancel later, because a task that has not started would not close its stream.
            loop.call_soon(self._reading.cancel)
            loop.call_later(_PATIENCE.last_words_s, self._playing.cancel)

    def _fill_report(self) -> None:
        lane, report = self._lane, self._report
        report.text, report.model_error = lane.transcript.answer, lane.transcript.error or ""
        if not self._reading.cancelled() and (error := self._reading.exception()):
            report.model_error = type(error).__name__  # its message may quote the model's key
        if lane.is_stalled:
            report.is_stalled = True
            report.model_error = f"The model stalled: it was silent for {self._stall_s:g} s."
        if lane.has_leaked:
            report.doubts.add("leaked")
        if lane.is_cut_short and not report.error:
            cap = self._channel.max_messages
            report.error = f"The reply does not fit in the {cap} messages that the channel allows."
        if self._guard.has_dropped and not report.error:
            report.error = "The text so far was not sent, since it may be the model's reasoning."


async def send_calls(
    calls: Sequence[Call],
    settings: Settings,
    place: Destination,
    report: Report,
    on_row: Callable[[Row], None] = lambda row: None,
    patience: RetryLimits = _AT_THE_KEYBOARD,
) -> None:
    """Make `calls`, which were simulated under `settings`, at their times."""
    streams = settings.channel_limits.preview == "stream"
    growing = {each.number for each in messages_of(calls) if each.is_streamed}
    growing |= {call.message for call in calls if call.op == "edit" and not streams}

    async def add_when_due() -> None:
        for call in calls:
            await clock.sleep_until(call.t)
            player.add(call, grows=call.message in growing, streams=streams)
            # This lets an idle player make the call before a newer one changes its text.
            await asyncio.sleep(0)
        player.end()

    async with _player(place, settings, report, patience) as player:
        player.on_row, clock = on_row, Clock()
        adding = asyncio.create_task(add_when_due())
        try:
            await player.play(clock)
        finally:
            adding.cancel()


@asynccontextmanager
async def _player(
    place: Destination, settings: Settings, report: Report, patience: RetryLimits
) -> AsyncIterator[Player]:
    with CallQueue.of(place.budget_key, settings.channel_limits, place) as turns:
        async with place.open(settings, patience.answer_s) as chat:
            chat.follow(settings)
            yield Player(chat, turns, report, patience)
