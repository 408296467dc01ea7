"""Text that a stream takes back after it was given as the answer.

An event cannot be unsent, so a marked one says what became of those before it.
"""

from collections.abc import Iterable

from playground.core import Event
from playground.wire.think_tags import Kind, ThinkTags

_MARK = "correction"


def was_thinking(t: int) -> Event:
    """Returns a correction which says that the current run of answer text was thinking."""
    return Event(t, "thinking_end", name=_MARK)


def withdrawn(t: int) -> Event:
    """Returns a correction that withdraws all the answer text so far."""
    return Event(t, "text_end", name=_MARK)


def is_correction(event: Event) -> bool:
    return event.name == _MARK and event.type in ("thinking_end", "text_end")


def corrected(events: Iterable[Event]) -> list[Event]:
    """`events` as they would have been, had the corrections been known from the start."""
    others: list[tuple[int, Event]] = []
    answer: list[tuple[int, Event]] = []  # apart, so that a correction touches nothing else
    for place, event in enumerate(events):
        if not is_correction(event):
            (answer if event.type in ("message", "text_end") else others).append((place, event))
        elif event.type == "text_end":
            answer.clear()
        else:
            while answer and answer[-1][1].type == "message":
                earlier, piece = answer.pop()
                others.append((earlier, piece._replace(type="thinking")))
            others.append((place, Event(event.t, "thinking_end")))
    return [event for _, event in sorted(others + answer)]


def with_thinking_apart(events: Iterable[Event]) -> list[Event]:
    """Moves inline thinking out of the answer, for events that did not come through a dialect."""
    sink = _CorrectedEvents()
    tags = ThinkTags(sink)
    for event in events:
        if event.type == "message":
            tags.content(event.t, event.text)
        elif event.type == "thinking":
            tags.thinking(event.t, event.text)
        else:
            tags.flush()
            sink.end_thinking(event.t)
            if event.type != "thinking_end":
                sink.events.append(event)
    tags.flush()
    return corrected(sink.events)


class _CorrectedEvents:
    def __init__(self) -> None:
        self.events: list[Event] = []

    def piece(self, t: int, kind: Kind, text: str) -> None:
        if kind == "message":
            self.end_thinking(t)
        self.events.append(Event(max(t, self.events[-1].t) if self.events else t, kind, text))

    def end_thinking(self, t: int = 0) -> None:
        if self.events and self.events[-1].type == "thinking":
            self.events.append(Event(max(t, self.events[-1].t), "thinking_end"))

    def was_thinking(self) -> None:
        self.events.append(was_thinking(self.events[-1].t))
