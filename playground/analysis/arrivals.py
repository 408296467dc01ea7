"""When the answer's text arrived, as arrays."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playground.lanes import Derived

Integers = NDArray[np.int64]


def of_characters(derived: Derived) -> Integers:
    """Returns the arrival time of each character that the model wrote, skipping fillers."""
    return derived.part(_of_characters)


def of_visible_text(derived: Derived, offsets: Integers) -> Integers:
    """Returns the arrival time of the first visible character at or after each offset.

    If only white space follows an offset, the time of the character at the offset is used.
    """
    transcript = derived.transcript
    ends, times = derived.part(_of_visible_tokens)
    tokens = ends.searchsorted(offsets, "right")
    arrived, is_blank = np.empty_like(offsets), tokens == len(ends)
    arrived[~is_blank] = times[tokens[~is_blank]]
    arrived[is_blank] = [transcript.time_at(offset) for offset in offsets[is_blank].tolist()]
    return arrived


def _of_characters(derived: Derived) -> Integers:
    transcript = derived.transcript
    ends = np.array(transcript.token_ends, np.int64)
    lengths = np.diff(ends, prepend=0)
    lengths[np.isin(ends, [end for _, end in transcript.fillers])] = 0
    return np.array(transcript.token_times, np.int64).repeat(lengths)


def _of_visible_tokens(derived: Derived) -> Integers:
    """Two rows: where the visible text of a token ends, and when it came."""
    transcript = derived.transcript
    text, edges = transcript.text, [0, *transcript.token_ends]
    sizes = np.array([len(text[start:end].rstrip()) for start, end in pairwise(edges)], np.int64)
    return np.array((sizes + edges[:-1], transcript.token_times), np.int64)[:, sizes > 0]
