"""The rows of the token view at one moment: their sizes, their paint and what stands where."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from playground.analysis import Lane
from playground.engine.transcript import Activity, Transcript
from playground.ui import wording
from playground.ui.chat.paint import color, fill_rounded, font
from playground.ui.colors import Colors
from playground.ui.tokens.cuts import GUTTER, Badge, Cuts, paint_badge
from playground.ui.tokens.outline import Line, Outline, Passage, lines_of, passage_of
from playground.ui.tokens.tiles import LINE_HEIGHT, Ink, Tile, tile
from playground.ui.words import tr

MARGIN = 12
_EDGE = 8  # above the first row and below the last
_BLANK_HEIGHT = 12
_FOLD_HEIGHT = 28
_INSET = 14  # of an opened row's text


class Sheet:
    """A line of the answer is one part. An activity is its folded row, then its lines if open."""

    def __init__(self, transcript: Transcript, lane: Lane, colors: Colors) -> None:
        self.outline = Outline(transcript)
        self.colors = colors
        self.family = ""
        self.width = 100
        self.ratio = 1.0
        self.selected: int | None = None
        self.focused: int | None = None  # the activity that the keyboard would open
        self.opened: dict[int, tuple[Passage, list[Line]]] = {}
        self._state: tuple[object, ...] = ()
        self.at_ms = self.arrived = self.shown = self.begun = 0
        self.show(lane)

    def show(self, lane: Lane) -> None:
        transcript = self.outline.transcript
        self.outline.grow()
        self.lane, self._cuts = lane, Cuts(transcript.text, lane)
        self._answer = Passage(transcript.text, transcript.token_ends, transcript.token_times)
        for index, (passage, _) in self.opened.items():
            if len(passage.ends) != len(transcript.activities[index].events):
                self._open(index)

    def seek(self, at_ms: int) -> bool:
        """True if anything looks different."""
        activities, delivery = self.outline.transcript.activities, self.lane.delivery
        self.at_ms, self.arrived = at_ms, self._answer.arrived(at_ms)
        self.shown = self._cuts.shown(at_ms)
        self.begun = bisect_right(activities, at_ms, key=lambda each: each.start_ms)
        before = self._state
        self._state = (
            self.arrived,
            self.shown,
            self.begun,
            bisect_right(delivery.blocks, at_ms, key=lambda block: block.t),
            bisect_right(delivery.bubbles, at_ms, key=lambda bubble: bubble.t),
            [self.label(each) for each in activities[: self.begun] if each.end_ms > at_ms],
        )
        return before != self._state

    def toggle(self, activity: int) -> None:
        if not self.opened.pop(activity, None):
            self._open(activity)

    def _open(self, activity: int) -> None:
        passage = passage_of(self.outline.transcript.activities[activity])
        self.opened[activity] = passage, lines_of(passage.text, 0, len(passage.text))

    def label(self, activity: Activity) -> str:
        """Its figures count up while it runs."""
        end = self.at_ms if activity.start_ms <= self.at_ms < activity.end_ms else activity.end_ms
        time = wording.duration((end - activity.start_ms + 50) // 100 * 100)
        if activity.kind == "tool":
            return tr(
                "Tool · {name} · {time}", name=" ".join(activity.name[:80].split()), time=time
            )
        count = bisect_right(activity.events, end, key=lambda event: event.t)
        if count == 1:
            return tr("Thinking · 1 token · {time}", time=time)
        return tr("Thinking · {count} tokens · {time}", count=count, time=time)

    def part_count(self, row: int) -> int:
        activity = self.outline.rows[row].activity
        return 1 + len(self.opened[activity][1]) if activity in self.opened else 1

    def height(self, row: int, part: int) -> int:
        height = self._top(row, part)
        if row == len(self.outline.rows) - 1 and part == self.part_count(row) - 1:
            height += _EDGE
        if not (text := self._text(row, part)):
            return height + _FOLD_HEIGHT
        passage, line = text
        return height + (
            self._tile(passage, line).height if line.end > line.start else _BLANK_HEIGHT
        )

    def locate(self, offset: int) -> tuple[int, int, int]:
        """The row, the part and the y in it where the text before `offset` ends."""
        row = self.outline.row_at(offset - 1)
        if not (text := self._text(row, 0)):
            return row, 0, 0
        line = text[1]
        _, top = self._tile(*text).point_after(min(offset, line.end) - line.start)
        return row, 0, top + self._top(row, 0)

    def head(self) -> tuple[int, int, int]:
        """Where the model is writing, as `locate` gives it."""
        activities, rows = self.outline.transcript.activities, self.outline.rows
        if not self.begun or activities[self.begun - 1].offset < self.arrived:
            return self.locate(self.arrived) if self.arrived else (0, 0, 0)
        row = self.row_of(self.begun - 1)
        if (activity := rows[row].activity) not in self.opened:
            return row, 0, 0
        passage, lines = self.opened[activity]
        return row, bisect_left(lines, passage.arrived(self.at_ms), key=lambda line: line.start), 0

    def row_of(self, activity: int) -> int:
        row = self.outline.row_at(self.outline.transcript.activities[activity].offset)
        while self.outline.rows[row].activity != activity:
            row -= 1
        return row

    def bubble_at(self, row: int, part: int, point: QPoint) -> int | None:
        if badge := self._badge_at(row, part, point):
            return badge.cut.bubble
        offset = self._offset_at(row, part, point)
        return None if offset is None or part else self._cuts.bubble_at(offset)

    def tip_at(self, row: int, part: int, point: QPoint) -> str:
        if not (text := self._text(row, part)):
            return tr("Click to open or fold. By keyboard: Left and Right, then Enter.")
        if badge := self._badge_at(row, part, point):
            _, _, index, merged = badge.cut
            if not merged:
                return wording.caption(index, self.lane.bubbles[index])
            cut = wording.cut(merged)
            return tr(
                "A block ended here ({cut}) and was merged into #{number}.",
                cut=cut,
                number=index + 1,
            )
        if (offset := self._offset_at(row, part, point)) is None:
            return ""
        passage, fillers = text[0], () if part else self.outline.transcript.fillers
        before = bisect_right(fillers, offset, key=lambda filler: filler[0])
        if before and offset < fillers[before - 1][1]:
            return tr("Not from the model: added to close the code that it left open.")
        token = bisect_right(passage.ends, offset)
        return tr(
            "Token {number} arrived at {seconds} s, after a gap of {gap} ms",
            number=token + 1 - before,
            seconds=f"{passage.times[token] / 1000:.3f}",
            gap=passage.times[token] - (passage.times[token - 1] if token else 0),
        )

    def paint(self, painter: QPainter, row: int, part: int, y: int) -> None:
        y += self._top(row, part)
        if text := self._text(row, part):
            if text[1].end > text[1].start:
                left = MARGIN + _INSET * bool(part)
                painter.translate(left, y)
                self._paint_line(painter, *text)
                painter.translate(-left, -y)
        elif (activity := self.outline.rows[row].activity) is not None:
            self._paint_fold(painter, activity, y)

    @property
    def _text_width(self) -> int:
        return max(self.width - MARGIN - GUTTER, 60)

    def _top(self, row: int, part: int) -> int:
        return 0 if row or part else _EDGE

    def _text(self, row: int, part: int) -> tuple[Passage, Line] | None:
        line = self.outline.rows[row]
        if line.activity is None:
            return self._answer, line
        if not part:
            return None
        passage, lines = self.opened[line.activity]
        return passage, lines[part - 1]

    def _tile(self, passage: Passage, line: Line) -> Tile:
        ink = self.colors.text if passage is self._answer else self.colors.muted
        return tile(passage.text[line.start : line.end], Ink(ink, self._text_width, self.ratio))

    def _offset_at(self, row: int, part: int, point: QPoint) -> int | None:
        if not (text := self._text(row, part)):
            return None
        x, y = point.x() - MARGIN - _INSET * bool(part), point.y() - self._top(row, part)
        index, line = self._tile(*text).index_at(x, y), text[1]
        return None if index is None else min(line.start + index, line.end - 1)

    def _badges(self, made: Tile, line: Line) -> list[Badge]:
        return self._cuts.badges(made, line.start, self._text_width, self.family)

    def _badge_at(self, row: int, part: int, point: QPoint) -> Badge | None:
        if part or not (text := self._text(row, part)):
            return None
        at = QPointF(point.x() - MARGIN, point.y() - self._top(row, part))
        badges = self._badges(self._tile(*text), text[1])
        return next((each for each in badges if each.box.adjusted(-2, 0, 2, 0).contains(at)), None)

    def _paint_line(self, painter: QPainter, passage: Passage, line: Line) -> None:
        colors, made, start = self.colors, self._tile(passage, line), line.start
        is_answer = passage is self._answer
        arrived = self.arrived if is_answer else passage.arrived(self.at_ms)
        own = min(arrived, self._filler_start(line)) if is_answer else arrived
        painter.setPen(Qt.PenStyle.NoPen)
        if own > start:
            first = bisect_right(passage.ends, start) // 2 * 2  # the even tokens are tinted
            ends = passage.ends[max(first - 1, 0) : bisect_left(passage.ends, line.end) + 1]
            edges = tuple([end - start for end in (ends if first else [0, *ends])])
            if is_answer and self.shown < own and self.shown < line.end:
                painter.setBrush(color(colors.held))
                painter.drawRects(made.boxes(self.shown - start, own - start))
            painter.setBrush(color(colors.accent if is_answer else colors.muted, 0.14))
            painter.drawRects(made.tints(edges, own - start))
        painter.drawImage(0, 0, made.image)
        if own < line.end:
            x, top = made.point_after(own - start) if own > start else (0, 0)
            veil = color(colors.card, 0.7)
            painter.fillRect(x, top, self.width, LINE_HEIGHT, veil)
            painter.fillRect(
                0, top + LINE_HEIGHT, self.width, made.height - top - LINE_HEIGHT, veil
            )
        if is_answer:
            if self.selected is not None and 0 <= self.selected < len(self.lane.bubbles):
                bubble = self.lane.bubbles[self.selected]
                if lit := made.boxes(bubble.start - start, bubble.end - start):
                    painter.setBrush(color(colors.accent, 0.2))
                    painter.drawRects(lit)
                    top, bottom = lit[0].top() - 2, lit[-1].bottom() + 2
                    painter.fillRect(-8, top, 3, bottom - top, color(colors.accent))
            for badge in self._badges(made, line):
                reached = badge.cut.t <= self.at_ms and badge.cut.offset <= self.arrived
                paint_badge(painter, badge, colors, self.family, reached)

    def _filler_start(self, line: Line) -> int:
        """Where the model's own text ends, looking from this line on."""
        fillers = self.outline.transcript.fillers
        index = bisect_right(fillers, line.start, key=lambda filler: filler[1])
        return fillers[index][0] if index < len(fillers) else len(self._answer.text)

    def _paint_fold(self, painter: QPainter, index: int, y: int) -> None:
        colors, activity = self.colors, self.outline.transcript.activities[index]
        box = QRectF(MARGIN, y + 2, self.width - MARGIN - 4, _FOLD_HEIGHT - 5)
        begun = index < self.begun
        fill = colors.tool if activity.kind == "tool" else colors.thinking
        ink = color(colors.text, 0.8) if begun else color(colors.faint)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill_rounded(painter, box, 6, color(fill, 0.7 if begun else 0.2))
        corners = (
            ((-4, -2), (4, -2), (0, 3)) if index in self.opened else ((-2, -4), (3, 0), (-2, 4))
        )
        middle = QPointF(box.left() + 12, box.center().y())
        painter.setBrush(ink)
        painter.drawPolygon(QPolygonF([middle + QPointF(*corner) for corner in corners]))
        if index == self.focused:
            painter.setPen(color(colors.accent))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(font(self.family, 12))
        painter.setPen(ink)
        box.adjust(22, 0, -6, 0)
        label = painter.fontMetrics().elidedText(
            self.label(activity), Qt.TextElideMode.ElideMiddle, round(box.width())
        )
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, label)
