"""The reader gets what the model wrote: what `shown` and the real chats hold."""

import json
import random
import re

import pytest

from playground import Call, Settings, assess, simulate
from playground.channels.sizes import outgoing, spans_fit
from playground.channels.spec import CHANNELS
from playground.channels.writing import written
from playground.core import from_text
from playground.markdown.spans import text_of
from tests.replies import by_character, real_replies

SEEN = ("raw_markup", "text_changed", "internals_shown", "wide_table")


def lane_of(text, channel="telegram", split=from_text, **more):
    return simulate(split(text), Settings.from_dict({"channel": channel, **more})).delivered_lane


def shown(text, channel="telegram", **more):
    return "\n".join(bubble.shown for bubble in lane_of(text, channel, **more).bubbles)


def as_sent(bubble, channel):
    spans = outgoing(bubble.text, channel)
    return text_of(spans) if channel.markup.form == "entities" else written(spans, channel.markup)


@pytest.mark.parametrize("split", [from_text, by_character])
def test_the_cases_of_what_readers_saw(shared, split):
    failed = []
    for line in (shared / "seen" / "cases.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        run = simulate(split(case["text"]), Settings.from_dict(case["settings"]))
        bubbles, channel = run.delivered_lane.bubbles, run.settings.channel_limits
        is_rendered = case["check_on"] == "rendered"
        texts = [as_sent(each, channel) if is_rendered else each.text for each in bubbles]
        wanted = [*case.get("must_show", ()), *case.get("keep_whole", ())]
        if (
            not all(any(each in text for text in texts) for each in wanted)
            or any(each in text for text in texts for each in case.get("never_shown", ()))
            or len(texts) < case.get("min_bubbles", 1)
            or {"mid_sentence", "text_lost", *SEEN} & set(run.delivered_lane.kinds)
        ):
            failed.append((case["kind"], texts, run.delivered_lane.kinds))
    assert failed == []


LITERAL = [
    "3*15 + 2*20 = 85",
    "a*b + c*d",
    "2**10 and 3**4",
    "(a+b)*(c+d)*2",
    "138****0000 and 139****1111",
    "****1234",
    "王*明和李*华",
    "长*宽*高",
    "https://example.org/pkg/__init__.py",
    "https://example.org/_a_/b*c*d",
    "src/__tests__/a_b_c.py",
    "__init__ and __main__",
    "*.txt and *.md",
    "*args and **kwargs",
    "C:\\Users\\ann\\.config\\_old_",
    "first_last_@example.org",
    "$5 or $10",
    "$$ or $$$",
]


@pytest.mark.parametrize("channel", CHANNELS)
def test_signs_that_are_text_reach_the_reader(channel):
    for text in LITERAL:
        lane = lane_of(f"See {text} there.", channel)
        assert text.replace(" ", "") in lane.bubbles[0].shown.replace(" ", "")
        assert lane.kinds == ()


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("*very* **good** 这是**重点**内容 __so__ _it_", "very good 这是重点内容 so it"),
        ("**3*4 = 12**", "3*4 = 12"),
        (r"$\frac{a+b}{c-d}$", "(a + b)/(c − d)"),
        (r"\(x^2 \le \sqrt{y+1}\)", "x² ≤ √(y + 1)"),
        ("<b>Done.</b> One<br>two", "Done. One\ntwo"),
        ("[call](tel:+4712345678)", "call (+4712345678)"),
        ("1. a\n1. b\n1. c", "1. a\n2. b\n3. c"),
        ("![Sales](data:image/png;base64,AAAA)", "🖼 Sales"),
        ("Use:\n\nclass A:\n  def __f__(s):\n    return 2*3*4", None),
    ],
)
def test_markup_comes_out_as_a_person_expects(text, seen):
    squeezed = re.compile(r"(?<=\S) (?=\S)")
    assert squeezed.sub("", shown(text)).replace("-", "−") == squeezed.sub("", seen or text)


def test_a_formula_passes_where_the_app_sets_it():
    lane = lane_of(r"So $a_1 * b_2 * \frac{x}{y}$ holds.", "telegram-rich")
    sent = as_sent(lane.bubbles[0], CHANNELS["telegram-rich"])
    assert (sent, lane.kinds) == (r"So $a_1 * b_2 * \frac{x}{y}$ holds.", ())


def test_a_formula_that_cannot_be_converted_stays_with_a_finding():
    lane = lane_of(text := r"So $\unheardof{a_1}{b_2}$ holds.")
    assert (lane.bubbles[0].shown, lane.kinds) == (text, ("raw_markup",))


def test_a_wide_table_becomes_a_list_for_each_row():
    rows = "| Basic | one seat with all of the usual things | 5 GB |\n| Team | nine seats | 50 GB |"
    assert shown("| Plan | Includes | Space |\n|-|-|-|\n" + rows) == (
        "Plan: Basic\n• Includes: one seat with all of the usual things\n• Space: 5 GB\n\n"
        "Plan: Team\n• Includes: nine seats\n• Space: 50 GB"
    )


def test_a_list_of_ones_counts_on_in_the_next_bubble():
    text = "\n".join(f"1. Do the thing that is step {name}." for name in "abcdefghijkl")
    small = {"block.min_chars": 50, "block.max_chars": 120, "coalesce.enabled": False}
    lane = lane_of(text, **small)
    numbers = re.findall(r"\d+", " ".join(bubble.shown for bubble in lane.bubbles))
    assert len(lane.bubbles) > 2 and numbers == [str(each) for each in range(1, 13)]
    assert not {"text_lost", "text_doubled", "text_changed"} & set(lane.kinds)


def reply_with_facts(draw):
    """A reply, and what must reach the reader as it was written."""
    number = lambda: str(draw.randrange(2, 9999))  # noqa: E731
    makers = [
        lambda: f"{number()}*{number()}",
        lambda: f"{number()}**{number()}",
        lambda: f"1{number()}****{number()}",
        lambda: f"https://example.org/{number()}/__init__.py",
        lambda: f"https://example.org/a_{number()}_b?x=1&y={number()}",
        lambda: f"C:\\data\\_{number()}\\.cache",
        lambda: f"{number()}.{number()}",
    ]
    frames = ["Take {} & go on.", "It is **{}** now.", "结果是{}，请**核对**。", "See `{}` <here>."]
    parts, facts = [], []
    for _ in range(draw.randrange(3, 30)):
        found = [draw.choice(makers)() for _ in range(draw.randrange(1, 5))]
        lines = [draw.choice(frames).format(each) for each in found]
        code = [
            f"def f{number()}(*a, **b):",
            f"    self.__x__ = {number()}*a*b < 2",
            "    return a",
        ]
        kind = draw.randrange(7)
        facts += code if kind < 2 else found
        parts.append(
            [
                "Run:\n\n```py\n" + "\n".join(code) + "\n```",
                "Run:\n\n" + "\n".join(code),
                "\n".join(f"- {line}" for line in lines),
                "| A | B |\n|---|---|\n" + "\n".join(f"| {each} | x |" for each in found),
                *[" ".join(lines)] * 3,
            ][kind]
        )
    return "\n\n".join(parts), facts


@pytest.mark.parametrize("channel", CHANNELS)
def test_numbers_addresses_and_code_arrive_in_as_many_messages_as_predicted(channel):
    for seed in range(6):
        draw = random.Random(f"{channel} {seed}")
        text, facts = reply_with_facts(draw)
        changes = {"block.enabled": seed % 3 > 0, "limits.max_messages": 0}
        changes |= {"limits.max_size": 400} if seed % 2 else {}
        run = simulate(from_text(text), Settings.from_dict({"channel": channel, **changes}))
        lane, limits = run.delivered_lane, run.settings.channel_limits
        seen = "\n".join(bubble.shown for bubble in lane.bubbles).replace("\xa0", " ")
        assert [fact for fact in facts if fact not in seen] == [], seed
        assert not {"text_lost", "text_changed"} & set(lane.kinds), seed
        sent_whole = [each for each in lane.bubbles if each.message not in lane.delivery.streamed]
        assert all(spans_fit(outgoing(each.text, limits), limits) for each in sent_whole), seed


RAW = re.compile(r"\\(?:frac|times|text|sqrt|cdot|boxed)\b|\*\*[^\W\d]{2,}.*\*\*|\]\(http|<br>")


@pytest.mark.parametrize("channel", ["telegram", "whatsapp", "feishu"])
def test_no_real_reply_shows_raw_markup_without_a_finding(shared, channel):
    unreported, changed = [], []
    for reply in real_replies(shared)[::3]:
        lane = lane_of(reply["text"], channel)
        changed += [reply["id"]] * ("text_changed" in lane.kinds)
        for bubble in lane.bubbles if "raw_markup" not in lane.kinds else ():
            spans = outgoing(bubble.text, CHANNELS[channel])
            if RAW.search(text_of([span for span in spans if not span.is_code])):
                unreported.append(reply["id"])
    assert (unreported, changed) == ([], [])


@pytest.mark.parametrize("channel", ["telegram", "line"])
def test_text_that_is_sent_unformatted_shows_exactly_as_it_was_sent(channel):
    text = "Look:\n\n```\ndef f(*a):\n    return 0 < 1\n\n\tpass  # x\n```\n\n- a\n  - b\n1. c\n> d"
    settings = Settings.from_dict({"channel": channel, "markup.convert": False})
    lane = assess(from_text(text), [Call(9000, "send", 0, text)], settings)
    assert (lane.bubbles[0].shown, lane.kinds) == (text, ("raw_markup",))
