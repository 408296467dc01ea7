"""How fast a model wrote."""

from playground.core import TOKEN_TYPES, Event
from playground.core.timing import token_count
from playground.lanes import Derived


class Pace:
    """Counts answer and thinking alike, and leaves out the time spent in tools."""

    def __init__(self, derived: Derived) -> None:
        self.tokens = 0
        self.first_token_ms: int | None = None
        self.longest_stall_ms: int | None = None
        self._timed_tokens = self._writing_ms = 0
        self._last_ms: int | None = None
        for event in derived.recording.events:
            self._add(event)

    @property
    def tokens_per_s(self) -> float | None:
        return 1000 * self._timed_tokens / self._writing_ms if self._writing_ms else None

    def _add(self, event: Event) -> None:
        if event.type in ("tool_start", "tool_end"):
            self._last_ms = None
        elif event.text and event.type in TOKEN_TYPES:
            tokens = token_count(event.text)
            self.tokens += tokens
            if self._last_ms is not None:
                gap_ms = event.t - self._last_ms
                self._timed_tokens += tokens
                self._writing_ms += gap_ms
                self.longest_stall_ms = max(self.longest_stall_ms or 0, gap_ms)
            elif self.first_token_ms is None:
                self.first_token_ms = event.t
            self._last_ms = event.t
