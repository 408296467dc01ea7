"""How long the reader waited, and what it cost."""

from typing import NamedTuple

import numpy as np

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
