"""Plays recorded events back in real time."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence

from playground.core import Event


async def on_time(events: Iterable[Event], speed: float, since_ms: int = 0) -> AsyncIterator[Event]:
    loop = asyncio.get_running_loop()
    began = loop.time()
    for event in events:
        # Sleep relative to the start, not the previous event, so that delays do not add up.
        await asyncio.sleep(began + (event.t - since_ms) / 1000 / speed - loop.time())
        yield event


def with_arguments(events: Sequence[Event]) -> tuple[Event, ...]:
    """Copies each call's arguments to its `tool_start`. Streamed ones are only on `tool_end`."""
    filled = list(events)
    running: list[int] = []
    for index, event in enumerate(events):
        if event.type == "tool_start":
            running.append(index)
        elif event.type == "tool_end":
            start = next((at for at in running if same_call(events[at], event)), None)
            if start is not None:
                running.remove(start)
                if event.args is not None:
                    filled[start] = events[start]._replace(args=event.args)
    return tuple(filled)


def same_call(start: Event, end: Event) -> bool:
    return start.id == end.id if start.id and end.id else start.name == end.name
