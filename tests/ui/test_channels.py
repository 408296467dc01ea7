"""Channels, the baseline, and what is saved of them."""

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from playground import load_settings
from playground.app.modes import EVERY_CHANNEL, LAYERS, REVIEW, TUNE
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.app.workspace import Workspace, dump_workspace, load_workspace
from playground.channels.spec import CHANNELS
from playground.core import Event, Recording, from_text
from playground.tuning import SEARCHED
from playground.ui.export.report_dialog import ReportDialog
from playground.ui.tune.goals import GoalsCard
from tests.ui.mouse import click

PARAGRAPH = "This paragraph has enough words in it to make a bubble of its own. " * 4
LOCKED = [key for key in SEARCHED if key.startswith(("coalesce.", "block.break", "block.min"))]


@pytest.fixture
def operator(make_window):
    texts = {count: "\n\n".join([PARAGRAPH] * count) for count in (13, 5, 4)}
    replies = [from_text(text, title=f"SECRET {count}") for count, text in texts.items()]
    return make_window(Session(replies), Preferences(extra={"tune": {"locked": LOCKED}}))


def save_as(window, path):
    [dialog] = [each for each in window.findChildren(QFileDialog) if each.isVisible()]
    title = dialog.windowTitle()
    dialog.filesSelected.emit([str(path)])
    dialog.close()
    return title


def test_from_two_ticks_to_one_file_and_a_report(operator, qtbot, tmp_path):
    session, mode = operator.session, operator.mode_widget(EVERY_CHANNEL)
    session.set_mode(EVERY_CHANNEL)
    for app in ("whatsapp", "feishu"):
        mode.apps[app].click()
    qtbot.waitUntil(lambda: len(mode.cards) == 2 and mode.use_all.isEnabled(), timeout=90_000)
    assert "as it is read" in mode.cards["whatsapp"].sentence.text()
    assert mode.cards["whatsapp"].figures.item(0, 2).text() == "13"
    click(mode.use_all)
    assert session.sides.has_baseline and session.sides.a.block.enabled

    click(mode.save)
    assert "after your changes, for WhatsApp, Feishu" in save_as(operator, tmp_path / "bot.toml")
    assert load_settings(tmp_path / "bot.toml", channel="whatsapp").block.boundary == "reader"
    assert not load_settings(tmp_path / "bot.toml", channel="feishu").block.enabled

    click(mode.report)
    dialog = operator.findChild(ReportDialog)
    qtbot.waitUntil(dialog.save.isEnabled, timeout=60_000)
    assert "private details" in dialog.status.text() and len(dialog.choices) == 4
    dialog.choices[0].activated.emit(dialog.choices[0].count() - 1)
    click(dialog.save)
    save_as(operator, report := tmp_path / "report.html")
    qtbot.waitUntil(report.exists, timeout=60_000)
    assert report.read_text().count("<article") == 3 and "SECRET" not in report.read_text()

    session.sides.undo()
    assert not session.sides.has_baseline and session.sides.own_apps == ["whatsapp", "feishu"]
    operator.files.open([tmp_path / "bot.toml"])
    assert session.sides.working.block.boundary == "reader"
    operator.panel.rows["channel"].app.activated.emit(CHANNELS.apps.index("feishu"))
    assert not session.sides.working.block.enabled


def test_a_fix_shows_its_effect_on_all_replies_and_goes_to_the_side_after(operator, qtbot):
    session, mode = operator.session, operator.mode_widget(REVIEW)
    session.set_mode(REVIEW)
    click(operator.panel.baseline)
    before, findings = session.sides.a, mode.chat.drawer.list
    qtbot.waitUntil(
        lambda: bool(findings.indexWidget(findings.model().index(0, 0))), timeout=60_000
    )
    assert "On all 3 replies: " in mode.chat.drawer.fixes.offers[0]
    findings.indexWidget(findings.model().index(0, 0)).findChild(QPushButton).click()
    assert session.sides.a == before != session.sides.b
    qtbot.waitUntil(lambda: mode.sentence.text().startswith("After: 3 better"), timeout=60_000)
    qtbot.waitUntil(mode.copy.isEnabled)
    click(mode.copy)
    assert "| Before | After |" in QApplication.clipboard().text()
    assert "SECRET" not in QApplication.clipboard().text()
    assert Workspace.of(session).on_show.sides == (before, session.sides.b)
    session.set_mode(LAYERS)
    assert Workspace.of(session).on_show.sides == (session.source_of("a"),) == (session.sides.b,)


def test_the_baseline_and_the_channels_are_stored(tmp_path):
    session, again, preferences = Session([from_text("Hello.")]), Session(), Preferences()
    for app in ("qq", "slack"):
        session.sides.pick(app, True)
    session.sides.keep_baseline()
    session.sides.change({"block.min_chars": 5})
    preferences.remember(session)
    preferences.restore(again)
    (path := tmp_path / "w.json").write_bytes(dump_workspace(Workspace.of(session), "w"))
    assert again.sides.bot == load_workspace(path).bot == session.sides.bot
    again.sides.drop_baseline()
    assert [each.a.block.min_chars for each in again.sides.channels] == [200, 5]


def test_a_question_asked_while_testing_stays_out_of_the_figures():
    session = Session([month := from_text("From last month.")])
    session.replies.begin_live(Recording([Event(5, "message", "Just a test.")]))
    session.replies.grow_live((), live=False)
    assert [each.recording for each in session.replies.counted] == [month]
    session.replies.remove(month)
    assert [each.recording.text for each in session.replies.counted] == ["Just a test."]


def test_an_app_is_chosen_first_and_then_a_way_to_send_on_it(window, qtbot):
    row = window.panel.rows["channel"]
    assert row.app.count() == len(CHANNELS.apps) < len(CHANNELS)
    row.app.activated.emit(CHANNELS.apps.index("feishu"))
    qtbot.waitUntil(lambda: row.way.findText("Streaming card") > 0)
    row.way.activated.emit(row.way.findText("Streaming card"))
    assert window.session.sides.a.channel == "feishu-card"
    window.session.sides.change({"channel": "telegram-rich"})
    qtbot.waitUntil(lambda: row.app.currentText() == "Telegram" and row.way.currentIndex() == 3)
    window.session.sides.change({"channel": "sms"})
    qtbot.waitUntil(lambda: not row.way.isVisible())


def test_tune_offers_a_goal_for_cost_once_there_is_a_price(window, qtbot):
    window.session.set_mode(TUNE)
    card = window.mode_widget(TUNE).findChild(GoalsCard)
    qtbot.waitUntil(card.numbers["cost"].isHidden)
    window.session.sides.change({"channel": "sms"})
    qtbot.waitUntil(card.numbers["cost"].isVisible)
    card.numbers["cost"].edited.emit(0.03)
    assert card._tuner.options.goals.ceilings["cost"] == 0.03


def test_the_worst_reply_is_the_worst_under_the_settings_in_use(make_window, qtbot):
    many = from_text("\n\n".join([PARAGRAPH] * 3), title="many bubbles")
    code = from_text("```\n" + "print(1234567890)\n" * 17 + "```", title="code")
    window = make_window(Session([many, code]), Preferences(extra={"tune": {"locked": LOCKED}}))
    session, mode = window.session, window.mode_widget(EVERY_CHANNEL)
    session.sides.keep_baseline()
    session.sides.change({"block.max_chars": 280, "coalesce.enabled": False})
    session.set_mode(EVERY_CHANNEL)
    qtbot.waitUntil(lambda: bool(mode.cards) and mode.cards["telegram"].worst.isEnabled())
    qtbot.waitUntil(lambda: mode.advisor.worst_reply(session.sides.working) is not None)
    assert mode.advisor.worst_reply(session.sides.a).recording is many
    click(mode.cards["telegram"].worst)
    assert session.replies.recording is code
