"""Lists a recording's events and requests as filtered rows, without using Qt."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate, compress

from playground.core import EVENT_TYPES, TOKEN_TYPES, Event, Events, Recording
from playground.core.traffic import HttpRequest

Row = int | HttpRequest  # an event by its index, or a request


class EventRows:
    def __init__(self, recording: Recording, kinds: Collection[str], search: str) -> None:
        self.recording = recording
        self.events = events = recording.columns
        wanted = _pattern(search)
        indexes = sorted(_matches(events, wanted)) if wanted else range(len(events))
        if not set(kinds) >= set(EVENT_TYPES):
            types = list(events.types())
            indexes = [index for index in indexes if types[index] in kinds]
        self.shown: list[Row] = list(indexes)
        for request in recording.traffic.requests if "request" in kinds else ():
            if not wanted or wanted.search(request.text):
                self.shown.insert(bisect_right(self.shown, place(request), key=place), request)

    def time(self, row: Row) -> int:
        """Returns the row's time. A request takes the time of the event before it."""
        events = self.events
        index = row if isinstance(row, int) else min(row.before, len(events)) - 1
        return events[index].t if index >= 0 else 0

    def arrived(self, at_ms: int) -> int:
        """Returns how many rows had arrived by `at_ms`."""
        return bisect_right(self.shown, at_ms, key=self.time)

    def find(self, row: Row) -> int | None:
        first = bisect_left(self.shown, place(row), key=place)
        end = bisect_right(self.shown, place(row), key=place)
        return next((at for at in range(first, end) if self.shown[at] == row), None)

    def holding(self, start: int, end: int) -> range:
        """The rows from the first to the last event that brought `answer[start:end]`."""
        ends = self._answer_ends
        first, last = bisect_right(ends, start), bisect_left(ends, end)
        if start >= end:
            return range(0)
        top = bisect_left(self.shown, place(first), key=place)
        return range(top, bisect_right(self.shown, place(last), key=place))

    def answer_span(self, index: int) -> range:
        """The part of the answer that an event brought."""
        ends = self._answer_ends
        return range(ends[index - 1] if index else 0, ends[index])

    @cached_property
    def _answer_ends(self) -> list[int]:
        ends, length = [], 0
        for kind, text in zip(self.events.types(), self.events.texts(), strict=True):
            if kind == "message" or (kind == "flow_finished" and not length):
                length += len(text)
            ends.append(length)
        return ends

    def fields(self, index: int) -> dict[str, object]:
        """Returns the event's non-default fields, together with the ids of its request."""
        events = self.events
        inits = [events[at] for at, kind in enumerate(events.types()) if kind == "init"][-1:]
        found: dict[str, object] = {"t": events[index].t, "type": events[index].type}
        for event in (*inits, events[index]):
            found |= {
                name: value
                for name, default in Event._field_defaults.items()
                if (value := getattr(event, name)) != default
            }
        return found


def place(row: Row) -> float:
    return row if isinstance(row, int) else row.before - 0.5


def ids(event: Event) -> str:
    named = {"request": event.request_id, "conversation": event.conversation_id}
    named["topic"] = event.topic_id
    parts = [event.id, *(f"{name}={value}" for name, value in named.items() if value)]
    return " ".join(filter(None, parts))


def payload(event: Event) -> str:
    """Formats an event's content on one line. Text is quoted, so that its white space shows."""
    parts = [_json(event.text)] if event.text else []
    parts += [event.name] if event.name else []
    parts += [] if event.args is None else [_json(event.args)]
    parts += [] if event.result is None else ["←", _json(event.result)]
    return " ".join(parts)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _pattern(search: str) -> re.Pattern[str] | None:
    words = search.split()
    return re.compile(r"\s+".join(map(re.escape, words)), re.IGNORECASE) if words else None


def _matches(events: Events, wanted: re.Pattern[str]) -> set[int]:
    found = {
        index
        for index, kind in enumerate(events.types())
        if kind not in TOKEN_TYPES
        and wanted.search(f"{kind} {ids(events[index])} {payload(events[index])}")
    }
    for kind in TOKEN_TYPES:
        found.update(_tokens_that_spell(events, kind, wanted))
    return found


def _tokens_that_spell(events: Events, kind: str, wanted: re.Pattern[str]) -> Iterator[int]:
    """Yields the tokens that are part of a match, since a word often spans several tokens."""
    indexes = [index for index, each in enumerate(events.types()) if each == kind]
    texts = list(compress(events.texts(), (each == kind for each in events.types())))
    ends = list(accumulate(map(len, texts)))
    for match in wanted.finditer("".join(texts)):
        yield from indexes[bisect_right(ends, match.start()) : bisect_left(ends, match.end()) + 1]
