"""`tool_narration`: text that is still held when a tool starts."""

import pytest

from playground import Event, Settings, assess, simulate
from tests.replies import timed

ANSWER = "The fault is in the twelfth file, where the port is wrong."


def narrated():
    rows = []
    for step in range(12):
        at_ms = 600 * step
        rows += [(at_ms, f"Checking file {step + 1} now."), Event(at_ms, "text_end")]
        rows += [
            Event(at_ms + 20, "tool_start", name="read"),
            Event(at_ms + 500, "tool_end", name="read"),
        ]
    return timed(*rows, (7200, ANSWER))


def test_narration_is_sent_by_default_and_delays_the_answer():
    bubbles = simulate(narrated(), Settings()).delivered_lane.bubbles
    assert len(bubbles) == 13 and bubbles[-1].t > 15_000


@pytest.mark.parametrize(
    ("changes", "narration"),
    [
        ({}, 0),
        ({"block.boundary": "message_end"}, 0),
        ({"block.boundary": "reader"}, 0),
        ({"block.enabled": False, "preview.mode": "off"}, 0),
        ({"block.enabled": False, "preview.mode": "progress"}, 0),
        ({"channel": "qq"}, 0),
        ({"coalesce.enabled": False}, 1),  # the first has left, and the others wait in a pause
    ],
)
def test_dropped_narration_is_not_lost_text(changes, narration):
    settings = Settings.from_dict({"tool_narration": "drop", **changes})
    lane = simulate(narrated(), settings).delivered_lane
    assert (len(lane.bubbles), lane.bubbles[-1].text) == (1 + narration, ANSWER)
    assert lane.bubbles[-1].t < 10_000 and "text_lost" not in lane.kinds
    assert lane.metrics.reader_wait_ms > 5000  # nobody was reading what was dropped
    assert "text_lost" not in assess(narrated(), lane.calls, settings).kinds
    assert "text_lost" in assess(narrated(), lane.calls, Settings()).kinds
