import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton

from playground.app.modes import COMPARE, LAYERS
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core import Event, Recording, from_text
from playground.core.errors import InputError
from playground.formats import load_settings, samples
from playground.ui import application, system
from playground.ui.colors import DARK
from playground.ui.review.mode import ReviewMode
from tests.sessions import as_left, run_of, selected
from tests.ui.mouse import click

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


def messages(window):
    return [toast.text for toast in window.toasts.shown]


def choose(qtbot, segmented, value):
    click(segmented, segmented.segments()[value].center().toPoint())


def test_it_starts_playing_and_space_pauses_it_with_no_timer_left(make_window, qtbot):
    session, _ = as_left(Preferences())
    window = make_window(session)
    qtbot.waitUntil(lambda: session.playhead.at_ms > 0)
    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert not session.playhead.playing
    running = [each for each in window.findChildren(QTimer) if each.isActive()]
    assert all(each.isSingleShot() for each in running)


def test_it_fits_a_small_screen_with_every_feature(make_window):
    window = make_window(size=(1366, 700))
    window.session.set_mode(COMPARE)
    QApplication.processEvents()
    assert (window.width(), window.height()) == (1366, 700)


def test_it_reopens_as_it_was_left(make_window):
    first = make_window(size=(1200, 700))
    first.session.sides.change({"channel": "slack"})
    first.session.replies.show(first.session.replies.recordings[2])
    first.session.set_mode(COMPARE)
    first.set_theme("dark")
    first.close()
    preferences = Preferences.load()
    session, _ = as_left(preferences)
    second = make_window(session, preferences)
    assert second.colors is DARK and second.mode_widget(COMPARE).isVisible()
    assert (session.sides.a.channel, session.replies.recording) == ("slack", samples()[2])


def test_a_drop_opens_good_files_and_names_bad_ones(window, tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\0\0\0")
    (tmp_path / "reply.md").write_text("Hello there.")
    (tmp_path / "mine.TOML").write_text('channel = "discord"')
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in sorted(tmp_path.iterdir())])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, CTRL))
    assert (window.session.replies.recording.text, window.session.sides.a.channel) == (
        "Hello there.",
        "discord",
    )
    assert any("picture.png" in text for text in messages(window))


def test_pasted_text_plays(window, qtbot):
    QApplication.clipboard().setText("<b>粘贴</b>的文字。")
    qtbot.keyClick(window, Qt.Key.Key_V, CTRL)
    assert (
        window.session.replies.recording.text == "<b>粘贴</b>的文字。"
        and window.session.playhead.playing
    )


def test_settings_are_saved_through_the_dialog(window, tmp_path):
    window.session.sides.change({"block.min_chars": 123})
    window.files.ask_save_settings()
    dialog = window.findChild(QFileDialog)
    dialog.findChild(QLabel).setFocus()  # Qt keeps a name that is being typed
    dialog.selectFile(str(tmp_path / "mine"))
    dialog.accept()
    assert load_settings(tmp_path / "mine.toml") == window.session.sides.a


def test_what_a_reader_repaired_is_shown(window):
    window.session.replies.open([replace(samples()[0], notes=("Line 3 was cut short.",))])
    notes = window.mode_widget(LAYERS).tokens.notes
    assert notes.isVisible() and notes.text() == "Line 3 was cut short."


def test_features_plug_in(window, qtbot, tmp_path):
    claimed, tool = [], QPushButton("Tool")
    window.add_opener(lambda path: claimed.append(path) or True)
    window.add_tool(tool, "right")
    window.menu("export").addAction("Something")
    QApplication.processEvents()
    assert tool.isVisible() and window.top_bar.export.isVisible()
    assert not window.findChild(ReviewMode)  # until its first use
    choose(qtbot, window.top_bar.modes, "review")
    assert window.findChild(ReviewMode).isVisible() and not window.timeline.isVisible()
    (tmp_path / "x.claimed").write_text("Text")
    window.files.open([tmp_path / "x.claimed"])
    assert claimed == [tmp_path / "x.claimed"] and window.session.replies.recordings == samples()


def test_a_hidden_mode_catches_up_only_when_shown(window):
    figures = window.mode_widget(LAYERS).blocks.figures
    before = figures.figures
    window.session.set_mode(COMPARE)
    window.session.sides.change({"block.enabled": False})
    assert figures.figures == before
    window.session.set_mode(LAYERS)
    assert figures.figures[0] == ("1", "bubble")


def test_a_finding_jumps_to_its_bubble(window, qtbot):
    window.session.sides.change({"block.max_chars": 60, "coalesce.enabled": False})
    drawer, lane = window.mode_widget(LAYERS).blocks.drawer, run_of(window.session).block
    row, finding = next((i, each) for i, each in enumerate(lane.findings) if each.bubble)
    click(drawer.findings)
    drawer.list.setCurrentIndex(drawer.list.model().index(row))
    qtbot.keyClick(drawer.list, Qt.Key.Key_Return)
    assert selected(window.session, lane) == window.timeline.plots.chosen[0] == finding.bubble
    assert window.session.playhead.at_ms >= lane.bubbles[finding.bubble].t


def test_the_api_calls_are_listed_by_the_channels_names(window, qtbot):
    drawer = window.mode_widget(LAYERS).preview.drawer
    click(drawer.calls)
    rows = drawer.list.model()
    assert rows.rowCount() == len(run_of(window.session).preview.calls)
    assert "editMessageText" in rows.index(1).data()


def test_compare_opens_on_the_boundaries_and_swaps_copies_and_pairs(window, qtbot):
    choose(qtbot, window.top_bar.modes, "compare")
    mode = window.mode_widget(COMPARE)
    card = mode.verdict
    assert (mode.a.header.title, mode.b.header.title) == ("A · text_end", "B · message_end")
    assert "sooner" in card.sentence.text()
    click(card.swap)
    assert card.differences.lines[0][:2] == ("Boundary", ("message_end", "text_end"))
    click(card.copy_a)
    assert not card.differences.lines
    choose(qtbot, card.pairs, "layers")
    assert mode.b.header.title == "B · Preview"
    choose(qtbot, card.pairs, "rules")
    assert mode.b.header.title == "B · OpenClaw"


def test_across_all_recordings_shows_the_spread_and_follows_the_settings(window, qtbot):
    window.session.set_mode(COMPARE)
    card, done = window.mode_widget(COMPARE).verdict, f"mean of {len(samples())} replies"
    click(card.across, QPoint(8, 8))
    qtbot.waitUntil(lambda: card.header.badge == done, timeout=60_000)
    before = card.figures.lines[0]
    assert len(set(before.ends[0])) == 2
    window.session.sides.change({"block.min_chars": 20})
    qtbot.waitUntil(lambda: card.header.badge == done, timeout=60_000)
    assert card.figures.lines[0].values[0] != before.values[0]


def test_compare_grows_with_a_live_stream(window, qtbot):
    session = window.session
    session.set_mode(COMPARE)
    session.replies.begin_live(Recording(live=True))
    session.replies.grow_live([Event(1, "message", "A sentence. " * 20 + "\n\nMore")])
    figures = window.mode_widget(COMPARE).a.figures
    qtbot.waitUntil(lambda: figures.figures[0] == ("1", "bubble"))
    assert window.mode_widget(COMPARE).b.figures.figures[0] == ("0", "bubbles")


def test_an_unexpected_error_is_shown_without_its_text(window, capsys):
    try:
        raise RuntimeError("-".join(["sk", "secret"]))
    except RuntimeError as error:
        application.report(error)
    assert "RuntimeError" in messages(window)[0]
    assert "sk-secret" not in messages(window)[0] + capsys.readouterr().err
    window.session.sides.change({"block.enabled": False})
    assert window.mode_widget(LAYERS).blocks.figures.figures[0] == ("1", "bubble")


def test_preferences_that_cannot_be_saved_are_reported_once(window, home, monkeypatch):
    (home / "file").write_text("")
    monkeypatch.setenv("STREAM_PLAYGROUND_HOME", str(home / "file" / "below"))
    window.save_preferences()
    assert "cannot save" in messages(window)[0]
    window.toasts.clear()
    window.save_preferences()
    assert not messages(window)


def test_random_use_raises_nothing(make_window):
    window = make_window(Session([*samples(), Recording()]), size=(1366, 768))
    session, draw, plots = window.session, random.Random(7), window.timeline.plots
    actions = [
        lambda: session.replies.show(draw.choice(session.replies.recordings or [Recording()])),
        lambda: session.replies.remove(session.replies.recording) if draw.random() < 0.5 else None,
        lambda: session.set_mode(draw.choice([LAYERS, COMPARE])),
        lambda: session.sides.change({"block.max_chars": draw.choice([9, 80, 5000])}),
        lambda: session.sides.change(
            {
                key: draw.choice(window.panel.rows[key].keys[0].choices)
                for key in ("channel", "preview.mode", "rules")
            }
        ),
        lambda: session.playhead.seek(draw.randrange(40_000)),
        lambda: session.selection.jump(
            shown := draw.choice(session.results.now.lanes),
            draw.choice([None, *range(len(shown.lane.bubbles))]),
        ),
        lambda: session.step(draw.choice([-1, 1])),
        lambda: session.replies.begin_live(Recording(live=True)),
        lambda: session.replies.grow_live(
            [Event(1, "message", "Some text.\n\n")], draw.random() < 0.7
        ),
        lambda: plots.zoom(draw.choice([0.2, 30]), session.playhead.at_ms),
        lambda: plots.values_at(QPointF(draw.randrange(900), draw.randrange(70))),
        session.sides.undo,
    ]
    for _ in range(250):
        draw.choice(actions)()
        QApplication.processEvents()
        assert 0 <= session.playhead.at_ms <= session.playhead.end_ms


def command(*words, **environment):
    code = "import sys; from playground.cli import main; sys.exit(main())"
    env = {**os.environ, "WAYLAND_DISPLAY": "", **environment}
    return subprocess.run(
        [sys.executable, "-c", code, *words], env=env, capture_output=True, text=True, timeout=60
    )


@pytest.mark.skipif(sys.platform != "linux", reason="X11 is Linux's")
@pytest.mark.parametrize(
    "environment",
    [{"QT_QPA_PLATFORM": "", "DISPLAY": ""}, {"QT_QPA_PLATFORM": "no-such-platform"}],
)
def test_without_a_display_the_command_says_what_to_install(environment):
    done = command(**environment)
    assert done.returncode == 2 and "sudo apt-get install" in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="the packages are Debian's")
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setitem(system._X11, "libabsent.so.0", "libabsent0")
    with pytest.raises(InputError, match=r"libabsent\.so\.0.*apt-get install -y .*libabsent0"):
        system.check_libraries(x11=True)


def test_a_bad_file_as_an_argument_exits_2_with_one_line(tmp_path):
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\0\0\0")
    done = command(str(tmp_path / "picture.png"), QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1
    assert "picture.png" in done.stderr


def test_closing_the_samples_leaves_the_user_s_own(window):
    own = from_text("Mine.", title=window.session.replies.recording.title)
    window.session.replies.open([own], show=False)
    actions = window.menu("file").actions()
    next(each for each in actions if each.text() == "Close the samples").trigger()
    assert window.session.replies.recordings == [own] and window.session.replies.recording is own
