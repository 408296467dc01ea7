import asyncio
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QFileDialog

from playground.app.modes import COMPARE
from playground.app.tour import tour
from playground.app.workspace import SceneStore, load_workspace
from playground.core import Recording
from playground.ui.export.menu import Exports
from playground.ui.export.progress import ExportDialog
from tests.ui.mouse import click

WORKSPACE = Path(__file__).parents[2] / "fixtures" / "workspace-v1.json"
SLOW = 60_000


def choose(window, suffix):
    next(each for each in window.menu("export").actions() if each.objectName() == suffix).trigger()


def said(window):
    return [toast.text for toast in window.toasts.shown]


def test_files_come_before_sending(window):
    names = [each.objectName() for each in window.menu("export").actions() if each.objectName()]
    assert names[:5] == [".html", ".gif", ".png", ".csv", ".json"] and names[-1] == "send"


def test_the_menu_exports_what_is_on_show(window, qtbot, tmp_path):
    window.session.replies.show(window.session.replies.recordings[1])
    window.session.set_mode(COMPARE)
    choose(window, ".html")
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(tmp_path / "demo"))
    dialog.accept()
    qtbot.waitUntil(lambda: bool(said(window)), timeout=SLOW)
    page = (tmp_path / "demo.html").read_text(encoding="utf-8")
    assert "Chatty short lines" in page and "Sent when finished" in page


def test_the_whole_show_is_one_page(window, qtbot, tmp_path):
    SceneStore().save(scenes := load_workspace(WORKSPACE).scenes)
    choose(window, "show")
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(tmp_path / "show"))
    dialog.accept()
    qtbot.waitUntil(lambda: bool(said(window)), timeout=SLOW)
    page = (tmp_path / "show.html").read_text(encoding="utf-8")
    assert page.count("<article") == len(scenes) + len(tour("en"))


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_a_stopped_export_leaves_the_old_file_and_no_task(window, aloop, qtbot, tmp_path, how):
    (path := tmp_path / "old.gif").write_text("old")
    tasks = asyncio.all_tasks(aloop)
    window.findChild(Exports).start(path)
    dialog = window.findChild(ExportDialog)
    qtbot.waitUntil(lambda: dialog.bar.value() > 0, timeout=SLOW)
    click(dialog.cancel) if how == "cancel" else window.close()
    qtbot.waitUntil(lambda: asyncio.all_tasks(aloop) <= tasks)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"] and not said(window)


def test_a_failed_save_is_reported(window, qtbot, tmp_path):
    (tmp_path / "file").touch()
    window.findChild(Exports).start(tmp_path / "file" / "out.csv")
    qtbot.waitUntil(lambda: bool(said(window)), timeout=SLOW)
    assert "cannot save" in said(window)[0]


def test_a_live_reply_is_not_exported(window):
    window.session.replies.begin_live(Recording())
    choose(window, ".gif")
    assert not window.findChild(QFileDialog) and "Let the reply finish" in said(window)[0]


def test_a_dropped_workspace_opens_and_can_be_passed_on(window, qtbot, tmp_path):
    data, original = QMimeData(), load_workspace(WORKSPACE)
    data.setUrls([QUrl.fromLocalFile(WORKSPACE)])
    window.files.take(data)
    assert (window.session.mode.name, window.session.replies.recording.title) == (
        "compare",
        "Two lines 两行",
    )
    assert SceneStore().load() == original.scenes
    window.findChild(Exports).start(path := tmp_path / "w.json")
    qtbot.waitUntil(path.exists, timeout=SLOW)
    passed_on = load_workspace(path)
    assert (passed_on.on_show, passed_on.scenes) == (original.on_show, original.scenes)
