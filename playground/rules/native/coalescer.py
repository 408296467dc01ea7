"""Holds blocks back and merges them into fewer bubbles."""

import re

from playground.lanes.outcome import Block, Release
from playground.markdown.structure import Structure
from playground.rules.native.chunker import Cut
from playground.rules.native.drafts import Draft, extended
from playground.rules.native.fit import is_sendable
from playground.rules.native.outbox import Outbox
from playground.settings import Settings

_JOINERS = {"paragraph": "\n\n", "newline": "\n", "sentence": " "}
_GAP = re.compile(r"\s*\n|\s*")  # white space, without the next line's indentation


class Coalescer:
    """Merges blocks. Call `wake` at `due_ms`, after feeding any block that arrives at that time."""

    def __init__(self, found: Structure, settings: Settings, outbox: Outbox) -> None:
        self._found, self._outbox = found, outbox
        self._settings = settings.coalesce
        self._channel = settings.channel_limits
        self._preference = settings.block.break_preference
        self._held: list[Block] = []
        self._draft = Draft("", 0, 0, 0)
        self._text = ""
        self.due_ms: int | None = None

    def feed(self, block: Block, cut: Cut) -> None:
        if not self._settings.enabled:
            self._outbox.send(block.t, block.text, (block,), "", paced=True)
            return
        if self._held:
            merged = self._merged(block)
            text = cut.closed(merged)
            if len(text) <= self._settings.max_chars and is_sendable(text, self._channel):
                self._draft, self._text = merged, text
            else:
                self.release(block.t, "full")
        if not self._held:
            self._draft, self._text = cut.draft, block.text
        self._held.append(block)
        enough = len(self._text) >= self._settings.min_chars
        self.due_ms = block.t + self._settings.idle_ms if enough else None

    def wake(self, now_ms: int) -> None:
        if self.due_ms is not None and self.due_ms <= now_ms:
            self.release(self.due_ms, "idle")

    def release(self, now_ms: int, why: Release) -> None:
        if self._held:
            self._outbox.send(now_ms, self._text, self._held, why, paced=True)
            self._held, self.due_ms = [], None

    def drop(self) -> None:
        self._held, self.due_ms = [], None

    def _merged(self, block: Block) -> Draft:
        """Extends the held draft over `block`. Unlike joining texts, this rejoins a cut fence."""
        held = self._draft
        more = extended(self._found, held._replace(text=""), block.end)
        gap = _GAP.match(more.text)
        assert gap
        joined = held.text + self._joiner(gap[0], block) + more.text[gap.end() :]
        return more._replace(text=joined)

    def _joiner(self, gap: str, block: Block) -> str:
        last, feeds = self._held[-1], gap.count("\n")
        if gap == _JOINERS[self._preference] or not gap:
            return gap
        lines = (self._found.line_at(last.end - 1), self._found.line_at(block.start))
        kinds = {line.kind for line in lines if line}
        if last.cause in ("text_end", "message_end"):
            # Two line feeds are the filler alone: the model put no line break between stretches.
            return _JOINERS[self._preference] if feeds == 2 and kinds == {"prose"} else "\n\n"
        in_code = last.cause == "code_line" or "indented" in kinds
        is_preferred = (
            feeds >= 2
            if self._preference == "paragraph"
            else last.cause == "sentence" and not feeds
        )
        if is_preferred and not in_code and self._preference != "newline":
            return _JOINERS[self._preference]
        return gap
