"""Builds a well-formed run of events from whatever a dialect finds."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playground.core import MAX_REPLY_CHARS, Event, EventType
from playground.core.phrase import Phrase
from playground.wire import corrections
from playground.wire.think_tags import Kind, ThinkTags
from playground.wire.values import (
    LimitError,
    Pieces,
    ToolData,
    as_dict,
    as_text,
    json_or_text,
    too_long,
    well_formed,
)

_MAX_ERROR_CHARS = 2000
_AT_TOKEN_LIMIT = (
    *("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"),
    "continuation",
)
_CUT_OFF = (
    *("content_filter", "refusal", "sensitive", "error_toxic", "insufficient_system_resource"),
    *("abort", "aborted", "pause_turn", "error", "network_error", "timeout", "server_timeout"),
    *("schema_enforcement_failed", "max_messages", "reasoning_deadline_exceeded"),
)


@dataclass(slots=True)
class ToolCall:
    name: str
    id: str = ""
    args: Any = None
    fragments: list[str] = field(default_factory=list)  # of the arguments, as JSON text

    @property
    def arguments(self) -> Any:
        text = "".join(self.fragments)
        return json_or_text(text) if text.strip() else self.args


class ReplyBuilder:
    """Closes each stretch of text or thinking once, pairs tool events, and ends once."""

    def __init__(self) -> None:
        self.t = 0
        self.ended = False
        self.chars = 0
        self.has_text = False
        self.tags = ThinkTags(self)
        self.notes: list[str] = []
        self.calls: dict[object, ToolCall] = {}  # started and not yet ended, by the dialect's key
        self._events: list[Event] = []
        self._in_text = self._in_thinking = False
        self._last_t = 0
        self._cut_off = ""
        self._text, self._thinking = Pieces(), Pieces()
        self._tool_data = ToolData()

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def add(self, kind: EventType, args: Any = None, result: Any = None, **texts: str) -> None:
        if self.ended:
            return
        args, result = self._tool_data.kept(args), self._tool_data.kept(result)
        self._put(Event(self.t, kind, args=args, result=result, **well_formed(texts)))
        if self._tool_data.is_full:
            self.note(ToolData.LEFT_OUT)

    def _put(self, event: Event) -> None:
        if not self.ended:
            self._last_t = event.t
            self._events.append(event)

    def text(self, piece: object, t: int | None = None) -> None:
        """Adds answer text. `t` is the arrival time of a piece that was held back."""
        if piece and isinstance(piece, str) and (piece := self._text.whole(piece)):
            self.tags.content(self.t if t is None else t, piece)

    def thinking(self, piece: object, t: int | None = None) -> None:
        if piece and isinstance(piece, str) and (piece := self._thinking.whole(piece)):
            self.tags.thinking(self.t if t is None else t, piece)

    def piece(self, t: int, kind: Kind, text: str) -> None:
        """Emits text from which the thinking tags have already been removed."""
        if self.chars + len(text) > MAX_REPLY_CHARS:
            raise too_long()
        self.chars += len(text)
        t = max(t, self._last_t)
        if kind == "thinking":
            self._in_thinking = True
        else:
            if self._in_thinking:
                self._put(Event(t, "thinking_end"))
            self._in_thinking, self._in_text, self.has_text = False, True, True
        self._put(Event(t, kind, text))

    def was_thinking(self) -> None:
        self._in_text = self._in_thinking = False
        self._put(corrections.was_thinking(self.t))

    def replace_text(self, text: object) -> None:
        self.end_text()
        self._put(corrections.withdrawn(self.t))
        self.note(Phrase("The provider replaced the text of the reply."))
        self.text(text)

    def end_thinking(self) -> None:
        if self._in_thinking:
            self._in_thinking = False
            self.add("thinking_end")

    def end_text(self) -> None:
        self.tags.flush()
        self.end_thinking()
        if self._in_text:
            self._in_text = False
            self.add("text_end")

    def start_call(self, key: object, name: object, call_id: object, args: Any = None) -> ToolCall:
        self.end_call(key)
        self.end_text()
        call = self.calls[key] = ToolCall(as_text(name) or "tool", as_text(call_id), args)
        self.add("tool_start", name=call.name, id=call.id, args=args or None)
        return call

    def end_call(self, key: object, result: Any = None) -> None:
        if call := self.calls.pop(key, None):
            self.add("tool_end", name=call.name, id=call.id, args=call.arguments, result=result)

    def finish_flow(self, outputs: object) -> None:
        values = list(as_dict(outputs).values())
        text = as_text(values[0] if len(values) == 1 else outputs)
        if outputs and not text:
            text = json.dumps(outputs, ensure_ascii=False)
        if len(text) > MAX_REPLY_CHARS:
            raise too_long()
        self.stop(None)
        # The output may be the only copy of the answer, and then its thinking must come out.
        pieces = corrections.with_thinking_apart([Event(0, "message", text)])
        if not self.chars:
            self.thinking("".join(each.text for each in pieces if each.type == "thinking"))
            self.end_thinking()
        answer = "".join(each.text for each in pieces if each.type == "message")
        self.add("flow_finished", text=answer)

    def cut_off(self, reason: str) -> None:
        """Makes the reply end in an error for `reason`, unless the server later sends its own."""
        self._cut_off = Phrase("The provider cut the reply off ({reason}).", reason=reason)

    def stop(self, reason: object) -> None:
        """The model has stopped writing, though the stream may go on."""
        name = as_text(reason).lower().replace("-", "_")
        if name in _AT_TOKEN_LIMIT:
            self.note(Phrase("The model stopped at its token limit."))
        elif name in _CUT_OFF:
            self.cut_off(as_text(reason))
        if not self._cut_off:
            self.end_text()
            for key in list(self.calls):
                self.end_call(key)

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def end(self) -> None:
        self.stop(None)
        if self._cut_off:
            self.fail(self._cut_off)
        self.add("message_end")
        self.ended = True

    def fail(self, error: object) -> None:
        """End at once. Text is left without `text_end`, and calls without `tool_end`."""
        with suppress(LimitError):
            self.tags.flush()
        self.end_thinking()
        self.add("flow_error", text=_error_text(error))
        self.add("message_end")
        self.ended = True


def _error_text(error: object) -> str:
    details = as_dict(error)
    said = (error, details.get("message"), details.get("msg"), details.get("type"))
    text = next(filter(None, map(as_text, said)), "")
    if not text and error:
        text = json.dumps(error, ensure_ascii=False)
    if len(text) > _MAX_ERROR_CHARS:
        return text[:_MAX_ERROR_CHARS] + "…"
    return text or Phrase("The server reported an error and gave no reason.")
