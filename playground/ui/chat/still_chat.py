"""Paints a chat without a widget, scrolled to its newest text, for Present and for exports."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from playground.ui.chat.cursor import Cursor, is_paced_by_reader, paint_cursor
from playground.ui.chat.paint import color
from playground.ui.chat.rows import ChatStyle
from playground.ui.chat.scene import ChatLayout, ChatState

_GLIDE_MS = 450
_MEASURED_WEIGHT = 20_000  # a longer chat jumps instead of gliding, to spare measuring it all


class StillChat:
    def __init__(self, chat: ChatState, look: ChatStyle, height: int, *, glides: bool) -> None:
        self._chat, self._look, self._height, self._glides = chat, look, height, glides
        self._scene = ChatLayout(chat, look, None, annotated=False)
        self._overflow: int | None = None
        self._at_ms = self._glide_from_ms = self._glide = 0

    def overflow(self, at_ms: int) -> int | None:
        """By how many pixels the chat is taller than the screen. None if it is very long."""
        if self._chat.seek(at_ms):
            self._scene = ChatLayout(self._chat, self._look, None, annotated=False)
            before, self._overflow = self._overflow, None
            if self._scene.weights[-1] <= _MEASURED_WEIGHT:
                total = sum(height for _, _, height in self._parts())
                self._overflow = max(total - self._height, 0)
            self._glide = self._lag(at_ms)
            if self._glides and before is not None and self._overflow is not None:
                self._glide = min(max(self._glide + self._overflow - before, 0), self._height)
            self._glide_from_ms = at_ms
        if not 0 <= at_ms - self._at_ms < _GLIDE_MS:  # a seek does not glide
            self._glide = 0
        self._at_ms = at_ms
        return self._overflow

    def settle(self) -> None:
        self._glide = 0

    def paint(self, painter: QPainter, left: int, top: int, at_ms: int) -> None:
        self.overflow(at_ms)
        y, places = self._height + self._lag(at_ms), []
        for row, part, height in self._parts():
            y -= height
            places.append((row, part, y))
            if y <= 0:
                break
        lift, area = max(y, 0), QRect(0, 0, self._look.width, self._height)
        if self._scene.typing:
            self._scene.typing.at_ms = at_ms
        painter.save()
        painter.translate(left, top)
        painter.setClipRect(area)
        painter.fillRect(area, color(self._look.skin.background))
        for row, parts in groupby(reversed(places), key=lambda place: place[0]):
            self._scene.row(row).paint(painter, {part: at - lift for _, part, at in parts})
        if is_paced_by_reader(self._chat.run) and (
            cursor := Cursor.of(self._chat, self._scene, self._look, at_ms)
        ):
            paint_cursor(
                painter, self._look, cursor.among(places, self._height + lift).translated(0, -lift)
            )
        painter.restore()

    def _lag(self, at_ms: int) -> int:
        left = min(max(1 - (at_ms - self._glide_from_ms) / _GLIDE_MS, 0), 1)
        return round(self._glide * left**3)

    def _parts(self) -> Iterator[tuple[int, int, int]]:
        """Yields the row, part and height of each part, from the bottom up."""
        for number in reversed(range(len(self._scene.weights) - 1)):
            row = self._scene.row(number)
            for part in reversed(range(row.parts)):
                yield number, part, row.height(part)
