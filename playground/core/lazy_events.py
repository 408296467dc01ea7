"""Tokens that are made up when they are needed, since thousands of replies may be open."""

from collections.abc import Callable, Iterator, Sequence
from threading import Lock
from typing import overload

from cachetools import LRUCache, cached

from playground.core.events import Event

Events = tuple[Event, ...]

_KEPT_EVENTS = 80_000  # about 18 MB


class LazyEvents(Sequence[Event]):
    """Stands for the tuple `expand(outline)`. The outline has each stretch of text in one event."""

    __slots__ = ("_key", "_length", "expand", "outline")

    def __init__(self, outline: Events, expand: Callable[[Events], Events]) -> None:
        self.outline, self.expand = outline, expand
        self._key = object()
        self._length: int | None = None

    def __del__(self) -> None:
        # The collector may come here in the midst of the cache's work. Then the tokens age out.
        if _lock.acquire(blocking=False):
            _cache.pop(self._key, None)
            _lock.release()

    def _all(self) -> Events:
        events = _expanded(self._key, self)
        self._length = len(events)
        return events

    def __len__(self) -> int:
        return len(self._all()) if self._length is None else self._length

    def __bool__(self) -> bool:
        return bool(self.outline)

    def __iter__(self) -> Iterator[Event]:
        return iter(self._all())

    def __reversed__(self) -> Iterator[Event]:
        return iter(self._all()[::-1])

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Events: ...
    def __getitem__(self, index: int | slice) -> Event | Events:
        if self._length is not None and index == slice(self._length, None):
            return ()  # a reader asks what is new
        return self._all()[index]

    def __add__(self, other: Events) -> Events:
        return self._all() + other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LazyEvents):
            return self.outline == other.outline
        if not (isinstance(other, tuple) and other and isinstance(other[0], Event)):
            return False
        return self.outline[0].text.startswith(other[0].text) and self._all() == other

    def __hash__(self) -> int:
        return hash(self._all())


# A reply that is larger than the cache must still be kept while it is read event by event.
_cache: LRUCache[object, Events] = LRUCache(_KEPT_EVENTS, lambda each: min(len(each), _KEPT_EVENTS))
_lock = Lock()


@cached(_cache, key=lambda key, _: key, lock=_lock)
def _expanded(_key: object, events: LazyEvents) -> Events:
    return events.expand(events.outline)


def forget_tokens(but: Sequence[Sequence[Event]]) -> None:
    """They are made again when they are next read."""
    kept = {each._key for each in but if isinstance(each, LazyEvents)}
    with _lock:
        for key in set(_cache) - kept:
            del _cache[key]


def outline_of(events: Sequence[Event]) -> Sequence[Event]:
    """The same text and tools, without making tokens. Its times may mean nothing."""
    return events.outline if isinstance(events, LazyEvents) else events
