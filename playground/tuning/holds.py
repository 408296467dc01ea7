"""Splits a bubble's wait into its causes, and names the setting that controls each one."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from playground.analysis import Run
from playground.lanes import Bubble, Transcript
from playground.lanes.reading_speed import cjk_count
from playground.markdown.structure import Breaks, ProtectedSpan, Structure
from playground.simulation import rules_of

Kind = Literal[
    "writing",  # up to the first place where any setting could have cut cleanly
    "stall",
    "working",  # the model thinks, or a tool runs
    "break",
    "minimum",
    "whole",  # code or a table is being written
    "ending",  # of the message or the turn
    "preview",
    "reader",
    "coalescing_minimum",
    "further_blocks",
    "idle",
    "cap",
    "pacing",
    "rate",
    "unknown",  # of a real bot
]
# These waits depend on the model's output, so a stall makes them longer.
_ON_THE_MODEL = ("writing", "break", "minimum", "whole", "ending", "preview")
_SHORTEST_STALL_MS = 500
_STALL_IN_GAPS = 5  # a stall is at least this many times the usual gap between tokens
_TOKENS_AROUND = 100


class Hold(NamedTuple):
    kind: Kind
    setting: str  # the dotted key; empty if none governs it
    ms: int


_Until = tuple[Kind, str, int]  # as a Hold, but with the time at which it ends


def holds(run: Run, bubble: Bubble) -> list[Hold]:
    """Returns the causes of the bubble's wait. Their durations add up to the whole wait."""
    if bubble.cause == "observed":
        return [Hold("unknown", "", ms)] if (ms := sum(bubble.waits)) > 0 else []
    waits, totals = bubble.waits, Counter[tuple[Kind, str]]()
    since_ms = bubble.t - sum(waits)
    cut_ms = since_ms + waits.break_ms
    for kind, setting, until_ms in _before_the_cut(run, bubble, cut_ms):
        if (until_ms := min(until_ms, cut_ms)) <= since_ms:
            continue
        totals[kind, setting] += until_ms - since_ms
        if kind in _ON_THE_MODEL:
            for cause, ms in _silences(run.transcript, since_ms, until_ms):
                totals[kind, setting] -= ms
                totals[cause, ""] += ms
        since_ms = until_ms
    for kind, setting, ms in _coalescing(run, bubble, cut_ms):
        totals[kind, setting] += ms
    totals["pacing", "pacing.mode"] = waits.pacing_ms
    is_settable = rules_of(run.settings).FEATURES.keeps_given_limits
    totals["rate", "limits.rate_ms" if is_settable else ""] = waits.rate_ms
    return [Hold(*key, ms) for key, ms in totals.items() if ms > 0]


def _before_the_cut(run: Run, bubble: Bubble, cut_ms: int) -> Iterator[_Until]:
    settings, found = run.settings, run.transcript.structure
    if not bubble.blocks or bubble.cause == "preview":
        yield "preview", _preview_setting(run, bubble), cut_ms
        return

    start, end = bubble.blocks[0].start, bubble.blocks[0].end

    def time_at(offset: int) -> int:
        return run.transcript.time_at(offset) if offset < end else cut_ms

    def first(breaks: Breaks, least: int = 1) -> int:
        """Returns when the first clean break before the block's end was known, or `cut_ms`."""
        ends = breaks.positions
        for index in range(bisect_left(ends, start + max(least, 1)), bisect_left(ends, end)):
            if not found.harmed_at(ends[index]):
                known = max(breaks.known[index] - 1, found.next_visible(ends[index]))
                return run.transcript.time_at(min(known, len(found.text) - 1))
        return cut_ms

    def unless_whole(kind: Kind, setting: str, until_ms: int) -> Iterator[_Until]:
        for span in _code_and_tables(found, start, end):
            yield kind, setting, min(time_at(span.start), until_ms)
            yield "whole", "block.max_chars", min(time_at(span.end), until_ms)
        yield kind, setting, until_ms

    block, written_ms = settings.block, time_at(end - 1)
    is_first = bubble.start <= found.next_visible(0)
    if ending := _ending_setting(run):
        yield "writing", "", min(first(found.sentences), written_ms)
        yield "ending", ending, cut_ms
    elif block.boundary == "text_end":
        preferred = {"paragraph": found.paragraphs, "newline": found.newlines}
        until_ms = first(preferred.get(block.break_preference, found.sentences))
        yield from unless_whole("writing", "", first(found.sentences))
        yield from unless_whole("break", "block.break_preference", until_ms)
        yield "minimum", "block.min_chars", time_at(start + block.min_chars)
        enough_ms = first(found.sentences, block.min_chars)
        yield from unless_whole("minimum", "block.min_chars", enough_ms)
        yield from unless_whole("break", "block.break_preference", cut_ms)
    elif is_first:
        yield from unless_whole("writing", "", first(found.sentences))
        yield from unless_whole("minimum", "block.first_chars", cut_ms)
    elif bubble.release == "late":
        yield from unless_whole("writing", "", cut_ms)
    else:
        ready_ms = min(first(found.sentences), cut_ms if bubble.release == "full" else written_ms)
        yield from unless_whole("writing", "", ready_ms)
        yield "reader", _reader_setting(run, bubble), cut_ms


def _code_and_tables(found: Structure, start: int, end: int) -> list[ProtectedSpan]:
    rows = found.rows.positions
    inside = (start + 1, *rows[bisect_right(rows, start) : bisect_right(rows, end)], end - 1)
    spans = dict.fromkeys(span for position in inside for span in found.spans_at(position))
    return [span for span in spans if span.kind in ("fence", "table") and span.end > span.start]


def _ending_setting(run: Run) -> str:
    """Returns the key of the setting that makes every block wait for the end, or ""."""
    settings = run.settings
    if not settings.channel_limits.blocks:
        return "limits.blocks"
    if not settings.block.enabled:
        return "block.enabled"
    if "block.boundary" in run.idle:
        return "openclaw.api"
    return "block.boundary" if settings.block.boundary == "message_end" else ""


def _preview_setting(run: Run, bubble: Bubble) -> str:
    mode, is_first = (
        run.settings.preview.mode,
        bubble.start <= run.transcript.structure.next_visible(0),
    )
    if mode == "partial":
        key = "preview.first_chars" if is_first else "preview.interval_ms"
    else:
        key = "preview.min_chars" if mode == "block" else "preview.mode"
    return "" if key in run.idle else key


def _reader_setting(run: Run, bubble: Bubble) -> str:
    if bubble.release == "hold":
        return "block.max_hold_ms"
    read = run.transcript.text[: bubble.start][-len(bubble.text) :]
    return "reader.cjk_chars_per_s" if 3 * cjk_count(read) > len(read) else "reader.chars_per_s"


def _coalescing(run: Run, bubble: Bubble, cut_ms: int) -> Iterator[Hold]:
    """Splits the wait for coalescing into its causes.

    Up to `coalesce.idle_ms` of each gap is due to that setting, and the rest to
    `coalesce.min_chars`.
    """
    settings, ready_ms = run.settings, cut_ms + bubble.waits.idle_ms
    if bubble.message + 1 == settings.channel_limits.max_messages:
        yield Hold("cap", "limits.max_messages", bubble.waits.idle_ms)
        return
    gap_ms = settings.coalesce.idle_ms
    if "coalesce.min_chars" in run.idle:  # no timer runs at all
        gap_ms = bubble.waits.idle_ms
    times = [cut_ms, *(min(max(each.t, cut_ms), ready_ms) for each in bubble.blocks[1:]), ready_ms]
    for number, (since_ms, until_ms) in enumerate(pairwise(times), 2):
        timed_ms = min(until_ms - since_ms, gap_ms)
        yield Hold("coalescing_minimum", "coalesce.min_chars", until_ms - since_ms - timed_ms)
        is_last = number == len(times)
        yield Hold("idle" if is_last else "further_blocks", "coalesce.idle_ms", timed_ms)


def _silences(transcript: Transcript, since_ms: int, until_ms: int) -> Iterator[tuple[Kind, int]]:
    times = transcript.token_times
    low, high = bisect_right(times, since_ms), bisect_left(times, until_ms)
    around = times[max(low - _TOKENS_AROUND, 0) : low + _TOKENS_AROUND]
    usual_ms = median([b - a for a, b in pairwise(around) if b > a] or [0])
    shortest_ms = max(_SHORTEST_STALL_MS, _STALL_IN_GAPS * usual_ms)
    for start, end in pairwise([since_ms, *times[low:high], until_ms]):
        if end - start >= _SHORTEST_STALL_MS and any(
            each.start_ms < end and each.end_ms > start for each in transcript.activities
        ):
            yield "working", end - start
        elif end - start >= shortest_ms:
            yield "stall", end - start
