import json

import pytest

from playground.analysis import Comparison
from playground.channels.pricing import money, segments
from playground.cli import main
from playground.core import from_text
from playground.settings import Settings
from playground.simulation import simulate
from playground.tuning import SEARCHED, Goals
from playground.tuning.points import evaluate
from playground.tuning.ranking import Ranking

TEXT = from_text("\n\n".join(["A short paragraph of a reply."] * 4))
SMALL = {"block.min_chars": 1, "coalesce.enabled": False}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("a" * 160, 1),
        ("a" * 161, 2),
        ("é" * 306, 2),
        ("a" * 307, 3),
        ("{" * 80, 1),
        ("a" + "€" * 80, 2),
        ("[" * 153, 3),
        ("汉" * 70, 1),
        ("a" * 70 + "’", 2),
        ("a" * 134 + "`", 3),
        ("😀" * 35, 1),
        ("😀" * 67, 3),
    ],
    ids=range(12),
)
def test_segments(text, count):
    assert segments(text) == count


def test_an_sms_is_charged_as_it_is_sent_without_its_markup():
    settings = Settings.from_dict({"channel": "sms", "limits.price": 0.05})
    assert simulate(from_text(f"**`{'a' * 160}`**"), settings).block.metrics.cost == 0.05
    assert simulate(from_text("汉" * 140), settings).block.metrics.cost == 0.15


def test_compare_speaks_of_money_only_where_there_is_a_price():
    def compared(**limits):
        sides = (Settings.from_dict({**each, "limits": limits}) for each in (SMALL, {}))
        return Comparison(*([simulate(TEXT, settings)] for settings in sides))

    assert "cost" not in [row.metric for row in compared().rows]
    (row,) = (row for row in compared(price=0.0004).rows if row.metric == "cost")
    assert (money(row.a.mean), money(row.b.mean), row.better) == ("0.0016", "0.0004", "b")


def test_a_goal_for_cost_gives_up_latency():
    base = Settings.from_dict({"limits.price": 1, "pacing.mode": "off"})
    points = [evaluate([TEXT], base, tuple(each.items())) for each in (SMALL, {})]
    assert Ranking(points, Goals(aim="latency_mean_ms"), ()).best.metrics["cost"] == 4
    assert Ranking(points, Goals(max_cost=2, aim="latency_mean_ms"), ()).best.metrics["cost"] == 1


def test_settings_that_cut_the_reply_short_do_not_win():
    limits = {"max_messages": 2, "max_size": 70}
    base = Settings.from_dict({"limits": limits, "pacing.mode": "off", "coalesce.enabled": False})
    short, whole = (evaluate([TEXT], base, (("block.min_chars", low),)) for low in (1, 50))
    assert short.cut_short and short.metrics["first_text_ms"] < whole.metrics["first_text_ms"]
    goals = Goals(max_first_text_ms=short.metrics["first_text_ms"])
    assert Ranking([short, whole], goals, ()).best is whole


def test_the_tune_command_meets_a_cost_and_needs_a_price(tmp_path, capsys):
    (path := tmp_path / "reply.md").write_text(TEXT.text)
    locks = [f"--lock={key}" for key in SEARCHED if key != "block.min_chars"]
    command = ["tune", str(path), "--max-cost", "0.2", "--json", *locks]
    assert main(command) == 2 and "limits.price" in capsys.readouterr().err
    assert main([*command, "--set", "limits.price=0.1", "--set", "coalesce.enabled=false"]) == 0
    assert 0 < json.loads(capsys.readouterr().out)["best"]["metrics"]["cost"] <= 0.2


def test_a_change_with_a_cost_and_no_clear_gain_is_not_recommended():
    base = Settings.from_dict({"limits.price": 1, "pacing.mode": "off"})
    small, today = (evaluate([TEXT], base, tuple(each.items())) for each in (SMALL, {}))
    assert 0 < today.metrics["reader_wait_ms"] - small.metrics["reader_wait_ms"] < 1000
    assert Ranking([small, today], Goals(), ()).best is today
