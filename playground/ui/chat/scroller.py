"""A scroll area that measures only what is on screen, outward from one known place."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame, QWidget

_LINE = 22
_BAR = """
QScrollBar:vertical {{ background: {background}; width: 9px; margin: 0; border: none; }}
QScrollBar::handle:vertical {{
    background: rgba(128, 136, 148, 130); border-radius: 2px; min-height: 28px; margin: 2px;
}}
QScrollBar::handle:vertical:disabled {{ background: transparent; }}
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: none; }}
"""


class Place(NamedTuple):
    """Where the top of one part of a row stands in the viewport."""

    row: int
    part: int
    y: int


class Scroller(QAbstractScrollArea):
    """Scrolls rows made of parts. Off-screen rows are not measured: a weight estimates each."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and so wrap everything again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for covered in (self, self.viewport()):
            covered.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setMouseTracking(True)
        # The bar's menu would be disabled with the bar whenever the content fits, and then ignore
        # Esc.
        self.verticalScrollBar().setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.verticalScrollBar().actionTriggered.connect(self._bar_used)
        self.verticalScrollBar().sliderReleased.connect(self._invalidate)
        self._anchor = Place(0, 0, 0)
        self._places: list[Place] | None = None
        self._following = True
        self._catch_up = True
        self._resumes = False
        self._wanted: int | None = None
        self._bar_background = ""

    def _weights(self) -> Sequence[int]:
        """Returns the cumulative weight before each row, followed by the total."""
        raise NotImplementedError

    def _part_count(self, row: int) -> int:
        raise NotImplementedError

    def _part_height(self, row: int, part: int) -> int:
        raise NotImplementedError

    def _newest(self) -> Place:
        """The anchor that shows the newest text."""
        raise NotImplementedError

    def _sees_newest(self) -> bool:
        raise NotImplementedError

    def _showing(self, index: int, places: list[Place]) -> Place | None:
        """Returns the anchor that brings a bubble into view, or None if no scrolling is needed."""
        raise NotImplementedError

    def _invalidate(self) -> None:
        self._places = None
        self.viewport().update()

    def _content_changed(self) -> None:
        self._catch_up = self._following
        self._invalidate()

    def _follow(self) -> None:
        self._following, self._resumes = True, False
        self._content_changed()

    def _reveal(self, index: int | None) -> None:
        """Scrolls to a bubble. Following the newest text resumes after it is deselected."""
        self._resumes = self._resumes or self._following
        self._wanted = index
        self._invalidate()

    def _time_moved(self, selected: int | None) -> None:
        if self._resumes and selected is None:
            self._follow()

    def _set_bar_background(self, background: str) -> None:
        if background != self._bar_background:
            self._bar_background = background
            self.verticalScrollBar().setStyleSheet(_BAR.format(background=background))

    def _visible(self) -> list[Place]:
        """Returns the parts on screen, top first. They are computed lazily, to batch changes."""
        if self._places is None:
            if len(self._weights()) < 2:
                self._places = []
            else:
                self._places = self._walk(self._newest() if self._catch_up else self._anchor)
                wanted, self._wanted = self._wanted, None
                if wanted is not None and (anchor := self._showing(wanted, self._places)):
                    self._places = self._walk(anchor)
                self._anchor, self._catch_up = self._places[0], False
                self._following = self._sees_newest()
            self._update_bar(self._places)
        return self._places

    def _bottom(self, place: Place) -> int:
        return place.y + self._part_height(place.row, place.part)

    def _last_part(self, row: int, bottom: int) -> Place:
        part = self._part_count(row) - 1
        return Place(row, part, bottom - self._part_height(row, part))

    def _before(self, place: Place) -> Place | None:
        row, part, y = place
        if part:
            return Place(row, part - 1, y - self._part_height(row, part - 1))
        return self._last_part(row - 1, y) if row else None

    def _after(self, place: Place) -> Place | None:
        if place.part + 1 < self._part_count(place.row):
            return Place(place.row, place.part + 1, self._bottom(place))
        if place.row + 2 < len(self._weights()):
            return Place(place.row + 1, 0, self._bottom(place))
        return None

    def _walk(self, anchor: Place) -> list[Place]:
        height = self.viewport().height()
        row = min(anchor.row, len(self._weights()) - 2)
        places = [Place(row, min(anchor.part, self._part_count(row) - 1), anchor.y)]
        self._fill_down(places, height)
        _shift(places, max(height - self._bottom(places[-1]), 0))
        while places[0].y > 0 and (before := self._before(places[0])):
            places.insert(0, before)
        _shift(places, min(-places[0].y, 0))
        self._fill_down(places, height)
        seen = [place for place in places if place.y < height and self._bottom(place) > 0]
        return seen or places[:1]

    def _fill_down(self, places: list[Place], height: int) -> None:
        while self._bottom(places[-1]) < height and (after := self._after(places[-1])):
            places.append(after)

    def _position(self, place: Place, y: int) -> float:
        """How much of the total weight lies above `y`, which is in `place`."""
        low, high = self._weights()[place.row : place.row + 2]
        inside = min((y - place.y) / max(self._part_height(place.row, place.part), 1), 1)
        return low + (high - low) * (place.part + inside) / self._part_count(place.row)

    def _update_bar(self, places: list[Place]) -> None:
        bar = self.verticalScrollBar()
        if bar.isSliderDown():
            return
        above = below = page = 0
        if places:
            above = round(self._position(places[0], 0))
            page = round(self._position(places[-1], self.viewport().height())) - above
            below = self._weights()[-1] - above - page
        bar.setRange(0, above + below)
        bar.setPageStep(page)
        bar.setValue(above)
        bar.setEnabled(above + below > 0)

    def _move_to(self, anchor: Place) -> None:
        self._anchor, self._catch_up, self._resumes = anchor, False, False
        self._invalidate()
        self._visible()

    def _scroll_by(self, pixels: int) -> None:
        if places := self._visible():
            self._move_to(places[0]._replace(y=places[0].y - pixels))

    def _bar_used(self, action: int) -> None:
        bar, actions = self.verticalScrollBar(), QAbstractSlider.SliderAction
        page = max(self.viewport().height() - 2 * _LINE, _LINE)
        steps = {
            actions.SliderSingleStepAdd.value: 2 * _LINE,
            actions.SliderSingleStepSub.value: -2 * _LINE,
            actions.SliderPageStepAdd.value: page,
            actions.SliderPageStepSub.value: -page,
        }
        if action in steps:
            self._scroll_by(steps[action])
        else:
            self._scroll_to(bar.sliderPosition(), at_end=bar.sliderPosition() == bar.maximum())

    def _scroll_to(self, position: int, *, at_end: bool = False) -> None:
        weights = self._weights()
        if len(weights) < 2:
            return
        if at_end or position >= weights[-1]:
            self._move_to(self._last_part(len(weights) - 2, 0))
            return
        row = bisect_right(weights, position) - 1
        share = (position - weights[row]) / (weights[row + 1] - weights[row])
        part, inside = divmod(share * self._part_count(row), 1)
        self._move_to(Place(row, int(part), -round(inside * self._part_height(row, int(part)))))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Does nothing: the bar only reports the position, so its changes need no repaint."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._scroll_to(0, at_end=event.key() == Qt.Key.Key_End)
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll_by(-(event.pixelDelta().y() or event.angleDelta().y() * 3 * _LINE // 120))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._content_changed()


def _shift(places: list[Place], pixels: int) -> None:
    if pixels:
        places[:] = [Place(row, part, y + pixels) for row, part, y in places]
