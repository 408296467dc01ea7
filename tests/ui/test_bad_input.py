"""Bad files, a failing disk and unexpected errors, as the window meets them."""

import errno
import os
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core import Event, Recording
from playground.formats import dumps, load, sample_paths, samples
from playground.ui import application
from playground.ui.ask.dialog import AskDialog
from playground.ui.present.menu import Presenting
from playground.ui.present.stage import Stage
from playground.ui.timeline.waterfall import Layer
from tests.soak.inputs import PICTURE, newer
from tests.ui.mouse import click

CTRL = Qt.KeyboardModifier.ControlModifier


def messages(window):
    return [toast.text for toast in window.toasts.shown]


def trigger(window, title):
    next(each for each in window.findChildren(QAction) if each.text() == title).trigger()


@pytest.fixture
def start(make_window, monkeypatch):
    """Opens the window as the command does."""
    monkeypatch.setattr(application, "MainWindow", make_window)
    return lambda: application._open_window([]).window


@pytest.fixture
def reporting(monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _: application.report(error))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.jsonl", b"", "it is empty"),
        ("picture.png", PICTURE, "picture"),
        ("picture.toml", PICTURE, "picture"),
        ("recording.jsonl", newer("recording-v1.jsonl").encode(), "newer"),
        ("workspace.json", newer("workspace-v1.json").encode(), "newer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_changes_nothing(window, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    window.session.sides.change({"block.min_chars": 33})
    before = window.session.replies.recordings, window.session.sides.a
    window.files.open([tmp_path / name])
    (message,) = messages(window)
    assert name in message and cause in message
    assert (window.session.replies.recordings, window.session.sides.a) == before


def test_a_path_that_cannot_even_be_looked_up_is_named(window, tmp_path):
    window.files.open([tmp_path / ("long" * 99)])
    assert "longlong" in messages(window)[0]


def test_a_recording_opens_up_to_any_cut(window, tmp_path):
    source, path = sample_paths()["chinese"], tmp_path / "cut.jsonl"
    data = source.read_bytes()
    for size in range(len(data) // 2, len(data) // 2 + 60, 5):
        path.write_bytes(data[:size])
        window.files.open([path])
        whole_lines = data[:size].count(b"\n") - 1
        assert (
            window.session.replies.recording.events[:whole_lines]
            == load(source).events[:whole_lines]
        )
        assert window.session.replies.shown.source == path
    assert not messages(window)


@pytest.mark.parametrize("damage", ["newer", "cut", "picture"])
@pytest.mark.parametrize(
    "name", ["preferences.json", "profiles.json", "scenes.json", "presets/mine.toml"]
)
def test_an_unreadable_file_of_our_own_is_named_and_kept(start, home, name, damage):
    fixture = {"preferences.json": "preferences-v1.json", "profiles.json": "profiles-v1.json"}
    text = newer(fixture.get(name, "workspace-v1.json")).encode()
    if name.endswith(".toml"):
        text = b'[block]\nfrom_a_later_version = "some value of its own"\n'
    content = {"newer": text, "cut": text[:40], "picture": PICTURE}[damage]
    (home / name).parent.mkdir(exist_ok=True)
    (home / name).write_bytes(content)

    window = start()
    trigger(window, "Add this comparison as a scene")
    said = messages(window)
    if name == "profiles.json":
        trigger(window, "Ask a model…")
        dialog = window.findChild(AskDialog)
        dialog.new.menu().actions()[-1].trigger()
        dialog.form.url.setText("http://127.0.0.1:9/v1")
        click(dialog.save)
        said = [dialog.message.text()]
        dialog.reject()
    window.close()
    assert any((home / name).stem in each for each in said), said
    assert content in [each.read_bytes() for each in home.rglob("*") if each.is_file()]


@pytest.mark.parametrize(("code", "cause"), [(errno.ENOSPC, "full"), (errno.EROFS, "read-only")])
def test_a_failing_disk_is_named_and_loses_nothing(
    window, qtbot, home, tmp_path, monkeypatch, code, cause
):
    def fail(_):
        raise OSError(code, os.strerror(code))

    def save_as(title):
        trigger(window, title)
        dialog = window.findChildren(QFileDialog)[-1]
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(old))
        dialog.accept()

    old = tmp_path / "old.txt"
    old.write_text("as it was")
    window.save_preferences()
    stored = Preferences.path().read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    QApplication.clipboard().setText("Pasted.")
    for save in (
        lambda: save_as("Save settings as…"),
        lambda: save_as("Save recording as…"),
        lambda: trigger(window, "Add this comparison as a scene"),
        lambda: window.panel.preset._save("mine"),
        window.files.paste,
        window.save_preferences,
    ):
        window.toasts.clear()
        save()
        (message,) = messages(window)
        assert "cannot save" in message and cause in message
    assert window.session.replies.recording.text == "Pasted."
    files = {each: each.read_bytes() for top in (home, tmp_path) for each in top.rglob("*.*")}
    assert files == {old: b"as it was", Preferences.path(): stored}


def test_an_error_while_a_plot_paints_is_shown_once(window, qtbot, reporting):
    """Left to reach Qt, it ended the process."""
    for layer in window.timeline.plots.scene().items():
        if isinstance(layer, Layer):
            layer._draw = lambda _: 1 / 0
            layer.update()
    qtbot.waitUntil(lambda: bool(messages(window)))
    (toast,) = window.toasts.shown
    assert "ZeroDivisionError" in toast.text
    window.resize(1400, 900)
    QApplication.processEvents()
    assert window.toasts.shown == [toast]
    qtbot.keyClick(window, Qt.Key.Key_End)
    assert window.session.playhead.at_ms == window.session.playhead.end_ms


def test_an_error_in_present_returns_to_the_window(window, qtbot, reporting, monkeypatch):
    monkeypatch.setattr(Stage, "paint", lambda *_: 1 / 0)
    presenting = window.findChild(Presenting)
    presenting.present()
    qtbot.waitUntil(lambda: presenting.presenter is None)
    assert "ZeroDivisionError" in messages(window)[0]


def test_a_setting_that_breaks_the_simulation_can_be_undone(
    make_window, qtbot, reporting, monkeypatch
):
    window = make_window(waits=False)
    qtbot.waitUntil(lambda: window.session.results.current is not None, timeout=20_000)
    with monkeypatch.context() as broken:
        broken.setattr("playground.app.results.runs_of", divmod)
        window.session.sides.change({"block.min_chars": 33})
    qtbot.waitUntil(lambda: bool(messages(window)), timeout=20_000)
    assert "undo with Ctrl+Z" in messages(window)[0]
    qtbot.keyClick(window, Qt.Key.Key_Z, CTRL)
    qtbot.keyClick(window, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: window.session.playhead.at_ms > 0)
    assert window.session.sides.a.block.min_chars != 33


def test_thousands_of_replies_are_opened_remembered_and_closed(window, tmp_path, qtbot):
    reply = Recording([Event(1, "message", "Hi."), Event(2, "message_end")])
    path = tmp_path / "many.jsonl"
    path.write_text("".join(dumps(replace(reply, title=str(number))) for number in range(3000)))
    window.files.open([path, path])
    qtbot.waitUntil(lambda: len(window.session.replies.all) > 3000, timeout=60_000)
    window.save_preferences()
    trigger(window, "Close recording")
    assert window.top_bar.recordings.count() == len(samples()) + 2999
    assert (window.session.replies.recording.title, window.preferences.files) == ("1", [str(path)])


def test_a_recording_is_found_after_it_grows_or_is_replaced():
    session = Session()
    session.replies.begin_live(Recording(live=True))
    first, grown = (
        session.replies.recording,
        session.replies.grow_live([Event(1, "message", "a")], live=False),
    )
    session.replies.replace(grown, renamed := replace(grown, title="new"))
    for gone in (first, grown):
        session.replies.remove(gone)
    assert session.replies.recordings == [renamed]
    session.replies.remove(renamed)
    assert not session.replies.recordings
