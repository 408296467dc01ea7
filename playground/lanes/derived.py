"""Caches what is computed from a recording, so that the next simulation can reuse it."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from playground.core import Recording
from playground.lanes.transcript import Omitted, Transcript

T = TypeVar("T")
_STAGES = 12  # enough for both lanes of two sides


class Derived:
    """A cache for one recording. Its values are shared, so callers must never change them.

    A part depends only on the recording, and is kept as long as the recording is. A stage also
    depends on settings, and is kept in this object. Reuse the object between simulations, so that a
    changed setting recomputes only the lane that it affects.
    """

    def __init__(self, recording: Recording, omitted: Omitted = Omitted()) -> None:
        self.recording, self.omitted = recording, omitted
        self._stages: LRUCache[Hashable, Any] = LRUCache(_STAGES)
        self._lock = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Derived, (self.recording, self.omitted)

    def without(self, omitted: Omitted) -> "Derived":
        """Returns the cache for the same recording with `omitted` removed from its answer."""
        if omitted == self.omitted:
            return self
        return self.stage(omitted, lambda: Derived(self.recording, omitted))

    @property
    def transcript(self) -> Transcript:
        return self.part(_transcript)

    def part(self, make: Callable[["Derived"], T]) -> T:
        """Returns `make(self)`, cached. If two threads race, both get the first result."""
        parts, key = self.recording.parts, (make, self.omitted)
        return cast(T, parts[key] if key in parts else parts.setdefault(key, make(self)))

    def stage(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            result: T | None = self._stages.get(key)
        if result is None:
            result = compute()
            with self._lock:
                self._stages[key] = result
        return result


def _transcript(derived: Derived) -> Transcript:
    transcript = Transcript(derived.omitted)
    transcript.feed(derived.recording.events)
    if not derived.recording.live:
        transcript.end()
    return transcript
