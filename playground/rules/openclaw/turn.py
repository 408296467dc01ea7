"""Groups a recording's events as OpenClaw does: assistant messages, each with its tool calls."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from playground.core import Event
from playground.lanes import Derived, Transcript
from playground.rules.openclaw.units import ASTRAL, from_units, to_units
from playground.wire.internals import InternalsFilter


class ToolMark(NamedTuple):
    t: int
    type: Literal["tool_start", "tool_end"]
    name: str


@dataclass(slots=True)
class AssistantMessage:
    """One message from the model. Its text and offsets are in UTF-16 units."""

    transcript: Transcript
    answer_start: int  # how many of the model's characters came before it
    text: str = ""
    ends: list[int] = field(default_factory=list)  # of each delta
    times: list[int] = field(default_factory=list)
    text_ends: list[tuple[int, int]] = field(default_factory=list)  # time, deltas before it
    pair_ends: list[int] = field(default_factory=list)
    deltas_before_thinking: int | None = None  # None if it had no thinking
    ended_ms: int | None = None
    tools: list[ToolMark] = field(default_factory=list)
    # When it became certain that no tool call follows. A recording shows a call only after its
    # message.
    answered_ms: int | None = None

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Converts a range of this message to offsets in the transcript's text."""
        start -= bisect_right(self.pair_ends, start)
        end -= bisect_right(self.pair_ends, end)
        offset_of, before = self.transcript.offset_of, self.answer_start
        first = offset_of(before + start)
        return first, offset_of(before + end - 1) + 1 if end > start else first

    def plain(self, units: str) -> str:
        return from_units(units) if self.pair_ends else units


class GatewayTurn:
    def __init__(self, derived: Derived) -> None:
        self.messages: list[AssistantMessage] = []
        self.ended_ms: int | None = None
        self.transcript = derived.transcript
        self._characters = self._now_ms = 0
        self._pending: list[str] = []
        internals = InternalsFilter(derived.omitted.internals)
        self._feed(internals.passed(derived.recording.events))
        if not derived.recording.live:
            self._feed(internals.flushed(self._now_ms))
            self._settle()
            self.ended_ms = self._now_ms

    @property
    def answer(self) -> AssistantMessage | None:
        """The message that becomes the final reply, once the turn is over."""
        if self.ended_ms is None or not self.messages or self.messages[-1].answered_ms is None:
            return None
        return self.messages[-1]

    def _feed(self, events: Iterable[Event]) -> None:
        for event in events:
            self._now_ms = max(self._now_ms, event.t)
            if event.type == "message":
                if event.text:
                    self._add_text(event.text)
            elif event.type == "thinking" and event.text:
                message = self._open_message()
                if message.deltas_before_thinking is None:
                    message.deltas_before_thinking = len(message.ends)
            elif event.type == "tool_start" or event.type == "tool_end":
                message = self.messages[-1] if self.messages else self._open_message()
                self._end_message()
                message.tools.append(ToolMark(self._now_ms, event.type, event.name))
            elif event.type == "message_end":
                self._end_message()
            elif event.type == "text_end" and self.messages and self.messages[-1].ended_ms is None:
                self.messages[-1].text_ends.append((self._now_ms, len(self.messages[-1].ends)))
        self._join_text()

    def _add_text(self, text: str) -> None:
        message = self._open_message()
        length = message.ends[-1] if message.ends else 0
        self._characters += len(text)
        if not text.isascii():
            for count, wide in enumerate(ASTRAL.finditer(text), 1):
                message.pair_ends.append(length + wide.end() + count)
            text = to_units(text)
        self._pending.append(text)
        message.ends.append(length + len(text))
        message.times.append(self._now_ms)

    def _open_message(self) -> AssistantMessage:
        if not self.messages or self.messages[-1].ended_ms is not None:
            self._settle()
            self.messages.append(AssistantMessage(self.transcript, self._characters))
        return self.messages[-1]

    def _end_message(self) -> None:
        if self.messages and self.messages[-1].ended_ms is None:
            self._join_text()
            self.messages[-1].ended_ms = self._now_ms

    def _settle(self) -> None:
        self._end_message()
        if self.messages and not self.messages[-1].tools:
            self.messages[-1].answered_ms = self._now_ms

    def _join_text(self) -> None:
        if self._pending:
            self.messages[-1].text += "".join(self._pending)
            self._pending.clear()
