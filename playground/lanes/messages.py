"""Applies sends, edits and deletes, giving the chat's messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playground.lanes.call_log import Call, CallLog

ADDING = ("append", "stop")


@dataclass(slots=True)
class Message:
    number: int
    calls: CallLog  # of the whole lane
    indexes: list[int]  # the positions in `calls` of the calls that write this message
    sent_ms: int | None = None  # None while it is only a draft
    gone: int | None = None  # the index of the call that removes it from the chat

    @property
    def stays(self) -> bool:
        return self.sent_ms is not None and self.gone is None

    @property
    def is_streamed(self) -> bool:
        """Whether it grows by appends alone."""
        later = self.indexes[1:]
        return bool(later) and all(self.calls.ops[index] in ADDING for index in later)

    def states(self) -> Iterator[tuple[Call, str]]:
        """Yields each call to this message, with the message's text after that call."""
        text = ""
        for index in self.indexes:
            call = self.calls[index]
            text = text + call.text if call.op in ADDING else call.text
            yield call, text


def messages_of(given: Sequence[Call]) -> list[Message]:
    """Returns the messages that the calls create, in order of appearance.

    As in a real chat, a call to a missing message does nothing. A chat has one draft at a time, and
    the next message replaces it.
    """
    calls = given if isinstance(given, CallLog) else CallLog(given)
    messages: list[Message] = []
    present: dict[int, Message] = {}
    draft: Message | None = None
    for index, (op, number) in enumerate(zip(calls.ops, calls.messages, strict=True)):
        if op == "send" or op == "draft":
            if draft and draft.number == number:
                message = draft
                message.indexes.append(index)
            else:
                if draft:
                    draft.gone = index
                messages.append(message := Message(number, calls, [index]))
            if op == "send":
                message.sent_ms, present[number], draft = calls.times[index], message, None
            else:
                draft = message
        elif op == "delete":
            if number in present:
                present.pop(number).gone = index
        elif op != "typing" and number in present:
            present[number].indexes.append(index)
    return messages


def typing_spans(calls: CallLog, lasts_ms: int) -> list[tuple[int, int]]:
    """Returns the periods in which the chat shows "typing". A message or draft ends one."""
    spans: list[tuple[int, int]] = []
    for at_ms, op in zip(calls.times, calls.ops, strict=True):
        if op in ("typing", "send", "draft") and spans and spans[-1][1] > at_ms:
            spans[-1] = (spans[-1][0], at_ms)
        if op == "typing":
            spans.append((at_ms, at_ms + lasts_ms))
    return spans
