from functools import partial
from itertools import product
from statistics import fmean

import psutil
import pytest

from playground import Event, InputError, Settings, simulate, tuning
from playground.core import Timing, from_text, retime
from playground.formats import presets, samples
from playground.tuning import SEARCHED, Search, Sweep
from playground.tuning.points import evaluate
from playground.tuning.space import PRESET_KEYS
from tests.benchmarks.tuner import replies
from tests.replies import timed

Goals = partial(tuning.Goals, aim="latency_mean_ms")
RECORDINGS = samples()[:2]
SETTINGS = Settings.from_dict({"channel": "discord", "pacing.seed": 3})


def mean(settings, metric):
    return fmean(
        getattr(simulate(each, settings).delivered_lane.metrics, metric) for each in RECORDINGS
    )


@pytest.fixture(scope="module")
def search():
    search = Search(RECORDINGS, SETTINGS, Goals(max_bubbles=7, max_first_text_ms=7000))
    reports = list(search)
    assert len(reports) > 1 and reports[-1].done <= reports[-1].total
    return search


def test_figures_equal_those_of_simulate(search):
    ranking = search.ranking()
    for point in (ranking.best, *ranking.front):
        settings = Settings.from_dict(point.to_dict(search.base)["settings"])
        assert set(settings.differences(SETTINGS)) <= {*SEARCHED, *PRESET_KEYS}
        for metric in ("bubbles", "latency_mean_ms", "first_text_ms", "done_ms"):
            assert point.metrics[metric] == pytest.approx(mean(settings, metric))


def test_the_pick_is_no_worse_than_a_brute_force_grid(search):
    keys = ("block.min_chars", "block.max_chars", "block.break_preference", "coalesce.idle_ms")
    grid = product(
        (20, 80, 160, 240), (250, 500, 1000), ("paragraph", "newline", "sentence"), (0, 300, 1500)
    )
    latencies = [
        mean(settings, "latency_mean_ms")
        for settings in (SETTINGS.updated(dict(zip(keys, row, strict=True))) for row in grid)
        if mean(settings, "bubbles") <= 7 and mean(settings, "first_text_ms") <= 7000
    ]
    ranking = search.ranking()
    assert not ranking.blocking
    assert ranking.best.metrics["latency_mean_ms"] <= min(latencies)


def test_the_front_trades_bubbles_for_latency(search):
    front = search.ranking().front
    assert search.ranking().best in front
    assert [p.bubbles for p in front] == sorted({p.bubbles for p in front})
    assert [p.metrics["latency_mean_ms"] for p in front] == sorted(
        {p.metrics["latency_mean_ms"] for p in front}, reverse=True
    )


def test_the_goal_that_blocks_is_named(search):
    impossible = search.ranking(Goals(max_bubbles=50, max_first_text_ms=10))
    assert impossible.blocking == ["first_text_ms"]
    assert "No setting gives “first text within 0.01 s”" in impossible.obstacle
    assert "cannot be met together" in search.ranking(Goals(1, 7000)).obstacle


def test_locked_keys_stay_and_ties_keep_the_users_round_values():
    locked = [key for key in SEARCHED if key != "block.max_chars"]
    search = Search([timed((5, "Short."))], SETTINGS, Goals(), [*locked, *PRESET_KEYS])
    varied = {key for report in search for p in report.points for key, _ in p.changes}
    assert varied == {"block.enabled", "block.max_chars"}
    assert search.ranking().best.settings(search.base) == SETTINGS


def test_cancel_keeps_the_results_so_far_and_ends_the_processes():
    search = Search(samples(), SETTINGS, Goals())
    reports, before = [], psutil.Process().children()
    for report in search:
        reports.append(report)
        search.cancel()
    assert len(reports) == 1 and search.ranking().best in reports[0].points
    assert psutil.Process().children() == before


def test_a_sweep_covers_every_valid_cell():
    sweep = Sweep(RECORDINGS, SETTINGS, "block.min_chars", "block.max_chars")
    cells = {tuple(v for _, v in p.changes): p for report in sweep for p in report.points}
    assert cells.keys() == {(low, high) for low, high in product(*sweep.values) if low <= high}
    assert cells[200, 800].bubbles == mean(SETTINGS, "bubbles")


def test_recordings_without_text_are_refused():
    with pytest.raises(InputError, match="no answer text"):
        Search([timed(Event(5, "thinking", "Hmm"))], SETTINGS, Goals())


def test_the_nearest_gives_up_as_few_goals_as_it_can(search):
    ranking = search.ranking(Goals(1.5, 5000))
    assert len(ranking.blocking) == 1
    assert ranking.goals.worded(ranking.blocking[0]) in ranking.obstacle


def test_a_worker_that_dies_while_starting_is_reported(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os; os._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    larger_than_a_pipe = [timed((5, "Some words. " * 20_000))]
    with pytest.raises(InputError, match="worker process"):
        list(Search(larger_than_a_pipe, SETTINGS, Goals()))


def test_a_better_hollow_with_another_break_is_found(shared):
    recordings, goals = replies(shared / "replies/replies.jsonl", 4, "zh"), Goals(8, 4000)
    locked = ("block.boundary", "coalesce.idle_ms", "coalesce.max_chars")
    base = Settings.from_dict({"coalesce.idle_ms": 0})
    search = Search(recordings, base, goals, locked)
    list(search)
    hollow = {"block.break_preference": "sentence", "block.min_chars": 20, "block.max_chars": 300}
    known = evaluate(recordings, base, tuple(hollow.items()))
    assert (
        not goals.missed(known)
        and search.ranking().best.metrics["latency_mean_ms"] <= known.metrics["latency_mean_ms"]
    )


def test_many_replies_are_searched_on_a_sample_and_confirmed_on_all(monkeypatch):
    monkeypatch.setattr("playground.tuning.sample._SAMPLE_CHARS", 1)
    recordings, slow = [each for each in samples() if each.text], Timing(tokens_per_s=12)
    locked = [key for key in SEARCHED if key not in ("block.min_chars", "block.max_chars")]
    search = Search(recordings, SETTINGS, Goals(20, few_findings=True), locked, slow)
    reports = list(search)
    assert reports[0].points[0].replies == 4 and reports[-1].share == pytest.approx(1)
    assert [each.share for each in reports] == sorted(each.share for each in reports)
    best, retimed = search.ranking().best, [retime(each, slow) for each in recordings]
    assert best == evaluate(retimed, search.base, best.changes)
    assert best.metrics["findings"] <= evaluate(retimed, SETTINGS, ()).metrics["findings"]


def test_lower_latency_is_not_bought_with_findings(search):
    now = evaluate(RECORDINGS, SETTINGS, ()).metrics["findings"]
    assert search.ranking(Goals()).best.metrics["findings"] > now
    assert search.ranking(Goals(few_findings=True)).best.metrics["findings"] <= now


def test_a_goal_for_the_readers_wait_finds_the_reader_boundary():
    recordings = [from_text("A paragraph that takes a while to read.\n\n" * 40)]
    locked = [key for key in SEARCHED if key not in ("block.boundary", "block.max_chars")]
    goals = Goals(max_bubbles=5, max_reader_wait_ms=1500)
    boundaries = []
    for rules in ("native", "openclaw"):
        search = Search(recordings, Settings(rules=rules), goals, locked)
        list(search)
        ranking = search.ranking()
        boundaries.append({dict(each.changes)["block.boundary"] for each in ranking.points})
        if rules == "native":
            assert not ranking.blocking and ("block.boundary", "reader") in ranking.best.changes
    assert "reader" not in boundaries[1] and "reader's wait" in ranking.obstacle


@pytest.fixture(scope="module")
def advised():
    recordings = [each for each in samples() if each.text][:4]
    locked = [key for key in SEARCHED if key.startswith(("coalesce.", "block.break"))]
    search = Search(recordings, Settings(), tuning.Goals(5, over="worst"), locked)
    list(search)
    return recordings, search


def test_a_goal_holds_for_the_share_of_replies_that_was_asked_for(advised):
    recordings, search = advised
    settings = search.ranking().best.settings(search.base)
    assert max(len(simulate(each, settings).delivered_lane.bubbles) for each in recordings) <= 5
    today = search.ranking().today
    counts = [len(simulate(each).delivered_lane.bubbles) for each in recordings]
    between = (fmean(counts) + max(counts)) / 2
    missed = [bool(tuning.Goals(between, over=it).missed(today)) for it in ("mean", "p95", "worst")]
    assert missed == [False, True, True]


def test_every_way_is_searched_and_a_preview_is_recommended_only_if_allowed(advised):
    ranking = advised[1].ranking()
    assert list(ranking.ways) == ["text_end", "message_end", "reader", "preview"]
    assert ranking.best.way == "reader" and ranking.today.way == "text_end"
    assert advised[1].ranking(tuning.Goals(5, allow_preview=True)).best.way == "preview"


@pytest.mark.parametrize("aim", ["reader_wait_ms", "latency_mean_ms"])
@pytest.mark.parametrize("bubbles", [2, 5, 40])
def test_the_pick_is_never_worse_than_a_preset_that_meets_the_goals(search, aim, bubbles):
    goals = tuning.Goals(bubbles, aim=aim)
    start = {"channel": "discord", "pacing.seed": 3}
    points = [evaluate(RECORDINGS, each.updated(start), ()) for each in presets().values()]
    met = [each.metrics[aim] for each in points if each.way != "preview" and not goals.missed(each)]
    assert search.ranking(goals).best.metrics[aim] <= min(met)
