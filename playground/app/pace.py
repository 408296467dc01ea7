"""How fast a model wrote."""

from playground.core import TOKEN_TYPES
from playground.core.timing import token_count
from playground.lanes import Derived


class Pace:
    """Measures a model's speed over its answer and thinking, leaving out time spent in tools."""

    def __init__(self, derived: Derived) -> None:
        self.tokens = timed_tokens = 0
        self.first_token_ms: int | None = None
        gaps: list[int] = []
        last_ms: int | None = None
        for event in derived.recording.events:
            if event.type in ("tool_start", "tool_end"):
                last_ms = None
            elif event.text and event.type in TOKEN_TYPES:
                self.tokens += (tokens := token_count(event.text))
                if last_ms is not None:
                    timed_tokens += tokens
                    gaps.append(event.t - last_ms)
                elif self.first_token_ms is None:
                    self.first_token_ms = event.t
                last_ms = event.t
        self.longest_stall_ms = max(gaps, default=None)
        self.tokens_per_s = 1000 * timed_tokens / sum(gaps) if any(gaps) else None
