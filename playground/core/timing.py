"""Seeded, made-up arrival times for input that has none."""

import random
import re
from dataclasses import dataclass, replace

from playground.core.events import Event
from playground.core.recording import Recording
from playground.core.rows import many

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


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def from_text(text: str, *, title: str = "", timing: Timing | None = None) -> Recording:
    """`text` as if a model had streamed it."""
    events = [Event(0, "message", token) for token in tokenize(text)]
    events += [Event(0, "text_end"), Event(0, "message_end")]
    return retime(Recording(tuple(events), title=title), timing)


def retime(recording: Recording, timing: Timing | None = None) -> Recording:
    """The same events at synthetic times."""
    timing = timing or Timing()
    draw = random.Random(timing.seed).random
    gap_ms = 1000 / timing.tokens_per_s
    now, started, events = 0.0, False, []
    for event in recording.events:
        if not started:
            started = event.type != "init"
            now = timing.first_token_ms if started else 0
        elif event.type in ("message", "thinking"):
            tokens = len(tokenize(event.text)) if len(event.text) > _ONE_TOKEN_CHARS else 1
            now += tokens * gap_ms * (1 + timing.jitter * (2 * draw() - 1))
            # Drawn even with stalls off, so that adding stalls leaves the jitter as it was.
            if draw() * 1000 < timing.stalls * tokens:
                now += timing.stall_ms
        elif event.type == "tool_end":
            now += _TOOL_MS
        events.append((round(now), *event[1:]))
    return replace(recording, events=tuple(many(Event, events)), timing="synthetic")
