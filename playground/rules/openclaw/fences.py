"""Code fences as OpenClaw finds them: by their lines alone, whatever list or quote holds them."""

import re
from typing import NamedTuple

FENCE_LINE = re.compile(r"^( {0,3})(`{3,}|~{3,})(.*)", re.MULTILINE)


class Fence(NamedTuple):
    start: int
    end: int  # of its closing line, or of the text while it is open
    opening: str  # its first line
    indent: str
    marker: str
    closed_at: int | None  # where its closing line starts


def closing_line(marker: str) -> re.Pattern[str]:
    return re.compile(rf"^ {{0,3}}{marker[0]}{{{len(marker)},}}[ \t\r]*$", re.MULTILINE)


def find_fences(text: str, at: int = 0) -> list[Fence]:
    fences: list[Fence] = []
    while line := FENCE_LINE.search(text, at):
        closing = closing_line(line[2]).search(text, line.end())
        at = closing.end() if closing else len(text)
        closed_at = closing.start() if closing else None
        fences.append(Fence(line.start(), at, line[0], line[1], line[2], closed_at))
    return fences
