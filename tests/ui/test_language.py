import gc
import os
import subprocess
import sys
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from playground import Recording
from playground.app.modes import COMPARE
from playground.app.preferences import Preferences
from playground.core import from_text
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import presets, samples
from playground.ui import language
from playground.ui.application import _open_window
from playground.ui.export.menu import Exports
from playground.ui.translate import remark, sentences, tr
from tests.sessions import finish, run_of


@pytest.fixture
def start(make_window, monkeypatch):
    """Starts as the program does. `make_window` checks that nothing is left behind."""
    monkeypatch.setattr(language, "has_chinese_font", lambda: True)
    keepers = []

    def start():
        keepers.append(_open_window([]))
        keepers[-1].window.show()
        finish(keepers[-1].window.session)
        return keepers[-1]

    yield start
    for keeper in keepers:
        keeper.window.close()
        keeper.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    language.use_language("en")
    assert all(len(keeper.window.session.changes.watchers) == 1 for keeper in keepers)  # its own


def choose(keeper, name):
    keeper.window.findChild(QAction, name).trigger()


def modes(keeper):
    return list(keeper.window.top_bar.modes.titles.values())


def messages(keeper):
    return [toast.text for toast in keeper.window.toasts.shown]


def test_a_switch_keeps_the_session_its_settings_and_the_playhead(start):
    keeper = start()
    session = keeper.window.session
    session.sides.change({"block.min_chars": 77})
    session.set_mode(COMPARE)
    session.replies.open([shown := from_text("Word. " * 200)])
    finish(session)
    session.playhead.pause()
    session.playhead.seek(5000)
    for name, title in (("zh_CN", "对比"), ("en", "Compare"), ("zh_CN", "对比")):
        choose(keeper, name)
        assert title in modes(keeper) and keeper.window.mode_widget(COMPARE).isVisible()
        assert keeper.window.session is session and session.replies.recording is shown
        assert (session.sides.a.block.min_chars, session.playhead.at_ms) == (77, 5000)
        assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [keeper.window]
    session.sides.undo()
    assert session.sides.a == presets()["Balanced"]


def test_a_switch_frees_the_first_window(start, qtbot):
    keeper = start()
    first = weakref.ref(keeper.window)
    choose(keeper, "zh_CN")
    qtbot.waitUntil(lambda: gc.collect() >= 0 and first() is None, timeout=20_000)


def test_the_choice_is_remembered(start):
    first = start()
    choose(first, "zh_CN")
    assert Preferences.load().language == "zh_CN"
    first.window.close()
    language.use_language("en")
    second = start()
    assert "对比" in modes(second)
    assert second.window.session.replies.recording.title == "接口失败怎么重试"


def test_the_samples_follow_the_language_and_stay_out_of_the_figures(start):
    keeper = start()
    session = keeper.window.session
    session.replies.open([own := from_text("Mine.")])
    session.replies.remove(session.replies.recordings[1])
    session.replies.show(session.replies.recordings[1])
    for name, title in (("zh_CN", "长篇说明：闰月的由来"), ("en", "Long prose")):
        choose(keeper, name)
        first, _, *others = samples(name)
        assert session.replies.recordings == [first, *others, own]
        assert (
            session.replies.recording.title,
            [e.recording for e in session.replies.counted],
        ) == (title, [own])


@pytest.mark.parametrize(
    ("left_on", "shown"),
    [("Long prose",) * 2, ("一段长代码",) * 2, ("Retry with backoff", "接口失败怎么重试")],
)
def test_a_sample_that_was_chosen_reopens_in_any_language(start, left_on, shown):
    Preferences(language="zh_CN", a={"channel": "slack"}, shown=left_on).save()
    assert start().window.session.replies.recording.title == shown


def test_a_switch_waits_for_an_export(start, qtbot, tmp_path):
    keeper = start()
    window = keeper.window
    window.findChild(Exports).start(tmp_path / "out.csv")
    choose(keeper, "zh_CN")
    assert keeper.window is window and "Let the export finish" in messages(keeper)[0]
    qtbot.waitUntil((tmp_path / "out.csv").exists, timeout=60_000)
    choose(keeper, "zh_CN")
    assert "对比" in modes(keeper)


def test_a_switch_is_refused_during_a_live_reply(start):
    keeper = start()
    window = keeper.window
    window.session.replies.begin_live(Recording(live=True))
    choose(keeper, "zh_CN")
    assert keeper.window is window and window.preferences.language == "system"
    assert language.current_language() == "en" and "Let the reply finish" in messages(keeper)[0]


def test_a_first_start_in_chinese_shows_a_chinese_reply_in_several_bubbles(start, monkeypatch):
    monkeypatch.setattr(language, "system_language", lambda: "zh_CN")
    session = start().window.session
    assert (
        session.replies.recordings == samples("zh_CN")
        and 15_000 <= session.playhead.end_ms <= 30_000
    )
    assert session.sides.a == presets()["Chinese chat"] and len(run_of(session).block.bubbles) > 3


def test_without_a_font_it_stays_in_english_and_says_what_to_install(start, monkeypatch):
    monkeypatch.setattr(language, "has_chinese_font", lambda: False)
    keeper = start()
    assert not messages(keeper)
    keeper.window.session.replies.open([from_text("你好。")])
    assert "fonts-noto-cjk" in messages(keeper)[0]
    choose(keeper, "zh_CN")
    assert "Compare" in modes(keeper) and "fonts-noto-cjk" in messages(keeper)[0]


def test_no_picture_is_made_of_chinese_without_a_font(qapp, monkeypatch):
    monkeypatch.setattr(language, "has_chinese_font", lambda: False)
    language.require_font("Hello.")
    with pytest.raises(InputError, match="fonts-noto-cjk"):
        language.require_font("你好。")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the language is not in variables")
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh_CN"),
        ({"LANG": "zh_TW.UTF-8"}, "zh_CN"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "de:zh_CN:en"}, "zh_CN"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LC_ALL": "zh_CN.UTF-8", "LANGUAGE": os.environ["LANGUAGE"]}, "en"),  # as in this suite
    ],
)
def test_the_system_language_is_followed(variables, expected):
    others = {k: v for k, v in os.environ.items() if not k.startswith(("LANG", "LC_"))}
    code = "from playground.ui.language import system_language; print(system_language())"
    said = subprocess.check_output([sys.executable, "-c", code], env=others | variables, text=True)
    assert said.strip() == expected


def test_chinese_has_spaces_only_beside_latin_and_values_stay_as_they_are(start):
    said = [Phrase("Saved."), "", Phrase("Copied.")]
    assert sentences(said) == "Saved. Copied."
    language.use_language("zh_CN")
    assert sentences(said) == "已保存。已复制。"
    only = "Only {side} shows any text."
    assert tr(only, side="text_end") == "只有 text_end 显示了文字。"
    assert tr(only, side=Phrase("Preview")) == "只有预览流式显示了文字。"
    assert tr(only, side="甲 乙 {x}") == "只有甲 乙 {x} 显示了文字。"
    assert remark("A {strange} note") == "A {strange} note"
