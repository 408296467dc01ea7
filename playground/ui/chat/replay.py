"""Replays a lane's calls up to a given moment, to find the messages in the chat by then."""

from bisect import bisect_right
from operator import attrgetter

from playground.analysis import Lane
from playground.core.texts import common_length
from playground.lanes import Call


class ChatReplay:
    def __init__(self, lane: Lane) -> None:
        self.calls, self.log, self._statuses = lane.calls, lane.log, lane.delivery.statuses
        self.made = 0  # how many calls have been replayed
        self.status = ""
        self.shown, self.sizes = self.log.shown_after(0)  # the messages, in the order of sending

    def seek(self, at_ms: int) -> bool:
        """Moves to `at_ms`, and returns whether the chat changed."""
        shown = bisect_right(self._statuses, at_ms, key=attrgetter("t"))
        before = self.made, self.status
        self.status = self._statuses[shown - 1].text if shown else ""
        if (due := bisect_right(self.calls.times, at_ms)) != self.made:
            self.made, (self.shown, self.sizes) = due, self.log.shown_after(due)
        return before != (self.made, self.status)

    def text(self, message: int) -> str:
        return self.log.text_after(message, self.made)

    def history(self, message: int) -> list[Call]:
        """Returns the message's first call and last two, which are all that the chat needs."""
        indexes = self.log.history(message, self.made)
        return [self.calls[index] for index in (*indexes[:1], *indexes[1:][-2:])]

    def unchanged(self, message: int) -> int:
        """How much of the message's text stood there before its last call."""
        *earlier, last = self.history(message)
        text = self.text(message)
        if last.op not in ("edit", "draft") or not earlier:
            return len(text) - len(last.text)
        return common_length(earlier[-1].text, 0, text, 0)

    def rank(self, message: int) -> tuple[int, int]:
        """Returns (n, m): the message's latest call is the nth of the lane's m calls of its op."""
        index, ops = self.log.history(message, self.made)[-1], self.calls.ops
        return ops[: index + 1].count(ops[index]), ops.count(ops[index])
