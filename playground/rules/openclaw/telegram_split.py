"""Telegram's split: the visible text is cut to the limit, then each piece until its HTML fits."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache, partial

from playground.rules.openclaw.rendering import Rendering, rendered
from playground.rules.openclaw.units import hard_cut, inside_a_word, last_space

# The most that each character can add. A line may open a code block, a list marker may get a line,
# an indent and a number of its own, and a dot or a colon may make a link.
_GROWTH = {"_<": 3, "~&": 4, "`": 7, ":": 15, "*+-": 22, ">": 25, "\n.)": 32}
_BY_BYTE = bytes(sum(n for marks, n in _GROWTH.items() if chr(c) in marks) for c in range(256))
_ADDRESS = re.compile(r"\.[A-Za-z]{2}")
_HARMLESS = re.compile(r"[.)](?<!\d.)(?![A-Za-z])")  # in neither a list marker nor an address
_CELL_END = re.compile(r"\n|(?<!\\)\|")
_BRACKET = re.compile(r"[()]")


@lru_cache(maxsize=1024)  # most blocks stay the same when a slider moves
def surely_fits(markdown: str, limit: int) -> bool:
    """Returns True if the HTML must fit. This quick bound saves parsing nearly every block."""
    marks = markdown.replace("--", "").replace("**", "_")  # doubled, they mark no list item
    size = len(markdown) + sum(f"\n{marks}".encode("ascii", "ignore").translate(_BY_BYTE))
    if "://" in markdown or _ADDRESS.search(markdown):  # a link repeats its text as its target
        size += len(markdown)
    if "|" in markdown:
        size += sum(_padded(part) for part in markdown.split("\n\n") if "|" in part and "-" in part)
    if size > limit:
        size -= _BY_BYTE[ord(".")] * len(_HARMLESS.findall(markdown))
    return size <= limit


def _padded(table: str) -> int:
    """Returns an upper bound for the length of `table` once its cells are padded."""
    rows, per_char = table.split("\n"), 1 if table.isascii() else 2
    columns = max(row.count("|") for row in rows) + 1
    widest = sorted(map(len, _CELL_END.split(table)))[-columns:]
    return len(rows) * (per_char * sum(widest) + len("| --- ") * columns)


@lru_cache(maxsize=32)
def telegram_cuts(markdown: str, limit: int) -> list[int]:
    """Where in `markdown` each message but the last ends."""
    shown = rendered(markdown)
    ends = [
        end
        for span in _spans(shown, 0, len(shown.text), limit)
        for end in _fit(shown, *span, limit)
    ]
    return [shown.source(end) for end in ends[:-1]]


def _fit(shown: Rendering, start: int, end: int, limit: int) -> Iterator[int]:
    pending = [(start, end)]
    while pending:
        start, end = pending.pop()
        if end - start <= 2 or shown.html_length(start, end) <= limit:
            yield end
            continue
        size = bisect_right(range(start + 1, end), limit, key=partial(shown.html_length, start))
        if size:
            pending += reversed(list(_spans(shown, start, end, size)))
        else:  # not even the tags fit
            yield end


def _spans(shown: Rendering, start: int, stop: int, size: int) -> Iterator[tuple[int, int]]:
    while stop - start > size:
        end = _break(shown, start, hard_cut(shown.text, start, start + size))
        yield start, end
        start = end
    if start < stop:
        yield start, stop


def _break(shown: Rendering, start: int, high: int) -> int:
    end = plain_break(shown.text, start, high)
    index = bisect_left(shown.code, (end,))
    if index and end < shown.code[index - 1][1]:
        return inside_a_word(shown.text, max(start, shown.code[index - 1][0]), high)
    return end


def plain_break(text: str, start: int, high: int) -> int:
    """Returns the offset after the last line feed, or else space, preferably outside brackets."""
    outside = list(_outside_brackets(text, start, high))[::-1]
    for spans in (outside, [(start, high)]):
        for low, top in spans:
            if (at := text.rfind("\n", max(low, start + 1), top)) >= 0:
                return at + 1
        for low, top in spans:
            if (at := last_space(text, max(low, start + 1), top)) >= 0:
                return at + 1
    return high


def _outside_brackets(text: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    depth = 0
    for bracket in _BRACKET.finditer(text, start, stop):
        if bracket[0] == "(":
            if not depth:
                yield start, bracket.start()
            depth += 1
        elif depth:
            depth, start = depth - 1, bracket.end()
    if not depth:
        yield start, stop
