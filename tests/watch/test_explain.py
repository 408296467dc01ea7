import pytest

from playground import Call, Settings, simulate
from playground.core.errors import InputError
from playground.formats import load, sample_paths
from playground.simulation import Observed
from playground.watch.explain import explain

PROSE = load(sample_paths()["prose"])


@pytest.mark.parametrize(
    "hidden",
    [
        {"block.enabled": False, "preview.interval_ms": 1300, "preview.first_chars": 60},
        {"block.min_chars": 50, "block.break_preference": "sentence", "coalesce.enabled": False},
        {"block.min_chars": 400, "block.max_chars": 1200, "coalesce.idle_ms": 1500},
        {"block.enabled": False, "preview.mode": "off"},
    ],
)
def test_it_finds_settings_that_act_like_a_bot_on_our_own_rules(hidden):
    lane = simulate(PROSE, Settings.from_dict(hidden)).delivered_lane
    found = explain([(PROSE, Observed(tuple(call._replace(t=call.t + 20) for call in lane.calls)))])
    ours = simulate(PROSE, found.settings).delivered_lane
    assert [each.text for each in ours.bubbles] == [each.text for each in lane.bubbles]
    assert found.mean_gap_ms < 60
    assert found.verdict.startswith("A close match")


def test_it_says_so_when_nothing_is_near():
    late = explain([(PROSE, Observed((Call(PROSE.duration_ms + 60_000, "send", 0, PROSE.text),)))])
    assert late.verdict.startswith("No settings act like")
    with pytest.raises(InputError, match="none of the answer"):
        explain([(PROSE, Observed((Call(0, "send", 0, "…"),)))])
