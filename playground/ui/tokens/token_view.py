"""Shows a reply token by token, and handles selection, the mouse and the keyboard."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from playground.analysis import Lane, Run
from playground.ui.chat.paint import color
from playground.ui.chat.scroller import Place, Scroller
from playground.ui.colors import LIGHT, Colors
from playground.ui.tokens.text_layout import TokenLayout
from playground.ui.tokens.tiles import LINE_HEIGHT
from playground.ui.translate import tr

_HEAD_AT = 0.75  # the newest text's place as a fraction of the height, so later text shows


class TokenView(Scroller):
    bubble_clicked = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._text_layout: TokenLayout | None = None
        self._colors = LIGHT
        self._at_ms = 0
        self._selected: int | None = None
        self.setAccessibleName(tr("Tokens"))
        self._set_bar_background(LIGHT.card)

    def show_lane(self, run: Run, lane: Lane) -> None:
        if self._text_layout and run.transcript.continues(
            old := self._text_layout.outline.transcript
        ):
            arrived = self._text_layout.arrived, self._text_layout.begun
            is_new = old is not run.transcript or lane.delivery != self._text_layout.lane.delivery
            self._text_layout.show(run.transcript, lane)
            self._text_layout.seek(self._at_ms)
            if arrived != (self._text_layout.arrived, self._text_layout.begun):
                self._content_changed()
            elif is_new:
                self._invalidate()
        else:
            self._text_layout = TokenLayout(run.transcript, lane, self._colors)
            self._text_layout.selected = self._selected
            self._text_layout.seek(self._at_ms)
            self._follow()

    def set_time(self, at_ms: int) -> None:
        before, self._at_ms = self._at_ms, at_ms
        if self._text_layout and self._text_layout.seek(at_ms):
            # After a rewind, follow again, since the text scrolled to has yet to arrive.
            if at_ms < before:
                self._follow()
            else:
                self._time_moved(self._selected)
                self._content_changed()

    def set_colors(self, colors: Colors) -> None:
        self._colors = colors
        if self._text_layout:
            self._text_layout.colors = colors
        self._set_bar_background(colors.card)
        self._invalidate()

    def set_selected(self, index: int | None) -> None:
        if index != self._selected:
            self._selected = index
            if self._text_layout:
                self._text_layout.selected = index
            self._reveal(index)

    def tip_at(self, point: QPoint) -> str:
        """Returns the tooltip for `point`."""
        hit = self._hit(point)
        return self._text_layout.tip_at(*hit) if self._text_layout and hit else ""

    def _visible(self) -> list[Place]:
        if text_layout := self._text_layout:
            family = ",".join(self.font().families())
            fit = self.viewport().width(), self.devicePixelRatioF(), family
            if fit != (text_layout.width, text_layout.ratio, text_layout.family):
                text_layout.width, text_layout.ratio, text_layout.family = fit
                self._places = None
        return super()._visible()

    def _weights(self) -> Sequence[int]:
        return self._text_layout.outline.weights if self._text_layout else ()

    def _part_count(self, row: int) -> int:
        return self._text_layout.part_count(row) if self._text_layout else 0

    def _part_height(self, row: int, part: int) -> int:
        return self._text_layout.height(row, part) if self._text_layout else 0

    def _newest(self) -> Place:
        assert self._text_layout
        row, part, y = self._text_layout.head()
        return Place(row, part, round(self.viewport().height() * _HEAD_AT) - y)

    def _sees_newest(self) -> bool:
        assert self._text_layout
        return self._sees(self._text_layout.head(), self._visible())

    def _sees(self, spot: tuple[int, int, int], places: list[Place]) -> bool:
        row, part, y = spot
        tops = (place.y + y for place in places if place[:2] == (row, part))
        return any(0 <= top <= self.viewport().height() - LINE_HEIGHT // 2 for top in tops)

    def _showing(self, index: int, places: list[Place]) -> Place | None:
        if not self._text_layout or not 0 <= index < len(self._text_layout.lane.bubbles):
            return None
        bubble = self._text_layout.lane.bubbles[index]
        start, end = (
            self._text_layout.locate(bubble.start + 1),
            self._text_layout.locate(max(bubble.end, 1)),
        )
        if self._sees(start, places) and self._sees(end, places):
            return None
        from_start = Place(start[0], 0, 2 * LINE_HEIGHT - start[2])
        if self._sees(end, self._walk(from_start)):
            return from_start
        return Place(end[0], 0, self.viewport().height() - 2 * LINE_HEIGHT - end[2])

    def _hit(self, point: QPoint) -> tuple[int, int, QPoint] | None:
        for place in self._visible():
            if place.y <= point.y() < self._bottom(place):
                return place.row, place.part, point - QPoint(0, place.y)
        return None

    def _toggle(self, text_layout: TokenLayout, activity: int) -> None:
        text_layout.toggle(activity)
        self._move_to(self._anchor)

    def paintEvent(self, event: QPaintEvent) -> None:
        places = self._visible()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), color(self._colors.card))
            if self._text_layout:
                for place in places:
                    self._text_layout.paint(painter, *place)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = self.tip_at(event.pos())
            html = f'<p style="white-space:pre">{escape(tip)}</p>' if tip else ""
            QToolTip.showText(event.globalPos(), html, self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit, text_layout = self._hit(event.position().toPoint()), self._text_layout
        if not hit or not text_layout or event.button() != Qt.MouseButton.LeftButton:
            return
        row, part, _ = hit
        if not part and (activity := text_layout.outline.rows[row].activity) is not None:
            self._toggle(text_layout, activity)
        elif (index := text_layout.bubble_at(*hit)) is not None:
            self.bubble_clicked.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text_layout, key = self._text_layout, event.key()
        count = len(text_layout.outline.transcript.activities) if text_layout else 0
        if not text_layout or not count:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if key == Qt.Key.Key_Right else -1
            self._focus(
                text_layout,
                0 if text_layout.focused is None else (text_layout.focused + step) % count,
            )
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._focus(text_layout, text_layout.focused or 0)
            self._toggle(text_layout, text_layout.focused or 0)
        else:
            super().keyPressEvent(event)

    def _focus(self, text_layout: TokenLayout, activity: int) -> None:
        text_layout.focused, row = activity, text_layout.row_of(activity)
        seen = self._sees((row, 0, 0), self._visible())
        self._move_to(self._anchor if seen else Place(row, 0, LINE_HEIGHT))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._text_layout:
            self._text_layout.focused = None
        self.viewport().update()
        super().focusOutEvent(event)
