import pytest

from playground import simulate
from playground.analysis import Run
from playground.core import from_text
from playground.lanes import CallLog, Derived, Outcome, Reason, Sent, Waits
from tests.replies import bare, timed

SENTENCE = "This sentence is long enough to be no tiny bubble."


def kinds(lane):
    return {finding.kind for finding in lane.findings}


@pytest.mark.parametrize(
    ("text", "max_chars", "kind"),
    [
        (f"{SENTENCE}\n\n" * 3, 80, None),
        (f"{SENTENCE}\n\n" * 12, 80, "too_many_bubbles"),
        (f"{SENTENCE}\n\nOk.", 80, "tiny_bubble"),
        ("word " * 25, 80, "mid_sentence"),
        ("```\n" + "x = 1\n" * 20 + "```", 80, "split_code"),
        ("|A|B|\n|-|-|\n" + "|1|2|\n" * 20, 80, "split_table"),
        ("`" + "word " * 25 + "end`", 80, "unbalanced_markup"),
        ("## A heading of some length\n```\n" + "x = 1\n" * 11 + "```", 80, "stranded_heading"),
        ("The code is as follows:\n\n```\n" + "x = 1\n" * 11 + "```", 80, "stranded_lead_in"),
        (f"> {SENTENCE}\n" * 4, 80, None),
    ],
)
def test_each_fault_is_found_and_nothing_else(text, max_chars, kind):
    lane = simulate(from_text(text), bare(1, max_chars)).block
    assert kinds(lane) == {kind} - {None}
    assert all(f.setting in f.message and f.t == lane.bubbles[f.bubble].t for f in lane.findings)


def test_a_split_fence_says_what_size_would_hold_it():
    fence = "```\n" + "x = 1\n" * 20 + "```"
    (finding,) = simulate(from_text(fence), bare(1, 60)).block.findings
    assert f"at least {len(fence)}" in finding.message


def test_time_lost_to_the_rate_limit_is_found():
    run = simulate(from_text("word " * 400), bare(channel="discord", preview__interval_ms=200))
    assert "rate_limited" in kinds(run.preview)


@pytest.mark.parametrize(
    ("sent", "kind"), [([1], "text_lost"), ([0], "text_lost"), ([0, 0, 1], "text_doubled")]
)
def test_text_lost_or_doubled_is_found_whatever_rules_did_it(sent, kind):
    recording = timed((0, f"{SENTENCE}\n\n{SENTENCE}"))
    good = simulate(recording, bare(1, 80))
    calls = [good.block.calls[index]._replace(message=new) for new, index in enumerate(sent)]
    reasons = dict.fromkeys(range(3), Reason("paragraph", Waits()))
    run = Run(
        Derived(recording),
        Outcome(good.settings, "block", Sent(CallLog(calls), reasons), Sent()),
        {},
    )
    assert kinds(run.block) == {kind}
    assert f"{len(SENTENCE)} characters" in run.block.findings[0].message


@pytest.mark.parametrize(
    ("changes", "keys"),
    [
        ({}, {"block.min_chars"}),
        ({"block.boundary": "message_end", "block.max_chars": 15}, {"block.max_chars"}),
        ({"block.boundary": "reader", "block.max_chars": 15}, {"block.max_chars"}),
    ],
)
def test_advice_names_only_settings_that_are_in_effect(changes, keys):
    recording = from_text("It is so. " * 30)
    lane = simulate(recording, bare(1, 800, "sentence").updated(changes)).block
    advised = {each.setting for each in lane.findings if "Try a higher" in each.message}
    assert advised == keys
