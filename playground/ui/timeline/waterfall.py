"""The rows above the curves: what the model sent, and what each bubble waited for."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from playground.analysis import Lane, Run
from playground.analysis.curves import Array
from playground.lanes import Transcript
from playground.ui import theme
from playground.ui.chat.paint import blank_image
from playground.ui.colors import Colors
from playground.ui.explanations import wait_colors
from playground.ui.faults import contained
from playground.ui.translate import tr

MODEL_HEIGHT = 18
_MOST_MARKERS = 80
_RING = 11


class Track:
    """One lane of one run, as the timeline draws it."""

    def __init__(self, title: str, color: str, run: Run, lane: Lane) -> None:
        self.title, self.color, self.run, self.lane = title, color, run, lane
        self.curves = lane.curves

    def looks_like(self, other: "Track") -> bool:
        mine = (self.title, self.color, self.run.transcript, self.lane.delivery)
        theirs = (other.title, other.color, other.run.transcript, other.lane.delivery)
        # The reader settings count too, because they decide when there is nothing to read.
        return mine == theirs and self.run.settings.reader == other.run.settings.reader


class Layer(QGraphicsItem):
    """A cached drawing in pixels, over a view box."""

    def __init__(self, box: Any, draw: Callable[[QPainter], None]) -> None:
        super().__init__(box)
        self._draw, self._area = draw, QRectF()
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def place(self, area: QRectF) -> None:
        self.prepareGeometryChange()
        self._area = area
        self.update()

    def boundingRect(self) -> QRectF:
        return self._area

    @contained()
    def paint(self, painter: QPainter, *_: Any) -> None:
        self._draw(painter)


class Ruler:
    """Converts between milliseconds and pixels."""

    def __init__(self, start: float, end: float, width: float) -> None:
        self.start, self.end, self.width = start, end, max(width, 1)
        self.scale = self.width / (end - start)

    def x(self, ms: Any) -> Any:
        return (ms - self.start) * self.scale

    def ms(self, x: float) -> float:
        return self.start + x / self.scale

    def columns(self, times: Array, apart: int = 1) -> list[float]:
        """Where `times` fall in view, at most one in any `apart` pixels."""
        x = self.x(times[times.searchsorted(self.start) : times.searchsorted(self.end, "right")])
        places: list[float] = x[np.diff(x // apart, prepend=-1) > 0].tolist()
        return places


def draw_model(painter: QPainter, ruler: Ruler, transcript: Transcript, colors: Colors) -> None:
    painter.setFont(theme.font(11))
    for activity in transcript.activities:
        left, right = max(ruler.x(activity.start_ms), -9), ruler.x(activity.end_ms)
        if right < 0 or left > ruler.width:
            continue
        box = QRectF(left, 2, max(min(right, ruler.width + 9) - left, 2), MODEL_HEIGHT - 4)
        thinking = activity.kind == "thinking"
        painter.fillRect(box, QColor(colors.thinking if thinking else colors.tool))
        title = tr("thinking") if thinking else tr("tool")
        if painter.fontMetrics().horizontalAdvance(title) + 4 < box.width():
            painter.setPen(QColor(colors.muted))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, title)
    painter.setPen(theme.tint(colors.muted, 0.55))
    ticks = ruler.columns(np.array(transcript.token_times))
    painter.drawLines([QLineF(x, 3, x, MODEL_HEIGHT - 4) for x in ticks])
    if transcript.error:
        x = min(max(ruler.x(transcript.last_ms), -9), ruler.width + 9)
        painter.fillRect(QRectF(x - 1, 0, 3, MODEL_HEIGHT), QColor(colors.rate))


@lru_cache(maxsize=2)
def hatching(colors: Colors) -> QBrush:
    """Returns the brush that marks the times when the reader has nothing to read."""
    return QBrush(theme.tint(colors.muted, 0.6), Qt.BrushStyle.BDiagPattern)


def bar_middle(track: Track, index: Any, height: float) -> Any:
    pitch = min((height - 10) / max(track.curves.levels - 1, 1), 7)
    return height / 2 + (index % track.curves.levels - (track.curves.levels - 1) / 2) * pitch


def draw_track(
    painter: QPainter, ruler: Ruler, track: Track, height: float, colors: Colors, chosen: int | None
) -> None:
    x = ruler.x(track.curves.edges).clip(-20, ruler.width + 20)
    shown = np.flatnonzero((x[:, -1] > -20) & (x[:, 0] < ruler.width + 20))
    if len(shown) > ruler.width / 6:
        shown = shown[np.diff(x[shown, -1] // 6, prepend=-9) > 0]
    middles = bar_middle(track, shown, height).round().astype(int)
    painter.setPen(Qt.PenStyle.NoPen)
    idle = ruler.x(track.lane.reading.idle).clip(-20, ruler.width + 20)
    painter.setBrush(hatching(colors))
    spans = idle[idle[:, 1] - idle[:, 0] >= 1].round().astype(int).tolist()
    painter.drawRects([QRect(left, 2, right - left, int(height) - 4) for left, right in spans])
    if chosen is not None:
        left, right = x[chosen, 0], x[chosen, -1]
        painter.fillRect(
            QRectF(left - 3, 0, right - left + 10, height), theme.tint(track.color, 0.2)
        )
    first = colors.muted if track.run.observed else track.color
    # Edges are rounded to whole pixels, which Qt fills several times faster.
    edges = x[shown].round().astype(int)
    for color, lefts, widths in zip(
        [first, *wait_colors(colors)[1:]], edges.T, np.diff(edges).T, strict=False
    ):
        # A rate limit is a fault, and stands out by more than its colour.
        thickness = 9 if color == colors.rate else 5
        bars = np.column_stack([lefts, middles - thickness // 2, widths])[widths > 0].tolist()
        painter.setBrush(QColor(color))
        painter.drawRects([QRect(left, top, width, thickness) for left, top, width in bars])
    if track.lane.name == "preview":
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        calls = ruler.columns(track.curves.updates, 3)
        few = len(calls) <= _MOST_MARKERS
        cap = Qt.PenCapStyle.RoundCap if few else Qt.PenCapStyle.SquareCap
        painter.setPen(QPen(QColor(track.color), 5 if few else 2, c=cap))
        painter.drawPoints([QPointF(each, height / 2 + 0.5) for each in calls])
    if len(shown) <= _MOST_MARKERS:
        _draw_markers(
            painter,
            ruler,
            track,
            list(zip(shown.tolist(), middles.tolist(), strict=True)),
            colors,
            chosen,
        )


def _draw_markers(
    painter: QPainter,
    ruler: Ruler,
    track: Track,
    bars: list[tuple[int, int]],
    colors: Colors,
    chosen: int | None,
) -> None:
    """A ring where each bubble is sent, and a notch where each block merged into it was cut."""
    painter.setPen(QColor(colors.text))
    if track.lane.name == "block":
        notches = {
            (x // 3, middle): QLineF(x, middle - 3, x, middle + 3)
            for index, middle in bars
            if len(blocks := track.lane.bubbles[index].blocks) > 1
            for block in blocks
            if 0 <= (x := ruler.x(block.t)) <= ruler.width
        }
        painter.drawLines(list(notches.values()))
    places, ratio = ruler.x(track.curves.sent).tolist(), painter.device().devicePixelRatioF()
    hollow, filled = (_ring(track.color, fill, ratio) for fill in (colors.card, track.color))
    for index, middle in bars:
        if places[index] < ruler.width + 20:
            ring = filled if index == chosen else hollow
            painter.drawImage(round(places[index]) - _RING // 2, middle - _RING // 2, ring)


@lru_cache(maxsize=32)
def _ring(line: str, fill: str, ratio: float) -> QImage:
    """Returns a cached image of a ring, because drawing an antialiased outline is slow."""
    image = blank_image(_RING, _RING, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(line), 1.5))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(QPointF(_RING / 2, _RING / 2), 4, 4)
    return image
