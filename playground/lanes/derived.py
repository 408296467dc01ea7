"""The one owner of what is worked out from a recording, and the bound on all of it."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from playground.core import Event, Recording
from playground.lanes.call_log import without_texts
from playground.lanes.delivery import Delivery
from playground.lanes.outcome import Sent
from playground.lanes.transcript import Transcript

T = TypeVar("T")
_RESULTS = 16  # enough for every stage of two sides
_FEWEST_RESULTS = 8  # or of one side, where they are large
_MOST_RESULT_BYTES = 8_000_000  # of one recording, and again of all but the latest
_ITEM_BYTES = 600  # a call or a block, with what explains it
_MOST_TOKENS = 120_000  # in all recordings that are kept; a token costs about 300 bytes
_ALWAYS_KEPT = 2
_LEAST_TOKENS = 1000  # for any recording, so that those kept are few enough to look through


class Derived:
    """Nothing here changes a result: it spares a slider the stages that it leaves alone."""

    events: Sequence[Event]
    live: bool
    api: str

    def __init__(self, recording: "Recording | Derived", marker: str | None = None) -> None:
        """One of the caller's own, outside the bound, as for a search over many replies."""
        self._transcript = Transcript(marker)
        self._marked: dict[str, Derived] = {}  # the least recently used comes first
        self._parts: dict[type, Any] = {}
        # Each with its size. The least recently used comes first.
        self._results: dict[Hashable, tuple[Any, int]] = {}
        self._result_bytes = 0
        self._follow(recording)

    @classmethod
    def of(cls, recording: Recording) -> "Derived":
        """Kept while the recording lives and is among the latest in use."""
        with _lock:
            known = _latest.pop(recording.identity, None)
            derived = _latest[recording.identity] = known or cls(recording)
            if not known or known.result_bytes > _MOST_RESULT_BYTES // 8:
                _forget_the_oldest()
        derived._follow(recording)
        return derived

    @staticmethod
    def keep_only(recordings: Sequence[Recording]) -> None:
        with _lock:
            for identity in set(_latest) - {each.identity for each in recordings}:
                del _latest[identity]

    def marked(self, marker: str | None) -> "Derived":
        """The same recording, as read by a bot that cuts at `marker`."""
        if not marker:
            return self
        derived = self._marked.pop(marker, None) or Derived(self, marker)
        self._marked = dict([*self._marked.items(), (marker, derived)][-_ALWAYS_KEPT:])
        derived._follow(self)
        return derived

    def _follow(self, recording: "Recording | Derived") -> None:
        # Not the recording itself, which would then never be let go.
        self.events, self.live, self.api = recording.events, recording.live, recording.api

    @property
    def transcript(self) -> Transcript:
        transcript = self._transcript
        if not transcript.ended:
            transcript.feed(self.events[transcript.event_count :])
            if not self.live:
                transcript.end()
        return transcript

    @property
    def tokens(self) -> int:
        own = max(len(self.events), len(self._transcript.text) // 4, _LEAST_TOKENS)
        return own * (1 + len(self._marked))

    @property
    def result_bytes(self) -> int:
        return self._result_bytes + sum(each._result_bytes for each in self._marked.values())

    def forget_results(self) -> None:
        for each in (self, *self._marked.values()):
            each._results, each._result_bytes = {}, 0

    def part(self, kind: type[T], make: Callable[[], T]) -> T:
        """The one of its kind. It must catch up by itself with a recording that grows."""
        if kind not in self._parts:
            self._parts[kind] = make()
        part: T = self._parts[kind]
        return part

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Results are shared between runs, so `compute` must give one that cannot be changed."""
        if self.live:
            return compute()
        results = self._results
        if known := results.pop(key, None):
            results[key] = known
            return cast(T, known[0])
        result = compute()
        results[key] = result, _bytes(result)
        self._result_bytes = sum([size for _, size in list(results.values())])
        while len(results) > (
            _FEWEST_RESULTS if self._result_bytes > _MOST_RESULT_BYTES else _RESULTS
        ):
            self._result_bytes -= results.pop(next(iter(results)), (None, 0))[1]
        return result


def _bytes(result: object) -> int:
    """Roughly. It depends on the settings: with small blocks, many times the recording's own."""
    if isinstance(result, Sent):
        texts = sum([len(call.text) for call in without_texts(result.calls)])
        return texts + _ITEM_BYTES * (len(result.calls) + len(result.blocks))
    if isinstance(result, Delivery):
        return _ITEM_BYTES * len(result.bubbles)
    if isinstance(result, list):
        return sum(map(_bytes, result))
    return _ITEM_BYTES * len(result) if type(result) is tuple else 0


_lock = Lock()
_latest: WeakKeyDictionary[object, Derived] = WeakKeyDictionary()  # the oldest comes first


def _forget_the_oldest() -> None:
    entries = list(_latest.items())
    excess = sum(derived.tokens for _, derived in entries) - _MOST_TOKENS
    excess_bytes = sum(derived.result_bytes for _, derived in entries[:-1]) - _MOST_RESULT_BYTES
    for _, derived in entries[:-1]:
        if excess_bytes <= 0:
            break
        excess_bytes -= derived.result_bytes
        derived.forget_results()
    for identity, derived in entries[:-_ALWAYS_KEPT]:
        if excess <= 0:
            return
        excess -= derived.tokens
        del _latest[identity]
