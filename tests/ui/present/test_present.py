from dataclasses import replace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMessageBox

from playground.app.modes import COMPARE
from playground.app.preferences import Preferences
from playground.app.scenes import Scene, race_of
from playground.app.session import Session
from playground.app.tour import tour
from playground.app.workspace import SceneStore
from playground.core import from_text
from playground.formats import save
from playground.settings import Settings
from playground.ui.colors import LIGHT
from playground.ui.language import use_language
from playground.ui.present.editor import SceneEditor
from playground.ui.present.menu import Presenting
from playground.ui.present.stage import Stage
from tests.sessions import finish
from tests.ui.mouse import click

Key = Qt.Key


def presenting(window):
    return window.findChild(Presenting)


def test_f5_fills_the_screen_and_the_keys_drive_it(window, qtbot):
    window.session.playhead.play()
    qtbot.keyClick(window, Key.Key_F5)
    view = presenting(window).presenter
    show = view.slides
    assert view.isFullScreen() and show.count == 8 and not window.session.playhead.playing
    qtbot.waitUntil(lambda: show.playhead.at_ms > 0)
    for key, state in [
        (Key.Key_Left, (7, True, 1)),
        (Key.Key_PageDown, (0, True, 1)),
        (Key.Key_Up, (0, True, 2)),
        (Key.Key_Space, (0, False, 2)),
        (Key.Key_R, (0, True, 2)),
        (Key.Key_3, (2, True, 2)),
        (Key.Key_9, (2, True, 2)),
        (Key.Key_End, (2, False, 2)),
    ]:
        qtbot.keyClick(view, key)
        finish(window.session)
        assert (show.index, show.playhead.playing, show.playhead.speed) == state
    click(view.buttons[Key.Key_Right])
    finish(window.session)
    show.playhead.seek(show.playhead.end_ms - 1)
    qtbot.waitUntil(lambda: show.index == 4)
    qtbot.keyClick(view, Key.Key_Escape)
    assert presenting(window).presenter is None


def test_a_scene_is_added_remembered_and_removed(make_window, qtbot):
    window = make_window()
    window.session.set_mode(COMPARE)
    qtbot.keyClick(window, Key.Key_F6)
    later = presenting(second := make_window(Session()))
    click(later.button)
    finish(second.session)
    show = later.presenter.slides
    assert (show.count, show.race.title) == (9, "Retry with backoff")
    assert [phone.caption for phone in show.race.phones] == [
        "Sent as it is written",
        "Sent when finished",
    ]
    later.with_tour.trigger()
    later.present()
    assert later.presenter.slides.count == 1
    editor = editing(later)
    click(editor.delete)
    click(editor.save)
    later.present()
    assert later.presenter.slides.count == 8


def editing(presenting):
    presenting.edit_scenes()
    return next(each for each in presenting.parent().findChildren(SceneEditor) if each.isVisible())


def test_scenes_are_worded_duplicated_and_reordered(window, qtbot):
    editor = editing(presenting(window))
    assert not editor.delete.isEnabled()
    click(editor.add)
    click(editor.duplicate)
    for name, field in editor.fields.items():
        qtbot.keyClicks(field, f"<b>{name}")
    click(editor.up)
    assert editor.list.item(0).text() == "1. <b>title" and not editor.up.isEnabled()
    assert SceneStore().load() == []
    qtbot.keyClick(editor, Key.Key_Escape)
    box = editor.findChild(QMessageBox)
    click(next(each for each in box.buttons() if each.text() == "Save"))
    own, original = map(race_of, SceneStore().load())
    assert (own.title, original.title) == ("<b>title", "Retry with backoff")
    assert (own.recording.prompt, own.recommendation) == ("<b>question", "<b>recommendation")
    assert [phone.caption for phone in own.phones] == ["<b>name_a", "<b>name_b"]
    assert "“<b>name_b”" in own.verdict and not window.findChildren(type(editor))


def test_damaged_scenes_are_not_edited_as_if_there_were_none(window, home):
    (home / "scenes.json").write_text("{")
    presenting(window).edit_scenes()
    assert not window.findChild(SceneEditor) and "cut short" in window.toasts.shown[0].text


def test_the_tour_plays_despite_damaged_scenes(make_window, home):
    (home / "scenes.json").write_text("{")
    window = make_window(preferences=Preferences())
    presenting(window).present(on_show=True)
    assert presenting(window).presenter.slides.count == 9
    assert "scenes.json" in window.toasts.shown[0].text


def test_the_replies_follow_the_language(window):
    use_language("zh_CN")
    try:
        presenting(window).present()
    finally:
        use_language("en")
    finish(window.session)
    assert "月饼" in presenting(window).presenter.slides.race.recording.prompt


@pytest.mark.parametrize("size", [(1920, 1080), (1366, 768), (1024, 768), (3440, 1440)])
def test_the_phones_stand_apart_on_the_screen(qapp, size):
    for name in ("layers", "boundary"):
        stage = Stage(tour("en")[name](), LIGHT, QSize(*size))
        boxes = [stage.canvas.pixels(each.box) for each in stage.handsets]
        assert all(stage.image(0).rect().contains(box) for box in boxes)
        assert all(box.height() > 1.5 * box.width() for box in boxes)
        assert not boxes[0].intersects(boxes[1])


def test_a_chat_glides_to_where_a_jump_would_put_it(qapp):
    race, size = tour("en")["coalescing"](), QSize(960, 540)
    played, last_ms = Stage(race, LIGHT, size), race.end_ms
    for at_ms in range(0, last_ms, 300):
        played.image(at_ms)
    assert played.image(last_ms) != Stage(race, LIGHT, size).image(last_ms)
    for at_ms in (last_ms + 300, last_ms + 600):
        settled = played.image(at_ms)
    assert settled == Stage(race, LIGHT, size).image(last_ms + 600)


def test_long_text_stays_in_its_place(qapp):
    def margin(recording):
        stage = Stage(race_of(Scene(recording, (Settings(),))), LIGHT, QSize(960, 540))
        return [stage.image(10**7).copy(left, 0, 90, 540) for left in (0, 870)]

    wide = replace(from_text("W" * 3000), title="<h1>W\n" * 900, prompt="W" * 3000)
    assert margin(wide) == margin(from_text("Hi"))


@pytest.mark.parametrize(
    ("prompt", "title"), [("When do you open?", "When do you open?"), ("", "We open at nine.")]
)
def test_f5_starts_with_the_users_own_reply_and_not_under_its_files_name(
    window, qtbot, tmp_path, prompt, title
):
    recording = replace(from_text("We open at nine.\n\nCome early."), prompt=prompt)
    save(replace(recording, title="reply_final_2.jsonl"), path := tmp_path / "reply.jsonl")
    window.files.open([path])
    qtbot.waitUntil(lambda: window.session.replies.shown.is_own)
    qtbot.keyClick(window, Key.Key_F5)
    finish(window.session)
    show = presenting(window).presenter.slides
    assert (show.count, show.race.title) == (9, title)
