import gc
import weakref
from collections import Counter

import pytest

from playground import Settings, simulate
from playground.analysis.result import gravity
from playground.core import from_text
from playground.formats import samples
from playground.lanes import Derived
from playground.simulation import run_of
from playground.tuning import fixes as fixes_module
from playground.tuning.fixes import Fixes
from tests.replies import bare

CODE = "Here it is.\n\n```py\n" + "value = compute(1)\n" * 50 + "```\n\nThat is all there is to it."
TROUBLE = [
    {"block.min_chars": 1, "block.max_chars": 60, "coalesce.enabled": False},
    {"block.boundary": "reader", "block.max_chars": 200, "channel": "telegram-group"},
    {"rules": "openclaw", "block.min_chars": 100, "block.max_chars": 200},
    {"block.enabled": False, "preview.interval_ms": 100, "channel": "telegram-group"},
]


def fixed(recording, settings):
    lane = simulate(recording, settings).delivered_lane
    return list(
        zip(lane.findings, Fixes(Derived(recording), settings, lane.name).all(), strict=True)
    )


def test_split_code_gets_the_least_round_maximum_and_its_cost():
    recording, settings = from_text(CODE), bare(400, 500)
    [(finding, fix)] = fixed(recording, settings)
    assert (finding.kind, fix.changes) == ("split_code", {"block.max_chars": 1000})
    after = simulate(recording, settings.updated(fix.changes)).block
    assert not after.findings and after.metrics == fix.after
    assert fix.rise("first_text_ms") > 2000 and fix.rise("bubbles") < 0


def test_the_runs_that_were_tried_are_let_go(monkeypatch):
    lanes = []

    def noted(*arguments):
        run = run_of(*arguments)
        lanes.append(weakref.ref(run.block))
        return run

    monkeypatch.setattr(fixes_module, "run_of", noted)
    fixes = Fixes(Derived(from_text(CODE)), bare(400, 500), "block")
    assert all(fixes.all())
    gc.collect()
    assert len(lanes) > 2 and not any(tried() for tried in lanes[1:])


def test_no_setting_helps_code_that_the_channel_cannot_hold():
    [(finding, fix)] = fixed(from_text(CODE), bare(400, 500, limits__max_size=900))
    assert fix is None and "too long for one message" in finding.message


def test_what_fits_is_never_said_to_need_a_larger_maximum():
    settings = Settings.from_dict(
        {
            "rules": "openclaw",
            "coalesce.enabled": False,
            "block": {"break_preference": "sentence", "min_chars": 9, "max_chars": 60},
        }
    )
    findings = simulate(
        from_text("Some words and **bold. Text** too, and then a few more.\n" * 9), settings
    ).block.findings
    assert "unbalanced_markup" in {each.kind for each in findings}
    assert not any("at least" in each.message for each in findings)


@pytest.mark.parametrize(
    ("asked", "changes"),
    [
        ({"block.max_chars": 9000}, {"block.max_chars": 4096}),
        ({"pacing.min_ms": 5}, {"pacing.mode": "custom"}),
        ({"rules": "openclaw", "channel": "sms"}, {"rules": "native"}),
        (
            {"rules": "openclaw", "block.boundary": "reader", "openclaw.api": "ollama"},
            {
                "block.boundary": "text_end",
                "block.min_chars": 400,
                "coalesce.enabled": False,
                "pacing.mode": "off",
            },
        ),
    ],
)
def test_a_setting_without_effect_is_set_right(asked, changes):
    pairs = fixed(from_text("Hello there."), Settings.from_dict(asked))
    assert pairs[0][1].changes == changes


@pytest.mark.parametrize("changes", TROUBLE)
def test_every_fix_works_brings_nothing_worse_and_contradicts_no_other(changes):
    settings, offered = Settings.from_dict(changes), 0
    for recording in samples()[:5:2]:
        pairs, raises = fixed(recording, settings), {}
        before = Counter(finding.kind for finding, _ in pairs)
        for finding, fix in (pair for pair in pairs if pair[1]):
            lane = simulate(recording, settings.updated(fix.changes)).delivered_lane
            after, offered = Counter(each.kind for each in lane.findings), offered + 1
            assert after[finding.kind] < before[finding.kind]
            assert all(gravity(kind) < gravity(finding.kind) for kind in after - before)
            for key, value in fix.changes.items():
                way = value > settings.get(key) if type(value) is int else value
                assert raises.setdefault(key, way) == way
    assert offered
