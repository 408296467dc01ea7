"""The one fold of calls into a chat: which messages there are, and what each says when."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playground.lanes.call_log import without_texts
from playground.lanes.outcome import Call

ADDING = ("append", "stop")


@dataclass(slots=True)
class Message:
    number: int
    calls: Sequence[Call]  # of the whole lane
    indexes: list[int]  # of the calls that write it
    sent_ms: int | None = None  # None while it is only a draft
    gone: int | None = None  # the index of the call that takes it away

    @property
    def stays(self) -> bool:
        return self.sent_ms is not None and self.gone is None

    @property
    def is_streamed(self) -> bool:
        """Whether it grows by appends alone."""
        later = self.indexes[1:]
        return bool(later) and all(self.calls[index].op in ADDING for index in later)

    def is_shown_after(self, made: int) -> bool:
        return self.indexes[0] < made and (self.gone is None or self.gone >= made)

    def states(self) -> Iterator[tuple[Call, str]]:
        """Each of its calls, with the text that this leaves."""
        text = ""
        for index in self.indexes:
            call = self.calls[index]
            text = text + call.text if call.op in ADDING else call.text
            yield call, text

    def text_after(self, made: int) -> str:
        """What it says once the lane has made that many calls, its first among them."""
        if len(self.indexes) == 1:
            return self.calls[self.indexes[0]].text
        parts = []
        for index in reversed(self.indexes[: bisect_left(self.indexes, made)]):
            parts.append((call := self.calls[index]).text)
            if call.op not in ADDING:
                break
        # Joining would make a plain string of a status, which could then not be translated.
        return parts[0] if len(parts) == 1 else "".join(reversed(parts))


def messages_of(calls: Sequence[Call]) -> list[Message]:
    """In the order in which they appear. As in a chat, a call to a missing one does nothing.

    A chat has one draft at a time, which gives way to the next message.
    """
    messages: list[Message] = []
    present: dict[int, Message] = {}
    draft: Message | None = None
    for index, (at_ms, op, number, _) in enumerate(without_texts(calls)):
        if op == "send" or op == "draft":
            if draft and draft.number == number:
                message = draft
                message.indexes.append(index)
            else:
                if draft:
                    draft.gone = index
                messages.append(message := Message(number, calls, [index]))
            if op == "send":
                message.sent_ms, present[number], draft = at_ms, message, None
            else:
                draft = message
        elif op == "delete":
            if number in present:
                present.pop(number).gone = index
        elif op != "typing" and number in present:
            present[number].indexes.append(index)
    return messages


def typing_spans(calls: Sequence[Call], lasts_ms: int) -> list[tuple[int, int]]:
    """From when to when the chat shows "typing", which a new message or a draft ends."""
    spans: list[tuple[int, int]] = []
    for at_ms, op, _, _ in without_texts(calls):
        if op in ("typing", "send", "draft") and spans and spans[-1][1] > at_ms:
            spans[-1] = (spans[-1][0], at_ms)
        if op == "typing":
            spans.append((at_ms, at_ms + lasts_ms))
    return spans
