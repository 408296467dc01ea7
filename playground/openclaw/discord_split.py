"""Discord's split, which fills each message line by line up to a length and a line count."""

from collections.abc import Iterator

from playground.engine import Cause
from playground.openclaw.cutting import Cut
from playground.openclaw.fences import FENCE_LINE, closing_line
from playground.openclaw.units import SPACE, hard_cut, last_space


def discord_pieces(text: str, start: int, stop: int, limit: int, max_lines: int) -> Iterator[Cut]:
    opening = closing = marker = ""  # of the fence that is open before the line in hand
    reopened, end, lines = "", start, 0  # with `start`, the message being filled
    line_start = start
    for line in text[start:stop].split("\n"):
        line_end = line_start + len(line)
        next_opening, next_closing, next_marker = opening, closing, marker
        if marker and closing_line(marker).match(line):
            next_opening = next_closing = next_marker = ""
        elif not marker and (fence := FENCE_LINE.match(line)):
            frame = f"{line}\n", f"\n{fence[1]}{fence[2]}"
            if len(frame[0] + frame[1]) < limit:
                next_opening, next_closing, next_marker = *frame, fence[2]
        room = limit - len(next_closing)
        line_room = max(max_lines - bool(next_closing), 1)
        if not reopened and start == end:  # blank lines at the top are dropped
            start, lines = line_start, 0
        # The whole line is cut to the room that is left now, even if most of it goes elsewhere.
        step = max(room - len(reopened) - (line_start - start), 1)
        step = min(step, room - len(opening)) if opening else step
        for at, end_at in _segments(
            text, line_start, line_end, step, in_code=bool(marker or next_marker)
        ):
            is_first = at == line_start
            too_long = len(reopened) + end_at - start > room
            if (too_long or lines + is_first > line_room) and (end > start or reopened):
                cause: Cause = "code_line" if closing else "newline"
                if not is_first:
                    cause = "whitespace" if text[at] in SPACE else "hard"
                body = reopened + text[start:end]
                if text[start:end].strip(SPACE) or reopened:
                    piece = body.removesuffix("\n") + closing if closing else body
                    yield Cut(piece, start, end, cause, True)
                reopened, start, lines = opening, at, bool(opening) + (not is_first)
            end, lines = end_at, lines + is_first
        opening, closing, marker = next_opening, next_closing, next_marker
        line_start = line_end + 1
    if text[start:end].strip(SPACE):
        body = reopened + text[start:end]
        yield Cut(body.removesuffix("\n") + closing if closing else body, start, end, "paragraph")


def _segments(
    text: str, start: int, stop: int, step: int, *, in_code: bool
) -> Iterator[tuple[int, int]]:
    while stop - start > step:
        end = -1 if in_code else last_space(text, start + 1, start + step)
        end = hard_cut(text, start, start + step) if end < 0 else end
        if end == stop:
            break
        yield start, end
        start = end
    yield start, stop
