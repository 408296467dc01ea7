"""Caches the results of functions of a text, since most texts survive a change of settings."""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

Function = TypeVar("Function", bound=Callable[..., Any])
_ENTRY_BYTES = 300
_BYTES_PER_CHAR = 8  # at most four, once in the key and once in the result
_MOST_ENTRIES = 4096  # so that a bot with short replies reaches its steady memory early
_lock = Lock()
_caches: list[LRUCache[Hashable, tuple[Any, int]]] = []


def kept_by_text(
    most_bytes: int, parts: Callable[[Any], int] = lambda result: 0
) -> Callable[[Function], Function]:
    """Caches a function whose first argument is a text, using about `most_bytes` at most.

    `parts` counts the objects in a result, so that its size can be estimated.
    """

    def decorate(function: Function) -> Function:
        cache: LRUCache[Hashable, tuple[Any, int]] = LRUCache(most_bytes, itemgetter(1))
        _caches.append(cache)

        @wraps(function)
        def kept(text: str, *rest: Hashable) -> Any:
            with _lock:
                entry = cache.get((text, rest))
            if entry is None:
                result = function(text, *rest)
                size = _BYTES_PER_CHAR * len(text) + _ENTRY_BYTES * (1 + parts(result))
                entry = result, max(size, most_bytes // _MOST_ENTRIES)
                with _lock:
                    if entry[1] <= most_bytes:
                        cache[text, rest] = entry
            return entry[0]

        return cast(Function, kept)

    return decorate


def forget_texts() -> None:
    with _lock:
        for cache in _caches:
            cache.clear()
