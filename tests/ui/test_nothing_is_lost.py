"""Real starts of the program, some at once and some killed."""

import json
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from playground.app import opening
from playground.app.preferences import Preferences
from playground.app.scenes import Scene
from playground.app.workspace import SceneStore
from playground.core import from_text
from playground.settings import Settings
from playground.ui.present.editor import SceneEditor
from playground.ui.present.menu import Presenting
from tests.ui.mouse import click

# It pastes PASTE, says what is open once there are COUNT own replies, and then waits to be killed.
_WINDOW = """
import json, os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from playground.ui import application

paste, count, said = sys.argv[1], int(sys.argv[2]), []

def look():
    global paste
    window = next(w for w in app.topLevelWidgets() if isinstance(w, application.MainWindow))
    if paste:
        app.clipboard().setText(paste)
        window.files.paste()
        paste = ""
    own = [each.recording.text[:20] for each in window.session.replies.all if each.is_own]
    if len(own) >= count and own not in said:
        said.append(own)
        print(json.dumps(own), flush=True)

if count < 0:
    application.MainWindow.show = lambda _: os._exit(9)
app = QApplication([])
timer = QTimer(app, interval=20, timeout=look)
timer.start()
QTimer.singleShot(90_000, app.quit)
application.run(app, [])
"""


@pytest.fixture
def start():
    windows = []

    def start(paste="", count=0):
        command = [sys.executable, "-c", _WINDOW, paste, str(count)]
        windows.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return windows[-1]

    yield start
    for window in windows:
        kill(window)


def kill(window):
    window.kill()
    window.wait()
    window.stdout.close()


def replies_in(window):
    return json.loads(window.stdout.readline())


def test_pasted_replies_outlive_a_kill_after_the_paste_and_one_during_the_start(start):
    for count, text in enumerate(["First.", "Second, and long. " * 5000], 1):
        window = start(text, count)
        assert len(replies_in(window)) == count
        kill(window)
        assert start(count=-1).wait(60) == 9
    assert replies_in(start(count=2)) == ["First.", "Second, and long. Se"]


def test_a_second_start_hands_its_files_and_its_input_to_the_first(start, tmp_path):
    window = start()
    assert replies_in(window) == []
    (tmp_path / "我的.csv").write_text("one,two\nNot this.,From a file.")
    for words, text in ((["我的.csv", "--column", "two"], ""), (["-"], "From a pipe.")):
        command = [sys.executable, "-m", "playground", *words]
        done = subprocess.run(command, cwd=tmp_path, input=text, capture_output=True, text=True)
        assert done.returncode == 0 and "open already" in done.stderr
        replies = replies_in(window)
    assert replies == ["From a file.", "From a pipe."]


def test_files_that_are_still_being_read_stay_on_the_list(make_window, tmp_path, qtbot):
    (path := tmp_path / "long.md").write_text("Word. " * 20_000)
    preferences = Preferences(files=[str(path)], shown="long.md")
    preferences.reopening = opening.left_open(preferences.files)
    window = make_window(preferences=preferences)
    window.files.reopen(shows="long.md")
    window.save_preferences()
    assert (Preferences.load().files, Preferences.load().shown) == ([str(path)], "long.md")
    qtbot.waitUntil(lambda: window.session.replies.shown.source == path, timeout=30_000)


def test_a_long_paste_that_is_not_understood_still_asks_how_to_read_it(window, qtbot):
    QApplication.clipboard().setText(json.dumps([{"one": "A b.", "two": "C d."}] * 3000))
    window.files.paste()
    qtbot.waitUntil(lambda: hasattr(QApplication.activeModalWidget(), "plain"), timeout=30_000)
    QApplication.activeModalWidget().reject()


def test_a_scene_that_arrives_while_the_editor_is_open_is_kept(window):
    old, new = (Scene(from_text(text), (Settings(),)) for text in ("Old.", "New."))
    SceneStore().add([old])
    window.findChild(Presenting).edit_scenes()
    editor = window.findChild(SceneEditor)
    SceneStore().add([new])
    click(editor.delete)
    click(editor.save)
    assert SceneStore().load() == [new]
