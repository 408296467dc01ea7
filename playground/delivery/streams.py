"""Turns the many kinds of stream that a program may pass in into events."""

import asyncio
import inspect
import threading
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Iterable,
    Iterator,
    Mapping,
)
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    AsyncExitStack,
    asynccontextmanager,
    suppress,
)
from typing import Any

from playground.core import EVENT_TYPES, Event
from playground.core.errors import InputError
from playground.wire.dialects import dialect_of
from playground.wire.reader import EventReader, error_in
from playground.wire.reply import ReplyBuilder

_Manager = AbstractAsyncContextManager[Any] | AbstractContextManager[Any]
Stream = AsyncIterable[Any] | Iterable[Any] | Awaitable[Any] | _Manager
_ITERABLES = (AsyncIterable, Iterable)
DONE = object()  # the item for a server's [DONE]


async def opened(stream: Stream, stack: AsyncExitStack) -> AsyncIterator[Any]:
    """Returns an iterator over the stream. `stack` closes it, so that the model stops writing."""
    source: Any = await stream if inspect.isawaitable(stream) else stream
    if isinstance(source, AbstractAsyncContextManager) and not isinstance(source, _ITERABLES):
        source = await stack.enter_async_context(source)
    elif isinstance(source, AbstractContextManager) and not isinstance(source, _ITERABLES):
        source = _entered(source)
    if isinstance(source, AsyncIterable):
        items = aiter(source)
        stack.push_async_callback(_close, source)
    elif isinstance(source, Iterable):
        is_one = isinstance(source, str | Mapping) or hasattr(source, "model_dump")
        items = in_thread([source] if is_one else source)
    else:
        raise InputError(f"a stream is something to iterate over, not {type(source).__name__}")
    if items is not source:
        stack.push_async_callback(_close, items)
    return items


def _entered(manager: AbstractContextManager[Any]) -> Iterator[Any]:
    with manager as items:
        yield from items


async def _close(source: object) -> None:
    close = getattr(source, "aclose", None) or getattr(source, "close", None)
    if close and inspect.isawaitable(closing := close()):
        await closing


async def in_thread(source: Iterable[Any]) -> AsyncGenerator[Any, None]:
    """Reads a blocking iterable in a thread. It is a daemon, as a read cannot be interrupted."""
    loop, unwanted, end = asyncio.get_running_loop(), threading.Event(), StopIteration()
    queue: asyncio.Queue[tuple[Any, BaseException | None]] = asyncio.Queue()

    def put(item: object, error: BaseException | None = None) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(queue.put_nowait, (item, error))

    def read() -> None:
        try:
            for item in source:
                if unwanted.is_set():
                    break
                put(item)
            getattr(source, "close", lambda: None)()
            put(None, end)
        except BaseException as error:
            put(None, error)

    threading.Thread(target=read, daemon=True).start()
    try:
        while True:
            item, error = await queue.get()
            if error is end:
                return
            if error:
                raise error
            yield item
    finally:
        unwanted.set()


class StallTimer:
    """Expires `limit` when the model has been silent for `longest_s`.

    One timer checks when the last token came, because a timer for each token would be too slow.
    """

    def __init__(self, limit: asyncio.Timeout, longest_s: float | None) -> None:
        self._loop, self._limit = asyncio.get_running_loop(), limit
        self._heard_s = self._loop.time()
        self.timer = self._loop.call_later(longest_s, self._check, longest_s) if longest_s else None

    def hear(self, item: object) -> None:
        """Restarts the silence, unless `item` is only a keep-alive from the server."""
        if item != "" and not (isinstance(item, dict) and item.get("type") == "ping"):
            self._heard_s = self._loop.time()

    @property
    def is_too_long(self) -> bool:
        return self._limit.expired()

    def _check(self, longest_s: float) -> None:
        if (left_s := self._heard_s + longest_s - self._loop.time()) > 0.001:
            self.timer = self._loop.call_later(left_s, self._check, longest_s)
        else:
            self._limit.reschedule(0)


@asynccontextmanager
async def until_silent(longest_s: float | None) -> AsyncIterator[StallTimer]:
    """Ends the `async with` block once the model has been silent for `longest_s`."""
    silence = StallTimer(limit := asyncio.timeout(None), longest_s)
    try:
        async with limit:
            yield silence
    except TimeoutError:
        if not silence.is_too_long:
            raise
    finally:
        if silence.timer:
            silence.timer.cancel()


def is_known(payload: Mapping[str, Any]) -> bool:
    """Returns whether `payload` is recognised as the start of a stream."""
    said = _is_event(payload) or dialect_of(dict(payload)) or error_in(dict(payload))
    return bool(said) or payload.get("type") == "ping" or "format" in payload


def _is_event(payload: Mapping[str, Any]) -> bool:
    """Returns whether `payload` is our own event, and not Anthropic's of the same type name."""
    is_foreign = "stop_reason" in payload or "snapshot" in payload
    return payload.get("type") in EVENT_TYPES and not is_foreign


class StreamDecoder:
    """Decodes strings, events and any dialect's chunks, even from several requests in a row."""

    def __init__(self) -> None:
        self._strings, self._chunks = ReplyBuilder(), EventReader()
        self._has_chunks = False

    @property
    def model(self) -> str:
        return self._chunks.model

    def read(self, item: object) -> list[Event]:
        """Returns the events in `item`. Their times are meaningless, and the caller sets them."""
        if isinstance(item, str):
            self._strings.text(item)
            return self._strings.take()
        self._strings.tags.flush()
        return self._strings.take() + self._events(item)

    def close(self) -> list[Event]:
        self._strings.tags.flush()
        if self._chunks.recognised:
            self._chunks.close()
        return self._strings.take() + self._chunks.take()

    def _events(self, item: Any) -> list[Event]:
        if isinstance(item, Event):
            return [item]
        if item is DONE:
            self._chunks.done()
            return self._chunks.take()
        # OpenAI's stream helper wraps each chunk, and then repeats it as other events.
        if getattr(item, "type", None) == "chunk":
            item = item.chunk
        if hasattr(item, "model_dump"):
            item = item.model_dump(exclude_none=True, warnings=False)
        if isinstance(item, Mapping):
            if _is_event(item):
                return [_event(item)]
            if self._has_chunks or is_known(item):
                return self._chunk(dict(item))
        raise InputError(f"a stream holds strings, events or a model's chunks, not {item!r:.80}")

    def _chunk(self, payload: dict[str, Any]) -> list[Event]:
        events: list[Event] = []
        if self._chunks.complete and self._chunks.opens_next(payload):
            self._chunks.close()
            events, self._chunks = self._chunks.take(), EventReader()
        self._chunks.read(payload)
        self._has_chunks |= self._chunks.recognised
        return events + self._chunks.take()


def _event(row: Mapping[str, Any]) -> Event:
    fields = {key: row[key] for key in Event._fields[1:] if row.get(key) is not None}
    if not isinstance(fields.get("text", ""), str) or not isinstance(fields.get("name", ""), str):
        raise InputError(f'an event\'s "text" and "name" are strings, unlike in {row!r:.80}')
    return Event(0, **fields)
