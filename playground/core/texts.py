"""Measuring, comparing and changing long strings."""

import re
import sys
from collections.abc import Callable


def utf16_length(text: str) -> int:
    """Returns the length in UTF-16 units, as Telegram, JavaScript and Qt count it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def between(pattern: re.Pattern[str], text: str, change: Callable[[str], str]) -> str:
    """Applies `change` to the text between the matches of `pattern`, and keeps the matches."""
    parts: list[str] = []
    at = 0
    for kept in pattern.finditer(text):
        parts += change(text[at : kept.start()]), kept[0]
        at = kept.end()
    return "".join([*parts, change(text[at:])])


def common_length(one: str, start: int, other: str, at: int, most: int = sys.maxsize) -> int:
    """Returns the length of the common prefix of `one[start:]` and `other[at:]`.

    The time taken depends on that length, not on the length of the strings.
    """
    most = min(most, len(one) - start, len(other) - at)
    size, step, growing = 0, 32, True
    while step:
        if size + step <= most and other.startswith(
            one[start + size : start + size + step], at + size
        ):
            size += step
        else:
            growing = False
        step = step * 2 if growing else step // 2
    return size


def title_from(text: str, most: int = 60) -> str:
    """Returns the first words of `text`, on one line and without Markdown markers."""
    line = " ".join(text[: 4 * most].replace("**", "").split()).lstrip("#>*- ")
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
