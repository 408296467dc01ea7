import gc
import json
import pickle
import random
import subprocess
import sys
import weakref

import pytest

from playground import Call, Event, Recording, Settings, simulate
from playground.analysis import Comparison
from playground.app.modes import COMPARE
from playground.app.session import Session
from playground.cli import main
from playground.core import Timing, from_text
from playground.rules.openclaw.rules import PROFILES
from playground.settings import RULES
from playground.simulation import Observed, idle_settings
from tests.replies import random_markdown, random_settings, random_turn
from tests.sessions import played, run_of, started

TEXT = "One paragraph that is long enough to be a block.\n\n" * 12


@pytest.mark.parametrize("rules", RULES)
def test_changing_what_a_run_returned_changes_no_other_run(rules):
    recording, settings = from_text(TEXT), Settings(rules=rules)
    first = simulate(recording, settings)
    expected = pickle.loads(pickle.dumps(result := first.to_dict()))
    for lane in (first.block, first.preview):
        for values in (lane.bubbles, lane.findings, *result[lane.name].values()):
            values.clear()
    assert simulate(recording, settings).to_dict() == expected


@pytest.mark.parametrize("rules", RULES)
def test_a_recording_carries_nothing_away_from_a_simulation(rules):
    recording = from_text(TEXT)
    before = pickle.dumps(recording)
    simulate(recording, Settings(rules=rules)).to_dict()
    assert pickle.dumps(recording) == before


def test_a_recording_is_scanned_once_and_its_transcript_goes_with_it():
    recording = from_text(TEXT)
    transcript = weakref.ref(simulate(recording).transcript)
    assert simulate(recording, Settings(channel="slack")).transcript is transcript()
    del recording
    gc.collect()
    assert transcript() is None


@pytest.mark.parametrize("seed", range(20))
def test_a_pickled_run_has_the_same_results_and_needs_no_recording(seed):
    run = simulate(random_turn(seed), random_settings(seed))
    copy = pickle.loads(pickle.dumps(run))
    assert copy.to_dict() == run.to_dict() and b"Derived" not in pickle.dumps(run)


_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from playground import Call, Settings, assess, load_all, simulate

def work(recording, rules, size):
    settings = Settings.from_dict({"rules": rules, "block.min_chars": 9, "block.max_chars": size})
    calls = [Call(9000, "send", 0, recording.text.replace("*", ""))]
    again = load_all(sys.argv[1])[0].events
    return simulate(recording, settings).to_dict(), assess(recording, calls).to_dict(), again

sys.setswitchinterval(1e-5)
replies = load_all(sys.argv[1])
jobs = [(e, rules, size) for e in replies for rules in ("openclaw", "native") for size in (90, 700)]
with ThreadPoolExecutor(4) as pool:
    together = list(pool.map(work, *zip(*jobs)))
assert together == [work(replace(recording), *rest) for recording, *rest in jobs]
"""


def test_threads_that_share_a_recording_get_the_results_of_one_thread(tmp_path):
    """In a new process, where they also race to load what is loaded on first use."""
    texts = [random_markdown(random.Random(seed)) * 6 for seed in range(12)]
    (tmp_path / "replies.json").write_text(json.dumps([{"answer": text} for text in texts]))
    subprocess.run(
        [sys.executable, "-c", _THREADS, tmp_path / "replies.json"], check=True, timeout=120
    )


def test_a_live_recording_grown_in_two_ways_gives_two_answers():
    live = Recording([Event(1, "message", "Hello ")], live=True)
    simulate(live)
    grown = [live.extended([Event(2, "message", word)], live=False) for word in ("you", "all")]
    assert [simulate(each).to_dict()["text"] for each in grown] == ["Hello you", "Hello all"]


def test_rules_say_that_they_do_not_cover_a_channel(monkeypatch, capsys):
    monkeypatch.delitem(PROFILES, "discord")
    settings = Settings(rules="openclaw", channel="discord")
    lane = simulate(from_text(TEXT), settings).delivered_lane
    [finding] = lane.findings
    assert (finding.kind, lane.calls, idle_settings(settings)) == ("not_covered", [], {})
    assert "cannot predict what OpenClaw sends on Discord" in finding.message
    assert main(["tune", "reply.md", "--set", "rules=openclaw", "--set", "channel=discord"]) == 2
    assert finding.message in capsys.readouterr().err


def test_a_real_bot_stands_in_for_side_a_and_is_never_retimed():
    recording = from_text(TEXT)
    session = Session([recording])
    session.replies.observe(recording, Observed((Call(9000, "send", 0, TEXT),), name="Mine"))
    session.replies.set_timing(Timing(tokens_per_s=1))
    with started(session):
        assert not run_of(session, "a").observed
        session.set_mode(COMPARE)
        a, b = run_of(session, "a"), run_of(session, "b")
    assert (a.delivered_lane.metrics.first_text_ms, played(session)) == (9000, recording)
    assert Comparison([a], [b]).labels == ("Mine", "Simulated")
