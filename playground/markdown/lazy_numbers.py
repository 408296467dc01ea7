"""Counts up a list whose items are all numbered 1, as Markdown does."""

import re
from typing import NamedTuple

ITEM = re.compile(r"(\d{1,9})[.)][ \t]")


class LazyItem(NamedTuple):
    at: int
    number: int
    list_start: int


class ListNumbering:
    """Numbers list items. Call `line` for each line that is neither blank nor inside a fence."""

    def __init__(self) -> None:
        self._lists: dict[int, LazyItem] = {}  # each open list's latest item, by indent

    def line(self, at: int, indent: int, item: re.Match[str] | None) -> LazyItem | None:
        """Returns the line's item with its true number, if the model wrote another number."""
        last = self._lists.get(indent)
        if self._lists:
            self._lists = {depth: each for depth, each in self._lists.items() if depth < indent}
        if not item or item[1] != "1":
            return None
        self._lists[indent] = (
            last._replace(at=at, number=last.number + 1) if last else LazyItem(at, 1, at)
        )
        return last and self._lists[indent]
