"""The reading cursor: where a steady reader has got to in a chat."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from playground.analysis import Run
from playground.ui.chat.message import MessageRow
from playground.ui.chat.paint import color
from playground.ui.chat.rows import ChatStyle
from playground.ui.chat.scene import ChatLayout, ChatState


def is_paced_by_reader(run: Run) -> bool:
    block = run.settings.block
    return block.enabled and block.boundary == "reader" and not run.observed


class Cursor(NamedTuple):
    row: int
    part: int
    box: QRectF  # measured from the top of the part

    @classmethod
    def of(cls, chat: ChatState, scene: ChatLayout, look: ChatStyle, at_ms: int) -> "Cursor | None":
        lane = chat.lane
        offset = lane.reading.offset_at(chat.run.transcript, at_ms)
        if lane.name != "block" or offset is None:
            return None
        index = lane.bubble_at(offset)
        if (row := scene.row_of(index)) is None:
            return None
        bubble, message = lane.bubbles[index], scene.row(row)
        assert isinstance(message, MessageRow)
        share = (offset - bubble.start) / max(bubble.end - 1 - bubble.start, 1)
        part, box = message.place_of(min(max(share, 0), 1))
        return cls(row, part, box.adjusted(-look.px(4), -look.px(4), look.px(4), 0))

    def among(self, places: Iterable[tuple[int, int, int]], height: int) -> QRect:
        """Returns the cursor's box among these (row, part, y) places, or an empty one if hidden."""
        for row, part, y in places:
            box = self.box.translated(0, y)
            if (row, part) == self[:2] and box.top() >= 0 and box.bottom() <= height:
                return box.toAlignedRect()
        return QRect()


def paint_cursor(painter: QPainter, look: ChatStyle, box: QRect) -> None:
    """Paints the reading cursor as a vertical line under an arrowhead."""
    if box.isEmpty():
        return
    area = QRectF(box)
    x, top = area.center().x(), area.top()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color(look.colors.rate))
    painter.drawPolygon(QPolygonF([area.topLeft(), area.topRight(), QPointF(x, top + look.px(6))]))
    painter.drawRect(QRectF(x - look.scale, top, 2 * look.scale, area.height()))
