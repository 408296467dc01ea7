"""The window with its real timing: nothing here waits for results unless it says so."""

import time
from functools import partial

import pytest
from PySide6.QtCore import QPoint

from playground import simulate, simulation
from playground.app.modes import LAYERS, MODES, REVIEW
from playground.core import Event, Recording, from_text
from playground.formats import samples
from playground.ui.chat.pictures import picture
from playground.ui.tokens.tiles import tile
from tests.ui.mouse import click

SLOW = {"timeout": 30_000}

pytestmark = pytest.mark.own_worker


def settle(qtbot, window):
    session = window.session
    qtbot.waitUntil(lambda: bool(session.results.current) and not window.scheduler.stale, **SLOW)


@pytest.fixture
def window(make_window, qtbot):
    window = make_window(waits=False)
    settle(qtbot, window)
    return window


def bubbles_shown(window):
    return int(window.mode_widget(LAYERS).blocks.figures.figures[0][0])


def test_the_window_itself_never_simulates(window, qtbot, monkeypatch):
    monkeypatch.setattr(simulation, "Run", None)
    for mode in (*MODES.values(), LAYERS):
        window.session.set_mode(mode)
        window.session.sides.change({"block.max_chars": 100 + len(mode.name)})
        qtbot.waitUntil(window.mode_widget(mode).isVisible)
        settle(qtbot, window)
    assert bubbles_shown(window) > 5 and not window.toasts.shown


def test_the_panes_keep_the_last_results_and_then_show_the_newest(window, qtbot):
    session, before, asked = window.session, bubbles_shown(window), []
    submit = session.simulator.worker.submit
    session.simulator.worker.submit = lambda work: asked.append(work) or submit(work)
    for size in range(100, 39, -1):
        session.sides.change({"block.max_chars": size})
    assert bubbles_shown(window) == before and session.results.current is None
    settle(qtbot, window)
    assert bubbles_shown(window) == len(simulate(samples()[0], session.sides.a).block.bubbles)
    assert len(asked) == 2  # the first, and the last


def test_a_click_on_a_slider_reaches_the_panes(window, qtbot):
    slider, before = window.panel.rows["block.min_chars"].slider, bubbles_shown(window)
    click(slider, QPoint(round(slider.x_of(400)), 10))
    qtbot.waitUntil(lambda: bubbles_shown(window) < before)


def test_the_last_reply_stays_as_it_is_until_the_next_is_ready(window, qtbot):
    session = window.session
    session.playhead.seek(9000)
    session.replies.open([from_text("Passed over.")])
    session.replies.open([wanted := from_text("Wanted. " * 100)])
    assert (session.playhead.at_ms, session.results.now.recording) == (9000, samples()[0])
    seen = []
    unwatch = session.changes.watch(lambda _: seen.append(session.results.now.recording))
    qtbot.waitUntil(lambda: session.playhead.playing)
    unwatch()
    assert session.results.now.recording is wanted and session.playhead.at_ms < 9000
    assert all(each in (wanted, samples()[0]) for each in seen)


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_worker_that_dies_comes_back(window, qtbot, is_busy):
    session = window.session
    if is_busy:
        session.sides.change({"block.enabled": False})
    session.simulator.worker.process.kill()
    session.sides.change({"block.enabled": False})
    settle(qtbot, window)
    assert bubbles_shown(window) == 1 and not window.toasts.shown


def test_slow_work_is_announced_and_is_stopped_once_nobody_wants_it(window, qtbot):
    simulator, got = window.session.simulator, []
    simulator.ask("topic", partial(time.sleep, 600), got.append)
    qtbot.waitUntil(lambda: window.top_bar.recordings._texts[0] == "working…")
    simulator.ask("topic", partial(abs, -3), got.append)
    qtbot.waitUntil(lambda: got == [3] and "tokens" in window.top_bar.recordings._texts[1], **SLOW)


def test_a_live_reply_keeps_its_opened_thinking_as_it_grows(window, qtbot):
    replies, view = window.session.replies, window.mode_widget(LAYERS).tokens.view
    replies.begin_live(Recording([Event(1, "thinking", "Hm.")], live=True))
    qtbot.waitUntil(lambda: len(view._text_layout.outline.rows) == 1)
    click(view.viewport(), QPoint(40, 20))
    replies.grow_live([Event(2, "message", "One.\nTwo.")])
    qtbot.waitUntil(lambda: len(view._text_layout.outline.rows) == 3)
    assert list(view._text_layout.opened) == [0]


def test_review_shows_the_whole_chat_and_leaves_the_reply_and_the_playhead_alone(window, qtbot):
    session = window.session
    session.playhead.seek(1000)
    session.set_mode(REVIEW)
    mode = window.mode_widget(REVIEW)
    qtbot.waitUntil(lambda: mode.isVisible() and mode.copy.isEnabled(), **SLOW)
    settle(qtbot, window)
    assert (session.replies.recording, session.playhead.at_ms) == (samples()[0], 1000)
    assert mode.review.rows[0].reply is not session.replies.shown
    assert len(mode.chat.view._chat.replay.shown) == bubbles_shown(window)


def test_the_images_of_a_reply_stay_through_a_drag_and_go_with_it(make_window):
    window = make_window()
    session = window.session
    session.playhead.seek(session.playhead.end_ms)
    window.grab()
    session.sides.change({"block.min_chars": 33})
    assert picture.cache and tile.cache
    session.replies.open([from_text("Another reply.")])
    assert all("Another" in key[0].source for key in picture.cache)
    assert all("Another" in key[0] for key in tile.cache)
