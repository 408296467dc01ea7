"""Folders, tables and JSON, opened in the window."""

import asyncio

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QFileDialog, QProgressDialog, QPushButton

from playground.app.preferences import Preferences
from playground.ui.shell.read_as import ReadAsDialog
from tests.sessions import as_left
from tests.ui.mouse import click
from tests.ui.test_bad_input import messages, trigger

TABLE = "visitor,agent\nOpen?,We open at nine.\nMilk?,Oat.\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "May").mkdir()
    (tmp_path / "May/a.md").write_text("First.")
    (tmp_path / "May/b.csv").write_text(TABLE)
    (tmp_path / "May/c.png").write_bytes(b"\x89PNG\0\0\0\r")
    return tmp_path / "May"


def question(window):
    [dialog] = [each for each in window.findChildren(ReadAsDialog) if each.isVisible()]
    return dialog


def own(session):
    return [each.recording.text for each in session.replies.all if each.source]


def test_a_dropped_folder_opens_and_its_column_is_asked_for_once(window, folder, qtbot):
    drop = QMimeData()
    drop.setUrls([QUrl.fromLocalFile(str(folder))])
    window.files.take(drop)
    assert own(window.session) == ["First."]
    question(window).reject()
    assert "Skipped 2 files: b.csv, c.png" in messages(window)[-1]
    window.toasts.clear()
    window.files.take(drop)
    assert question(window).list.currentItem().text(0) == "agent"
    click(question(window).use)
    assert own(window.session) == ["First.", "We open at nine.", "Oat."]
    assert ["c.png" in each and "b.csv" not in each for each in messages(window)] == [False, True]

    session, _ = as_left(Preferences(files=[str(folder.resolve())]))
    assert own(session) == own(window.session)


def test_a_folder_opens_from_the_menu(window, folder):
    (folder / "b.csv").unlink()
    trigger(window, "Open a folder…")
    dialog = window.findChild(QFileDialog)
    dialog.setDirectory(str(folder))
    dialog.accept()
    assert window.session.replies.recording.text == "First."


def test_the_menu_opens_a_table_as_plain_text(window, tmp_path):
    (tmp_path / "a.csv").write_text("reply\nYes.")
    trigger(window, "Open as plain text…")
    window.findChild(QFileDialog).filesSelected.emit([str(tmp_path / "a.csv")])
    window.findChild(QFileDialog).reject()
    assert window.session.replies.recording.text == "reply\nYes."


@pytest.mark.parametrize("how", ["paste", "open"])
def test_json_opens_as_plain_text_only_when_asked(window, how, tmp_path, qtbot):
    data = QMimeData()
    data.setText('{"total": 3}')
    if how == "open":
        (tmp_path / "a.json").write_text(data.text())
        data.setUrls([QUrl.fromLocalFile(str(tmp_path / "a.json"))])
    window.files.take(data)
    dialog = question(window)
    assert ("keys total" in dialog.message.text(), dialog.use.isVisible()) == (True, False)
    assert own(window.session) == []
    click(dialog.plain)
    assert window.session.replies.recording.text == '{"total": 3}'


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_large_folder_is_read_while_the_window_lives(window, folder, is_cancelled, qtbot):
    (folder / "d.csv").write_text("reply,padding\nLast.,\n" + f",{'x' * 9999}\n" * 120)
    before = asyncio.all_tasks()
    window.files.open([folder])
    busy, [task] = window.findChild(QProgressDialog), asyncio.all_tasks() - before
    assert busy.isVisible() and own(window.session) == []
    if is_cancelled:
        click(busy.findChild(QPushButton))
    qtbot.waitUntil(task.done, timeout=60_000)
    assert own(window.session) == ([] if is_cancelled else ["First.", "Last."])
    if not is_cancelled:
        assert question(window).list.currentItem().text(0) == "agent"
