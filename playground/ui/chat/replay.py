"""A lane's calls played up to a moment: what a chat app would hold by then."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter

from playground.core.texts import common_length
from playground.lanes import Call, Delivery, Message

_TIME = attrgetter("t")


class Replay:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self.calls = delivery.calls
        self.made = 0  # how many of the calls
        self.status = ""
        self.texts: dict[int, str] = {}  # by message id, in the order of sending
        self._shown: dict[int, Message] = {}

    def seek(self, at_ms: int) -> bool:
        """True if the chat changed."""
        statuses = self._delivery.statuses
        shown = bisect_right(statuses, at_ms, key=_TIME)
        before = self.made, self.status
        self.status = statuses[shown - 1].text if shown else ""
        due = bisect_right(self.calls, at_ms, key=_TIME)
        if due != self.made:
            messages = self._delivery.messages
            self._shown = {each.number: each for each in messages if each.is_shown_after(due)}
            self.texts = {number: each.text_after(due) for number, each in self._shown.items()}
            self.made = due
        return before != (self.made, self.status)

    def history(self, message: int) -> list[Call]:
        """Its first call and its last two: all that is shown, of what may be thousands."""
        indexes = self._history(message)
        return [self.calls[index] for index in (*indexes[:1], *indexes[1:][-2:])]

    def unchanged(self, message: int) -> int:
        """How much of the message's text stood there before its last call."""
        *earlier, last = self.history(message)
        text = self.texts[message]
        if last.op not in ("edit", "draft") or not earlier:
            return len(text) - len(last.text)
        return common_length(earlier[-1].text, 0, text, 0)

    def rank(self, message: int) -> tuple[int, int]:
        """Its last call is number n of the lane's m calls with that op."""
        index = self._history(message)[-1]
        op = self._ops[index]
        return self._ops[: index + 1].count(op), self._ops.count(op)

    def is_streamed(self, message: int) -> bool:
        return self._shown[message].is_streamed

    def _history(self, message: int) -> list[int]:
        indexes = self._shown[message].indexes
        return indexes[: bisect_left(indexes, self.made)]

    @cached_property
    def bubble_indexes(self) -> dict[int, int]:
        """By message id. A message that is deleted in the end has none."""
        return {bubble.message: index for index, bubble in enumerate(self._delivery.bubbles)}

    @cached_property
    def _ops(self) -> list[str]:
        return [call.op for call in self.calls]
