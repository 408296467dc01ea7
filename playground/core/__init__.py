"""Basic types that every layer uses: events, recordings, timing, errors and phrases."""

from playground.core.events import EVENT_TYPES, TOKEN_TYPES, Event, Events, EventType
from playground.core.recording import MAX_REPLY_CHARS, Recording
from playground.core.timing import Timing, from_text, retime, tokenize

__all__ = [
    "EVENT_TYPES",
    "MAX_REPLY_CHARS",
    "TOKEN_TYPES",
    "Event",
    "EventType",
    "Events",
    "Recording",
    "Timing",
    "from_text",
    "retime",
    "tokenize",
]
