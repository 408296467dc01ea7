"""Computes a lane's metrics: the reader's waits, the number of calls and the cost."""

from typing import NamedTuple

import numpy as np

from playground.analysis import arrivals
from playground.analysis.arrivals import Integers
from playground.analysis.reader_progress import Reading
from playground.channels.pricing import charged
from playground.channels.spec import Channel
from playground.lanes import Delivery, Derived, Past, Transcript
from playground.settings.streaming import ReaderSettings


class Metrics(NamedTuple):
    """A lane's metrics. A value is None if it is unknown, or is a time and no text is shown."""

    first_text_ms: int | None = None
    done_ms: int | None = None
    latency_mean_ms: float | None = None
    latency_p95_ms: int | None = None
    latency_max_ms: int | None = None
    longest_silence_ms: int | None = None
    reader_wait_ms: int | None = None
    bubbles: int = 0
    edits: int | None = 0
    api_calls: int | None = 0
    cost: float = 0.0


# An export has neither the model's own times nor the calls that led to each message.
_NOT_IN_EXPORTS = ("latency_mean_ms", "latency_p95_ms", "latency_max_ms", "edits", "api_calls")
UNKNOWN: dict[Past, tuple[str, ...]] = {
    "": (),
    "timed": _NOT_IN_EXPORTS,
    "untimed": (
        *_NOT_IN_EXPORTS,
        "first_text_ms",
        "done_ms",
        "longest_silence_ms",
        "reader_wait_ms",
    ),
}


def measure(derived: Derived, delivery: Delivery, reader: ReaderSettings) -> Metrics:
    """Computes a lane's metrics. White space dropped at a cut is left out of the latency."""
    transcript, ops = derived.transcript, delivery.calls.ops
    counts = {
        "bubbles": len(delivery.bubbles),
        "edits": ops.count("edit") + ops.count("append") + ops.count("draft"),
        "api_calls": len(ops),
    }
    moments, starts, ends = _own_characters(transcript, delivery)
    if not len(moments):
        return Metrics(**counts)
    times, starts, ends = _in_reading_order(moments, starts, ends)
    # Split the answer into alternating unshown and shown ranges. Unshown text gets a
    # latency of 0, which leaves the sum alone and sorts first.
    turns, edges = np.zeros(2 * len(times), np.int64), np.zeros(2 * len(times) + 1, np.int64)
    turns[1::2], edges[1::2], edges[2::2] = times, starts, ends
    sizes = edges[1:] - edges[:-1]
    latencies, count = turns.repeat(sizes), int(sizes[1::2].sum())
    latencies -= arrivals.of_characters(derived)[: len(latencies)]
    np.maximum(latencies, 0, out=latencies)  # also, a preview closes markup before the model does
    rank = len(latencies) - count + (95 * count + 99) // 100 - 1
    latencies.partition(rank)
    return Metrics(
        first_text_ms=int(moments[0]),
        done_ms=int(moments[-1]),
        latency_mean_ms=round(int(latencies.sum()) / count, 1),
        latency_p95_ms=int(latencies[rank]),
        latency_max_ms=int(latencies[rank:].max()),
        longest_silence_ms=int((moments[1:] - moments[:-1]).max(initial=moments[0])),
        reader_wait_ms=Reading(derived, reader, delivery.left_out, times, starts, ends).wait_ms,
        **counts,
    )


def reading_of(derived: Derived, delivery: Delivery, reader: ReaderSettings) -> Reading:
    reveals = _own_characters(derived.transcript, delivery)
    return Reading(derived, reader, delivery.left_out, *_in_reading_order(*reveals))


def _in_reading_order(times: Integers, starts: Integers, ends: Integers) -> tuple[Integers, ...]:
    """Sorts the reveals by position, since a bot may send its bubbles out of order."""
    if (starts[1:] < starts[:-1]).any():
        order = starts.argsort()
        return times[order], starts[order], ends[order]
    return times, starts, ends


def cost_of(delivery: Delivery, channel: Channel) -> float:
    """Returns the cost of all messages sent, including any that are later deleted."""
    calls = delivery.calls
    sent = (calls.text(index) for index, op in enumerate(calls.ops) if op == "send")
    return round(channel.price * sum(charged(text, channel) for text in sent), 9)


def reveal_columns(delivery: Delivery) -> tuple[Integers, Integers, Integers]:
    """The times, starts and ends of its reveals."""
    reveals = delivery.reveals
    return np.asarray(reveals.times), np.asarray(reveals.starts), np.asarray(reveals.ends)


def _own_characters(
    transcript: Transcript, delivery: Delivery
) -> tuple[Integers, Integers, Integers]:
    """Returns the reveal columns with offsets into the model's own text, without fillers."""
    times, starts, ends = reveal_columns(delivery)
    if not transcript.fillers or ends.max(initial=0) <= (first := transcript.fillers[0][0]):
        return times, starts, ends
    starts, ends = starts.copy(), ends.copy()
    for offsets in (starts, ends):
        late = offsets > first
        offsets[late] = [transcript.answer_index(each) for each in offsets[late].tolist()]
    new = ends > starts
    return times[new], starts[new], ends[new]
