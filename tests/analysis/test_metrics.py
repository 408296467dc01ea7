from playground import Event, Settings, simulate
from playground.analysis import Comparison
from playground.core import from_text
from playground.simulation import Observed, run_of
from tests.replies import bare, timed

# Two bubbles of ten characters, shown at 1000 and at 5000.
RECORDING = timed(
    (200, "aaaaa"), (1000, "bbbb.\n\n"), Event(1000, "text_end"), (2000, "ccccc"), (5000, "dddd.")
)


def test_metrics_can_be_checked_by_hand():
    assert simulate(RECORDING, bare(1, 80, reader__chars_per_s=12)).to_dict()["block"][
        "metrics"
    ] == {
        "first_text_ms": 1000,
        "done_ms": 5000,
        "latency_mean_ms": (5 * 800 + 5 * 3000) / 20,
        "latency_p95_ms": 3000,
        "latency_max_ms": 3000,
        "longest_silence_ms": 4000,
        "reader_wait_ms": 5000 - 1000,
        "bubbles": 2,
        "edits": 0,
        "api_calls": 2,
        "cost": 0.0,
    }


def test_a_status_or_a_tool_summary_is_not_answer_text():
    recording = timed(
        Event(10, "tool_start", name="a"), Event(20, "tool_end", name="a"), (3000, "Hi")
    )
    run = simulate(recording, bare(tool_summaries=True, preview__mode="progress"))
    assert run.block.metrics.first_text_ms == run.preview.metrics.first_text_ms == 3000


def test_a_lane_without_text_has_no_times():
    metrics = simulate(timed(Event(10, "thinking", "Hmm"))).block.metrics
    assert (metrics.first_text_ms, metrics.bubbles) == (None, 0)


def test_the_latency_curve_is_the_age_of_the_oldest_text_not_shown():
    run = simulate(RECORDING, bare(1, 80))
    corners = list(dict.fromkeys(zip(*run.block.curves.latency, strict=True)))
    assert corners == [(0, 0), (200, 0), (1000, 800), (1000, 0), (2000, 0), (5000, 3000), (5000, 0)]


def compared(a, b, recordings=(RECORDING,)):
    return Comparison(*([simulate(each, settings) for each in recordings] for settings in (a, b)))


def test_the_verdict_names_the_quicker_side_and_its_cost():
    early, late = bare(1, 80), bare(1, 80, block__boundary="message_end")
    verdict = "text_end shows its first text 4.0 s sooner and costs 1 more bubble."
    assert compared(early, late).verdict == compared(late, early).verdict == verdict
    assert compared(early, early).verdict.startswith("Both show")


def test_several_recordings_give_a_spread():
    comparison = compared(
        bare(1, 80), bare(1, 80, block__boundary="message_end"), [RECORDING, timed((3000, "Hi"))]
    )
    first = comparison.rows[0]
    assert (first.a, first.b, first.better) == ((2000, 1000, 3000), (4000, 3000, 5000), "a")
    assert comparison.differences == ["block.boundary"]


def test_a_side_that_loses_text_is_not_praised_for_its_speed():
    recording = from_text("A paragraph that is long enough to be a block.\n\n" * 40)
    whole = Settings.from_dict({"rules": "openclaw", "block.boundary": "message_end"})
    lossy = Settings.from_dict(
        {"rules": "openclaw", "openclaw.block_switch": "channel", "preview.mode": "progress"}
    )
    assert compared(lossy, whole, [recording]).verdict == "A loses part of the reply."
    assert compared(whole, lossy, [recording]).verdict == "B loses part of the reply."
    worse = lossy.updated({"block.max_chars": 200})
    verdict = compared(lossy, worse, [recording]).sentence("this", "that")
    assert verdict == "Both lose part of the reply, and that loses more."


def test_a_side_that_loses_text_is_better_in_nothing():
    recording = from_text("A sentence that is long enough to be a bubble. " * 12)
    silent = run_of(recording, Observed((), Settings()))
    rows = Comparison([silent], [simulate(recording, Settings())]).rows
    assert {row.metric: row.better for row in rows if row.better} == {"findings": "b"}
