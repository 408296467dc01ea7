"""Shows "typing" while answer text is held back. It never delays a message."""

from collections.abc import Iterator

from playground.channels.budget import Budget
from playground.lanes.call_log import Call
from playground.lanes.transcript import Transcript
from playground.markdown.structure import NEVER
from playground.settings import Settings

RENEW_AT = 0.8  # the share of a draft's or typing indicator's lifetime after which it is renewed
LONGEST_RENEWAL_MS = 600_000  # a model that is silent for longer has hung


def known_until(transcript: Transcript, now_ms: int) -> int:
    """Returns the time up to which the typing indicator may be renewed.

    A simulation runs to NEVER, but renewals must stop at the stream's last event.
    """
    return min(now_ms, transcript.last_ms) if transcript.ended or now_ms == NEVER else now_ms


class TypingIndicator:
    def __init__(self, transcript: Transcript, settings: Settings, budget: Budget) -> None:
        self._transcript, self._budget = transcript, budget.of("typing")
        lasts_ms = settings.channel_limits.typing_ms if settings.typing else 0
        self._period_ms = max(int(lasts_ms * RENEW_AT), 1000)
        self.is_on = bool(lasts_ms)
        self._shown_to = self._next_ms = self._cleared_ms = 0

    @property
    def due_ms(self) -> int:
        transcript = self._transcript
        if not self.is_on:
            return NEVER
        if (held := transcript.structure.next_visible(self._shown_to)) == NEVER:
            return NEVER
        since_ms = max(transcript.time_at(held), self._cleared_ms)
        at_ms = max(since_ms, self._next_ms, self._budget.free_at_ms)
        return at_ms if at_ms - since_ms <= LONGEST_RENEWAL_MS else NEVER

    def before(self, end_ms: int, message: int) -> Iterator[Call]:
        while (at_ms := self.due_ms) < end_ms:
            self._budget.spend(at_ms)
            self._next_ms = at_ms + self._period_ms
            yield Call(at_ms, "typing", message, "")

    def cleared(self, at_ms: int, shown_to: int) -> None:
        """Records that a message cleared "typing". If `shown_to` is NEVER, typing stays off."""
        self._next_ms = self._cleared_ms = at_ms
        self._shown_to = shown_to
        self.is_on &= shown_to != NEVER

    def passed(self, offset: int) -> None:
        """Skips the text before `offset`, which will never be sent."""
        self._shown_to = max(self._shown_to, offset)
