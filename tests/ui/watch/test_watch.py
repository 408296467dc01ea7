"""Watch my bot, in the real window, with a bot on a loopback port."""

import asyncio
import csv
import io
import shlex
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from playground import Settings
from playground.app.modes import REVIEW, REVIEW_AGAINST_B
from playground.app.preferences import Preferences
from playground.app.scenes import race_of
from playground.app.session import Session
from playground.app.watching import Watching
from playground.app.workspace import load_workspace
from playground.core import Event, Recording, from_text
from playground.export.page import render_page
from playground.export.table import render_csv
from playground.formats import save
from playground.ui.watch.bar import WatchBar
from playground.ui.watch.folder import FolderBar
from playground.ui.watch.scorecard import ScorecardDialog
from playground.watch.setups import SETUPS
from playground.watch.trials import chosen_trials
from tests.sessions import as_left, run_of
from tests.ui.mouse import click
from tests.watch import bots

WATCHED = Path(__file__).parents[2] / "fixtures" / "workspace-v1-watched.json"
SLOW = {"timeout": 60_000}


def choose(window, title):
    next(each for each in window.findChildren(QAction) if each.text() == title).trigger()


@contextmanager
def running(bot):
    """In a thread, where the window's own loop cannot hold it up."""
    stopped = threading.Event()

    async def run():
        async with bots.running(bot):
            await asyncio.to_thread(stopped.wait)

    (thread := threading.Thread(target=asyncio.run, args=(run(),))).start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()


def test_a_bot_plays_live_as_a_is_explained_and_is_kept(make_window, qtbot, monkeypatch):
    monkeypatch.setattr(Watching, "port", 0)
    monkeypatch.setattr(Watching, "quiet_s", 0.5)
    window = make_window(session := Session([bots.REPLY]))
    choose(window, "Watch my bot…")
    bar, seen_live = window.findChild(WatchBar), threading.Event()
    dialog = bar.dialog
    qtbot.waitUntil(lambda: "Waiting for a bot" in dialog.status.text(), **SLOW)
    dialog.ways.chosen.emit("myself")
    own, url = dialog.own, dialog.own.telegram.text()
    assert own.telegram_bot.text() == f"{url}/bot" and "HTTPS_PROXY" in own.code.toPlainText()
    for name in SETUPS:
        own.kinds.set_value(name)
        own.kinds.chosen.emit(name)
        click(own.copy)
        assert QApplication.clipboard().text().count(url) >= 2

    async def answer(text, send):
        for paragraph in (await bots.whole(bots.ask(url, text))).split("\n\n"):
            await send(paragraph)
            while not seen_live.is_set():
                await bots.call(url, "sendChatAction", chat_id=1001)
                await asyncio.sleep(0.8)

    with running(bots.poll(url, answer)):
        qtbot.waitUntil(
            lambda: session.replies.is_live and run_of(session).block.bubbles != [], **SLOW
        )
        assert session.shows_bot and not dialog.isVisible()
        assert not run_of(session).block.findings  # the rest is not lost, but on its way
        seen_live.set()
        qtbot.waitUntil(lambda: bar.watching.done == 1, **SLOW)
    assert [each.text for each in run_of(session, "a").block.bubbles] == list(bots.PARAGRAPHS)
    assert (session.sides.editing, session.replies.recording.title) == ("b", "Tides (watched)")
    assert len(run_of(session, "b").block.bubbles) == 1

    click(bar.explain)
    qtbot.waitUntil(lambda: "on average" in bar.state.text(), **SLOW)
    assert len(run_of(session, "b").block.bubbles) == 2

    (preferences := Preferences()).remember(session)
    again, problems = as_left(preferences)
    assert (again.replies.all[-1].observed, problems) == (session.source_of("a"), [])


def test_all_replies_go_through_in_turn_and_stop_drops_half_a_run(make_window, qtbot, monkeypatch):
    monkeypatch.setattr(Watching, "port", 0)
    monkeypatch.setattr(Watching, "quiet_s", 0.5)
    endless = Recording([Event(0, "message", "And so"), Event(600_000, "message", " on.")])
    window = make_window(session := Session([bots.REPLY, endless]))
    choose(window, "Watch my bot…")
    bar = window.findChild(WatchBar)
    bar.dialog.replies.activated.emit(2)
    qtbot.waitUntil(lambda: bool(bar.watching.url), **SLOW)

    async def answer(text, send):
        await send(await bots.whole(bots.ask(bar.watching.url, text)))

    with running(bots.poll(bar.watching.url, answer)):
        qtbot.waitUntil(
            lambda: session.replies.is_live and session.replies.recording.text == "And so", **SLOW
        )
        assert bar.state.text() == "Reply 2 of 2. The bot is answering."
    click(bar.stop)
    assert [bool(each.observed) for each in session.replies.all] == [
        False,
        False,
        True,
    ]


def test_review_judges_a_watched_reply_by_the_bots_calls(window, qtbot):
    session = window.session
    window.files.open([WATCHED])
    assert window.findChild(WatchBar).explain.isVisible()
    session.replies.open([from_text("Not watched.")], show=False)
    session.sides.set(session.sides.a, session.sides.a)
    session.set_mode(REVIEW)
    session.set_mode(REVIEW_AGAINST_B)
    qtbot.waitUntil(lambda: session.results_of_all().finished, **SLOW)
    a, b = session.results_of_all().results()
    assert [each.kinds for each in (*a, *b)] == [["not_modified"], [], [], []]
    qtbot.waitUntil(lambda: "real bot: 1 of 2" in window.mode_widget(REVIEW).note.text())


def test_no_export_says_why_a_bot_waited():
    scene = load_workspace(WATCHED).on_show
    _, bot, ours = csv.reader(io.StringIO(render_csv(scene.runs()).decode("utf-8-sig")))
    assert bot[5:10] == ["", "", "", "", "observed"] and "" not in ours[5:9]
    calls = (scene.observed.calls[-1]._replace(op="send"),)
    late = scene._replace(sides=(scene.observed._replace(calls=calls), scene.sides[1]))
    assert "held by the bot: 1.2 s" in render_page([race_of(late)])


@pytest.mark.parametrize("is_open", [False, True])
def test_review_follows_a_folder(window, qtbot, tmp_path, is_open):
    session = window.session
    save(from_text("The first."), tmp_path / "1.jsonl")
    if is_open:
        window.files.open([tmp_path])
    (bar := FolderBar(window)).follow(tmp_path)
    assert (session.mode.name, [each.recording.text for each in session.replies.counted]) == (
        "review",
        ["The first."],
    )
    save(from_text("The second."), tmp_path / "2.jsonl")
    qtbot.waitUntil(lambda: len(session.replies.counted) == 2, **SLOW)
    assert session.replies.recording.text == "The first." and "so far: 2" in bar.state.text()
    click(bar.stop)
    assert not bar.isVisible()


def test_the_window_starts_a_bot_and_shows_its_scorecard(window, qtbot, monkeypatch):
    monkeypatch.setattr(Watching, "port", 0)
    monkeypatch.setattr(Watching, "quiet_s", 0.5)
    monkeypatch.setattr("playground.watch.trials._STREAM_MS", 200)
    few = chosen_trials(Settings(), ["plain", "think_tags"])
    monkeypatch.setattr("playground.app.watching.chosen_trials", lambda *_: few)
    choose(window, "Test my bot…")
    dialog = window.findChild(WatchBar).dialog
    launcher = dialog.launcher
    launcher.isolate.setChecked(False)
    qtbot.keyClicks(launcher.command, "no-such-bot")
    click(launcher.start)
    qtbot.waitUntil(lambda: "no such program" in dialog.status.text(), **SLOW)
    launcher.command.setText(shlex.join([sys.executable, bots.UNEDITED]))
    click(launcher.start)
    qtbot.waitUntil(lambda: window.findChild(ScorecardDialog) is not None, **SLOW)
    card = window.findChild(ScorecardDialog)
    assert (
        card.summary.text() == "Trials passed: 1 of 2."
        and "no updates" in launcher.output.toPlainText()
    )
    assert all(it in card.details.toPlainText() for it in ("sendMessage", "<think>", "Send only"))
    click(card.see)
    assert window.session.shows_bot and "<think>" in window.session.replies.recording.text
    window.session.replies.open([own := from_text("A reply of my own.")])
    assert [each.recording for each in window.session.replies.counted] == [own]
