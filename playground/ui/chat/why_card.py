"""The card under the selected bubble: what it waited for, and why it ends where it does."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from playground.analysis import Run
from playground.lanes import Bubble
from playground.tuning.holds import holds
from playground.ui import explanations, wait_causes
from playground.ui.chat.paint import color, fill_rounded
from playground.ui.chat.rows import WRAP, ChatStyle, paint_label
from playground.ui.translate import tr

Before = tuple[Run, Bubble]  # the selected bubble, under the settings when it was selected


class WhyCard:
    def __init__(
        self, look: ChatStyle, run: Run, index: int, bubble: Bubble, before: Before | None
    ):
        self._look, self._holds = look, holds(run, bubble)
        took = explanations.duration(sum(bubble.waits))
        self.title = tr("Why #{number} was held for {time}", number=index + 1, time=took)
        if before and explanations.duration(sum(before[1].waits)) != took:
            self.title = wait_causes.beside(self.title, sum(before[1].waits))
        causes = wait_causes.lines(self._holds, holds(*before) if before else None)
        self.lines = [*(line for _, line in causes), explanations.why(bubble)]
        self._dots = [wait_causes.color(kind, look.colors) for kind, _ in causes]
        self._width = look.width - look.margin - look.px(4)
        self._indents = [*[look.px(14)] * len(causes), 0]
        self._heights = [
            look.wrapped_height(line, 12, self._width - 2 * look.px(11) - indent) + look.px(4)
            for line, indent in zip(self.lines, self._indents, strict=True)
        ]
        self.height = look.px(54) + sum(self._heights)

    def paint(self, painter: QPainter, top: int) -> None:
        look, colors = self._look, self._look.colors
        card = QRectF(look.margin, top, self._width, self.height)
        painter.setPen(color(colors.border))
        painter.setBrush(color(colors.card))
        painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), look.px(8), look.px(8))
        left, width = card.left() + look.px(11), card.width() - 2 * look.px(11)
        at = QPointF(left, top + look.px(22))
        paint_label(painter, look, at, self.title, 13, colors.text, bold=True)
        self._paint_bar(painter, QRectF(left, top + look.px(32), width, look.px(8)))
        y = top + look.px(48)
        painter.setFont(look.font(12))
        rows = zip(self.lines, self._heights, self._indents, [*self._dots, ""], strict=True)
        for line, height, indent, dot in rows:
            if dot:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(color(dot))
                painter.drawEllipse(QRectF(left, y + look.px(4), look.px(8), look.px(8)))
            painter.setPen(color(colors.text if dot else colors.muted))
            painter.drawText(QRectF(left + indent, y, width - indent, height), WRAP, line)
            y += height

    def _paint_bar(self, painter: QPainter, bar: QRectF) -> None:
        colors, radius = self._look.colors, bar.height() / 2
        total, left = sum(each.ms for each in self._holds), bar.left()
        fill_rounded(painter, bar, radius, color(colors.raised))
        for kind, _, ms in self._holds:
            width = bar.width() * ms / total
            painter.save()
            painter.setClipRect(QRectF(left, bar.top(), width, bar.height()))
            fill_rounded(painter, bar, radius, color(wait_causes.color(kind, colors)))
            painter.restore()
            left += width
