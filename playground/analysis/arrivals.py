"""When the answer's text arrived, as arrays that catch up with a live stream."""

import numpy as np
from numpy.typing import NDArray

from playground.lanes import Derived, Transcript

Integers = NDArray[np.int64]


def of_characters(derived: Derived) -> Integers:
    """For each of the model's own."""
    return derived.part(_OfCharacters, _OfCharacters).of(derived.transcript)


def of_visible_text(derived: Derived, offsets: Integers) -> Integers:
    """For the first visible character from each offset on, or failing that for the one there."""
    transcript = derived.transcript
    ends, times = derived.part(_OfVisibleTokens, _OfVisibleTokens).of(transcript)
    tokens = ends.searchsorted(offsets, "right")
    arrived, is_blank = np.empty_like(offsets), tokens == len(ends)
    arrived[~is_blank] = times[tokens[~is_blank]]
    arrived[is_blank] = [transcript.time_at(offset) for offset in offsets[is_blank].tolist()]
    return arrived


class _OfCharacters:
    def __init__(self) -> None:
        self._tokens, self._times = 0, np.empty(0, np.int64)

    def of(self, transcript: Transcript) -> Integers:
        done, ends = self._tokens, transcript.token_ends
        if done < len(ends):
            new_ends = np.array(ends[done:], np.int64)
            lengths = np.diff(new_ends, prepend=ends[done - 1] if done else 0)
            lengths[np.isin(new_ends, [end for _, end in transcript.fillers])] = 0
            new_times = np.repeat(transcript.token_times[done:], lengths)
            self._tokens, self._times = len(ends), np.concatenate((self._times, new_times))
        return self._times


class _OfVisibleTokens:
    """Two rows: where the visible text of a token ends, and when it came."""

    def __init__(self) -> None:
        self._tokens, self._rows = 0, np.empty((2, 0), np.int64)

    def of(self, transcript: Transcript) -> Integers:
        done, ends, text = self._tokens, transcript.token_ends, transcript.text
        if done < len(ends):
            starts = [ends[done - 1] if done else 0, *ends[done:-1]]
            spans = zip(starts, ends[done:], strict=True)
            sizes = np.array([len(text[start:end].rstrip()) for start, end in spans])
            new = np.array((sizes + starts, transcript.token_times[done:]))[:, sizes > 0]
            self._tokens, self._rows = len(ends), np.hstack((self._rows, new))
        return self._rows
