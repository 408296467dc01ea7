"""The base class of previews, which paces their calls and keeps to the channel's limits."""

from abc import ABC, abstractmethod

from playground.channels.budget import Budget
from playground.channels.spec import Method
from playground.lanes.call_log import Call, CallLog
from playground.lanes.outcome import Cause, Reason, Sent, Status, Waits
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.last_messages import leaves_room
from playground.rules.native.outbox import tool_summary
from playground.rules.native.typing_indicator import TypingIndicator, known_until
from playground.settings import Settings


class Preview(ABC):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self._transcript = transcript
        self._settings = settings
        self._channel = settings.channel_limits.growing
        self._is_stream = self._channel.preview == "stream"
        self._budget = Budget(self._channel)
        self._typist = TypingIndicator(transcript, settings, self._budget)
        self._cap = self._channel.max_messages or NEVER
        self._starting: Method = "start" if self._is_stream else "send"
        self._edits_left = self._channel.max_edits or NEVER  # of the message that changes
        self._now_ms = 0  # how far it has been advanced
        self._reasons: dict[int, Reason] = {}
        self._statuses: list[Status] = []
        self.calls = CallLog()
        self._messages = self._sent_size = 0  # the size is that of the pages that have ended
        self.is_cut_short = False
        self._marks_read = 0
        self._ready_ms = 0  # when the interval allows the next call
        self._held_ms = 0  # how long the rate limit held the call being made
        self._rate_wait_ms = 0

    @abstractmethod
    def _wanted_ms(self) -> int:
        """Returns the time from which an update may be needed, or NEVER."""

    @abstractmethod
    def _next_method(self) -> str:
        """Returns the method whose rate limit applies to the next update."""

    @abstractmethod
    def _update(self, now_ms: int) -> None:
        """Makes at most one call, using the method that `_next_method` returned."""

    @property
    def earliest_ms(self) -> int:
        """The earliest possible time of the next call, whatever text arrives."""
        return 0 if self._typist.is_on else self._ready_ms

    @property
    def due_ms(self) -> int | None:
        tool, wanted_ms, method = self._finished_tool(), self._wanted_ms(), self._next_method()
        if tool and tool.t < wanted_ms:
            wanted_ms, method = tool.t, "send"
        due_ms = max(wanted_ms, self._ready_ms, self._free_ms(method))
        if due_ms != NEVER or not self._transcript.ended:
            due_ms = min(due_ms, self._typist.due_ms)
        return None if due_ms == NEVER else due_ms

    def advance(self, now_ms: int) -> None:
        """Make every call due by `now_ms`. The transcript must hold every event up to then."""
        self._now_ms = now_ms
        while True:
            tool = self._finished_tool()
            wanted_ms = self._wanted_ms()
            if tool and tool.t < wanted_ms:
                wanted_ms, free_ms = tool.t, self._free_ms("send")
            else:
                tool, free_ms = None, self._free_ms(self._next_method())
            ready_ms = max(wanted_ms, self._ready_ms)
            at_ms = max(ready_ms, free_ms)
            is_due = wanted_ms != NEVER and at_ms <= now_ms
            end_ms = at_ms if is_due else known_until(self._transcript, now_ms) + 1
            for call in self._typist.before(end_ms, self._messages):
                self.calls.append(call)
            if not is_due:
                return
            self._held_ms = at_ms - ready_ms
            self._ready_ms = at_ms  # time moves on even if no call is made
            if tool:
                self._marks_read += 1
                text = tool_summary(tool.name, self._settings.channel_limits)
                self._send(at_ms, text, "tool_summary", tool.t)
            else:
                self._update(at_ms)

    def sent(self) -> Sent:
        return Sent(self.calls, self._reasons, (), tuple(self._statuses), self._rate_wait_ms)

    @property
    def _over_ms(self) -> int:
        return self._transcript.last_ms if self._transcript.ended else NEVER

    def _free_ms(self, method: str) -> int:
        """Returns when `method` may next be called. Calls are spread out until the turn ends."""
        ledger = self._budget.of(method)
        return max(ledger.free_at_ms, min(ledger.steady_at_ms, self._over_ms))

    def _spares_a_message(self) -> bool:
        return leaves_room(self._channel, self._messages + 1, self._sent_size)

    def _finished_tool(self) -> Mark | None:
        is_wanted = self._settings.tool_summaries and self._spares_a_message()
        marks = self._transcript.marks if is_wanted else ()
        while self._marks_read < len(marks):
            if marks[self._marks_read].type == "tool_end":
                return marks[self._marks_read]
            self._marks_read += 1
        return None

    def _call(self, at_ms: int, method: Method, message: int, text: str = "") -> None:
        self.calls.append(Call(at_ms, "send" if method == "start" else method, message, text))
        self._budget.of(method).spend(at_ms)
        self._ready_ms = at_ms + self._settings.preview.interval_ms
        self._rate_wait_ms += self._held_ms

    def _new_message(self, at_ms: int, text: str, method: Method = "send") -> int:
        self._call(at_ms, method, self._messages, text)
        self._messages += 1
        return self._messages - 1

    def _send(
        self, at_ms: int, text: str, cause: Cause, since_ms: int, method: Method = "send"
    ) -> int:
        """Starts a bubble, and returns its message number."""
        rate_ms = min(self._held_ms, at_ms - since_ms)
        waits = Waits(at_ms - since_ms - rate_ms, 0, 0, rate_ms)
        message = self._new_message(at_ms, text, method)
        # A growing message already shows activity, so it needs no typing indicator.
        self._typist.cleared(at_ms, 0 if cause == "tool_summary" else NEVER)
        self._reasons[message] = Reason(cause, waits)
        return message
