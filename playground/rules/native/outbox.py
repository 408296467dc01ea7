"""Sends whole bubbles in order, after their pause and within the channel's limits."""

import random
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from playground.channels.budget import Budget, RateWaits
from playground.lanes.call_log import Call, CallLog
from playground.lanes.outcome import Block, Reason, Release, Sent, Waits
from playground.lanes.transcript import Mark, Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.last_messages import leaves_room, packed
from playground.rules.native.typing_indicator import TypingIndicator, known_until
from playground.settings import Channel, Settings


def tool_summary(name: str, channel: Channel) -> str:
    # In a code span, so that the model's name for a tool cannot act as markup.
    text = f"🔧 `{' '.join(name.replace('`', ' ').split())[:80] or 'tool'}`"
    return text if channel.fits(text) else "✓"


class _Queued(NamedTuple):
    ready_ms: int
    text: str
    blocks: Sequence[Block]
    release: Release
    paced: bool


class Outbox:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self._transcript = transcript
        self._channel = settings.channel_limits
        self._budget = Budget(self._channel)
        self._shortest_ms, longest_ms = settings.pacing.range_ms
        self._spread_ms = longest_ms - self._shortest_ms
        self._draw = random.Random(settings.pacing.seed).random
        self._pause_ms = 0  # before the next paced bubble
        self._reasons: dict[int, Reason] = {}
        self._is_final = not settings.streams_blocks
        self.calls: list[Call] = []
        self.last_ms = 0  # when the latest message leaves
        self._rate_waits = RateWaits()
        self._typist = TypingIndicator(transcript, settings, self._budget)
        self._messages = self._sent_to = self._sent_size = 0
        self._may_drop = settings.drops_narration
        self._queue: deque[_Queued] = deque()  # bubbles in their pause, which a tool may yet drop
        self._rest: list[Block] = []  # what waits for the last messages that the channel allows
        self.is_cut_short = False

    @property
    def due_ms(self) -> int:
        """When to call `wake`, or NEVER."""
        typing_ms = NEVER if self._transcript.ended else self._typist.due_ms
        return min(typing_ms, self._next_ms())

    def send(
        self, ready_ms: int, text: str, blocks: Sequence[Block], release: Release, *, paced: bool
    ) -> None:
        bubble = _Queued(ready_ms, text, blocks, release, paced)
        if self._may_drop and paced:
            self._queue.append(bubble)
        else:
            self._pass_on(bubble)

    def wake(self, now_ms: int) -> None:
        self._send_queued(now_ms)
        self.calls += self._typist.before(known_until(self._transcript, now_ms) + 1, self._messages)

    def drop(self, tool: Mark) -> None:
        """Leave out all that is still held as the tool starts."""
        self.wake(tool.t - 1)
        self._queue.clear()
        self._rest, self._sent_to = [], tool.offset
        self._typist.passed(tool.offset)

    def close(self, now_ms: int, *, paced: bool) -> None:
        """Ends the turn, packing the held text into the messages that the channel still allows."""
        self._send_queued(NEVER)
        if not self._rest:
            return
        room = self._channel.max_messages - self._messages
        cuts, notice = packed(self._transcript.structure, self._channel, self._sent_to, room)
        for cut in cuts:
            start, end = cut.opening.start, cut.draft.end
            held = [each for each in self._rest if each.start < end and each.end > start]
            last = (held or self._rest)[-1]._replace(end=end, cause=cut.cause)
            text = cut.text + notice * (cut is cuts[-1])
            self._send(_Queued(now_ms, text, (*held[:-1], last), "end", paced))
        self.is_cut_short = self._transcript.structure.next_visible(self._sent_to) != NEVER
        self._typist.cleared(self.last_ms, NEVER)

    def send_summary(self, ready_ms: int, name: str) -> None:
        self._send_queued(NEVER)
        if self._rest or not leaves_room(self._channel, self._messages + 1, self._sent_size):
            return
        text = tool_summary(name, self._channel)
        message, pacing_ms, rate_ms = self._leave(ready_ms, 0, text, is_answer=False)
        self._reasons[message] = Reason("tool_summary", Waits(0, 0, pacing_ms, rate_ms))

    def _next_ms(self) -> int:
        if not self._queue:
            return NEVER
        paused_ms = max(self._queue[0].ready_ms, self.last_ms) + self._pause_ms
        return max(paused_ms, self._budget.free_at_ms)

    def _send_queued(self, now_ms: int) -> None:
        while self._queue and self._next_ms() <= now_ms:
            self._pass_on(self._queue.popleft())

    def _pass_on(self, bubble: _Queued) -> None:
        if self._channel.max_messages:
            size = self._sent_size + self._channel.size(bubble.text)
            is_early = not (self._rest or self._is_final)
            if not (is_early and leaves_room(self._channel, self._messages + 1, size)):
                self._rest += bubble.blocks
                return
            self._sent_size = size
        self._send(bubble)

    def _send(self, bubble: _Queued) -> None:
        ready_ms, text, blocks, release, paced = bubble
        self._sent_to, pause_ms = blocks[-1].end, self._pause_ms * paced
        message, pacing_ms, rate_ms = self._leave(ready_ms, pause_ms, text, is_answer=True)
        waits = 0, ready_ms - blocks[0].t, pacing_ms, rate_ms
        self._reasons[message] = Reason(blocks[-1].cause, waits, tuple(blocks), release)
        self._pause_ms = self._shortest_ms + int(self._draw() * (self._spread_ms + 1))

    def sent(self, blocks: Sequence[Block]) -> Sent:
        return Sent(
            CallLog(self.calls), self._reasons, tuple(blocks), (), self._rate_waits.total_ms
        )

    def _leave(
        self, ready_ms: int, pause_ms: int, text: str, *, is_answer: bool
    ) -> tuple[int, int, int]:
        """Sends a message. Returns its number, its pacing wait and its rate-limit wait."""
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
