import random
from dataclasses import replace

import pytest

from playground.app.changes import Change
from playground.app.modes import COMPARE, LAYERS, REVIEW
from playground.app.pace import Pace
from playground.app.review import comparison_of
from playground.app.session import Session
from playground.app.sides import PAIRS
from playground.core import Event, Recording, Timing
from playground.core.errors import InputError
from playground.formats import samples
from playground.lanes import Call, Derived
from playground.settings import Settings
from playground.simulation import Observed, simulate
from tests.sessions import finish, played, run_of, select, selected, started


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def session(clock):
    with started(Session(samples()[:3], clock=clock)) as session:
        yield session


def test_a_drag_is_one_step_of_undo(session):
    session.sides.begin_drag()
    for value in (210, 220, 230):
        session.sides.change({"block.min_chars": value})
    session.sides.end_drag()
    session.sides.undo()
    assert session.sides.a == Settings() and not session.sides.can_undo
    session.sides.redo()
    assert session.sides.a.block.min_chars == 230


def test_a_drag_that_returns_to_its_start_is_no_step(session):
    session.sides.begin_drag()
    session.sides.change({"block.min_chars": 300})
    session.sides.change({"block.min_chars": 200})
    session.sides.end_drag()
    assert not session.sides.can_undo


def test_undo_walks_back_through_every_change_and_redo_forward(session):
    draw, states = random.Random(1), [(session.sides.a, session.sides.b)]
    session.set_mode(COMPARE)
    for value in range(1, 40):
        session.sides.edit(draw.choice(["a", "b", "both"]))
        session.sides.change({draw.choice(["block.max_chars", "coalesce.min_chars"]): value * 77})
        states.append((session.sides.a, session.sides.b))
    for state in reversed(states[:-1]):
        session.sides.undo()
        assert (session.sides.a, session.sides.b) == state
    for state in states[1:]:
        session.sides.redo()
        assert (session.sides.a, session.sides.b) == state


def test_a_bound_takes_its_partner_along(session):
    session.sides.change({"block.min_chars": 900})
    assert session.sides.a.block.max_chars == 900
    session.sides.change({"block.max_chars": 50})
    assert session.sides.a.block.min_chars == 50


def test_a_bad_value_changes_nothing(session):
    with pytest.raises(InputError):
        session.sides.change({"block.min_chars": "many"})
    assert session.sides.a == Settings() and not session.sides.can_undo


def test_b_is_the_opposite_of_a_until_it_is_chosen(session):
    session.sides.change({"channel": "discord"})
    assert session.sides.a.differences(session.sides.b) == ["block.boundary"]
    session.set_mode(COMPARE)
    session.sides.change({"channel": "slack"})
    assert (session.sides.a.channel, session.sides.b.channel) == ("slack", "discord")


def test_editing_both_keeps_the_other_differences(session):
    session.set_mode(COMPARE)
    session.sides.edit("both")
    session.sides.change({"coalesce.idle_ms": 50})
    assert session.sides.b.coalesce.idle_ms == 50
    assert session.sides.a.differences(session.sides.b) == ["block.boundary"]


def test_layers_edits_a_whichever_side_compare_was_editing(session):
    session.set_mode(COMPARE)
    session.sides.edit("b")
    session.set_mode(LAYERS)
    session.sides.change({"channel": "slack"})
    assert session.sides.a.channel == "slack"


def test_the_pair_of_layers_delivers_blocks_against_a_preview(session):
    session.set_mode(COMPARE)
    session.sides.set(*PAIRS["layers"].of(session.sides.a.updated({"preview.mode": "off"})))
    assert (run_of(session, "a").delivered, run_of(session, "b").delivered) == ("block", "preview")


def test_the_playhead_follows_the_clock_and_stops_at_the_end(session, clock):
    playhead = session.playhead
    playhead.play()
    playhead.set_speed(2)
    clock.now = 1.5
    playhead.tick()
    assert playhead.at_ms == 3000
    clock.now = 1000
    playhead.tick()
    assert (playhead.at_ms, playhead.playing) == (run_of(session).end_ms, False)
    playhead.play()
    assert playhead.at_ms == 0


def test_a_playhead_at_the_end_stays_there_when_the_end_moves(session):
    session.playhead.seek(10**9)
    before = session.playhead.at_ms
    session.sides.change({"pacing.mode": "custom", "pacing.min_ms": 9000})
    assert session.playhead.at_ms == run_of(session).end_ms > before


def test_steps_visit_each_bubble(session):
    lane = run_of(session).block
    for index, bubble in enumerate(lane.bubbles):
        session.step(1)
        assert (session.playhead.at_ms, selected(session, lane)) == (bubble.t, index)
    session.step(-1)
    assert session.playhead.at_ms == lane.bubbles[-2].t


def test_a_selection_stays_with_its_text(session):
    select(session, 3)
    session.sides.change({"block.enabled": False})
    assert selected(session, run_of(session).block) == 0
    session.sides.undo()
    assert selected(session, run_of(session).block) == 3


def test_a_live_stream_is_followed_on_the_clock_and_ends_as_its_replay(session, clock):
    whole = samples()[0]
    session.replies.begin_live(Recording(live=True))
    for event in whole.events[:-1]:
        clock.now = event.t / 1000 + 0.0001
        session.replies.grow_live([event])
        session.playhead.tick()
        assert session.playhead.at_ms == event.t
        run_of(session)
    session.replies.grow_live(whole.events[-1:], live=False)
    assert session.replies.live is None and session.playhead.playing
    assert run_of(session).to_dict() == simulate(whole).to_dict()


def test_a_live_stream_grows_while_another_recording_is_on_show(session, clock):
    first, changes = session.replies.recording, []
    session.replies.begin_live(Recording(live=True))
    session.replies.show(first)
    session.changes.watch(changes.append)
    grown = session.replies.grow_live([Event(5, "message", "Hi")])
    assert (
        session.replies.recording is first
        and session.replies.recordings[-1] is grown
        and not any(change & Change.RESULTS for change in changes)
    )
    clock.now = 2
    session.replies.show(grown)
    assert session.playhead.at_ms == 2000


def test_a_paused_live_stream_stays_where_it_was(session, clock):
    session.replies.begin_live(Recording(live=True))
    clock.now = 1
    session.playhead.pause()
    clock.now = 5
    session.playhead.tick()
    assert (session.playhead.at_ms, session.playhead.end_ms) == (1000, 5000)


def test_a_removed_live_stream_takes_no_more_events(session):
    session.replies.begin_live(Recording(live=True))
    session.replies.remove(session.replies.recording)
    assert session.replies.grow_live([Event(5, "message", "Hi")]) is None
    assert len(session.replies.recordings) == 3


def test_with_every_recording_removed_there_is_an_empty_run(session):
    for recording in session.replies.recordings:
        session.replies.remove(recording)
    assert session.replies.recordings == [] and not run_of(session).block.bubbles


def test_replacing_keeps_the_place_and_the_playhead(session):
    session.playhead.seek(700)
    changes = []
    session.changes.watch(changes.append)
    session.replies.replace(
        session.replies.recording, replace(session.replies.recording, title="New")
    )
    assert (session.replies.recordings[0].title, session.playhead.at_ms) == ("New", 700)
    assert any(change & Change.RECORDINGS for change in changes)


def test_retiming_leaves_the_recording_and_gives_way_to_measured_times(session):
    original = session.replies.recording
    session.replies.set_timing(Timing(first_token_ms=5000))
    assert finish(session).pace.first_token_ms == 5000 and session.replies.recording is original
    measured = Recording((Event(7, "message", "Hi"), Event(9, "message_end")))
    session.replies.open([measured])
    assert played(session) is measured


def test_the_pace_leaves_out_the_time_in_tools():
    kinds = ["message", "message", "tool_start", "tool_end", "message", "message"]
    times = [100, 200, 200, 9000, 9100, 9500]
    events = tuple(Event(t, kind, "x") for t, kind in zip(times, kinds, strict=True))
    pace = Pace(Derived(Recording(events)))
    assert (pace.tokens, pace.first_token_ms) == (4, 100)
    assert (pace.tokens_per_s, pace.longest_stall_ms) == (4, 400)


def results_of_all(session):
    result_set = session.results_of_all()
    while not result_set.finished:
        session.changes.catch_up(wait_s=1)
    return result_set


def test_a_background_review_follows_a_bot_s_later_calls(session):
    recording = session.replies.recording
    session.set_mode(REVIEW)
    for text, is_lost in ((recording.text[:50], True), (recording.text, False)):
        session.replies.observe(recording, Observed((Call(30_000, "send", 0, text),)))
        [[result]] = results_of_all(session).results()
        assert ("text_lost" in result.kinds) == is_lost


def test_a_background_review_gives_the_spread_over_finished_recordings(session):
    counts = [len(simulate(each).block.bubbles) for each in session.replies.recordings]
    session.replies.begin_live(Recording(live=True))
    session.set_mode(COMPARE)
    result_set = results_of_all(session)
    assert session.results_of_all() is result_set
    row = next(
        row for row in comparison_of(finish(session), result_set).rows if row.metric == "bubbles"
    )
    assert (row.a.low, row.a.high) == (min(counts), max(counts))
