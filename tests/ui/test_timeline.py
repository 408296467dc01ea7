import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from playground.ui.timeline.curve import thinned
from playground.ui.timeline.plots import TimelinePlots
from tests.sessions import run_of, selected
from tests.ui.mouse import click

LEFT = Qt.MouseButton.LeftButton


def x_of(plots, ms):
    return round((ms - plots.ms_at(0)) * plots.ruler.scale)


def test_a_click_seeks(window, qtbot):
    plots = window.timeline.plots
    click(plots.viewport(), QPoint(x_of(plots, 12_000), 120))
    assert window.session.playhead.at_ms == pytest.approx(12_000, abs=30)


def test_a_click_on_a_bar_selects_its_bubble_and_shows_it(window, qtbot):
    plots, lane = window.timeline.plots, run_of(window.session).block
    click(plots.viewport(), QPoint(x_of(plots, lane.bubbles[0].t - 2000), 27))
    assert selected(window.session, lane) == 0
    assert window.session.playhead.at_ms == lane.bubbles[0].t


def test_hovering_gives_the_values_of_that_moment(window):
    plots, bubbles = window.timeline.plots, run_of(window.session).block.bubbles
    text = plots.values_at(QPointF(x_of(plots, bubbles[1].t + 200), 120))
    assert "Blocks: latency" in text and "bubbles: 2" in text


def test_keys_zoom_and_the_view_keeps_up_with_the_playhead(window, qtbot):
    plots = window.timeline.plots
    whole = plots.ruler.end
    for _ in range(5):
        qtbot.keyClick(plots, Qt.Key.Key_Plus)
    window.session.playhead.seek(20_000)
    assert 10_000 < plots.ruler.start <= 20_000 <= plots.ruler.end
    qtbot.keyClick(plots, Qt.Key.Key_0)
    assert (plots.ruler.start, plots.ruler.end) == (0, whole)


def test_the_axis_holds_still_in_a_drag_and_fits_after_it(window):
    plots, session = window.timeline.plots, window.session
    whole = plots.ruler.end
    session.sides.begin_drag()
    session.sides.change({"pacing.mode": "off"})
    assert plots.ruler.end == whole
    session.sides.end_drag()
    assert run_of(session).end_ms <= plots.ruler.end < whole


def test_thinning_keeps_the_peaks_and_the_ends():
    x, y = np.arange(10_000.0), np.random.default_rng(1).random(10_000)
    thin_x, thin_y = thinned(x, y, 0, 10_000, 100)
    assert len(thin_x) <= 201 and (thin_x[0], thin_x[-1]) == (0, 9999)
    assert (thin_y.min(), thin_y.max()) == (y.min(), y.max())


def test_a_low_timeline_gives_its_height_to_the_plots_that_are_left(qtbot):
    qtbot.addWidget(plots := TimelinePlots())
    plots.resize(900, 170)
    plots.show()
    assert [each.isVisible() for each in plots.plots] == [True, True, False]
    qtbot.waitUntil(lambda: plots.plots[1].geometry().bottom() > 155)
