import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from playground import Settings, simulate
from playground.core import Event
from playground.lanes import Transcript
from playground.ui.colors import LIGHT
from playground.ui.tokens import TokenView
from playground.ui.tokens.cuts import Cuts
from playground.ui.tokens.outline import TokenOutline, passage_of
from playground.ui.tokens.tiles import TileStyle, tile
from tests.ui.chat.runs import END, NASTY, count_pixels, recording_of, run_of
from tests.ui.mouse import click

THREE = recording_of("One.", "\n\nTwo.", "\n\nThree", ".")
FIRST_LINE, SECOND_ROW = QPoint(16, 18), QPoint(40, 46)


@pytest.fixture
def view(qtbot):
    view = TokenView()
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show()
    return view


def show(view, run, at_ms=END):
    view.show_lane(run, run.block)
    view.set_time(at_ms)
    view.grab()


def tokens_on_screen(view):
    view.grab()
    tips = (view.tip_at(QPoint(16, y)).split() for y in range(0, 300, 5))
    return {int(tip[1]) for tip in tips if tip[:1] == ["Token"]}


def test_hover_tells_when_a_token_arrived(view):
    show(view, run_of(THREE))
    assert view.tip_at(FIRST_LINE) == "Token 1 arrived at 1.000 s, after a gap of 1000 ms"
    assert view.tip_at(QPoint(54, 18)) == "#1 · 4 chars · paragraph break"
    assert view.tip_at(QPoint(300, 18)) == ""


def test_a_filler_is_not_a_token(view):
    show(view, run_of(recording_of("```\ncode")))
    assert view.tip_at(QPoint(16, 60)).startswith("Not from the model")


def test_only_text_that_has_arrived_and_is_not_shown_is_shaded(view):
    run = run_of(THREE)
    shaded = []
    for at_ms in (0, 2500, END):
        show(view, run, at_ms)
        shaded.append(count_pixels(view, lambda pixel: pixel.name() == LIGHT.held) > 0)
    assert shaded == [False, True, False]


def test_a_click_names_the_bubble_and_selecting_lights_it(view, qtbot):
    show(view, run_of(THREE))
    with qtbot.waitSignal(view.bubble_clicked) as clicked:
        click(view.viewport(), QPoint(16, 50))
    assert clicked.args == [1]
    view.set_selected(1)
    image = view.grab().toImage()
    assert [image.pixelColor(5, y).name() for y in (18, 50)] == [LIGHT.card, LIGHT.accent]


def test_merged_blocks_are_marked_inside_their_bubble():
    run = run_of(THREE, **{"coalesce.enabled": True})
    cuts = Cuts(run.transcript.text, run.block).within(0, 99)
    assert [(cut.offset, bool(cut.merged)) for cut in cuts] == [(4, True), (10, True), (18, False)]


def test_thinking_opens_by_click_and_folds_by_key(view, qtbot):
    show(view, run_of(recording_of(Event(0, "thinking", "Let me think"), "The answer")))
    assert "at 2.000 s" in view.tip_at(SECOND_ROW)
    click(view.viewport(), FIRST_LINE)
    assert "at 1.000 s" in view.tip_at(SECOND_ROW)
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert "at 2.000 s" in view.tip_at(SECOND_ROW)


def test_it_follows_the_playhead_and_the_selection(view):
    show(view, run_of(recording_of(*(f"Line {n}.\n\n" for n in range(300)))), 150_000)
    assert {149, 150, 151} <= tokens_on_screen(view)
    view.set_selected(20)
    view.grab()
    view.set_time(160_000)
    assert 21 in tokens_on_screen(view)
    view.set_selected(None)
    assert 21 in tokens_on_screen(view)
    view.set_time(170_000)
    assert 170 in tokens_on_screen(view)


def test_characters_after_emoji_and_tabs_are_found_where_they_stand(qapp):
    text = "👩‍👩‍👧\t中文 x"
    made = tile(text, TileStyle("#000000", 300, 1))
    for character in "中文x":
        index = text.index(character)
        [box] = made.boxes(index, index + 1)
        assert made.index_at(box.center().x(), 5) == index


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_that_grew_equals_one_made_at_once(seed):
    choices = ["a", "b c", "\n", "\n\n", "x" * 1500, "y " * 700]
    choices += [Event(0, "thinking", "hm"), Event(0, "tool_start", name="t"), Event(0, "text_end")]
    events = recording_of(*random.Random(seed).choices(choices, k=30)).events
    transcript = Transcript()
    grown = TokenOutline(transcript)
    for event in events:
        transcript.feed([event])
        grown.grow(transcript)
    whole = TokenOutline(transcript)
    assert (grown.rows, grown.weights) == (whole.rows, whole.weights)


@pytest.mark.parametrize("name", NASTY)
def test_nasty_text_is_shown(view, name):
    show(view, run_of(recording_of(NASTY[name])))
    assert tokens_on_screen(view) == {1}


def test_a_live_stream_grows_in_place(view):
    recording = recording_of("One", live=True)
    show(view, run_of(recording))
    more = [Event(2000, "tool_start", name="search"), Event(3000, "message", "Two")]
    run = run_of(recording.extended(more, live=True))
    view.set_time(2500)
    assert 1 in tokens_on_screen(view)
    show(view, run)
    assert tokens_on_screen(view) == {1, 2}


def test_a_tool_summary_that_overtakes_held_text_takes_none_of_its_tokens():
    tool = Event(0, "tool_start", name="t"), Event(0, "tool_end", name="t")
    changes = {"tool_summaries": True, "coalesce.enabled": True, "coalesce.across_tools": True}
    run = run_of(recording_of("Before.", *tool, "After."), **changes)
    cuts, text = Cuts(run.transcript.text, run.block), run.transcript.text
    assert len(run.block.bubbles) > 1
    for word in ("Before", "After"):
        assert word in run.block.bubbles[cuts.bubble_at(text.index(word))].text


@pytest.mark.parametrize("at", [0, 1])
def test_a_tool_shows_its_arguments_whichever_event_has_them(at):
    call = [Event(0, "tool_start", name="t"), Event(0, "tool_end", name="t", result="晴")]
    call[at] = call[at]._replace(args={"q": "天气"})
    (tool,) = run_of(recording_of(*call)).transcript.activities
    assert passage_of(tool).text == '→ {"q": "天气"}\n← 晴'


@pytest.mark.parametrize("at_ms", [9000, END])
def test_repainting_only_the_lines_whose_cuts_moved_leaves_nothing_stale(view, qtbot, at_ms):
    dice = random.Random(at_ms)
    words = (dice.choice(["word ", "words ", "End. ", "End.\n", "End.\n\n"]) for _ in range(60))
    reply = recording_of(*("".join(next(words) for _ in range(4)) for _ in range(15)))
    view.resize(300, 600)
    with qtbot.waitExposed(view):
        view.show()
    show(view, run_of(reply), at_ms)
    seen = set()
    for _ in range(25):
        low = dice.randrange(1, 60)
        changes = {"block.min_chars": low, "block.max_chars": low + dice.randrange(1, 60)}
        changes |= {"coalesce.enabled": dice.random() < 0.5, "coalesce.min_chars": low}
        run = simulate(reply, Settings().updated(changes))
        view.show_lane(run, run.block)
        QApplication.processEvents()
        on_screen = view.screen().grabWindow(view.winId()).toImage()
        assert on_screen == view.grab().toImage().convertToFormat(on_screen.format())
        seen.add(bytes(on_screen.constBits()))
    assert len(seen) > 15
