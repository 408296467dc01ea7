"""Indexes a lane's messages, so that the chat at any moment can be looked up quickly."""

import numpy as np

from playground.analysis.arrivals import Integers
from playground.lanes import Call, Delivery, messages_of
from playground.lanes.messages import ADDING, typing_spans


class ChatLog:
    """The chat's state after each call. Messages are numbered in order of appearance."""

    def __init__(self, delivery: Delivery, typing_ms: int) -> None:
        self._calls = calls = delivery.calls
        messages, count = messages_of(calls), len(calls)
        bubbles = {bubble.message: index for index, bubble in enumerate(delivery.bubbles)}
        # For each call, the message that it writes and the size that it leaves.
        writes, sizes = [len(messages)] * count, [0] * count
        for place, message in enumerate(messages):
            for index, (_, text) in zip(message.indexes, message.states(), strict=True):
                writes[index], sizes[index] = place, len(text)
        self._writes, self._sizes = np.array(writes, np.int64), np.array(sizes, np.int64)
        self._first = np.array([each.indexes[0] for each in messages])
        self._gone = np.array([count if each.gone is None else each.gone for each in messages])
        self._bubbles = np.array([bubbles.get(each.number, -1) for each in messages], np.int64)
        self._streamed = np.array([each.is_streamed for each in messages])
        self._typing = np.array(typing_spans(calls, typing_ms)).reshape(-1, 2)

    def shown_after(self, made: int) -> tuple[Integers, Integers]:
        """Returns the messages in the chat after the first `made` calls, and their sizes."""
        shown = np.flatnonzero((self._first < made) & (self._gone >= made))
        sizes = np.zeros(len(self._first) + 1, np.int64)
        sizes[self._writes[:made]] = self._sizes[:made]  # a message's last write wins
        return shown, sizes[shown]

    def history(self, message: int, made: int | None = None) -> list[int]:
        """Returns the indexes of the calls that wrote `message`, among the first `made`."""
        indexes: list[int] = np.flatnonzero(self._writes[:made] == message).tolist()
        return indexes

    def text_after(self, message: int, made: int) -> str:
        calls: list[Call] = []
        for index in reversed(self.history(message, made)):
            calls.append(self._calls[index])
            if calls[-1].op not in ADDING:
                break
        # Joining would make a plain string of a status, which could then not be translated.
        return calls[0].text if len(calls) == 1 else "".join(each.text for each in calls[::-1])

    def is_streamed(self, message: int) -> bool:
        return bool(self._streamed[message])

    def bubble_of(self, message: int) -> int | None:
        """Returns the bubble index of `message`, or None if it is eventually deleted."""
        index = int(self._bubbles[message]) if message < len(self._bubbles) else -1
        return index if index >= 0 else None

    def bubbles_of(self, messages: Integers) -> Integers:
        """Returns the bubble index of each message, or -1 where it has none."""
        return self._bubbles[messages]

    def written_by(self, call: int) -> int:
        return int(self._writes[call])

    def is_typing(self, at_ms: int) -> bool:
        begun = int(self._typing[:, 0].searchsorted(at_ms, "right"))
        return bool(begun and at_ms < self._typing[begun - 1, 1])
