"""Sends whole bubbles in order, after their pause and within the channel's limits."""

import random
from collections.abc import Sequence

from playground.channels.budget import Budget, RateWaits
from playground.lanes.call_log import Call, CallLog
from playground.lanes.outcome import Block, Reason, Release, Sent, Waits
from playground.lanes.transcript import Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.chunker import Chunker
from playground.rules.native.typist import Typist, known_until
from playground.settings import Channel, Settings


def tool_summary(name: str, channel: Channel) -> str:
    # In a code span, so that the model's name for a tool cannot act as markup.
    text = f"🔧 `{' '.join(name.replace('`', ' ').split())[:80] or 'tool'}`"
    return text if channel.fits(text) else "✓"


class Outbox:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self._transcript = transcript
        self._channel = settings.channel_limits
        self._budget = Budget(self._channel)
        self._shortest_ms, longest_ms = settings.pacing.range_ms
        self._spread_ms = longest_ms - self._shortest_ms
        self._draw = random.Random(settings.pacing.seed).random
        self._reasons: dict[int, Reason] = {}
        self._has_answered = False
        self.calls: list[Call] = []
        self.last_ms = 0  # when the latest message leaves
        self._rate_waits = RateWaits()
        self._typist = Typist(transcript, settings, self._budget)
        self._messages = self._sent_to = 0
        self._rest: list[Block] = []  # what waits for the last message that the channel allows

    @property
    def due_ms(self) -> int:
        """When to call `wake`, or NEVER."""
        return NEVER if self._transcript.ended else self._typist.due_ms

    @property
    def _is_at_last(self) -> bool:
        return self._messages == self._channel.max_messages - 1

    def send(
        self, ready_ms: int, text: str, blocks: Sequence[Block], release: Release, *, paced: bool
    ) -> None:
        if self._is_at_last:
            self._rest += blocks
        else:
            self._send(ready_ms, text, blocks, release, paced)

    def wake(self, now_ms: int) -> None:
        self.calls += self._typist.before(known_until(self._transcript, now_ms) + 1, self._messages)

    def close(self, now_ms: int, *, paced: bool) -> None:
        """The turn is over. Of the rest, what does not fit in one message is lost."""
        if not self._rest:
            return
        found = self._transcript.structure
        chunker = Chunker.at_limit(found, self._channel)
        if cut := chunker.cut(self._sent_to, len(found.text), "final"):
            *blocks, last = [each for each in self._rest if each.start < cut.draft.end]
            blocks.append(last._replace(end=cut.draft.end, cause=cut.cause))
            self._send(now_ms, cut.text, blocks, "end", paced)
        self._typist.cleared(self.last_ms, NEVER)

    def _send(
        self, ready_ms: int, text: str, blocks: Sequence[Block], release: Release, paced: bool
    ) -> None:
        self._sent_to, pause_ms = blocks[-1].end, 0
        if paced and self._has_answered:
            pause_ms = self._shortest_ms + int(self._draw() * (self._spread_ms + 1))
        message, pacing_ms, rate_ms = self._leave(ready_ms, pause_ms, text, is_answer=True)
        waits = 0, ready_ms - blocks[0].t, pacing_ms, rate_ms
        self._reasons[message] = Reason(blocks[-1].cause, waits, tuple(blocks), release)
        self._has_answered = True

    def send_summary(self, ready_ms: int, name: str) -> None:
        if self._is_at_last:
            return
        text = tool_summary(name, self._channel)
        message, pacing_ms, rate_ms = self._leave(ready_ms, 0, text, is_answer=False)
        self._reasons[message] = Reason("tool_summary", Waits(0, 0, pacing_ms, rate_ms))

    def sent(self, blocks: Sequence[Block]) -> Sent:
        return Sent(
            CallLog(self.calls), self._reasons, tuple(blocks), (), self._rate_waits.total_ms
        )

    def _leave(
        self, ready_ms: int, pause_ms: int, text: str, *, is_answer: bool
    ) -> tuple[int, int, int]:
        """The new message, and how much of its wait is due to pacing and to the rate."""
        at_ms = max(ready_ms, self.last_ms) + pause_ms
        free_ms = self._budget.free_at_ms
        if free_ms > at_ms:
            self._rate_waits.add(at_ms, free_ms)
            at_ms = free_ms
        self._budget.spend(at_ms)
        self.last_ms = at_ms
        # Text that comes while a summary waits its turn is not known yet.
        end_ms = at_ms if is_answer else min(at_ms, ready_ms + 1)
        self.calls += self._typist.before(end_ms, self._messages)
        self._typist.cleared(at_ms, self._sent_to)
        self.calls.append(Call(at_ms, "send", self._messages, text))
        self._messages += 1
        rate_ms = self._rate_waits.since(ready_ms)
        return self._messages - 1, at_ms - ready_ms - rate_ms, rate_ms
