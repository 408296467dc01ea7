"""A reply of which only the text is known, as a recording with made-up tokens and times."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, NamedTuple

from playground.core import TOKEN_TYPES, Event, Events, EventType, Recording, retime, tokenize
from playground.core.timing import KnownTimes, fitted
from playground.wire import corrected
from playground.wire.reply import ReplyBuilder

# A shorter reply can be tokenised on first use without making the window stutter.
_QUICK_CHARS = 20_000


class ReplyPart(NamedTuple):
    kind: Literal["text", "thinking", "tool", "stop", "error"]
    text: str  # for a tool its name, and for a stop its reason


def from_parts(parts: Iterable[ReplyPart], known: KnownTimes | None = None) -> Recording:
    """Thinking is taken out of the text. Raises LimitError if the reply is too long."""
    reply = ReplyBuilder()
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
    outline = Events(_outline(corrected(reply.take())))
    events = (_Unread if sum(outline.sizes()) < _QUICK_CHARS else _timed_tokens)(outline, known)
    return Recording(events, timing="synthetic", notes=tuple(reply.notes))


def _timed_tokens(outline: Events, known: KnownTimes | None) -> Events:
    events = retime(Recording(Events(outline, tokenize))).columns
    return fitted(events, known) if known else events


class _Unread(Events):
    """Events that are tokenised on first use, since most replies in an export are never opened."""

    def __init__(self, outline: Events, known: KnownTimes | None) -> None:
        self._outline, self._known = outline, known

    def __getattr__(self, name: str) -> object:
        if name not in Events.__slots__:
            raise AttributeError(name)
        made = _timed_tokens(self._outline, self._known)
        for column in Events.__slots__:
            setattr(self, column, getattr(made, column))
        return getattr(made, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Unread, (self._outline, self._known)

    def stretches(self, *types: EventType) -> Iterator[Event]:
        return self._outline.stretches(*types)


def _outline(events: list[Event]) -> list[Event]:
    """Merges each run of tokens into a single event."""
    outline: list[Event] = []
    has_answer = False
    for kind, group in groupby(events, key=lambda event: event.type):
        if kind not in TOKEN_TYPES:
            outline += group
            continue
        text = "".join(event.text for event in group)
        if kind == "message" and outline and not has_answer:
            text = text.lstrip("\n")  # the blank lines after a closing tag
        has_answer |= kind == "message"
        outline.append(Event(0, kind, text))
    return outline
