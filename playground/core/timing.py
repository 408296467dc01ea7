"""Seeded, made-up arrival times for input that has none."""

import random
import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from playground.core.events import TOKEN_TYPES, Event, Events
from playground.core.recording import Recording

# Roughly how tokenizers cut: a space leads its word, long words split, a Chinese word is short.
_TOKEN = re.compile(
    r" ?[A-Za-z]{1,8}| ?\d{1,3}|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{1,2}"
    r"| ?[^\W\d_\u3040-\u9fff\uac00-\ud7af]{1,4}|[\r\n]{1,4}|[ \t]{1,16}(?= )"
    r"| ?[!-/:-@\[-`{-~]{1,3}| ?.[\u0300-\u036f\ufe0f]{0,3}",
    re.DOTALL,
)
_ONE_TOKEN_CHARS = 16  # longer deltas are several tokens that a server sent together
_TOOL_MS = 900


@dataclass(frozen=True, slots=True)
class Timing:
    first_token_ms: int = 600
    tokens_per_s: float = 30
    jitter: float = 0.4  # each gap varies by up to this share of itself
    stalls: float = 0  # expected stalls in 1,000 tokens
    stall_ms: int = 2000
    seed: int = 0


class KnownTimes(NamedTuple):
    """The few real times that a log or an export has for a reply."""

    written_by: tuple[tuple[int, int], ...]  # (characters, time) pairs; the last is the end
    first_token_ms: int | None = None


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def token_count(delta: str) -> int:
    return len(tokenize(delta)) if len(delta) > _ONE_TOKEN_CHARS else 1


def from_text(text: str, *, title: str = "", timing: Timing | None = None) -> Recording:
    """Returns a recording of `text`, as if a model had streamed it."""
    events = (Event(0, "message", text), Event(0, "text_end"), Event(0, "message_end"))
    return retime(Recording(Events(events, tokenize), title=title), timing)


def retime(recording: Recording, timing: Timing | None = None) -> Recording:
    """The same events at synthetic times."""
    timing = timing or Timing()
    draw = random.Random(timing.seed).random
    gap_ms = 1000 / timing.tokens_per_s
    now, started, times, events = 0.0, False, list[int](), recording.columns
    jitter, stalls = timing.jitter, timing.stalls
    for kind, size in zip(events.types(), events.sizes(), strict=True):
        if not started:
            started = kind != "init"
            now = timing.first_token_ms if started else 0
        elif kind in TOKEN_TYPES:
            tokens = token_count(events[len(times)].text) if size > _ONE_TOKEN_CHARS else 1
            now += tokens * gap_ms * (1 + jitter * (2 * draw() - 1))
            # Drawn even with stalls off, so that adding stalls leaves the jitter as it was.
            if draw() * 1000 < stalls * tokens:
                now += timing.stall_ms
        elif kind == "tool_end":
            now += _TOOL_MS
        times.append(round(now))
    return replace(recording, events=events.at(times), timing="synthetic")


def fitted(events: Events, known: KnownTimes) -> Events:
    """Adjusts the synthetic times of `events` to agree with the known real times.

    Each token comes as late as the real times allow. An unexplained wait therefore counts as the
    model's, and no setting gets the credit for removing it.
    """
    times, ends = [event.t for event in events], list(accumulate(events.sizes()))
    *inner, (_, end_ms) = known.written_by
    due = {min(bisect_left(ends, chars), len(times) - 1): at_ms for chars, at_ms in inner[::-1]}
    due[len(times) - 1] = end_ms
    start_ms = known.first_token_ms
    earliest_ms = min(times[0], min(due.values()) / 2) if start_ms is None else start_ms
    speed = max((times[at] - times[0]) / (at_ms - earliest_ms) for at, at_ms in due.items())
    speed = (max(speed, 1) if start_ms is None else speed) or 1
    now_ms, moved = float(end_ms), []
    for at in reversed(range(len(times))):
        now_ms = min(now_ms, due.get(at, now_ms))
        moved.append(round(now_ms))
        now_ms -= (times[at] - times[max(at - 1, 0)]) / speed
    return events.at(reversed(moved))
