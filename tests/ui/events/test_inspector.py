import json

import pytest
from PySide6.QtCore import Qt

from playground.app.modes import LAYERS
from playground.core import Event, Recording
from playground.core.traffic import HttpRequest, Traffic
from tests.sessions import run_of, select, selected
from tests.ui.mouse import click

EVENTS = (
    Event(0, "init", request_id="r1", conversation_id="c1"),
    Event(100, "thinking", "Hm"),
    Event(200, "message", "Let me ch"),
    Event(300, "message", "eck.\n"),
    Event(400, "tool_start", name="search", id="call_1"),
    Event(2000, "tool_end", name="search", id="call_1", args={"q": "天气"}, result="晴"),
    Event(2000, "message_end"),
    Event(3000, "message", "<b>Sun"),
    Event(3100, "message", "ny."),
    Event(3200, "message_end"),
)
TRAFFIC = Traffic.of(
    ["", "", "data: one"],
    [HttpRequest(0, "POST http://h/first\n\n{}"), HttpRequest(7, "POST http://h/2")],
)


@pytest.fixture
def pane(window):
    window.session.sides.change({"pacing.mode": "off"})
    window.session.replies.open([Recording(EVENTS, traffic=TRAFFIC)])
    window.session.playhead.pause()
    return window.mode_widget(LAYERS).tokens


@pytest.fixture
def view(pane, qtbot):
    where = pane.views.segments()["events"].center().toPoint()
    click(pane.views, where)
    qtbot.waitUntil(lambda: pane.shown.table.viewport().height() > 300)
    return pane.shown


def listed(view):
    model = view.table.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def click_row(view, row):
    where = view.table.visualRect(view.table.model().index(row, 0)).center()
    click(view.table.viewport(), where)


def test_each_event_and_request_has_a_row(window, pane, view):
    assert view.isVisible() and not pane.view.isVisible()
    rows = listed(view)
    assert rows[:2] == ["request\tPOST http://h/first", "0.000\tinit\trequest=r1 conversation=c1"]
    assert rows[4] == '0.300\tmessage\t"eck.\\n"'
    assert rows[6:9] == [
        '2.000\ttool_end\tsearch {"q": "天气"} ← "晴"\tcall_1',
        "2.000\tmessage_end",
        "request\tPOST http://h/2",
    ]
    assert view.count.text() == "12" and window.preferences.extra["layers.first_pane"] == "events"


@pytest.mark.parametrize(
    ("search", "times"),
    [
        ("ME CHECK", ["0.200", "0.300"]),
        ("天气", ["2.000"]),
        ("call_1", ["0.400", "2.000"]),
        ("(", []),
    ],
)
def test_search_finds_ids_payloads_and_words_across_tokens(view, search, times):
    view.search.setText(search)
    assert [row.split("\t")[0] for row in listed(view)] == times
    assert view.count.text() == f"{len(times)} / 12"


def test_the_filter_keeps_the_chosen_row(view, qtbot):
    click_row(view, 6)
    view.filter.activated.emit(view.filter.findText("All but tokens"))
    assert len(listed(view)) == 7 and view.table.selectedIndexes()[0].row() == 3
    view.filter.activated.emit(view.filter.findText("thinking"))
    assert listed(view) == ['0.100\tthinking\t"Hm"']


def test_a_row_moves_the_playhead_selects_its_bubble_and_shows_its_frame(window, view, qtbot):
    session = window.session
    click_row(view, 3)
    fields, raw = view.detail.toPlainText().split("\n\n")
    said = {"t": 200, "type": "message", "text": "Let me ch"}
    assert json.loads(fields) == said | {"request_id": "r1", "conversation_id": "c1"}
    assert raw == "Raw frame\ndata: one"
    assert (session.playhead.at_ms, view.table.arrived) == (200, 4)
    assert selected(session, run_of(session).block) == 0 and view.table.lit == range(3, 5)
    qtbot.keyClick(view.table, Qt.Key.Key_Up)
    assert session.playhead.at_ms == 100 and not view.table.lit
    assert "no raw frame" in view.detail.toPlainText()
    click_row(view, 0)
    assert view.detail.toPlainText() == "POST http://h/first\n\n{}"
    qtbot.keyClick(view.table, Qt.Key.Key_Space)
    assert session.playhead.playing


def test_a_selected_bubble_lights_its_events(window, view):
    select(window.session, 1)
    assert [listed(view)[row].split("\t")[2] for row in view.table.lit] == ['"<b>Sun"', '"ny."']


def test_the_list_follows_the_playhead_and_a_growing_stream(window, view, qtbot):
    session, table = window.session, view.table
    tokens = [Event(t, "message", "a ") for t in range(1000)]
    session.replies.open([Recording(tokens)])
    session.playhead.pause()
    session.playhead.seek(700)
    assert table.arrived == 701 and table.sees(700) and not table.sees(0)
    window.resize(1200, 620)
    qtbot.waitUntil(lambda: table.viewport().height() < 300)
    assert table.sees(700)

    session.replies.begin_live(Recording(live=True, traffic=TRAFFIC))
    session.replies.grow_live([each._replace(t=0) for each in tokens])
    qtbot.waitUntil(lambda: table.arrived == 1002)
    assert table.sees(1001)
