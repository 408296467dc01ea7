"""The folded row of a stretch of thinking or a tool call."""

from bisect import bisect_right
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from playground.lanes.transcript import Activity
from playground.ui import explanations
from playground.ui.chat.paint import color, fill_rounded, font
from playground.ui.colors import Colors
from playground.ui.translate import tr

FOLD_HEIGHT = 28
_ARROWS = {False: ((-2, -4), (3, 0), (-2, 4)), True: ((-4, -2), (4, -2), (0, 3))}


class Fold(NamedTuple):
    activity: Activity
    at_ms: int
    opened: bool
    focused: bool


def fold_label(activity: Activity, at_ms: int) -> str:
    """Returns the label of a folded row, whose figures count up while the activity runs."""
    end = at_ms if activity.start_ms <= at_ms < activity.end_ms else activity.end_ms
    time = explanations.duration(round(end - activity.start_ms, -2))
    if activity.kind == "tool":
        return tr("Tool · {name} · {time}", name=" ".join(activity.name[:80].split()), time=time)
    count = bisect_right(activity.events, end, key=lambda event: event.t)
    if count == 1:
        return tr("Thinking · 1 token · {time}", time=time)
    return tr("Thinking · {count} tokens · {time}", count=count, time=time)


def paint_fold(painter: QPainter, box: QRectF, fold: Fold, colors: Colors, family: str) -> None:
    begun = fold.activity.start_ms <= fold.at_ms
    fill = colors.tool if fold.activity.kind == "tool" else colors.thinking
    ink = color(colors.text, 0.8 if begun else 0.32)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    fill_rounded(painter, box, 6, color(fill, 0.7 if begun else 0.2))
    middle = QPointF(box.left() + 12, box.center().y())
    painter.setBrush(ink)
    painter.drawPolygon(QPolygonF([middle + QPointF(*corner) for corner in _ARROWS[fold.opened]]))
    if fold.focused:
        painter.setPen(color(colors.accent))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setFont(font(family, 12))
    painter.setPen(ink)
    room = box.adjusted(22, 0, -6, 0)
    label = painter.fontMetrics().elidedText(
        fold_label(fold.activity, fold.at_ms), Qt.TextElideMode.ElideMiddle, round(room.width())
    )
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, label)
