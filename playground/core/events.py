"""The events of a model's stream, in one form for every model API."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import sub
from typing import Any, Literal, NamedTuple, get_args, overload

EventType = Literal[
    "init",
    "message",
    "thinking",
    "thinking_end",
    "text_end",
    "tool_start",
    "tool_end",
    "flow_finished",
    "flow_error",
    "message_end",
]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
TOKEN_TYPES: tuple[EventType, ...] = ("message", "thinking")


class Event(NamedTuple):
    """One line of a recording. Fields that its type does not use stay empty."""

    t: int  # milliseconds since the request
    type: EventType
    text: str = ""
    name: str = ""
    id: str = ""
    args: Any = None
    result: Any = None
    request_id: str = ""
    conversation_id: str = ""
    topic_id: str = ""


_CODES = {name: code for code, name in enumerate(EVENT_TYPES)}
_RUNS = {name: rb"\x%02x" % code + b"+" * (name in TOKEN_TYPES) for name, code in _CODES.items()}
_UNUSED = Event(0, "message")[3:]


class Events(Sequence[Event]):
    """An immutable sequence of events, held as columns.

    A token takes a tenth of the memory of its `Event`, and a long reply crosses to another process
    at once. With `split`, each text is cut into tokens, whose times are left at 0.
    """

    __slots__ = ("_codes", "_ends", "_text", "_times", "_whole")

    def __init__(
        self, events: Iterable[Event] = (), split: Callable[[str], list[str]] | None = None
    ) -> None:
        times, codes, texts = list[int](), list[int](), list[str]()
        self._whole: dict[int, Event] = {}  # events that the columns cannot hold, by index
        for event in events:
            at_ms, code, text = event.t, _CODES.get(event.type), event.text
            if split and event.type in TOKEN_TYPES:
                tokens = split(text)
                times += [0] * len(tokens)
                codes += [_CODES[event.type]] * len(tokens)
                texts += tokens
                continue
            fits = type(at_ms) is int and abs(at_ms) < 2**63 and type(text) is str
            if not fits or code is None or event[3:] != _UNUSED:
                self._whole[len(times)], at_ms = event, 0
            times.append(at_ms)
            codes.append(code or 0)
            texts.append(text or "")
        self._times, self._codes, self._text = array("q", times), bytes(codes), "".join(texts)
        self._ends = array("I", accumulate(map(len, texts), initial=0))

    def types(self) -> Iterator[EventType]:
        return map(EVENT_TYPES.__getitem__, self._codes)

    def texts(self) -> Iterator[str]:
        return (self._text[start:end] for start, end in pairwise(self._ends))

    def sizes(self) -> Iterator[int]:
        return map(sub, self._ends[1:], self._ends)

    def stretches(self, *types: EventType) -> Iterator[Event]:
        """Yields the events of these types without times, joining consecutive tokens."""
        for run in re.finditer(b"|".join(map(_RUNS.__getitem__, types)), self._codes):
            start, end = self._ends[run.start()], self._ends[run.end()]
            yield Event(0, EVENT_TYPES[self._codes[run.start()]], self._text[start:end])

    def at(self, times: Iterable[int]) -> "Events":
        """The same events at other times."""
        made = Events()
        made._codes, made._ends, made._text = self._codes, self._ends, self._text
        made._times = array("q", times)
        for index, event in self._whole.items():
            made._whole[index], made._times[index] = event._replace(t=made._times[index]), 0
        return made

    def __add__(self, events: Iterable[Event]) -> "Events":
        made, size = Events(events), len(self._text)
        made._whole = self._whole | {len(self) + at: each for at, each in made._whole.items()}
        made._ends = self._ends + array("I", [size + end for end in made._ends[1:]])
        made._times, made._codes = self._times + made._times, self._codes + made._codes
        made._text = self._text + made._text
        return made

    def __radd__(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return (*events, *self)

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[Event]:
        events = map(Event, self._times, self.types(), self.texts())
        return map(self._whole.get, range(len(self)), events) if self._whole else events

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if isinstance(at := range(len(self))[index], range):
            return tuple(map(self.__getitem__, at))
        text = self._text[self._ends[at] : self._ends[at + 1]]
        return self._whole.get(at) or Event(self._times[at], EVENT_TYPES[self._codes[at]], text)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Events):
            return all(getattr(self, name) == getattr(other, name) for name in Events.__slots__)
        return isinstance(other, tuple) and len(other) == len(self) and tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))
