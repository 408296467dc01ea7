"""What a new user meets: the welcome, the guide and the list of keys."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QFileDialog

from playground.app.modes import REVIEW_AGAINST_B
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core import from_text
from playground.formats import samples
from playground.ui.ask.dialog import AskDialog
from playground.ui.help.pages import HelpDialog
from playground.ui.help.welcome import Welcome
from playground.ui.language import use_language
from playground.ui.watch.dialog import WatchDialog
from tests.ui.mouse import click

DOCS = Path(__file__).parents[2] / "docs"


def choose_help(window, title):
    next(each for each in window.menu("help").actions() if each.text() == title).trigger()


@pytest.mark.parametrize(
    ("index", "dialog"), list(enumerate([QFileDialog, AskDialog, WatchDialog]))
)
def test_each_action_of_the_welcome_leads_on(make_window, qtbot, index, dialog):
    window = make_window(preferences=Preferences.load())
    click(window.findChild(Welcome).buttons[index])
    qtbot.waitUntil(lambda: any(each.isVisible() for each in window.findChildren(dialog)))
    window.findChild(dialog).reject()


def test_the_welcome_goes_for_good_and_help_brings_it_back(make_window):
    window = make_window(preferences=Preferences.load())
    click((welcome := window.findChild(Welcome)).close_button)
    assert not welcome.isVisible()
    window.close()

    window = make_window(preferences=Preferences.load())
    assert not window.findChild(Welcome)
    choose_help(window, "Getting started")
    assert window.findChild(Welcome).isVisible()
    window.session.replies.open([from_text("A reply of my own.")])
    assert not window.findChild(Welcome).isVisible()


def test_the_next_start_returns_to_the_reply_and_the_mode(make_window):
    window = make_window(preferences=Preferences.load())
    window.session.replies.show(window.session.replies.recordings[3])
    window.session.set_mode(REVIEW_AGAINST_B)
    window.close()
    preferences, session = Preferences.load(), Session(samples())
    preferences.restore(session)
    make_window(session, preferences).files.reopen(shows=preferences.shown)
    assert (session.replies.recording.title, session.mode) == (samples()[3].title, REVIEW_AGAINST_B)


@pytest.mark.parametrize(("language", "page"), [("en", "guide.md"), ("zh_CN", "guide.zh-CN.md")])
def test_f1_shows_the_guide_with_its_pictures_and_follows_links(make_window, qtbot, language, page):
    source = (DOCS / page).read_text(encoding="utf-8")
    use_language(language)
    try:
        window = make_window()
        qtbot.keyClick(window, Qt.Key.Key_F1)
    finally:
        use_language("en")
    dialog = window.findChild(HelpDialog)
    title, browser = source.splitlines()[0].removeprefix("# "), dialog.browser
    assert browser.toPlainText().startswith(title)
    pictures = re.findall(r"\]\((images/[^)]+)\)", source)
    assert len(pictures) == 5 and {
        browser.document().resource(2, QUrl(each)).width() for each in pictures
    } == {760}
    browser.anchorClicked.emit(QUrl("watch.md#trials"))
    assert browser.toPlainText().startswith("Watch and tap")
    click(dialog.back)
    assert browser.toPlainText().startswith(title)


def test_the_keys_are_listed(window):
    choose_help(window, "Keyboard shortcuts")
    listed = window.findChild(HelpDialog).browser.toPlainText()
    for row in ("Compare\nCtrl+2", "Present\nF5", "Play or pause\nSpace", "Open\nCtrl+O"):
        assert row in listed


def test_help_keeps_one_page_open(window):
    for title in ("Guide", "Guide", "Keyboard shortcuts"):
        choose_help(window, title)
    assert sum(each.isVisible() for each in window.findChildren(HelpDialog)) == 1
