from statistics import fmean

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip

from playground import Event, Recording, simulate
from playground.app.modes import TUNE
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.app.tuning import Tuner
from playground.app.tuning_options import TuningOptions
from playground.core import from_text
from playground.formats import samples
from playground.tuning import SEARCHED
from tests.ui.mouse import click

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
LOCKED = [key for key in SEARCHED if key not in ("block.min_chars", "block.max_chars")]


def is_at_rest(mode):
    tuner = mode.tuner
    is_working = any(job and job.running for job in (tuner.search, tuner.sweep))
    is_measured = (
        tuner._measured and tuner._measured is tuner.session.background_review._result_set
    ) or not tuner.replies
    tuner.session.changes.catch_up()
    return is_measured and not (is_working or mode._window.scheduler.stale)


def settle(qtbot, mode):
    qtbot.waitUntil(lambda: is_at_rest(mode), timeout=60_000)


def open_tune(make_window, recordings, **options):
    window = make_window(Session(recordings), Preferences(extra={"tune": options}))
    window.session.set_mode(TUNE)
    return window, window.mode_widget(TUNE)


@pytest.fixture
def tuned(make_window, qtbot):
    window, mode = open_tune(
        make_window,
        samples()[:2],
        bubbles=4,
        locked=LOCKED,
        over="mean",
        aim="latency",
        allow_preview=False,
    )
    settle(qtbot, mode)
    return window.session, mode


def mean_latency(session):
    lanes = [
        simulate(each, session.sides.working).delivered_lane for each in session.replies.recordings
    ]
    return pytest.approx(fmean(lane.metrics.latency_mean_ms for lane in lanes))


def test_points_are_hovered_applied_undone_and_sent_to_b(tuned, qtbot):
    session, mode = tuned
    before, ranking, view = session.sides.a, mode.tuner.ranking, mode.plot.viewport()
    assert mode.result.header.badge == "meets the goals" and ranking.best.bubbles <= 4
    assert mode.plot.now.metrics["latency_mean_ms"] == mean_latency(session)
    point = ranking.front[-1]
    place = mode.plot.place_of(point).toPoint()
    qtbot.mouseMove(view, place)
    assert f"Lower bound: {dict(point.changes)['block.min_chars']}" in QToolTip.text()
    QToolTip.hideText()

    click(view, place)
    settle(qtbot, mode)
    assert (
        point.metrics["latency_mean_ms"]
        == mean_latency(session)
        == mode.plot.now.metrics["latency_mean_ms"]
    )
    assert not set(session.sides.working.differences(before)) & set(LOCKED)
    assert (
        mode.result.ways.rows[0].title == "Before"
        and session.sides.a == before
        and not mode.tuner.stale
    )
    session.sides.undo()
    settle(qtbot, mode)
    click(view, mode.plot.place_of(point).toPoint(), SHIFT)
    assert (session.sides.a, session.sides.b, session.mode.name) == (
        before,
        point.settings(before),
        "compare",
    )


def test_the_plot_and_the_heat_map_work_by_keyboard(tuned, qtbot):
    session, mode = tuned
    front, best = mode.tuner.ranking.front, mode.tuner.ranking.best
    qtbot.keyClick(mode.plot, Qt.Key.Key_Left)
    qtbot.keyClick(mode.plot, Qt.Key.Key_Return)
    assert session.sides.b == front[front.index(best) - 1].settings(session.sides.a)
    session.sides.undo()
    settle(qtbot, mode)
    qtbot.keyClick(mode.heat.map, Qt.Key.Key_Right)
    shown = mode.point
    qtbot.keyClick(mode.heat.map, Qt.Key.Key_Return)
    assert (session.sides.b.block.min_chars, session.sides.b.block.max_chars) == (300, 800)
    assert shown.metrics["latency_mean_ms"] == mean_latency(session)

    mode.heat.across.chosen.emit("block.max_chars")  # the other axis has it, so they swap
    settle(qtbot, mode)
    assert mode.tuner.sweep.work.keys == ("block.max_chars", "block.min_chars")


def test_a_blocking_goal_is_named_and_old_results_are_marked(tuned, qtbot):
    session, mode = tuned
    mode.goals.numbers["first_text_ms"].edited.emit(10)
    assert "No setting gives “first text within 0.01 s”" in mode.result.sentence.text()
    assert mode.result.header.badge == "misses a goal"

    for values, cause in (
        ({"channel": "slack"}, "channel"),
        ({"rules": "openclaw"}, "kind of bot"),
    ):
        session.sides.change(values)
        assert cause in mode.tuner.stale
        session.sides.undo()
    session.sides.change({"block.min_chars": 77})
    assert not mode.tuner.stale
    mode.goals.list.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert mode.result.header.badge == "out of date" and "recordings" in mode.result.sentence.text()
    session.sides.change({"channel": "slack"})
    click(mode.result.apply)
    assert session.sides.working.channel == "slack"
    click(mode.goals.run)
    settle(qtbot, mode)
    assert not mode.tuner.stale


@pytest.mark.own_worker
def test_cancel_keeps_results_and_closing_ends_the_workers(make_window, qtbot):
    children = psutil.Process().children
    before = children()
    window, mode = open_tune(make_window, samples())
    simulator = psutil.Process(window.session.simulator.worker.process.pid)
    qtbot.waitUntil(lambda: mode.plot.ranking is not None, timeout=60_000)
    click(mode.goals.run)
    settle(qtbot, mode)
    assert "Cancelled after" in mode.goals.status.text() and mode.point
    # Its workers wait a while for the next move of a slider.
    window.session.background_review.close()
    assert set(children()) == {*before, simulator}
    click(mode.goals.run)
    qtbot.waitUntil(lambda: len(children()) > len(before) + 1, timeout=60_000)
    window.close()
    assert children() == before


def test_without_answer_text_there_is_nothing_to_start(make_window, qtbot):
    _, mode = open_tune(make_window, [Recording((Event(5, "thinking", "Hmm"),))])
    settle(qtbot, mode)
    assert not mode.goals.run.isEnabled() and "at least one" in mode.goals.status.text()
    assert not mode.grab().isNull()


def test_english_samples_are_left_out_while_the_chinese_one_is_shown():
    session = Session(samples())
    tuner = Tuner(session, TuningOptions())
    assert [each.recording for each in tuner.replies] == samples()
    session.replies.show(next(each for each in session.replies.recordings if "杭州" in each.title))
    assert [each.recording for each in tuner.replies] == [session.replies.recording]


def test_the_users_own_recordings_replace_the_samples():
    session, own = Session(samples()), from_text("My own reply.")
    tuner = Tuner(session, TuningOptions())
    session.replies.open([own])
    assert [each.recording for each in tuner.replies] == [own]
    tuner.choose(tuner.candidates)
    assert [each.recording for each in tuner.replies] == [own]


def test_damaged_wishes_keep_their_defaults():
    stored = {"bubbles": -1, "metric": [], "clean_cuts": True, "x_key": "block.max_chars"}
    assert TuningOptions.restored(stored | {"locked": ["?"], "goals": 1}) == TuningOptions(
        clean_cuts=True
    )
    assert TuningOptions.restored("text") == TuningOptions()


def test_the_plots_are_as_wide_as_the_result(make_window, qtbot):
    _, mode = open_tune(make_window, samples()[:1], locked=LOCKED)
    qtbot.waitUntil(mode.heat.isVisible)
    qtbot.waitUntil(lambda: abs(mode.heat.width() - mode.result.width()) <= 1)
