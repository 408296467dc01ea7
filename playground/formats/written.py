"""A reply of which only the text is known, as a recording with made-up tokens and times."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from playground.core import Event, Recording, retime, tokenize
from playground.core.lazy_events import Events, LazyEvents
from playground.core.rows import many
from playground.wire import corrected
from playground.wire.reply import Reply

_TEXTS = ("message", "thinking")


class Part(NamedTuple):
    kind: Literal["text", "thinking", "tool", "stop", "error"]
    text: str  # for a tool its name, and for a stop its reason


def from_parts(parts: Iterable[Part]) -> Recording:
    """Thinking is taken out of the text. Raises LimitError if the reply is too long."""
    reply = Reply()
    for kind, text in parts:
        if kind == "text":
            reply.text(text)
        elif kind == "thinking":
            if reply.has_text:
                reply.end_text()
            reply.thinking(text)
        elif kind == "tool":
            reply.start_call(0, text, "")
            reply.end_call(0)
        elif kind == "stop":
            reply.stop(text)
        else:
            reply.fail(text)
    reply.end()
    events = LazyEvents(_outline(corrected(reply.take())), _timed_tokens)
    return Recording(events, timing="synthetic", notes=tuple(reply.notes))


def _outline(events: list[Event]) -> Events:
    outline: list[Event] = []
    has_answer = False
    for kind, group in groupby(events, key=lambda event: event.type):
        if kind not in _TEXTS:
            outline += group
            continue
        text = "".join(event.text for event in group)
        if kind == "message" and outline and not has_answer:
            text = text.lstrip("\n")  # the blank lines after a closing tag
        has_answer |= kind == "message"
        outline.append(Event(0, kind, text))
    return tuple(outline)


def as_tokens(events: Iterable[Event]) -> Events:
    tokens: list[Event] = []
    for event in events:
        if event.type in _TEXTS:
            kind, unused = event.type, Event(0, event.type)[3:]
            tokens += many(Event, [(0, kind, token, *unused) for token in tokenize(event.text)])
        else:
            tokens.append(event)
    return tuple(tokens)


def _timed_tokens(outline: Events) -> Events:
    return tuple(retime(Recording(as_tokens(outline))).events)
