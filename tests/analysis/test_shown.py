"""The findings about what a real bot's reader sees."""

import pytest

from playground import Call, Event, Settings, assess, simulate
from tests.replies import timed

TELEGRAM = Settings(channel="telegram")
TABLE = (
    "The plans differ as follows.\n\n| Plan | Includes | Space |\n|---|---|---|\n"
    "| Basic | one seat with all of the usual things | 5 GB |\n| Team | nine seats | 50 GB |"
)
LISTS = (
    "The plans differ as follows.\n\n**Basic**\n- Includes: one seat with all of the usual things\n"
    "- Space: 5 GB\n\n**Team**\n- Includes: nine seats\n- Space: 50 GB"
)


def kinds(answer, *texts, thinking=""):
    recording = timed(Event(0, "thinking", thinking), (10, answer))
    calls = [Call(5000 * (at + 1), "send", at, text) for at, text in enumerate(texts)]
    return set(assess(recording, calls, TELEGRAM).kinds)


@pytest.mark.parametrize(
    ("answer", "sent", "kind"),
    [
        (
            "The total is 3*15 + 2*20 = 85 euros.",
            "The total is 315 + 220 = 85 euros.",
            "text_changed",
        ),
        (
            "We will call 138****0000 later today.",
            "We will call 1380000 later today.",
            "text_changed",
        ),
        (
            "Read https://example.org/pkg/__init__.py first.",
            "Read https://example.org/pkg/init.py first.",
            "text_changed",
        ),
        (
            "Run this code:\n\n```\nif ready:\n    start(now)\n```",
            "Run this code:\n\nif ready:\nstart(now)",
            "text_changed",
        ),
        (
            "The ticket costs 1500 euros in total.",
            "The ticket costs 1050 euros in total.",
            "text_changed",
        ),
        (
            "This is **very** important to know.",
            r"This is \*\*very\*\* important to know.",
            "raw_markup",
        ),
        (
            "It is four degrees in Oslo.<|im_end|>",
            "It is four degrees in Oslo.<|im_end|>",
            "internals_shown",
        ),
        (
            "The ferry leaves at nine.【4:0†source】",
            "The ferry leaves at nine.【4:0†source】",
            "internals_shown",
        ),
        (TABLE, TABLE.replace("| Plan", "```\n| Plan") + "\n```", "wide_table"),
    ],
)
def test_what_a_bot_did_to_the_text_is_found_and_a_clean_delivery_is_spared(answer, sent, kind):
    assert kind in kinds(answer, sent)
    clean = simulate(timed((10, answer)), TELEGRAM).block.bubbles
    assert kinds(answer, *(bubble.text for bubble in clean)) == set()


def test_thinking_in_the_chat_is_found_unless_the_answer_says_the_same():
    answer = "The museum opens at nine on weekdays."
    thinking = f"The user wants opening hours, so I should be brief. {answer}"
    assert kinds(answer, thinking[:51], answer, thinking=thinking) == {"internals_shown"}
    assert kinds(answer, answer, thinking=thinking) == set()


def test_a_table_as_lists_loses_nothing_unless_a_cell_is_missing():
    assert kinds(TABLE, LISTS) == set()
    assert kinds(TABLE + "\n\nAsk me for more.", LISTS, "Ask me for more.") <= {"tiny_bubble"}
    assert "text_lost" in kinds(TABLE, LISTS.replace("- Includes: nine seats\n", ""))
    assert "text_doubled" in kinds(TABLE, TABLE, TABLE)


def test_signs_that_the_model_escaped_or_put_in_code_are_meant():
    text = r"Type \*\*bold\*\* or `**bold** <|im_end|> $\frac{a}{b}$` to see."
    assert kinds(text, text) == set()


def test_the_gateways_rules_are_judged_by_what_they_show():
    settings = Settings.from_dict({"rules": "openclaw", "channel": "telegram"})
    lane = simulate(timed((10, "It is 3*15 + 2*20 in all.【4:0†source】")), settings).delivered_lane
    assert "315 + 220" in lane.to_dict()["bubbles"][0]["shown"]
    assert {"text_changed", "internals_shown"} <= set(lane.kinds)
