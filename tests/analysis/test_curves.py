import re

from playground import Event, Settings, simulate
from playground.export.plots import timeline
from playground.export.shown_lanes import sides_of
from tests.replies import timed

RUN = simulate(
    timed(Event(100, "thinking", "Hm."), (2000, "The answer.")),
    Settings.from_dict({"preview.mode": "progress"}),
)


def test_the_status_of_a_progress_preview_is_not_counted_as_a_bubble():
    assert [call.op for call in RUN.preview.calls] == ["send", "send", "delete"]
    times, counts = RUN.preview.curves.count(9000)
    assert (times.tolist(), counts.tolist()) == ([0, 2000, 2000, 9000], [0, 0, 1, 1])
    assert counts.max() == RUN.preview.metrics.bubbles


def test_the_page_draws_that_same_count():
    page = timeline(sides_of([RUN]), 4000, str)
    points = re.findall(r'<polyline[^>]*points="([^"]*)"', page)[-1]
    assert points == "0,84 500,84 500,20 1000,20"


def test_latency_does_not_rise_while_a_tool_runs_and_all_text_is_shown():
    call = Event(100, "tool_start", name="t"), Event(9000, "tool_end", name="t")
    run = simulate(timed((0, "Let me check. "), *call, (9000, "Done.")))
    assert run.preview.curves.latency[1].max() == 1000  # the wait for the first send
