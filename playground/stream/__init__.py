"""Events, recordings and synthetic timing."""

from playground.stream.events import EVENT_TYPES, Event, EventType
from playground.stream.recording import MAX_REPLY_CHARS, Recording
from playground.stream.timing import Timing, from_text, retime, tokenize

__all__ = [
    "EVENT_TYPES",
    "MAX_REPLY_CHARS",
    "Event",
    "EventType",
    "Recording",
    "Timing",
    "from_text",
    "retime",
    "tokenize",
]
