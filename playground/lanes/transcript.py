"""A turn's answer as one text with arrival times, made once and shared by every simulation."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from playground.core import Event, Events
from playground.markdown.markers import MarkerFilter
from playground.markdown.scanner import Scanner
from playground.markdown.structure import Structure
from playground.wire.internals import NATIVE, Internals, InternalsFilter


class Omitted(NamedTuple):
    """What a bot takes out of the model's answer."""

    marker: str | None = None
    internals: Internals = NATIVE


class Mark(NamedTuple):
    """A signal between two stretches of answer text."""

    t: int
    type: Literal["text_end", "message_end", "tool_start", "tool_end", "turn_end", "marker"]
    offset: int  # how much text came before it
    name: str = ""


class Phase(NamedTuple):
    """The moment when the model starts thinking, calling a tool or writing."""

    t: int
    kind: Literal["thinking", "tool", "writing"]
    name: str = ""


@dataclass(slots=True)
class Activity:
    """A stretch of thinking or a tool call."""

    kind: Literal["thinking", "tool"]
    offset: int  # how much text came before it
    start_ms: int
    end_ms: int  # so far, unless `done`
    events: list[Event] = field(default_factory=list)
    done: bool = False

    @property
    def name(self) -> str:
        return self.events[0].name


class Transcript:
    """The answer's text and timing. `feed` appends to it, and never changes earlier text.

    `text` is the answer plus a filler after each stretch: a blank line that keeps the next
    stretch apart, after the closing line of a fence that the model left open.
    What `omitted` names is left out of `text`. Its marker ends a stretch too.
    """

    def __init__(self, omitted: Omitted = Omitted()) -> None:
        self.omitted, self.structure, marker = omitted, Structure(), omitted.marker
        self._internals = InternalsFilter(omitted.internals)
        self._said, self.hidden = self._internals.said, self._internals.hidden
        self.marker_offsets: list[int] = []  # where the stretch after each marker begins
        self._markers = MarkerFilter(marker, self.structure) if marker else None
        self.token_ends: list[int] = []  # fillers count as tokens
        self.token_times: list[int] = []
        self.fillers: list[tuple[int, int]] = []
        self.marks: list[Mark] = []
        self.activities: list[Activity] = []
        self.phases: list[Phase] = []
        self.error: str | None = None
        self.last_ms = 0  # the latest event
        self.ended = False
        self._scanner = Scanner(self.structure)
        self._pending: list[str] = []
        self._length = 0
        self._in_stretch = False
        self._thinking: Activity | None = None
        self._running_tools: dict[str, list[Activity]] = {}
        self._filler_answer_ends: list[int] = []  # answer characters before each filler
        self._filler_totals = [0]

    def __getstate__(self) -> dict[str, Any]:
        """Pickles a copy that can be read but not fed. Events become columns, which copy faster."""
        activities = [
            replace(each, events=Events(each.events))  # type: ignore[arg-type]
            for each in self.activities
        ]
        tokens = {"token_ends": tuple(self.token_ends), "token_times": tuple(self.token_times)}
        feeding = dict.fromkeys(("_scanner", "_thinking", "_internals"))
        return vars(self) | tokens | feeding | {"activities": activities, "_said": [self.answer]}

    @property
    def text(self) -> str:
        return self.structure.text

    @property
    def answer(self) -> str:
        """The text exactly as the model sent it."""
        return "".join(self._said)

    @property
    def thinking(self) -> str:
        stretches = (each for each in self.activities if each.kind == "thinking")
        return "".join([event.text for stretch in stretches for event in stretch.events])

    @property
    def tools(self) -> list[str]:
        return [each.name for each in self.activities if each.kind == "tool"]

    def continues(self, earlier: "Transcript") -> bool:
        """Returns whether this transcript extends `earlier`, as when a live reply has grown."""
        ours, theirs = ([(a.kind, a.offset) for a in each.activities] for each in (self, earlier))
        return self.text.startswith(earlier.text) and ours[: len(theirs)] == theirs

    def time_at(self, offset: int) -> int:
        """When the character at `offset` arrived."""
        return self.token_times[bisect_right(self.token_ends, offset)]

    def arrived(self, at_ms: int) -> int:
        """How much of `text` had arrived by then."""
        count = bisect_right(self.token_times, at_ms)
        return self.token_ends[count - 1] if count else 0

    def offset_of(self, answer_index: int) -> int:
        """Where a character of `answer` stands in `text`."""
        fillers_before = bisect_right(self._filler_answer_ends, answer_index)
        return answer_index + self._filler_totals[fillers_before]

    def answer_index(self, offset: int) -> int:
        """How many of the model's own characters come before `offset`."""
        if not self.fillers or offset <= self.fillers[0][0]:
            return offset
        count = bisect_left(self.fillers, (offset, 0))
        overshoot = max(self.fillers[count - 1][1] - offset, 0)
        return offset - self._filler_totals[count] + overshoot

    def answer_end(self, offset: int) -> int:
        """Where the model's own text ends before `offset`."""
        return self.offset_of(self.answer_index(offset) - 1) + 1

    def is_flushed(self, end: int, known: int) -> bool:
        """Returns whether `end` ends its stretch, and the moment `known` lies in its filler."""
        count = bisect_left(self.fillers, (known, 0))
        if not count or known > self.fillers[count - 1][1]:
            return False
        return self.structure.next_visible(end) >= self.fillers[count - 1][1]

    def is_at_marker(self, offset: int) -> bool:
        """Whether only white space lies between `offset` and a marker."""
        found, offsets = self.structure, self.marker_offsets
        index = bisect_left(offsets, found.trimmed(0, offset))
        return index < len(offsets) and offsets[index] <= found.next_visible(offset)

    def feed(self, events: Iterable[Event]) -> None:
        self._add(self._internals.passed(events))

    def _add(self, events: Iterable[Event]) -> None:
        add_text = self._add_marked_text if self._markers else self._add_text
        for event in events:
            if event.t > self.last_ms:
                self.last_ms = event.t
            if event.type == "message":
                if event.text:
                    add_text(event.text)
            else:
                self._signal(event)
        self._scan()

    def end(self) -> None:
        """Ends the turn at the time of the last event."""
        self._add(self._internals.flushed(self.last_ms))
        self._mark("turn_end")
        self.ended = True

    def _add_text(self, text: str) -> None:
        self._pending.append(text)
        self._length += len(text)
        self.token_ends.append(self._length)
        self.token_times.append(self.last_ms)
        if not self._in_stretch and not text.isspace():
            self._in_stretch = True
            self.phases.append(Phase(self.last_ms, "writing"))
        if self._thinking:
            self._end_thinking()

    def _add_marked_text(self, text: str, *, is_last: bool = False) -> None:
        """Adds text and handles cut markers.

        Text that may start a marker is held back, and is timed from when it proves to be plain
        text.
        """
        assert self._markers
        for piece in self._markers.split(text, is_last=is_last):
            if piece:
                self._add_text(piece)
                self._scan()
            else:
                self._add_filler(at_marker=True)
                self.marker_offsets.append(self._length)
                self.marks.append(Mark(self.last_ms, "marker", self._length))

    def _scan(self) -> None:
        if self._pending:
            self._scanner.feed("".join(self._pending))
            self._pending.clear()

    def _signal(self, event: Event) -> None:
        if event.type == "thinking":
            if event.text:
                self._thinking = self._thinking or self._begin("thinking")
                self._thinking.events.append(event)
                self._thinking.end_ms = self.last_ms
        elif event.type == "thinking_end":
            self._end_thinking()
        elif event.type == "flow_error":
            self.error = self.error or event.text or "error"
        elif event.type == "tool_start":
            self._mark("tool_start", event.name)
            tool = self._begin("tool", event.name)
            tool.events.append(event)
            self._running_tools.setdefault(event.id or event.name, []).append(tool)
        elif event.type == "tool_end":
            self._end_tool(event)
        elif event.type == "text_end" or event.type == "message_end":
            self._mark(event.type)

    def _begin(self, kind: Literal["thinking", "tool"], name: str = "") -> Activity:
        self.activities.append(Activity(kind, self._length, self.last_ms, self.last_ms))
        self.phases.append(Phase(self.last_ms, kind, name))
        return self.activities[-1]

    def _end_thinking(self) -> None:
        if self._thinking:
            self._thinking.done, self._thinking = True, None

    def _end_tool(self, event: Event) -> None:
        running = self._running_tools
        key = event.id or event.name
        if key not in running:  # only one of the two events has an id
            named = (key for key, tools in running.items() if tools[0].name == event.name)
            key = next(named, "")
        self._end_stretch()
        tool = running[key].pop(0) if key in running else self._begin("tool", event.name)
        if not running.get(key):
            running.pop(key, None)
        tool.events.append(event)
        tool.end_ms, tool.done = self.last_ms, True
        self.marks.append(Mark(self.last_ms, "tool_end", self._length, tool.name))

    def _mark(
        self, kind: Literal["text_end", "message_end", "tool_start", "turn_end"], name: str = ""
    ) -> None:
        self._end_thinking()
        self._end_stretch()
        self.marks.append(Mark(self.last_ms, kind, self._length, name))

    def _end_stretch(self) -> None:
        if self._markers:
            self._add_marked_text("", is_last=True)
        self._add_filler()

    def _add_filler(self, *, at_marker: bool = False) -> None:
        if self._in_stretch:
            self._scan()
            self._scanner.end_stretch(at_marker=at_marker)
            start, self._length = self._length, len(self.text)
            self._filler_answer_ends.append(start - self._filler_totals[-1])
            self._filler_totals.append(self._filler_totals[-1] + self._length - start)
            self.fillers.append((start, self._length))
            self.token_ends.append(self._length)
            self.token_times.append(self.last_ms)
            self._in_stretch = False
