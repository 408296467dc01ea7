"""Measures, paints and hit-tests the rows of the token view at one moment."""

from bisect import bisect_left, bisect_right

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from playground.analysis import Lane
from playground.lanes.outcome import Bubble
from playground.lanes.transcript import Transcript
from playground.ui import explanations
from playground.ui.chat.paint import color
from playground.ui.colors import Colors
from playground.ui.tokens.cuts import GUTTER, Badge, Cuts, paint_badge
from playground.ui.tokens.folds import FOLD_HEIGHT, Fold, fold_label, paint_fold
from playground.ui.tokens.outline import Passage, TokenLine, TokenOutline, lines_of, passage_of
from playground.ui.tokens.tiles import LINE_HEIGHT, Tile, TileStyle, tile
from playground.ui.translate import tr

MARGIN = 12
_EDGE = 8  # above the first row and below the last
_BLANK_HEIGHT = 12
_INSET = 14  # the indent of an opened row's text


class TokenLayout:
    """Lays out the token view's rows.

    A line of the answer has one part. Thinking or a tool call has its folded row as the first part,
    followed by its lines if it is open.
    """

    def __init__(self, transcript: Transcript, lane: Lane, colors: Colors) -> None:
        self.outline = TokenOutline(transcript)
        self.colors = colors
        self.family = ""
        self.width = 100
        self.ratio = 1.0
        self.selected: int | None = None
        self.focused: int | None = None  # the activity that the keyboard would open
        self.opened: dict[int, tuple[Passage, list[TokenLine]]] = {}
        self._state: tuple[object, ...] = ()
        self.at_ms = self.arrived = self.shown = self.begun = 0
        self.show(transcript, lane)

    def show(self, transcript: Transcript, lane: Lane) -> None:
        before = self.outline.transcript.activities
        self.outline.grow(transcript)
        self.lane, self.cuts = lane, Cuts(transcript.text, lane)
        self._answer = Passage(transcript.text, transcript.token_ends, transcript.token_times)
        for index in self.opened:
            if transcript.activities[index].events != before[index].events:
                self._open(index)

    def seek(self, at_ms: int) -> bool:
        """Moves to `at_ms`, and returns whether anything looks different."""
        activities, curves = self.outline.transcript.activities, self.lane.curves
        self.at_ms, self.arrived = at_ms, self._answer.arrived(at_ms)
        self.shown = self.cuts.lane.delivery.reveals.reached(at_ms)
        self.begun = bisect_right(activities, at_ms, key=lambda each: each.start_ms)
        before = self._state
        self._state = (
            self.arrived,
            self.shown,
            self.begun,
            curves.cut.searchsorted(at_ms, "right"),
            curves.sent.searchsorted(at_ms, "right"),
            [fold_label(each, at_ms) for each in activities[: self.begun] if each.end_ms > at_ms],
        )
        return before != self._state

    def toggle(self, activity: int) -> None:
        if not self.opened.pop(activity, None):
            self._open(activity)

    def _open(self, activity: int) -> None:
        passage = passage_of(self.outline.transcript.activities[activity])
        self.opened[activity] = passage, lines_of(passage.text, 0, len(passage.text))

    def part_count(self, row: int) -> int:
        activity = self.outline.rows[row].activity
        return 1 + len(self.opened[activity][1]) if activity in self.opened else 1

    def height(self, row: int, part: int) -> int:
        height = self._top(row, part)
        if row == len(self.outline.rows) - 1 and part == self.part_count(row) - 1:
            height += _EDGE
        if not (text := self._text(row, part)):
            return height + FOLD_HEIGHT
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
        return None if offset is None or part else self.cuts.bubble_at(offset)

    def tip_at(self, row: int, part: int, point: QPoint) -> str:
        if not (text := self._text(row, part)):
            return tr("Click to open or fold. By keyboard: Left and Right, then Enter.")
        if badge := self._badge_at(row, part, point):
            _, _, index, merged = badge.cut
            if not merged:
                return explanations.caption(index, self.lane.bubbles[index])
            cut = explanations.cut(merged)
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
            if not part:
                self._paint_selection_bar(painter, text[1], y)
            if text[1].end > text[1].start:
                left = MARGIN + _INSET * bool(part)
                painter.translate(left, y)
                self._paint_line(painter, *text)
                painter.translate(-left, -y)
        elif (activity := self.outline.rows[row].activity) is not None:
            box = QRectF(MARGIN, y + 2, self.width - MARGIN - 4, FOLD_HEIGHT - 5)
            shown = self.outline.transcript.activities[activity]
            fold = Fold(shown, self.at_ms, activity in self.opened, activity == self.focused)
            paint_fold(painter, box, fold, self.colors, self.family)

    @property
    def _text_width(self) -> int:
        return max(self.width - MARGIN - GUTTER, 60)

    def _top(self, row: int, part: int) -> int:
        return 0 if row or part else _EDGE

    def _text(self, row: int, part: int) -> tuple[Passage, TokenLine] | None:
        line = self.outline.rows[row]
        if line.activity is None:
            return self._answer, line
        if not part:
            return None
        passage, lines = self.opened[line.activity]
        return passage, lines[part - 1]

    def _tile(self, passage: Passage, line: TokenLine) -> Tile:
        ink = self.colors.text if passage is self._answer else self.colors.muted
        return tile(
            passage.text[line.start : line.end], TileStyle(ink, self._text_width, self.ratio)
        )

    def _offset_at(self, row: int, part: int, point: QPoint) -> int | None:
        if not (text := self._text(row, part)):
            return None
        x, y = point.x() - MARGIN - _INSET * bool(part), point.y() - self._top(row, part)
        index, line = self._tile(*text).index_at(x, y), text[1]
        return None if index is None else min(line.start + index, line.end - 1)

    def _badges(self, made: Tile, line: TokenLine) -> list[Badge]:
        return self.cuts.badges(made, line.start, self._text_width, self.family)

    def _badge_at(self, row: int, part: int, point: QPoint) -> Badge | None:
        if part or not (text := self._text(row, part)):
            return None
        at = QPointF(point.x() - MARGIN, point.y() - self._top(row, part))
        badges = self._badges(self._tile(*text), text[1])
        return next((each for each in badges if each.box.adjusted(-2, 0, 2, 0).contains(at)), None)

    def _paint_line(self, painter: QPainter, passage: Passage, line: TokenLine) -> None:
        colors, made, start = self.colors, self._tile(passage, line), line.start
        is_answer = passage is self._answer
        own = (
            min(self.arrived, self._filler_start(line))
            if is_answer
            else passage.arrived(self.at_ms)
        )
        shown = min(self.shown, own) if is_answer else own
        painter.setPen(Qt.PenStyle.NoPen)
        if shown > start:
            tint = color(colors.accent if is_answer else colors.muted, 0.14)
            _fill(painter, made.tints(passage.ends, start, 0, shown - start), tint)
        if own > max(shown, start) and shown < line.end:
            _fill(painter, made.boxes(shown - start, own - start), color(colors.held))
            tints = made.tints(passage.ends, start, shown - start, own - start)
            _fill(painter, tints, color(colors.pacing, 0.16))
        if is_answer and (bubble := self._selected_bubble):
            low, high = bubble.start - start, bubble.end - start
            _fill(painter, made.boxes(low, min(high, shown - start)), color(colors.accent, 0.17))
        painter.drawImage(0, 0, made.image)
        if own < line.end:
            x, top = made.point_after(own - start) if own > start else (0, 0)
            veil, below = color(colors.card, 0.68), top + LINE_HEIGHT
            painter.fillRect(x, top, self.width, LINE_HEIGHT, veil)
            painter.fillRect(0, below, self.width, made.height - below, veil)
        if is_answer:
            for badge in self._badges(made, line):
                reached = badge.cut.t <= self.at_ms and badge.cut.offset <= self.arrived
                paint_badge(painter, badge, colors, self.family, reached)

    @property
    def _selected_bubble(self) -> Bubble | None:
        index, bubbles = self.selected, self.lane.bubbles
        return bubbles[index] if index is not None and 0 <= index < len(bubbles) else None

    def _paint_selection_bar(self, painter: QPainter, line: TokenLine, y: int) -> None:
        bubble = self._selected_bubble
        if not bubble or line.start >= bubble.end or line.end <= bubble.start:
            return
        top, bottom = 0, _BLANK_HEIGHT
        if line.end > line.start:
            made = self._tile(self._answer, line)
            if not (lit := made.boxes(bubble.start - line.start, bubble.end - line.start)):
                return
            top, bottom = lit[0].top() - 2, lit[-1].top() - 2 + LINE_HEIGHT
        painter.fillRect(4, y + top, 3, bottom - top, color(self.colors.accent))

    def _filler_start(self, line: TokenLine) -> int:
        """Returns the start of the next text that the model did not write, or the text's end."""
        fillers = self.outline.transcript.fillers
        index = bisect_right(fillers, line.start, key=lambda filler: filler[1])
        return fillers[index][0] if index < len(fillers) else len(self._answer.text)


def _fill(painter: QPainter, boxes: list[QRect], fill: QColor) -> None:
    if boxes:
        painter.setBrush(fill)
        painter.drawRects(boxes)
