"""Renders a race as a GIF, or as a PNG with its plots."""

from collections.abc import Callable, Sequence
from math import ceil

import numpy as np
from PySide6.QtCore import QBuffer, QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QImageWriter, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from playground.export.gif import Frame, Gif
from playground.export.race import Race
from playground.export.shown_lanes import UNKNOWN_WAIT
from playground.ui import explanations, theme
from playground.ui.chat.paint import blank_image, color, font
from playground.ui.present.stage import HEIGHT, PAIR_WIDTH, Stage
from playground.ui.translate import translate

GIF_MOST_MS = 60_000  # a longer race is played faster
GIF_MOST_BYTES = 7_000_000  # the last frames may add to it
_FRAME_MS = 100
_REST_MS = 3000
_PALETTE_SAMPLES = 6
_MOST_GROWTH = 1200  # how much taller the phones in a PNG may get to show a whole chat
_PLOTS = QRectF(56, 0, PAIR_WIDTH - 112, 480)
_PLOT_SCALE = 1.5
_PNG_ZOOM = 1.1


def render_gif(race: Race, width: int, progress: Callable[[float], object]) -> bytes:
    stage = Stage(race, theme.current(), QSize(width, width * HEIGHT // PAIR_WIDTH), still=True)
    speed = max(ceil(race.end_ms / GIF_MOST_MS), 1)
    count = ceil(race.end_ms / speed / _FRAME_MS)

    def frame(at_ms: int) -> Frame:
        image = stage.image(at_ms, speed)
        pixels = np.frombuffer(image.constBits(), np.uint32)
        return pixels.reshape(image.height(), -1) & np.uint32(0xFFFFFF)

    gif = Gif(frame(race.end_ms * n // _PALETTE_SAMPLES) for n in range(_PALETTE_SAMPLES + 1))
    for index in range(count):
        # Frames are dropped while the file is over budget, as happens with constant scrolling.
        if gif.size <= GIF_MOST_BYTES * (0.2 + 0.8 * index / count):
            gif.add(frame(index * _FRAME_MS * speed), _FRAME_MS)
        else:
            gif.hold(_FRAME_MS)
        progress(index / count)
    gif.add(frame(race.end_ms + _REST_MS), _REST_MS)
    return gif.finish()


def render_png(race: Race, width: int, about: Sequence[str] = ()) -> bytes:
    """Renders the end of the race and its plots, with the lines of `about` at the bottom."""
    colors, unit, at_ms = theme.current(), width / PAIR_WIDTH, race.end_ms + _REST_MS
    stage = Stage(race, colors, QSize(width, ceil(HEIGHT * unit)), still=True, zoom=_PNG_ZOOM)
    most = round(_MOST_GROWTH * unit)
    overflows = [handset.screen.overflow(at_ms) for handset in stage.handsets]
    growth = min(max(most if each is None else each for each in overflows), most)
    height = ceil(HEIGHT * unit) + growth
    stage = Stage(race, colors, QSize(width, height), still=True, zoom=_PNG_ZOOM)
    card = _PLOTS.translated(0, height / unit)
    foot, type_ = "\n".join(map(translate, about)), font(stage.canvas.family, round(17 * unit))
    line = stage.canvas.pixels(QRectF(card.left() + 8, card.bottom() + 16, card.width() - 16, 1))
    below = QFontMetricsF(type_).boundingRect(QRectF(line), Qt.TextFlag.TextWordWrap, foot)
    image = QImage(width, ceil(below.bottom() + 22 * unit), QImage.Format.Format_RGB32)
    image.fill(color(colors.window))
    with QPainter(image) as painter:
        stage.paint(painter, at_ms)
        _paint_plots(painter, stage, card)
        painter.setFont(type_)
        painter.setPen(color(colors.muted))
        painter.drawText(below, Qt.TextFlag.TextWordWrap, foot)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _paint_plots(painter: QPainter, stage: Stage, card: QRectF) -> None:
    from playground.ui.timeline.plots import TimelinePlots
    from playground.ui.timeline.waterfall import Track

    canvas, colors = stage.canvas, stage.canvas.colors
    canvas.fill(painter, card, 24, colors.card)
    area, ratio = canvas.pixels(card.adjusted(12, 60, -12, -14)), _PLOT_SCALE * canvas.unit
    plots = TimelinePlots()
    plots.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plots.resize(area.size() / ratio)
    for plot in plots.plots:
        plot.getAxis("left").setWidth(120)  # the captions are longer than "A" and "B"
    plots.show()
    tracks = [
        Track(translate(each.phone.caption), each.ink, each.phone.run, each.phone.lane)
        for each in stage.handsets
    ]
    plots.show_tracks(tracks, stage.race.end_ms)
    QApplication.processEvents()  # pyqtgraph lays itself out through events
    for item in plots.scene().items():
        item.setCacheMode(item.CacheMode.NoCache)  # a cache would be enlarged, and blur
    picture = blank_image(plots.width(), plots.height(), ratio)
    QWidget.render(plots, picture)
    picture.setDevicePixelRatio(1)
    painter.drawImage(area.topLeft(), picture)
    plots.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    left = card.right() - 20
    inks = [
        [each.ink for each in stage.handsets if not each.phone.run.observed],
        *([c] for c in explanations.wait_colors(colors)[1:]),
    ]
    legend = list(zip(explanations.wait_names(), inks, strict=True))
    if stage.handsets[0].phone.run.observed:
        legend.insert(0, (translate(UNKNOWN_WAIT), [colors.muted]))
    for name, dots in reversed(legend):
        left -= canvas.advance(name, 19) + 20
        canvas.write(painter, QRectF(left, card.top() + 14, 400, 36), name, 19, colors.muted)
        for dot in reversed(dots):
            left -= 20
            canvas.fill(painter, QRectF(left, card.top() + 25, 14, 14), 7, dot)
        left -= 8
