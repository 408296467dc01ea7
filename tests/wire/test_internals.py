"""What is meant for a program stays out of the chat, however the stream is cut."""

import random

import pytest

from playground import Event, Settings, simulate
from playground.lanes import Derived
from playground.watch.stand_in_model import without_tools
from tests.replies import by_character, timed
from tests.rules.openclaw.agreement import gateway_result

CALL = '<tool_call>\n{"name": "weather", "arguments": {}}\n</tool_call>'
OPENCLAW = Settings.from_dict({"rules": "openclaw", "openclaw.api": "anthropic-messages"})


def chats(text, settings):
    """The words in the chat, for the text whole, by character and in random pieces."""
    cuts = sorted(random.Random(1).sample(range(1, len(text)), len(text) // 4))
    pieces = [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    recordings = timed((5, text)), by_character(text), timed(*enumerate(pieces))
    lanes = [simulate(each, settings).delivered_lane for each in recordings]
    assert not any("text_lost" in lane.kinds for lane in lanes)
    return {" ".join(" ".join(each.text for each in lane.bubbles).split()) for lane in lanes}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("At nine.\ue200cite\ue202turn0search3\ue201 On board.", "At nine. On board."),
        ('Ask \ue200entity\ue202["people","Ada"]\ue201 first.', "Ask Ada first."),
        ("It opens at nine【4:0†source】.", "It opens at nine."),
        ("[cite_start]It is open [cite: 1, 2]today.", "It is open today."),
        (f"Let me look.\n{CALL}\nFour degrees.", "Let me look. Four degrees."),
        ('Wait.\n<tool_call>\n{"name": "cut off', "Wait."),
        ('Wait.<function=get>{"a": 1}</function> Done.', "Wait. Done."),
        ("Done.<|im_end|>", "Done."),
        ("好的。<｜end▁of▁sentence｜>", "好的。"),
        ("Done.</s>", "Done."),
        ("<antThinking>Hm.</antThinking>Yes.", "Yes."),
        ("Yes.\n<THINK>Hm.</THINK>\nNo.", "Yes. No."),
        ("![Sales](data:image/png;base64,QUJD+/==) rose.", "![Sales](data:image/png) rose."),
    ],
)
def test_an_internal_is_left_out(text, shown):
    assert chats(text, Settings()) == {shown}


@pytest.mark.parametrize(
    "text",
    [
        "Use `<|im_end|>` to end a turn.",
        f"```\n{CALL}\n```",
        "The <tool_call> tag opens a call.",
        "模型会输出<think>标签。",
        "It was <s>ten</s>",
        "See [1] and 【注意】, where a < b; so: yes.",
    ],
)
def test_text_that_only_speaks_of_one_stays(text):
    assert chats(text, Settings()) == {" ".join(text.split())}


def test_the_run_keeps_the_answer_as_the_model_sent_it():
    assert simulate(timed((5, "Done.<|im_end|>"))).to_dict()["text"] == "Done.<|im_end|>"


def test_text_that_was_held_arrives_when_it_proves_to_be_text():
    transcript = Derived(timed((10, "a\n"), (20, "<to"), (30, "p>"))).transcript
    assert transcript.token_times[:3] == [10, 30, 30]


def test_a_watched_bot_gets_the_internals():
    events = without_tools(timed((5, "Done.<|im_end|>"), Event(6, "message_end")))
    assert "".join(each.text for each in events) == "Done.<|im_end|>"


# Each as OpenClaw 2026.9.6 sent it to a stand-in for Telegram.
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[reply_to_current]] It is free.", "It is free."),
        ("It is [[ REPLY_TO: 123 ]] free.", "It is free."),
        ("[[audio_as_voice]] It is free.", "It is free."),
        ("It is booked.\n\nNO_REPLY", "It is booked."),
        ("It is booked. HEARTBEAT_OK", "It is booked."),
        ("NO_REPLY\nIt is booked.", "It is booked."),
        ("The plan.\nMEDIA:/srv/bot/plan.png", "The plan."),
        ("Say NO_REPLY to be silent.", None),
        ("Use `[[reply_to_current]]` for that.", None),
        ("See [[wiki page]] for that.", None),
        ("MEDIA: the press will come.", None),
        ("It opens at nine【4:0†source】.", None),
    ],
)
def test_directives_under_the_gateways_rules(text, shown):
    assert chats(text, OPENCLAW) == {shown or text}


def test_recorded_runs_with_directives_are_predicted(shared):
    results = [gateway_result(path) for path in (shared / "openclaw/directives").glob("*.json")]
    assert results and [each.name for each in results if not each.same_chat] == []
