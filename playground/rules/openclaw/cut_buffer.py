"""Rewrites indented code in the chunker's buffer as fenced code, as OpenClaw does."""

import re
from bisect import bisect_right
from functools import cached_property

from playground.rules.openclaw.outline import Outline, outline
from playground.rules.openclaw.units import SPACE

# A context is a short stand-in for the text before the buffer. OpenClaw remembers only what kind of
# block that text was in.
IN_PARAGRAPH = "x"
IN_CODE = "    x"

_CODE_INDENT = re.compile(r" {4}| {0,3}\t| *")
_BACKTICKS = re.compile("`{3,}")


def may_hold_code(text: str) -> bool:
    return "\n    " in text or "\t" in text or text.startswith("    ")


class BufferView:
    def __init__(self, buffer: str, context: str, *, final: bool) -> None:
        self.text = self.buffer = buffer
        self.made_fences: set[int] = set()  # where they start in `text`
        self.ends_in_code = False
        self.growth = 0  # how much longer the rewriting made the text
        self._context = context
        self._copies: list[tuple[int, int, int]] = []  # place in `text`, span in the buffer
        if may_hold_code(context + buffer) and self._outline.code:
            self._rewrite(final)
        self.size = min(len(buffer), len(self.text))  # the length to compare with the minimum

    def source(self, at: int) -> int:
        """Where a place in `text` lies in the buffer."""
        if not self._copies:
            return at
        index = bisect_right(self._copies, at, key=lambda copy: copy[0]) - 1
        placed, start, end = self._copies[index]
        return min(start + at - placed, end)

    def context_at(self, at: int) -> str:
        """The context for the rest of the buffer from `at`, which lies outside code."""
        whole, at = self._context + self.buffer, len(self._context) + at
        if whole.endswith("\n\n", 0, at):
            return ""
        line = whole[whole.rfind("\n", 0, at) + 1 : at]
        # A cut in a line's indentation has not left the paragraph above.
        reach = 1 if line.strip(" \t") else 1 + len(line)
        inside = any(start < at <= end + reach for start, end in self._outline.paragraphs)
        if line.strip(" \t"):
            return IN_PARAGRAPH if inside else ""
        # Indentation with nothing after it yet may still turn out to start code.
        indent = line if at == len(whole) and self._outline.ends_at_top else ""
        return f"{IN_PARAGRAPH}\n{indent}" if inside else indent

    def in_list(self, at: int) -> bool:
        """Whether the line that starts at that place in `text` is indented under a list item."""
        return self.text.startswith(" ", at) and not outline(self.text[:at]).ends_at_top

    @cached_property
    def _outline(self) -> Outline:
        return outline(self._context + self.buffer)

    def _rewrite(self, final: bool) -> None:
        buffer, shift = self.buffer, len(self._context)
        self._pieces: list[str] = []
        self._length = done = 0
        last_visible = len(buffer.rstrip(SPACE))
        for start, end in self._outline.code:
            start, end = max(start - shift, 0), end - shift
            if end <= start:
                continue
            self._copy(done, start)
            longest = max(map(len, _BACKTICKS.findall(buffer, start, end)), default=2)
            marker = "`" * (longest + 1)
            self.made_fences.add(self._length)
            self._add(f"{marker}\n")
            self._copy_code(start, end)
            done = end
            self.ends_in_code = not final and end >= last_visible
            if self.ends_in_code:
                break
            self._add(f"\n{marker}")
        self.growth = self._length - done
        if not self.ends_in_code:
            self._copy(done, len(buffer))
        self.text = "".join(self._pieces)

    def _copy_code(self, start: int, end: int) -> None:
        lines = self.buffer[start:end].split("\n")
        before = "" if start else self._context.rpartition("\n")[2]
        for index, line in enumerate(lines):
            indent = _CODE_INDENT.match(before + line)
            skip = max(indent.end() - len(before), 0) if indent else 0
            if index:
                if index == len(lines) - 1 and skip == len(line):
                    return
                self._copy(start - 1, start)
            self._copy(start + skip, start + len(line))
            start, before = start + len(line) + 1, ""

    def _copy(self, start: int, end: int) -> None:
        self._copies.append((self._length, start, end))
        self._add(self.buffer[start:end])

    def _add(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)
