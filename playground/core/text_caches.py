"""The caches that are keyed by a reply's text, and so are of no use once another is shown."""

from collections.abc import Callable
from typing import Any, TypeVar

_Cached = TypeVar("_Cached", bound=Callable[..., Any])
_caches: list[Any] = []


def text_cache(cached: _Cached) -> _Cached:
    """Goes above `lru_cache` or `cached`."""
    _caches.append(cached)
    return cached


def forget_texts() -> None:
    for cached in tuple(_caches):
        cached.cache_clear()
