"""Discord's split, which fills each message line by line up to a length and a line count."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from playground.lanes import Cause
from playground.rules.openclaw.cutting import GatewayCut
from playground.rules.openclaw.fences import FENCE_LINE, closing_line, find_fences
from playground.rules.openclaw.rendering import Rendering, rendered
from playground.rules.openclaw.units import SPACE, hard_cut

# Ends before white space, or failing that after Chinese punctuation.
_LAST_BREAK = re.compile(f".+(?=[{SPACE}])|.+(?<=[，。、；：！？）】」』》．〉〕］｝])", re.DOTALL)
_ITEM = re.compile(r" *+((?:[-+*]|\d{1,9}[.)]) +)")
_INLINE_CODE = re.compile(r"(?<!`)`[^`]++`")
_TABLE = re.compile(
    r"^(?=.*\|).*+\n {0,3}(?=[ :|]*+-)[-:| ]++$(?:\n(?=.*\|).*+)*+",
    re.MULTILINE,
)


class _FenceMarks(NamedTuple):
    """What closes and reopens a fence. All empty outside one."""

    opening: str = ""
    closing: str = ""
    marker: str = ""

    def after(self, line: str, limit: int) -> "_FenceMarks":
        if self.marker:
            return _FenceMarks() if closing_line(self.marker).match(line) else self
        if fence := FENCE_LINE.match(line):
            frame = _FenceMarks(f"{line}\n", f"\n{fence[1]}{fence[2]}", fence[2])
            if len(frame.opening + frame.closing) < limit:
                return frame
        return self


def discord_pieces(
    text: str, limit: int, max_lines: int, start: int, stop: int
) -> Iterator[GatewayCut]:
    """Splits as the gateway does: by length, then pads tables, then by length and line count."""
    for part in fill(text[start:stop], limit, len(text) + 1):
        padded, source = _with_padded_tables(part.text)
        cuts = list(fill(padded, limit, max_lines))
        # A reopened fence shifts the places in a part.
        shift = part.text.find(text[start + part.start : start + part.end].strip(SPACE)[:80])
        first, low, high = start + part.start - max(shift, 0), start + part.start, start + part.end
        for cut in cuts[:-1]:
            end = min(max(first + source(cut.end), low), high)
            yield cut._replace(start=low, end=end)
            low = end
        if cuts:
            yield cuts[-1]._replace(start=low, end=high, cause=part.cause)


def may_hold_table(text: str) -> bool:
    return "|" in text and bool(_TABLE.search(text))


def _with_padded_tables(text: str) -> tuple[str, Callable[[int], int]]:
    """Turns tables into code blocks. Also returns a function that maps offsets back to `text`."""
    fences = find_fences(text)
    starts = [fence.start for fence in fences]
    padded, done = "", 0
    marks: list[tuple[int, int, Rendering | None]] = [(0, 0, None)]
    for table in _TABLE.finditer(text) if "|" in text else ():
        index = bisect_right(starts, table.start())
        if (index and table.start() < fences[index - 1].end) or not (
            shown := rendered(table[0])
        ).code:
            continue
        padded += f"{text[done : table.start()]}```\n"
        marks.append((len(padded), table.start(), shown))
        padded, done = f"{padded}{shown.text}\n```", table.end()
        marks.append((len(padded), done, None))

    def source(at: int) -> int:
        placed, start, shown = marks[bisect_right(marks, at, key=lambda mark: mark[0]) - 1]
        return start + (shown.source(at - placed) if shown else at - placed)

    return padded + text[done:], source


def fill(text: str, limit: int, max_lines: int) -> Iterator[GatewayCut]:
    if len(text) <= limit and text.count("\n") < max_lines:
        yield GatewayCut(text, 0, len(text), "paragraph", True)
        return
    frame = _FenceMarks()  # the fence that is open before the current line
    reopened, start, end, lines = "", 0, 0, 0  # the message being filled
    line_start, nested = 0, list(_nested_paragraphs(text))

    def piece(cause: Cause) -> GatewayCut:
        body = reopened + _with_parents(text, start, end, nested)
        if len(body + frame.closing) > limit:
            body = reopened + text[start:end]
        if frame.closing:
            body = body.removesuffix("\n") + frame.closing
        return GatewayCut(body.rstrip(SPACE), start, end, cause, True)

    for line in text.split("\n"):
        line_end, next_frame = line_start + len(line), frame.after(line, limit)
        room = limit - len(next_frame.closing)
        line_room = max(max_lines - bool(next_frame.closing), 1)
        if not reopened and start == end:  # blank lines at the top are dropped
            start, lines = line_start, 0
        # The whole line is cut to the room that is left now, even if most of it goes elsewhere.
        step = room - len(reopened) - (line_start - start)
        step = max(min(step, room - len(frame.opening)), 1)
        for at, end_at in _segments(text, line_start, line_end, step, in_code=bool(frame.marker)):
            is_first = at == line_start
            too_long = len(reopened) + end_at - start > room
            if (too_long or lines + is_first > line_room) and (end > start or reopened):
                if text[start:end].strip(SPACE) or reopened:
                    in_line: Cause = "whitespace" if text[at] in SPACE else "hard"
                    between: Cause = "code_line" if frame.marker else "newline"
                    yield piece(between if is_first else in_line)
                reopened, start = frame.opening, at
                lines = bool(reopened) + (not is_first)
            end, lines = end_at, lines + is_first
        frame, line_start = next_frame, line_end + 1
    if text[start:end].strip(SPACE):
        yield piece("paragraph")


def _segments(
    text: str, start: int, stop: int, step: int, *, in_code: bool
) -> Iterator[tuple[int, int]]:
    while stop - start > step:
        found = None if in_code else _LAST_BREAK.match(text, start, start + step)
        end = found.end() if found else hard_cut(text, start, start + step)
        if end == stop:
            break
        yield start, end
        start = end
    yield start, stop


class _Nested(NamedTuple):
    """A paragraph with inline code, inside a list."""

    start: int  # of its text
    line_start: int
    list_start: int  # of the outermost item around it
    markers: str  # of all the items around it


def _nested_paragraphs(text: str) -> Iterator[_Nested]:
    items: list[tuple[int, int, str]] = []  # the open ones: start, width and marker
    paragraph, is_open, end, frame = None, False, -1, _FenceMarks()
    for line in text.split("\n") if "`" in text else ():
        start, end = end + 1, end + 1 + len(line)
        indent, item = len(line) - len(line.lstrip(" ")), _ITEM.match(line)
        in_code, frame = bool(frame.marker), frame.after(line, len(text) * 3)
        if in_code or frame.marker:  # a fence makes the gateway forget the list
            items, is_open = [], False
        elif indent == len(line):
            is_open = False
        else:
            if item or not is_open:
                items = [each for each in items if each[1] <= indent]
                items += [(start, item.end(), item[1])] if item else []
                at = start + (item.end() if item else indent)
                markers = "".join(marker for *_, marker in items)
                paragraph = _Nested(at, start, items[0][0], markers) if items else None
            is_open = True
            if paragraph and _INLINE_CODE.search(line):
                yield paragraph
                paragraph = None


def _with_parents(text: str, start: int, end: int, nested: list[_Nested]) -> str:
    """Returns `text[start:end]`, restoring list markers of `nested` items begun before it."""
    body, done = "", start
    for index in range(bisect_left(nested, (start,)), bisect_left(nested, (end,))):
        if (paragraph := nested[index]).list_start < start:
            body += text[done : paragraph.line_start] + paragraph.markers
            done = paragraph.start
    return body + text[done:end]
