import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDesktopServices, QGuiApplication, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu

from playground.core import Event
from playground.lanes.call_log import Call
from playground.lanes.outcome import Reason, Status, Waits
from playground.ui.chat import ChatView
from playground.ui.chat.message import MessageRow
from playground.ui.chat.rows import Note, Typing
from playground.ui.colors import DARK, LIGHT
from tests.ui.chat.runs import (
    END,
    NASTY,
    count_pixels,
    recording_of,
    run_of,
    scripted,
    visible_rows,
)
from tests.ui.mouse import click

THREE = recording_of("One.", "\n\nTwo.", "\n\nThree", ".")
MANY = recording_of("Paragraph 0.", *(f"\n\nParagraph {number}." for number in range(1, 300)))


@pytest.fixture
def view(qtbot):
    view = ChatView()
    qtbot.addWidget(view)
    view.resize(400, 500)
    view.show()
    view.bubble_clicked.connect(view.set_selected)
    return view


def show(view, run, at_ms=END, lane="block", prompt=""):
    view.show_lane(run, getattr(run, lane), prompt)
    view.set_time(at_ms)


def rows(view, kind=MessageRow):
    view.grab()
    return [row for row in visible_rows(view) if isinstance(row, kind)]


def texts(view, kind=MessageRow):
    return [row.text for row in rows(view, kind)]


def wheel(view, pixels):
    event = QWheelEvent(
        QPointF(9, 9),
        QPointF(9, 9),
        QPoint(0, pixels),
        QPoint(),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view.viewport(), event)


def test_it_shows_the_chat_of_the_moment_in_both_directions(view):
    show(view, run_of(THREE), prompt="Count")
    assert texts(view) == ["Count", "One.", "Two.", "Three."]
    assert rows(view)[1].caption == "#1 · 4 chars · paragraph break"
    assert not rows(view, Typing)
    view.set_time(2500)
    assert texts(view) == ["Count", "One."]
    assert not rows(view, Typing)


def test_typing_shows_from_its_call_until_a_message_comes_or_it_lapses(view):
    calls = [Call(1000, "typing", 0, ""), Call(2000, "send", 0, "a"), Call(3000, "typing", 1, "")]
    run = scripted(calls=calls)
    view.show_lane(run, run.preview, "")
    for at_ms, is_shown in ((999, False), (1000, True), (2000, False), (7999, True), (8000, False)):
        view.set_time(at_ms)
        assert bool(rows(view, Typing)) == is_shown


def test_a_draft_is_marked_until_it_is_sent(view):
    run = scripted(
        "telegram-draft", calls=[Call(1000, "draft", 0, "a"), Call(2000, "send", 0, "ab")]
    )
    view.show_lane(run, run.preview, "")
    view.set_time(1500)
    assert [(it.text, it.time, it.caption) for it in rows(view)] == [
        ("a", "draft", "sendMessageDraft")
    ]
    view.set_time(2000)
    assert [(it.text, it.time, it.edited) for it in rows(view)] == [("ab", "2.0 s", "")]


def test_edits_are_marked_counted_and_tinted_and_deleted_messages_go(view):
    calls = [
        Call(1000, "send", 0, "Working"),
        Call(2000, "edit", 0, "Working **on it**"),
        Call(3000, "edit", 0, "Working **on it still**"),
        Call(4000, "send", 1, "Done"),
        Call(5000, "delete", 0, ""),
    ]
    run = scripted(calls=calls, reasons={1: Reason("final", Waits())})
    view.set_accent("#ff0000")

    def tinted():
        return count_pixels(view, lambda pixel: pixel.name() == "#ffbfbf")

    show(view, run, 1000, "preview")
    assert not tinted()
    view.set_time(3000)
    [message] = rows(view)
    assert message.caption == "editMessageText · 2 of 2 · deleted later"
    assert (message.edited, message.text[-message.added :]) == ("3.0 s", " still**")
    assert tinted()
    view.set_time(5000)
    assert texts(view) == ["Done"]


def test_a_slack_stream_grows_and_shows_its_status(view):
    calls = [Call(1000, "send", 0, "A"), Call(2000, "append", 0, "B"), Call(3000, "stop", 0, "")]
    run = scripted("slack", calls=calls, statuses=[Status(100, "Thinking"), Status(1000, "")])
    show(view, run, 500, "preview")
    assert texts(view, Typing) == ["Thinking"]
    view.set_time(1000)
    assert rows(view)[0].caption.startswith("chat.startStream")
    view.set_time(3000)
    assert (texts(view), texts(view, Typing)) == (["AB"], [])


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"preview.mode": "off"}, "preview is off"), ({"channel": "whatsapp"}, "cannot edit")],
)
def test_an_empty_lane_says_why(view, changes, words):
    show(view, run_of(THREE, **changes), 0, "preview")
    assert words in texts(view, Note)[0]
    assert not rows(view, Typing)


def test_an_error_shows_once_the_turn_is_over(view):
    show(view, run_of(recording_of("Half", Event(0, "flow_error", "<b>overloaded"))), 1500)
    assert not rows(view, Note)
    view.set_time(2000)
    assert texts(view, Note) == ["The turn ended in an error: <b>overloaded"]


def test_it_follows_the_newest_bubble_unless_scrolled_away(view):
    show(view, run_of(MANY), 100_000)
    assert texts(view)[-1] == "Paragraph 98."
    wheel(view, 900)
    away = texts(view)
    assert "Paragraph 98." not in away
    view.set_time(120_000)
    assert texts(view) == away
    wheel(view, -9000)
    view.set_time(END)
    assert texts(view)[-1] == "Paragraph 299."


def test_new_settings_keep_the_text_that_was_scrolled_to(view):
    show(view, run_of(MANY))
    view.set_selected(100)
    top = texts(view)[0]
    show(view, run_of(MANY, **{"block.min_chars": 60}))
    assert any(top in text for text in texts(view)[:2])


def test_home_and_end_reach_both_ends(view, qtbot):
    show(view, run_of(MANY))
    view.grab()
    qtbot.keyClick(view, Qt.Key.Key_Home)
    assert (texts(view)[0], view.verticalScrollBar().value()) == ("Paragraph 0.", 0)
    qtbot.keyClick(view, Qt.Key.Key_End)
    assert texts(view)[-1] == "Paragraph 299."


def test_the_selected_bubble_comes_into_view_with_its_card(view):
    show(view, run_of(MANY))
    view.set_selected(41)
    [selected] = [row for row in rows(view) if row.selected]
    assert (selected.text, selected.why.title) == ("Paragraph 41.", "Why #42 was held for 1.0 s")


def test_click_arrows_and_copy(view, qtbot):
    show(view, run_of(THREE))
    view.grab()
    with qtbot.waitSignal(view.bubble_clicked) as clicked:
        click(view.viewport(), QPoint(30, 28))
    assert clicked.args == [0]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up):
        qtbot.keyClick(view, key)
    qtbot.keyClick(view, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == "Two."
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(30, 28), QPoint())
    QApplication.sendEvent(view.viewport(), event)
    menu = view.findChild(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    assert QGuiApplication.clipboard().text() == "One."


@pytest.mark.parametrize(("address", "opens"), [("https://a.example/", True), ("smb://a/", False)])
def test_only_web_links_open(view, qtbot, monkeypatch, address, opens):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    show(view, run_of(recording_of(f"[a long label]({address})")))
    view.grab()
    click(view.viewport(), QPoint(40, 28))
    assert opened == [address] * opens


def test_time_that_changes_nothing_paints_nothing(view, qtbot):
    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    show(view, run_of(THREE), 5000)
    with qtbot.waitExposed(view):
        view.show()
    qtbot.wait(20)
    paints = Paints(view)
    view.viewport().installEventFilter(paints)
    view.set_time(6000)
    QApplication.processEvents()
    assert paints.count == 0
    view.set_time(0)
    qtbot.waitUntil(lambda: paints.count > 0)


def test_each_channel_and_theme_looks_different_without_being_shown(view):
    images = set()
    for channel in ("telegram", "discord", "slack", "whatsapp", "none"):
        for colors in (LIGHT, DARK):
            view.set_colors(colors)
            show(view, run_of(THREE, channel=channel), prompt="Count")
            image = view.grab().toImage()
            images.add(bytes(image.constBits()))
    assert len(images) == 10


def test_a_hidden_view_paints_the_same_whatever_it_showed_before(view, qtbot):
    run, other = run_of(MANY), ChatView()
    qtbot.addWidget(other)
    show(view, run, 9000)
    view.grab()
    for each in (view, other):
        each.resize(520, 700)
        show(each, run, 50_000)
    assert view.grab().toImage() == other.grab().toImage()


@pytest.mark.parametrize("name", NASTY)
def test_nasty_text_is_shown(view, qtbot, name):
    text = NASTY[name]
    show(view, scripted(calls=[Call(1, "send", 0, text)]), lane="preview", prompt=text)
    assert texts(view)[-1] == text
    qtbot.keyClick(view, Qt.Key.Key_Home)
    assert rows(view)[0].mine


def test_the_scroll_bar_opens_no_menu_that_could_be_disabled_with_it(view, qtbot):
    show(view, run_of(MANY))
    view.grab()
    bar, popups = view.verticalScrollBar(), []
    assert bar.isEnabled()

    def look():
        popups.append(popup := QApplication.activePopupWidget())
        if popup:
            popup.close()

    QTimer.singleShot(0, look)
    at = bar.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, bar.mapToGlobal(at))
    QApplication.sendEvent(bar, event)
    qtbot.waitUntil(lambda: bool(popups))
    assert popups == [None]
