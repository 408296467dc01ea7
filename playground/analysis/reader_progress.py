"""Models a reader of constant speed: their position in the text, and when they must wait."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.analysis.arrivals import Integers
from playground.lanes import Derived, Transcript
from playground.lanes.reading_speed import CJK, reading_ms
from playground.settings.streaming import ReaderSettings


class Reading:
    """Tracks a reader through the answer.

    `reveals` are arrays of times, starts and ends in the model's own text, in reading order.
    """

    def __init__(
        self,
        derived: Derived,
        reader: ReaderSettings,
        left_out: Sequence[tuple[int, int]],
        *reveals: Integers,
    ) -> None:
        self._reader, self._cjk = reader, derived.part(_cjk)
        times, self._starts, self._ends = reveals
        self._reached = self._time_for(self._starts)  # by a reader who never waits
        for stretch in left_out:
            start, end = map(derived.transcript.answer_index, stretch)
            self._reached[self._starts >= end] -= self._time_for(end) - self._time_for(start)
        self._lags = times - self._reached

    @property
    def wait_ms(self) -> int:
        return round(float(self._lags.max(initial=0)))

    @cached_property
    def idle(self) -> NDArray[np.float64]:
        """The start and end of each stretch with nothing to read. They add up to `wait_ms`."""
        spans = np.column_stack((np.append(0, self._waited)[:-1], self._waited))
        spans += self._reached[:, None]
        return spans[spans[:, 1] > spans[:, 0]]

    def offset_at(self, transcript: Transcript, at_ms: int) -> int | None:
        """Returns the reader's offset in the transcript, or None before any text is shown."""
        index = int(self._begun.searchsorted(at_ms, "right")) - 1
        if index < 0:
            return None
        start, end, spent_ms = self._starts[index], self._ends[index], at_ms - self._waited[index]
        spent_ms += self._time_for(start) - self._reached[index]  # for what is left out
        read = bisect_right(range(start + 1, end + 1), spent_ms, key=self._time_for)
        return transcript.offset_of(min(int(start) + read, int(end) - 1))

    @cached_property
    def _waited(self) -> NDArray[np.float64]:
        waited: NDArray[np.float64] = np.maximum.accumulate(self._lags.clip(0))
        return waited

    @cached_property
    def _begun(self) -> NDArray[np.float64]:
        begun: NDArray[np.float64] = (self._reached + self._waited).round()
        return begun

    def _time_for(self, chars: Any) -> Any:
        if not len(self._cjk):
            return chars * reading_ms(1, 0, self._reader)
        return reading_ms(chars, self._cjk.searchsorted(chars), self._reader)


def _cjk(derived: Derived) -> Integers:
    """Which of the model's own characters are Han, kana or Hangul."""
    transcript = derived.transcript
    found = () if transcript.text.isascii() else CJK.finditer(transcript.text)
    runs = [np.arange(len(run[0])) + transcript.answer_index(run.start()) for run in found]
    return np.concatenate((np.empty(0, np.int64), *runs))
