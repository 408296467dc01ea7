"""How long the reader waited, and what it cost."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from playground.engine import Delivery, Transcript


class Metrics(NamedTuple):
    """The times are None in a lane that shows no answer text."""

    first_text_ms: int | None = None
    done_ms: int | None = None
    latency_mean_ms: float | None = None
    latency_p95_ms: int | None = None
    latency_max_ms: int | None = None
    longest_silence_ms: int | None = None
    reader_wait_ms: int | None = None
    bubbles: int = 0
    edits: int = 0
    api_calls: int = 0


def measure(transcript: Transcript, delivery: Delivery, chars_per_s: int) -> Metrics:
    """White space that a cut drops is never shown, so it has no latency."""
    counts = {
        "bubbles": len(delivery.bubbles),
        "edits": sum([call.op in ("edit", "append") for call in delivery.calls]),
        "api_calls": len(delivery.calls),
    }
    if not delivery.reveals:
        return Metrics(**counts)
    arrivals = _arrivals(transcript)
    latencies = np.empty(len(arrivals), np.int64)
    count = shown_to = last_ms = silence_ms = 0
    reader_ms, index_of, ms_per_char = 0.0, transcript.answer_index, 1000 / chars_per_s
    for at_ms, start, end in delivery.reveals:
        start, end = max(index_of(start), shown_to), index_of(end)
        if end > start:
            np.subtract(at_ms, arrivals[start:end], out=latencies[count : count + end - start])
            count, shown_to = count + end - start, end
            silence_ms, last_ms = max(silence_ms, at_ms - last_ms), at_ms
            reader_ms = max(reader_ms, at_ms - start * ms_per_char)
    if not count:
        return Metrics(**counts)
    # A preview closes markup before the model does.
    latencies = np.maximum(latencies[:count], 0)
    rank = (95 * count + 99) // 100 - 1
    latencies.partition(rank)
    return Metrics(
        first_text_ms=delivery.reveals[0].t,
        done_ms=last_ms,
        latency_mean_ms=round(int(latencies.sum()) / count, 1),
        latency_p95_ms=int(latencies[rank]),
        latency_max_ms=int(latencies[rank:].max()),
        longest_silence_ms=silence_ms,
        reader_wait_ms=round(reader_ms),
        **counts,
    )


_arrival_cache: WeakKeyDictionary[Transcript, tuple[int, NDArray[np.int64]]] = WeakKeyDictionary()


def _arrivals(transcript: Transcript) -> NDArray[np.int64]:
    """When each of the model's own characters arrived."""
    done, times = _arrival_cache.get(transcript, (0, np.empty(0, np.int64)))
    ends = transcript.token_ends
    if done < len(ends):
        new_ends = np.array(ends[done:], np.int64)
        lengths = np.diff(new_ends, prepend=ends[done - 1] if done else 0)
        lengths[np.isin(new_ends, [end for _, end in transcript.fillers])] = 0
        times = np.concatenate((times, np.repeat(transcript.token_times[done:], lengths)))
        _arrival_cache[transcript] = len(ends), times
    return times
