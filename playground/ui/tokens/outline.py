"""A transcript as rows: lines of text, with thinking and tools where they happened."""

import json
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

import regex

from playground.lanes.transcript import Activity, Transcript

_MAX_LINE = 2000  # a longer line is laid out in several rows
_ROW_WEIGHT = 25
_MAX_TOOL_CHARS = 20_000
_GRAPHEME = regex.compile(r"\X")


class TokenLine(NamedTuple):
    start: int
    end: int  # before the line feed
    activity: int | None = None  # set on the row of a stretch of thinking or a tool call


def lines_of(text: str, start: int, end: int) -> list[TokenLine]:
    """Splits `text[start:end]` into lines. A trailing line feed does not start another."""
    lines = []
    while start < end:
        stop = text.find("\n", start, min(start + _MAX_LINE + 1, end))
        if stop >= 0:
            lines.append(TokenLine(start, stop))
            start = stop + 1
        else:
            stop = end if end - start <= _MAX_LINE else _soft_end(text, start + _MAX_LINE)
            lines.append(TokenLine(start, stop))
            start = stop
    return lines


def _soft_end(text: str, limit: int) -> int:
    if after_space := text.rfind(" ", limit - 60, limit) + 1:
        return after_space
    *_, last = _GRAPHEME.finditer(text, limit - 60, limit)
    return last.start() if last.start() > limit - 60 else limit


class TokenOutline:
    """The rows of a transcript. When a live reply grows, only its last line is split again."""

    def __init__(self, transcript: Transcript) -> None:
        self.rows: list[TokenLine] = []
        self.weights = [0]
        self._length = 0
        self._activities = 0
        self.grow(transcript)

    def grow(self, transcript: Transcript) -> None:
        """Adds the rows for new text. `transcript` must continue the previous one."""
        self.transcript, text, activities = transcript, transcript.text, transcript.activities
        if len(text) == self._length and len(activities) == self._activities:
            return
        start = self._length
        if self.rows and self.rows[-1].activity is None:
            start = self.rows.pop().start
            self.weights.pop()
        added = []
        for index, activity in enumerate(activities[self._activities :], self._activities):
            added += lines_of(text, start, activity.offset)
            start = activity.offset
            added.append(TokenLine(start, start, index))
        added += lines_of(text, start, len(text))
        self.rows += added
        sizes = [line.end - line.start + _ROW_WEIGHT for line in added]
        self.weights[-1:] = accumulate(sizes, initial=self.weights[-1])
        self._length, self._activities = len(text), len(activities)

    def row_at(self, offset: int) -> int:
        """The row that holds the character at `offset`."""
        return max(bisect_right(self.rows, offset, key=lambda line: line.start) - 1, 0)


class Passage(NamedTuple):
    """Text with the end and the arrival time of each of its tokens."""

    text: str
    ends: list[int]
    times: list[int]

    def arrived(self, at_ms: int) -> int:
        count = bisect_right(self.times, at_ms)
        return self.ends[count - 1] if count else 0


def passage_of(activity: Activity) -> Passage:
    """What an opened row shows: the thinking, or a tool's arguments and result."""
    if activity.kind == "thinking":
        texts = [event.text for event in activity.events]
    else:
        # Arguments that were streamed are recorded at the call's end only.
        args = next((e.args for e in reversed(activity.events) if e.args is not None), None)
        texts = [
            f"→ {_shown(args)}\n" if event.type == "tool_start" else f"← {_shown(event.result)}"
            for event in activity.events
        ]
    times = [event.t for event in activity.events]
    return Passage("".join(texts), list(accumulate(map(len, texts))), times)


def _shown(value: object) -> str:
    if value is None:
        return "—"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text[:_MAX_TOOL_CHARS] + "…" * (len(text) > _MAX_TOOL_CHARS)
