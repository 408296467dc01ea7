from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from playground import Settings, simulate
from playground.app.modes import COMPARE, REVIEW
from playground.app.session import Session
from playground.core import Timing, from_text
from playground.formats import samples
from playground.ui.review.table import COLUMNS
from tests.formats import chat_exports
from tests.review.replies import SPLIT, TEXTS
from tests.sessions import played, run_of, selected
from tests.ui.mouse import click, double_click

LEFT = Qt.MouseButton.LeftButton
ROOMY = {"block.max_chars": 4000, "coalesce.max_chars": 4000}


def settle(qtbot, view):
    qtbot.waitUntil(view.copy.isEnabled, timeout=60_000)


def column(mode, name):
    rows = mode.table.model()
    return [rows.index(row, COLUMNS.index(name)).data() for row in range(rows.rowCount())]


def click_row(qtbot, mode, row):
    place = mode.table.visualRect(mode.table.model().index(row, 0)).center()
    click(mode.table.viewport(), place)
    return place


@pytest.fixture
def session(window):
    window.session.replies.open([from_text(text, title=name) for name, text in TEXTS.items()])
    return window.session


@pytest.fixture
def mode(window, session, qtbot):
    session.set_mode(REVIEW)
    settle(qtbot, window.mode_widget(REVIEW))
    return window.mode_widget(REVIEW)


def test_from_the_worst_reply_to_a_clean_review(mode, session, qtbot):
    assert column(mode, "title") == ["worst.md", "split.md", "clean.md"]
    assert column(mode, "findings") == ["Split code ×2", "Split code", "none"]
    assert mode.sentence.text() == "Replies with findings: 2 of 3."
    assert [sum(each.counts[0]) for each in mode.histograms.values()] == [3, 3]
    assert session.replies.recording.title == "clean.md"  # entering the mode leaves it on show
    click_row(qtbot, mode, 1)
    lane = run_of(session).delivered_lane
    assert session.replies.recording.text == SPLIT
    assert selected(session, lane) == lane.findings[0].bubble is not None
    click(mode.copy)
    assert "1. `Reply 3`: Split code ×2" in QApplication.clipboard().text()

    session.sides.change(ROOMY)
    settle(qtbot, mode)
    assert mode.sentence.text() == "No reply has a finding."
    session.replies.set_timing(Timing(first_token_ms=9000))
    settle(qtbot, mode)
    first_ms = simulate(played(session), session.sides.a).block.metrics.first_text_ms
    assert f"{first_ms / 1000:.1f} s" in column(mode, "first_text_ms") and first_ms > 9000


def test_sort_filter_search_and_open_in_full(mode, session, qtbot):
    header = mode.table.horizontalHeader()
    click(header.viewport(), QPoint(40, 8))
    assert column(mode, "title") == ["clean.md", "split.md", "worst.md"]
    mode.filter.activated.emit(mode.filter.findText("Split code (2)"))
    assert column(mode, "title") == ["split.md", "worst.md"]
    qtbot.keyClicks(mode.search, "SECOND script")
    qtbot.waitUntil(lambda: column(mode, "title") == ["worst.md"])
    double_click(mode.table.viewport(), click_row(qtbot, mode, 0))
    assert (session.mode.name, session.playhead.at_ms) == (
        "layers",
        run_of(session).block.findings[0].t,
    )


def test_against_b_tells_which_got_worse_and_the_table_follows_what_is_open(
    mode, session, window, qtbot
):
    session.sides.set(session.sides.a, session.sides.a)
    click(mode.against)
    assert window.panel.editing.isVisible()
    session.sides.change(ROOMY)
    settle(qtbot, mode)
    assert mode.sentence.text() == "Under B: 0 better, 0 worse, 2 mixed, 1 the same."
    session.sides.set(session.sides.b, session.sides.a)
    settle(qtbot, mode)
    assert column(mode, "shift") == ["Mixed", "Mixed", "Same"]
    assert "none → Split code" in column(mode, "findings")
    click(mode.copy)
    assert "A · Channel: Telegram" in QApplication.clipboard().text()

    click(mode.against)
    session.sides.apply(Settings())
    session.replies.open([from_text(SPLIT, title="new")], show=False)
    qtbot.waitUntil(lambda: column(mode, "findings").count("Split code") == 2, timeout=60_000)
    for each in [reply.recording for reply in session.replies.counted]:
        session.replies.remove(each)
    qtbot.waitUntil(lambda: mode.card.header.badge == "samples", timeout=60_000)
    assert len(column(mode, "title")) == len(samples())


def test_a_reply_with_a_samples_title_is_still_the_users_own():
    session = Session(samples())
    own = replace(from_text("Mine."), title=samples()[0].title)
    session.replies.open([own])
    assert [each.recording for each in session.replies.counted] == [own]


def test_compares_range_links_to_the_reply_at_each_end(window, session, qtbot):
    session.set_mode(COMPARE)
    card = window.mode_widget(COMPARE).verdict
    card.across.setChecked(True)
    settle(qtbot, card)
    assert card.header.badge == "mean of 3 replies"
    line = [each.title for each in card.figures.lines].index("Bubbles")
    for box, side, is_high in list(card.figures.links(line)):
        click(card.figures, box.center())
        bubbles = run_of(session, "ab"[side]).delivered_lane.metrics.bubbles
        assert str(bubbles) == card.figures.lines[line].ends[side][is_high]
        assert session.replies.recording.title == ("worst.md" if is_high else "clean.md")
    click(card.copy)
    assert "Replies: 3" in QApplication.clipboard().text()


def test_from_a_chats_export_to_the_worst_reply_as_it_was_sent(window, qtbot, tmp_path):
    (export := tmp_path / "chat.json").write_text(chat_exports.discord())
    session = window.session
    window.files.open([export])
    session.set_mode(REVIEW)
    settle(qtbot, mode := window.mode_widget(REVIEW))
    assert session.sides.a.channel == "discord"
    assert (column(mode, "bubbles"), column(mode, "latency_mean_ms")) == (["3", "1"], ["–", "–"])
    assert mode.limits.isVisible() and "cannot give latency" in mode.limits.text()
    click(mode.against)
    qtbot.waitUntil(
        lambda: (
            column(mode, "bubbles") == ["1", "3 → 1"] or column(mode, "bubbles") == ["3 → 1", "1"]
        ),
        timeout=30_000,
    )
    click(mode.as_sent)
    qtbot.waitUntil(lambda: column(mode, "bubbles") == ["1", "1"], timeout=30_000)
    assert not mode.limits.isVisible() and not session.shows_bot


def test_the_users_own_fields_can_be_searched_and_filtered(window, qtbot, tmp_path):
    rows = [f"t-{n},{lang},Reply {n}." for n, lang in enumerate(("en", "zh", "en"))]
    (log := tmp_path / "log.csv").write_text("\n".join(["ticket,lang,answer", *rows]))
    window.files.open([log])
    window.session.set_mode(REVIEW)
    settle(qtbot, mode := window.mode_widget(REVIEW))
    assert mode.field.isVisible() and mode.field.itemText(1) == "lang: en (2)"
    qtbot.keyClick(mode.field, Qt.Key.Key_Down)
    assert sorted(column(mode, "title")) == ["Reply 0.", "Reply 2."]
    qtbot.keyClicks(mode.search, "ticket:t-2")
    qtbot.waitUntil(lambda: column(mode, "title") == ["Reply 2."])


@pytest.mark.parametrize("has_baseline", [False, True])
def test_on_a_laptop_the_findings_are_in_view(window, mode, session, qtbot, has_baseline):
    window.resize(1366, 700)
    if has_baseline:
        session.sides.keep_baseline()
    settle(qtbot, mode)
    qtbot.waitUntil(lambda: mode.table.viewport().width() < 720)
    assert mode.table.horizontalHeader().length() <= mode.table.viewport().width()
