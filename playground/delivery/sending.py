"""`send` and `relay`: a simulated lane or a live stream, given to the one player."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any, Protocol

from playground.delivery.chat import Chat
from playground.delivery.clock import Clock
from playground.delivery.live import LiveLane, checked
from playground.delivery.own_chat import OwnChat
from playground.delivery.player import Patience, Player
from playground.delivery.report import Report, Row
from playground.delivery.shared_budget import Turns
from playground.delivery.streams import Stream
from playground.lanes import Call, messages_of
from playground.settings import Settings

__all__ = ["relay", "send_calls"]

_PATIENCE = Patience()
_log = logging.getLogger("playground")


class Destination(Protocol):
    """What `connect` gives, and what a user's own object is wrapped in."""

    @property
    def budget_key(self) -> Hashable: ...

    def fitted(self, settings: Settings) -> Settings: ...

    def open(self, settings: Settings, answer_s: float) -> AbstractAsyncContextManager[Chat]: ...


async def relay(stream: Stream, settings: Settings | None, chat: Any) -> Report:
    """Deliver a model's stream into `chat`, and report what arrived.

    `chat` comes from `connect`, or is any object with `send(text) -> id` and `edit(id, text)`.
    If the stream raises or the task is cancelled, the text so far is delivered, and the
    exception goes on with the report as its `report`.
    """
    place: Destination = chat if hasattr(type(chat), "budget_key") else OwnChat(chat)
    settings, report = place.fitted(checked(settings)), Report()
    try:
        async with _player(place, settings, report, _PATIENCE) as player:
            await _relay(stream, settings, player, report)
    except BaseException as error:
        with suppress(AttributeError):
            error.report = report  # type: ignore[attr-defined]
        raise
    if not report.complete or report.model_error:
        _log.warning("relay: %s", report.error or report.model_error or report.summary[-1])
    return report


async def _relay(stream: Stream, settings: Settings, player: Player, report: Report) -> None:
    has_streams = settings.channel_limits.preview == "stream"

    def on_call(call: Call) -> None:
        report.planned += 1
        starts = has_streams and call.op == "send" and lane.is_streamed(call.message)
        player.add(call, streamed=starts)

    lane = LiveLane(settings)
    lane.on_call = on_call
    reading = asyncio.create_task(lane.run(stream))
    reading.add_done_callback(lambda _: player.end())
    playing = asyncio.create_task(player.play(lane.clock))
    try:
        await asyncio.shield(playing)
    except asyncio.CancelledError:
        reading.cancel()
        lane.flush()
        await asyncio.wait([playing], timeout=_PATIENCE.last_words_s)
        raise
    finally:
        reading.cancel()
        playing.cancel()
        await asyncio.gather(reading, playing, return_exceptions=True)
        report.text, report.model_error = lane.transcript.answer, lane.transcript.error or ""
    cap = settings.channel_limits.max_messages
    if lane.is_cut_short and not report.error:
        report.error = f"The reply does not fit in the {cap} messages that the channel allows."
    if not (reading.cancelled() and report.error):
        if not reading.cancelled() and (error := reading.exception()):
            report.model_error = type(error).__name__  # its message may quote the model's key
        reading.result()


async def send_calls(
    calls: Sequence[Call],
    settings: Settings,
    place: Destination,
    report: Report,
    on_row: Callable[[Row], None] = lambda row: None,
    patience: Patience = _PATIENCE,
) -> None:
    """Make `calls`, which were simulated under `settings`, at their times."""
    has_streams = settings.channel_limits.preview == "stream"
    streamed = {each.number for each in messages_of(calls) if has_streams and each.is_streamed}

    async def add_when_due() -> None:
        for call in calls:
            await clock.sleep_until(call.t)
            player.add(call, streamed=call.message in streamed)
            await asyncio.sleep(0)  # an idle player takes it as it is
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
    place: Destination, settings: Settings, report: Report, patience: Patience
) -> AsyncIterator[Player]:
    turns = Turns.of(place.budget_key, settings.channel_limits, place)
    async with place.open(settings, patience.answer_s) as chat:
        chat.follow(settings)
        yield Player(chat, turns, report, patience)
