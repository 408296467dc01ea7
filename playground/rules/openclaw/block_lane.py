"""Simulates OpenClaw's block streaming: when blocks are released, merged and sent."""

import random
from collections.abc import Iterator

from playground.lanes import Block, Cause, Derived, Release, Sent
from playground.rules.openclaw.chunker import GatewayChunker
from playground.rules.openclaw.cutting import Bounds
from playground.rules.openclaw.outbound import SplitOptions
from playground.rules.openclaw.replies import BlockPart, part_of, send, whole
from playground.rules.openclaw.request_queue import RequestQueue
from playground.rules.openclaw.rules import HOLDING_APIS, GatewayRules
from playground.rules.openclaw.turn import AssistantMessage, GatewayTurn

_JOINERS = {"paragraph": "\n\n", "newline": "\n", "sentence": " "}
_APIS_WITH_TEXT_END = ("openai-responses", "anthropic-messages")


def final_reply(turn: GatewayTurn, rules: GatewayRules) -> Sent:
    chat = RequestQueue(rules.settings.channel)
    chat.typing_until_ms = turn.ended_ms
    if turn.answer is None or turn.ended_ms is None:
        return Sent()
    part = whole(turn.answer, turn.ended_ms)
    if not part.text:
        return Sent()
    send(chat, SplitOptions.of(rules), [part], turn.ended_ms)
    return chat.sent([part.block])


def block_stream(derived: Derived, turn: GatewayTurn, rules: GatewayRules) -> Sent:
    coalescer = _GatewayCoalescer(rules)
    blocks: list[Block] = []
    own = rules.settings.openclaw
    cut = derived.stage(
        (rules.settings.block, own.api, own.chunk_mode),
        lambda: [tuple(_parts(message, rules)) for message in turn.messages],
    )
    for message, parts in zip(turn.messages, cut, strict=True):
        for part in parts:
            blocks.append(part.block)
            coalescer.feed(part)
        ended_ms = _released_ms(message, rules)
        if ended_ms is not None and rules.settings.block.boundary == "message_end":
            coalescer.flush(ended_ms, "end")
        if message.tools:
            coalescer.flush(message.tools[0].t, "tool")
    if turn.ended_ms is None:
        coalescer.wake(None)
    else:
        coalescer.finish(turn.ended_ms)
    return coalescer.chat.sent(blocks)


def _released_ms(message: AssistantMessage, rules: GatewayRules) -> int | None:
    """Returns when the chunker sees the message end, or None if the API drops its text."""
    return message.answered_ms if rules.api in HOLDING_APIS else message.ended_ms


def _parts(message: AssistantMessage, rules: GatewayRules) -> Iterator[BlockPart]:
    block, ends = rules.settings.block, message.ends
    by_paragraph = rules.settings.openclaw.chunk_mode == "newline"
    bounds = Bounds(block.min_chars, block.max_chars, block.break_preference, by_paragraph)
    chunker = GatewayChunker(message.text, bounds)
    eager, held = block.boundary == "text_end", rules.api in HOLDING_APIS
    released_ms = _released_ms(message, rules)
    if held and released_ms is None:
        return
    stretches: list[tuple[int | None, int, Cause]] = [(released_ms, len(ends), "message_end")]
    if eager and rules.api in _APIS_WITH_TEXT_END:
        stretches[:0] = [
            (released_ms if held else at_ms, count, "text_end")
            for at_ms, count in message.text_ends
        ]
    first = 0
    for flush_ms, stop, cause in stretches:
        if stop == first:
            continue
        if eager and not held:
            for index, cut in chunker.stream(ends, first, stop):
                yield part_of(message, cut, message.times[index])
        if flush_ms is not None:
            at_once = eager and rules.api == "anthropic-messages"
            cuts = chunker.drain(ends[stop - 1]) if at_once else []
            for cut in cuts + chunker.drain(ends[stop - 1], cause):
                yield part_of(message, cut, flush_ms)
        first = stop


class _GatewayCoalescer:
    def __init__(self, rules: GatewayRules) -> None:
        settings = rules.settings
        self.chat = RequestQueue(settings.channel)
        self._rules, self._settings = rules, settings.coalesce
        self._form = SplitOptions.of(rules)
        self._joiner = _JOINERS[settings.block.break_preference]
        self._pause_range = settings.pacing.range_ms
        self._draw = random.Random(settings.pacing.seed).random
        self._held: list[BlockPart] = []
        self._length = 0
        self._due_ms: int | None = None
        self._newest: list[BlockPart] = []  # all that Telegram's progress mode keeps
        self._newest_ms = 0

    def feed(self, part: BlockPart) -> None:
        now_ms, settings = part.block.t, self._settings
        self.wake(now_ms)
        joined = self._length + len(self._joiner) + len(part.text)
        if self._held and self._held[0].message is not part.message:
            self._release(now_ms, "end")
        elif joined > settings.max_chars:
            self._release(now_ms, "full")
        self._length = joined if self._held else len(part.text)
        self._held.append(part)
        if not settings.enabled:
            self._release(now_ms, "")
        elif self._length >= settings.max_chars:
            self._release(now_ms, "full")
        elif settings.idle_ms and self._length >= settings.min_chars:
            self._due_ms = now_ms + settings.idle_ms

    def wake(self, before_ms: int | None) -> None:
        """Fires the idle timer if due before `before_ms`. A block at that time goes first."""
        if self._due_ms is not None and (before_ms is None or self._due_ms < before_ms):
            self._release(self._due_ms, "idle")

    def flush(self, now_ms: int, why: Release) -> None:
        self.wake(now_ms)
        self._release(now_ms, why)

    def finish(self, now_ms: int) -> None:
        self.flush(now_ms, "end")
        if self._newest:
            at_ms = self.chat.typing_until_ms = max(now_ms, self._newest_ms)
            self._send(self._newest, now_ms, "end", at_ms - now_ms)

    def _release(self, now_ms: int, why: Release) -> None:
        parts, self._held, self._due_ms = self._held, [], None
        if not parts:
            return
        shortest, longest = self._pause_range
        is_first = not (self.chat.calls or self._newest)
        pause_ms = 0 if is_first else shortest + int(self._draw() * (longest - shortest + 1))
        if self._rules.flow == "last_block":  # the blocks that are lost still take their pauses
            self._newest, self._newest_ms = parts, max(now_ms, self._newest_ms) + pause_ms
        else:
            self._send(parts, now_ms, why, pause_ms)

    def _send(self, parts: list[BlockPart], now_ms: int, why: Release, pause_ms: int) -> None:
        send(
            self.chat,
            self._form,
            parts,
            now_ms,
            joiner=self._joiner,
            release=why,
            pause_ms=pause_ms,
        )
