import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton

from playground import secrets
from playground.app import library
from playground.app.modes import COMPARE, LAYERS
from playground.app.preferences import Preferences
from playground.core import from_text
from playground.formats import load, save
from playground.models import Profile, load_profiles, save_profile
from playground.simulation import simulate
from playground.ui.ask.controller import AskController
from playground.ui.ask.tools import ToolsDialog
from playground.ui.widgets import Slider
from tests.models.scripted import DONE, HANG, KEY, answer, calls, delta, says, stream
from tests.models.scripted import scripted as scripted
from tests.sessions import run_of
from tests.ui.mouse import click

PATIENCE = 60_000


@pytest.fixture(autouse=True)
def fresh_run(monkeypatch):
    monkeypatch.setattr(secrets, "_typed", {})


@pytest.fixture
def open_desk(window, qtbot, aloop):
    def open_it():
        click(window.findChild(QPushButton, "ask"))
        return window.findChild(AskController)

    before = asyncio.all_tasks(aloop)
    yield open_it
    window.close()
    qtbot.waitUntil(lambda: asyncio.all_tasks(aloop) <= before, timeout=PATIENCE)


def new_profile(dialog, preset, url):
    next(each for each in dialog.new.menu().actions() if each.text() == preset).trigger()
    dialog.form.url.setText(url)
    dialog.prompt.setPlainText("你好")
    return dialog.form


def confirm(parent):
    box = parent.findChild(QMessageBox)
    click(next(each for each in box.buttons() if each.text() == "Delete"))


def test_from_a_preset_to_stop_and_a_follow_up(window, open_desk, qtbot, scripted, home):
    models = answer(200, {"data": [{"id": "only"}]})
    server = scripted(models, stream(delta("So far"), HANG), says("More."))
    controller, session = open_desk(), window.session
    dialog, bar = controller.dialog, controller.bar
    form = new_profile(dialog, "vLLM", server.url)
    qtbot.keyClicks(form.key, KEY)
    click(form.list)
    qtbot.waitUntil(lambda: form.model.currentText() == "only", timeout=PATIENCE)
    click(dialog.ask)
    qtbot.waitUntil(lambda: session.replies.recording.text == "So far", timeout=PATIENCE)
    assert session.replies.is_live and not dialog.isVisible() and bar.stop.isVisible()

    click(bar.stop)
    qtbot.waitUntil(bar.send.isVisible, timeout=PATIENCE)
    assert bar.state.text() == "Stopped" and not bar.problem.isVisible()
    qtbot.keyClicks(bar.prompt, "Go on\r")
    qtbot.waitUntil(lambda: bar.state.text() == "Done", timeout=PATIENCE)
    assert session.replies.recording.text == "More." and bar.prompt.text() == ""
    last = server.requests[-1]
    assert [each["content"] for each in last.body["messages"]] == ["你好", "So far", "Go on"]
    assert last.headers["Authorization"] == f"Bearer {KEY}"
    assert load_profiles() == [Profile("vLLM", url=server.url, model="only")]
    chat = window.mode_widget(LAYERS).blocks.view._chat
    assert chat.said == ["你好", "So far", "Go on"]  # The earlier turn stays in view.
    bar.prompt.setFocus()
    window.top_bar.modes.chosen.emit("compare")
    assert not bar.prompt.hasFocus()  # or R and Space would be typed into it
    window.close()
    assert [load(path).text for path in Preferences.load().files] == ["More."]
    assert not any(b"verysecret" in path.read_bytes() for path in home.rglob("*.json*"))


def test_sliders_and_compare_work_in_mid_stream_and_a_replay_agrees(
    window, open_desk, qtbot, scripted
):
    go_on, paragraph = threading.Event(), "A sentence of some forty characters here.\n\n"
    server = scripted(stream(*(delta(paragraph), 0.01) * 12, delta("And"), go_on, DONE))
    controller, session = open_desk(), window.session
    session.sides.change({"coalesce.enabled": False, "pacing.mode": "off", "channel": "none"})
    new_profile(controller.dialog, "vLLM", server.url)
    click(controller.dialog.ask)
    qtbot.waitUntil(lambda: session.replies.recording.text.endswith("And"), timeout=PATIENCE)
    before = len(run_of(session).block.bubbles)
    slider = next(each for each in window.panel.findChildren(Slider) if each.isVisible())
    qtbot.keyClick(slider, Qt.Key.Key_Home)
    window.top_bar.modes.chosen.emit("compare")
    seen = [list(each.lane.bubbles) for each in session.results.now.lanes]
    assert session.replies.is_live and window.mode_widget(COMPARE).isVisible()
    assert (before, len(seen[0]), len(seen[1])) == (2, 12, 0)

    go_on.set()
    qtbot.waitUntil(controller.bar.send.isVisible, timeout=PATIENCE)
    saved = load(controller.asking.path)
    assert simulate(saved, session.sides.a).block.bubbles[:12] == seen[0]
    for side, settings in (("a", session.sides.a), ("b", session.sides.b)):
        assert simulate(saved, settings).to_dict() == run_of(session, side).to_dict()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full, a disk that is full")
def test_a_full_disk_is_named_and_the_reply_can_be_saved_elsewhere(
    window, open_desk, qtbot, scripted, monkeypatch, tmp_path
):
    monkeypatch.setattr(library, "new_path", lambda: Path("/dev/full"))
    go_on = threading.Event()
    controller = open_desk()
    new_profile(controller.dialog, "vLLM", scripted(stream(delta("Kept"), go_on, DONE)).url)
    click(controller.dialog.ask)
    qtbot.waitUntil(controller.bar.rescue.isVisible, timeout=PATIENCE)
    assert controller.asking.busy and "the disk is full" in controller.bar.problem.text()
    go_on.set()
    qtbot.waitUntil(controller.bar.send.isVisible, timeout=PATIENCE)
    click(controller.bar.rescue)
    files = window.findChild(QFileDialog)
    files.filesSelected.emit([str(tmp_path / "rescued.jsonl")])
    files.reject()
    assert load(tmp_path / "rescued.jsonl").text == "Kept"
    assert not controller.bar.problem.isVisible()


def test_a_failure_is_shown_as_text_and_can_be_tried_again(open_desk, qtbot, scripted):
    server = scripted(answer(429, {"error": "<b>slow</b>"}, retry_after="7"))
    controller = open_desk()
    new_profile(controller.dialog, "vLLM", server.url)
    click(controller.dialog.ask)
    qtbot.waitUntil(controller.bar.problem.isVisible, timeout=PATIENCE)
    assert "Wait 7 s" in controller.bar.problem.text()
    assert "<b>slow</b>" in controller.bar.problem.text()
    assert controller.bar.problem.textFormat() == Qt.TextFormat.PlainText
    assert controller.bar.prompt.text() == "你好"


def test_asking_anew_and_closing_the_window_both_end_the_reply(window, open_desk, qtbot, scripted):
    first, second = (scripted(stream(delta(text), HANG)) for text in ("One", "Two"))
    for server, text in ((first, "One"), (second, "Two")):
        dialog = open_desk().dialog
        new_profile(dialog, "vLLM", server.url)
        click(dialog.ask)
        qtbot.waitUntil(
            lambda text=text: window.session.replies.recording.text == text, timeout=PATIENCE
        )
    assert first.hung_up.wait(10)
    window.close()
    qtbot.waitUntil(second.hung_up.is_set, timeout=PATIENCE)
    paths = [entry.path for entry in library.entries()]
    qtbot.waitUntil(lambda: not load(paths[0]).notes, timeout=PATIENCE)
    assert [(load(path).text, load(path).notes) for path in paths] == [("Two", ()), ("One", ())]


def test_bad_fields_keep_the_dialog_open_and_save_nothing(open_desk, scripted):
    controller, server = open_desk(), scripted()
    form = new_profile(controller.dialog, "vLLM", server.url)
    for field, text, cause in (
        (form.url, f"{server.url}?key={KEY}", "Key field"),
        (form.extra, "{temperature: 1}", "JSON"),
        (form.key_env, KEY, "not the key itself"),
        (form.name, " ", "name of its own"),
    ):
        good = field.text()
        field.setText(text)
        click(controller.dialog.ask)
        assert controller.dialog.isVisible() and cause in controller.dialog.message.text()
        field.setText(good)
    assert load_profiles() == [] and not controller.asking.busy


def test_a_saved_profile_is_reopened_renamed_and_deleted(window, open_desk):
    save_profile(Profile("Mine", "anthropic-messages", "http://127.0.0.1:1", "m", extra={"a": 1}))
    window.preferences.extra["ask.profile"] = "Mine"
    dialog = open_desk().dialog
    assert dialog.form.profile() == load_profiles()[0]
    dialog.form.name.setText("Ours")
    dialog.form.key.setText(KEY)
    click(dialog.form.remember)
    click(dialog.save)
    assert [each.name for each in load_profiles()] == ["Ours"]
    assert "keyring is missing" in dialog.message.text() and load_profiles()[0].find_key() == KEY
    click(dialog.delete)
    confirm(dialog)
    assert load_profiles() == [] and dialog.form is dialog.demo
    dialog.reject()


def test_tab_walks_down_the_form(open_desk):
    dialog = open_desk().dialog
    form = new_profile(dialog, "Anthropic", "http://127.0.0.1:1")
    form.name.setFocus()
    for field in (*form.fields[1:], dialog.prompt, dialog.ask):
        dialog.focusNextChild()
        assert dialog.focusWidget() is field
    dialog.reject()


def test_saved_replies_are_renamed_opened_saved_and_deleted(window, open_desk, qtbot, tmp_path):
    path = library.new_path()
    save(from_text("Hello.", title="Old"), path)
    controller = open_desk()
    controller.dialog.reject()
    controller.open_library()
    saved = controller.library
    saved.list.topLevelItem(0).setText(0, " ")
    assert saved.list.topLevelItem(0).text(0) == "Old" and "name" in saved.message.text()
    saved.list.topLevelItem(0).setText(0, "<i>New</i>")
    click(saved.show_reply)
    assert window.session.replies.recording.title == load(path).title == "<i>New</i>"

    controller.open_library()
    click(saved.save_as)
    files = window.findChild(QFileDialog)
    files.filesSelected.emit([str(tmp_path / "copy.jsonl")])
    files.reject()
    controller.open_library()
    click(saved.delete)
    confirm(saved)
    assert not path.exists() and saved.list.topLevelItemCount() == 0
    assert window.session.replies.recording.text != "Hello." == load(tmp_path / "copy.jsonl").text
    saved.reject()


def test_the_window_loads_no_network_library():
    code = (
        "import sys, playground.ui.ask.controller; "
        "sys.exit(sorted({'httpx', 'aiohttp', 'keyring'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_rename_pressed_twice_keeps_its_editor_and_qt_quiet(open_desk, qtlog):
    save(from_text("Hello.", title="Old"), library.new_path())
    controller = open_desk()
    controller.dialog.reject()
    controller.open_library()
    for _ in range(2):
        click(controller.library.rename)
    assert controller.library.list.state() == controller.library.list.State.EditingState
    assert not [record for record in qtlog.records if "edit" in record.message]
    controller.library.reject()


@pytest.mark.parametrize("name", ["rename", "delete"])
def test_a_shortcut_does_nothing_once_its_selection_is_gone(open_desk, qtbot, name):
    save(from_text("Hello.", title="Old"), library.new_path())
    controller = open_desk()
    controller.dialog.reject()
    controller.open_library()
    pressed = getattr(controller.library, name)
    with qtbot.waitSignal(pressed.clicked):
        pressed.animateClick()  # what a shortcut does
        controller.library.list.clearSelection()
    assert controller.library.list.state() == controller.library.list.State.NoState
    assert not controller.library.findChild(QMessageBox)
    controller.library.reject()


def test_tools_are_declared_and_answered_from_the_question_to_the_last_bubble(
    window, open_desk, qtbot, scripted
):
    rounds = calls("get_weather", text="Let me check."), calls("book", '{"at": "<b>"}')
    server = scripted(*rounds, says("Booked."))
    controller, session = open_desk(), window.session
    form = new_profile(controller.dialog, "vLLM", server.url)
    click(form.edit_tools)
    tools = form.findChild(ToolsDialog)
    click(tools.add)
    tools.forms[0].delay.setValue(0)
    QApplication.clipboard().setText('[{"name": "book", "input_schema": {"type": "object"}}]')
    click(tools.paste)
    click(tools.paste)
    click(tools.ok)
    assert tools.message.text() == "Two tools are called book." and tools.list.currentRow() == 2
    click(tools.remove)
    click(tools.ok)
    assert form.tool_names.text() == "get_weather, book"

    click(controller.dialog.ask)
    line = controller.bar.answer
    qtbot.waitUntil(line.isVisible, timeout=PATIENCE)
    assert line.call.text() == 'book({"at": "<b>"})'
    qtbot.keyClicks(line.result, "Table 7\r")
    qtbot.waitUntil(lambda: controller.bar.state.text() == "Done", timeout=PATIENCE)
    assert not line.isVisible()
    results = [each.result for each in session.replies.recording.events if each.type == "tool_end"]
    assert results == ["Sunny, 21 °C", "Table 7"]
    assert [each.text for each in run_of(session).block.bubbles] == ["Let me check.", "Booked."]
    assert [tool.by_hand for tool in load_profiles()[0].tools] == [False, True]
