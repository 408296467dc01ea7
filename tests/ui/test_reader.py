"""The reader boundary, fixes and the Why card, in the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from playground.app.modes import COMPARE, LAYERS
from playground.core import from_text
from playground.settings import KEYS
from playground.ui.chat.message import MessageRow
from tests.sessions import lane_of, run_of, select, selected
from tests.tuning.test_fixes import CODE
from tests.ui.chat.runs import visible_rows
from tests.ui.mouse import click

LEFT = Qt.MouseButton.LeftButton


def why_card(view):
    view.grab()
    return next(row.why for row in visible_rows(view) if isinstance(row, MessageRow) and row.why)


def test_one_click_compares_the_reader_and_both_sides_get_a_cursor(window, qtbot):
    session = window.session
    session.set_mode(COMPARE)
    mode = window.mode_widget(COMPARE)
    assert (session.sides.a.block.boundary, session.sides.b.block.boundary) == (
        "text_end",
        "message_end",
    )
    session.playhead.pause()
    session.playhead.seek(run_of(session, "a").block.bubbles[0].t + 500)
    assert mode.a.view.caret().isEmpty()
    pairs = mode.verdict.pairs
    click(pairs, pairs.segments()["reader"].center().toPoint())
    assert session.sides.b.block.boundary == "reader" and not mode.a.view.caret().isEmpty()
    before = mode.b.view.caret()
    session.playhead.seek(session.playhead.at_ms + 300)
    assert not before.isEmpty() and mode.b.view.caret() != before


def test_the_chat_follows_the_cursor_through_a_long_bubble(window):
    session, view = window.session, window.mode_widget(LAYERS).blocks.view
    session.replies.open([from_text("A paragraph that takes a while to read.\n\n" * 120)])
    session.sides.change({"block.boundary": "reader", "block.max_chars": 4000})
    session.playhead.pause()
    for at_ms in range(2000, session.playhead.end_ms, 4000):
        session.playhead.seek(at_ms)
        assert view.viewport().rect().contains(view.caret().center()) and view.caret().isValid()


def test_a_fix_far_down_the_list_gets_its_button_when_it_is_seen(window, qtbot):
    session, drawer = window.session, window.mode_widget(LAYERS).blocks.drawer
    session.replies.open([from_text("word " * 150)])
    session.sides.change({"block.min_chars": 1, "block.max_chars": 12, "coalesce.enabled": False})
    click(drawer.findings)
    rows = drawer.list.model()
    qtbot.waitUntil(lambda: len(drawer.fixes.offers) == rows.rowCount() > 60, timeout=30_000)
    last = rows.index(rows.rowCount() - 1)
    assert drawer.list.indexWidget(last) is None
    qtbot.waitUntil(lambda: drawer.list.scrollToBottom() or bool(drawer.list.indexWidget(last)))
    fix = drawer.list.indexWidget(last).findChild(QPushButton)
    drawer.list.doItemsLayout()  # as when a fix comes, which must not move the list
    click(fix)
    qtbot.waitUntil(lambda: session.sides.a.block.max_chars > 12)


def test_fix_applies_a_simulated_change_and_can_be_undone(window, qtbot):
    session, drawer = window.session, window.mode_widget(LAYERS).blocks.drawer
    session.replies.open([from_text(CODE)])
    session.sides.change({"block.min_chars": 400, "block.max_chars": 500, "pacing.min_ms": 5})
    before = session.sides.a
    click(drawer.findings)
    qtbot.waitUntil(lambda: len(drawer.fixes.offers) == 2)
    rows = drawer.list.model()
    said = " ".join([rows.index(0).data(), rows.index(1).data(), *drawer.fixes.offers.values()])
    assert "“Upper bound” → 1000. The effect: +" in said and "to first text" in said
    assert not any(key in said for key in KEYS if "." in key)
    qtbot.waitUntil(lambda: bool(drawer.list.indexWidget(rows.index(1))))
    click(drawer.list.indexWidget(rows.index(1)).findChild(QPushButton))
    qtbot.waitUntil(lambda: session.sides.a.block.max_chars == 1000)
    assert [each.kind for each in run_of(session).block.findings] == ["no_effect"]
    session.sides.undo()
    assert session.sides.a == before


def test_fixes_are_worked_out_once_the_results_stand_still(window, qtbot):
    session, drawer = window.session, window.mode_widget(LAYERS).blocks.drawer
    click(drawer.findings)
    session.sides.change({"block.max_chars": 60})
    assert drawer.list.model().rowCount() and not drawer.fixes.offers
    qtbot.waitUntil(lambda: bool(drawer.fixes.offers))


def test_of_a_flood_of_findings_the_gravest_are_listed(window, qtbot):
    session, drawer = window.session, window.mode_widget(LAYERS).blocks.drawer
    session.replies.open([from_text("word " * 200 + CODE)])
    session.sides.change({"block.min_chars": 1, "block.max_chars": 5, "coalesce.enabled": False})
    click(drawer.findings)
    rows, lane = drawer.list.model(), run_of(session).block
    assert rows.rowCount() == 200 < lane.kinds.index("split_code")
    assert any("code block" in rows.index(row).data() for row in range(200))
    assert drawer.findings.text() == "The 200 gravest findings"


def test_the_why_card_follows_the_text_and_shows_before_and_after(window):
    session, view = window.session, window.mode_widget(LAYERS).blocks.view
    small = {"block.min_chars": 20, "block.break_preference": "sentence", "coalesce.idle_ms": 50}
    session.sides.change(small)
    lane = run_of(session).block
    index = max(range(len(lane.bubbles)), key=lambda each: lane.bubbles[each].waits.idle_ms)
    start = lane.bubbles[index].start
    session.selection.jump(lane_of(session), index)
    assert "2.2 s waiting for the minimum bubble size" in "\n".join(why_card(view).lines)
    session.sides.change({"coalesce.min_chars": 0})
    assert any(
        "0.0 s waiting for the minimum bubble size (was 2.2 s)" in line
        for line in why_card(view).lines
    )
    session.sides.change({"block.min_chars": 600})
    lane = run_of(session).block
    chosen = lane.bubbles[selected(session, lane)]
    assert chosen.start <= start < chosen.end and "(was " in why_card(view).title
    session.sides.change({**small, "coalesce.min_chars": 80})
    assert selected(session, run_of(session).block) == index
    select(session, 0)
    assert "(was " not in why_card(view).title
