"""Wraps and draws one line of raw text, and maps between its characters and pixels."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple, cast

from cachetools import LRUCache, cached
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPainter, QTextLayout, QTextLine, QTextOption

from playground.ui.chat.paint import advance, blank_image, color, font

FONT_SIZE = 13
LINE_HEIGHT = 21
_BASELINE = 15
_CACHE_BYTES = 16_000_000  # a pane full of text on a 5K screen
# Qt would hide these characters or break the line at them. Each is replaced by exactly one
# character, so that offsets stay valid.
_VISIBLE: dict[int, str] = {
    **{code: chr(0x2400 + code) for code in range(32) if code != 9},
    **dict.fromkeys((0x0D, 0x2028, 0x2029), " "),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
}


class TileStyle(NamedTuple):
    """Everything that a tile depends on, apart from its text."""

    color: str
    width: int
    ratio: float


class Tile:
    """One drawn line. It is shaped whole, since a token may end inside an emoji or Arabic word."""

    def __init__(self, text: str, ink: TileStyle) -> None:
        self.length = len(text)
        self._width = ink.width
        self._units: list[int] | None = None  # UTF-16 offsets, since Qt counts an emoji as two
        if text and not text.isascii() and max(text) > "\uffff":
            self._units = [0, *accumulate(1 + (each > "\uffff") for each in text)]
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTabStopDistance(advance("    ", "", FONT_SIZE))
        self._layout = QTextLayout(text.translate(_VISIBLE), font("", FONT_SIZE))
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._lines: list[QTextLine] = []
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(ink.width)
            top = len(self._lines) * LINE_HEIGHT
            line.setPosition(QPointF(0, top + _BASELINE - line.ascent()))
            self._lines.append(line)
        self._layout.endLayout()
        self._starts = [self._index(line.textStart()) for line in self._lines]
        self._edges: tuple[int, list[int]] = 0, []
        self._tints: list[tuple[int, QRect]] = []
        self.height = len(self._lines) * LINE_HEIGHT
        width = max(line.naturalTextRect().right() for line in self._lines)
        self.image = blank_image(min(width, ink.width) + 2, self.height, ink.ratio)
        with QPainter(self.image) as painter:
            painter.setPen(color(ink.color))
            self._layout.draw(painter, QPointF())

    def point_after(self, index: int) -> tuple[int, int]:
        """The x where the text before `index` ends, and the top of that line."""
        line = max(bisect_right(self._starts, index - 1) - 1, 0)
        return self._x(line, index), line * LINE_HEIGHT

    def ends_line(self, index: int) -> bool:
        """Whether only white space follows on the same wrapped line."""
        x, top = self.point_after(index)
        return x >= self._lines[top // LINE_HEIGHT].naturalTextRect().right() - 1

    def index_at(self, x: int, y: int) -> int | None:
        line = self._lines[min(max(y // LINE_HEIGHT, 0), len(self._lines) - 1)]
        box = line.naturalTextRect()
        if not box.left() <= x < box.right():
            return None
        return self._index(line.xToCursor(x, line.CursorPosition.CursorOnCharacter))

    def boxes(self, start: int, end: int) -> list[QRect]:
        """Returns the boxes that cover the characters from `start` to `end`, one per line."""
        start, end = max(start, 0), min(end, self.length)
        boxes = []
        line = bisect_right(self._starts, start) - 1
        while start < end:
            stop = min(self._starts[line + 1], end) if line + 1 < len(self._starts) else end
            left, right = sorted((self._x(line, start), self._x(line, stop)))
            boxes.append(QRect(left, line * LINE_HEIGHT + 2, right - left, LINE_HEIGHT - 3))
            start, line = stop, line + 1
        return boxes

    def tints(self, ends: list[int], offset: int, start: int, end: int) -> list[QRect]:
        """Returns the boxes of every second token that ends after `start`, up to `end`.

        `ends` are the tokens' ends in a text where this line starts at `offset`.
        """
        first = bisect_right(ends, offset) // 2 * 2
        last = bisect_left(ends, offset + self.length) + 1
        edges = [ends[first - 1] if first else 0, *ends[first:last]]
        if (offset, edges) != self._edges:
            self._edges = offset, edges
            self._tints = [
                (min(high - offset, self.length), box)
                for low, high in zip(edges[::2], edges[1::2], strict=False)
                for box in self.boxes(low - offset, high - offset)
            ]
        return [box for high, box in self._tints if start < high <= end]

    def _x(self, line: int, index: int) -> int:
        unit = self._units[index] if self._units else index
        x, _ = cast("tuple[float, int]", self._lines[line].cursorToX(unit))
        return min(round(x), self._width)

    def _index(self, unit: int) -> int:
        return bisect_right(self._units, unit) - 1 if self._units else unit


@cached(
    LRUCache(
        _CACHE_BYTES, getsizeof=lambda made: made.image.sizeInBytes() + 100 * made.length + 2000
    ),
    key=lambda *arguments: arguments,
)
def tile(text: str, ink: TileStyle, /) -> Tile:
    return Tile(text, ink)
