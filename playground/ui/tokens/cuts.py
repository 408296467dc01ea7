"""Where a lane cut the text, and the badges that say so."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from playground.analysis import Lane
from playground.lanes.outcome import Block, Bubble
from playground.ui.chat.paint import advance, color, fill_rounded, font
from playground.ui.colors import Colors
from playground.ui.tokens.tiles import LINE_HEIGHT, Tile

GUTTER = 30  # Badges get a fixed margin, so that they never move the text during a drag.
_SIGNS = {"paragraph": "¶", "newline": "↵", "hard": "!"}
_MAX_TRAILING_SPACE = 200
_BADGE_FONT = 10


class CutMark(NamedTuple):
    offset: int  # after the last character that is not white space
    t: int
    bubble: int
    merged: Block | None  # a block that ended here, inside the bubble


class Badge(NamedTuple):
    box: QRectF
    label: str  # empty for a thin mark between characters
    cut: CutMark


class Cuts:
    def __init__(self, text: str, lane: Lane) -> None:
        self._text, self.lane = text, lane
        self._reach = np.maximum.accumulate(lane.spans[2])  # a bot's bubbles may overlap

    def bubble_at(self, offset: int) -> int | None:
        return next((index for index, _ in self._bubbles_in(offset, offset + 1)), None)

    def within(self, start: int, end: int) -> list[CutMark]:
        """Returns the cuts that directly follow a character in `text[start:end]`."""
        cuts = []
        for index, bubble in self._bubbles_in(start, end):
            cuts += [
                CutMark(self._trimmed(block.end), block.t, index, block)
                for block in bubble.blocks[:-1]
                if start < block.end <= end + _MAX_TRAILING_SPACE
            ]
            cuts.append(CutMark(self._trimmed(bubble.end), bubble.t, index, None))
        return [cut for cut in cuts if start < cut.offset <= end]

    def badges(self, tile: Tile, start: int, width: int, family: str) -> list[Badge]:
        """Returns the badges for a tile that begins at `start`. `width` excludes the gutter."""
        badges = []
        by_line: dict[int, list[CutMark]] = {}
        for cut in self.within(start, start + tile.length):
            x, top = tile.point_after(cut.offset - start)
            last = tile.ends_line(cut.offset - start)
            if cut.merged or not last:
                badges.append(Badge(QRectF(x + (2 if last else -1), top + 1, 2, 19), "", cut))
            if not cut.merged:
                by_line.setdefault(top, []).append(cut)
        for top, cuts in by_line.items():
            cut = cuts[-1]
            inline = tile.ends_line(cut.offset - start)
            x = tile.point_after(cut.offset - start)[0] + 3 if inline else width + 3
            label = str(cut.bubble + 1)
            signed = f"{label} {_SIGNS.get(self.lane.bubbles[cut.bubble].cause, '')}".strip()
            if x + advance(signed, family, _BADGE_FONT, True) + 8 <= width + GUTTER:
                label = signed
            size = max(advance(label, family, _BADGE_FONT, True) + 8, 16)
            box = QRectF(min(x, width + GUTTER - size), top + 3, size, LINE_HEIGHT - 5)
            badges.append(Badge(box, label, cut))
        return badges

    def _bubbles_in(self, start: int, end: int) -> Iterator[tuple[int, Bubble]]:
        starts, indexes, _ = self.lane.spans
        first, last = self._reach.searchsorted(start, "right"), starts.searchsorted(end)
        return ((index, self.lane.bubbles[index]) for index in indexes[first:last].tolist())

    def _trimmed(self, end: int) -> int:
        start = max(end - _MAX_TRAILING_SPACE, 0)
        return start + len(self._text[start:end].rstrip())


def paint_badge(painter: QPainter, badge: Badge, colors: Colors, family: str, made: bool) -> None:
    """A cut that is not `made` yet is faint, like the text around it."""
    fill = colors.idle if badge.cut.merged else colors.accent
    if not badge.label:
        painter.fillRect(badge.box, color(fill, 1 if made else 0.45))
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fill_rounded(painter, badge.box, 4, color(fill, 1 if made else 0.16))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setFont(font(family, _BADGE_FONT, True))
    painter.setPen(color(colors.card if made else fill))
    painter.drawText(badge.box, Qt.AlignmentFlag.AlignCenter, badge.label)
