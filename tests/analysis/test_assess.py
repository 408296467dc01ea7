import json
import random
from itertools import pairwise
from pathlib import Path

import pytest

import playground
from playground import Call, Event, InputError, Recording, Settings, assess, simulate
from playground.core import from_text
from tests.analysis.bots import HARMLESS
from tests.replies import random_turn, real_replies

SAMPLES = sorted((Path(__file__).parents[2] / "resources" / "samples").glob("*.jsonl"))
SMALL = Settings.from_dict(
    {"block.min_chars": 60, "block.max_chars": 400, "coalesce.enabled": False}
)
VARIED = [
    {},
    {"channel": "slack", "block.boundary": "message_end", "tool_summaries": True},
    {"channel": "discord", "block.max_chars": 200, "preview.mode": "block"},
    {"preview.mode": "progress", "block.enabled": False},
    {"rules": "openclaw", "channel": "discord"},
]
PARAGRAPHS = [
    "The first paragraph says what a **token bucket** is.",
    "The second has [a link](https://example.com/rates) and `code`.",
    "第三段是中文，它说明了限流的原理。",
    "OK.",
    "And the last one says goodbye to everybody.",
]
REPLY = from_text("\n\n".join(PARAGRAPHS))


def sends(texts):
    return [Call(9000 + 2000 * index, "send", index, text) for index, text in enumerate(texts)]


def faults(recording, calls):
    findings = assess(recording, calls).to_dict()["findings"]
    return [each["kind"] for each in findings if each["kind"].startswith("text_")]


def changed(calls, change):
    return [call._replace(text=change(call.text)) if call.text else call for call in calls]


def test_metrics_of_calls_can_be_checked_by_hand():
    events = [
        Event(100, "message", "Hello. "),
        Event(600, "message", "Bye."),
        Event(700, "text_end"),
    ]
    calls = [
        Call(-20, "send", 7, "..."),
        Call(900, "edit", 7, "Hello\\."),
        Call(2000, "send", 8, "Bye."),
    ]
    lane = assess(Recording(events), [Call(-50, "typing", 0, ""), *calls]).to_dict()
    assert (
        lane["metrics"].items()
        >= {
            "first_text_ms": 900,
            "done_ms": 2000,
            "latency_mean_ms": (6 * 800 + 4 * 1400) / 10,
            "latency_p95_ms": 1400,
            "latency_max_ms": 1400,
            "longest_silence_ms": 1100,
            "reader_wait_ms": round(2000 - 7 * 1000 / 24),
            "bubbles": 2,
            "edits": 1,
            "api_calls": 4,
        }.items()
    )
    assert lane["bubbles"][0] == {
        "t": -20, "text": "Hello\\.", "shown": "Hello.", "cause": None, "waits": None, "message": 7
    }  # fmt: skip
    assert lane["findings"] == []


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_lanes_own_calls_give_its_metrics(sample):
    recording = playground.load(sample)
    for settings in map(Settings.from_dict, VARIED):
        run = simulate(recording, settings).to_dict()
        for lane in (run["block"], run["preview"]):
            again = assess(recording, lane["calls"], settings).to_dict()
            assert again["metrics"] == lane["metrics"]
            assert [each["text"] for each in again["bubbles"]] == [
                each["text"] for each in lane["bubbles"]
            ]


@pytest.mark.parametrize("index", range(len(PARAGRAPHS)))
@pytest.mark.parametrize("change", [str, *HARMLESS.values()], ids=["as it is", *HARMLESS])
def test_a_dropped_and_a_garbled_bubble_are_lost(index, change):
    before, after = PARAGRAPHS[:index], PARAGRAPHS[index + 1 :]
    assert faults(REPLY, sends(map(change, PARAGRAPHS))) == []
    assert faults(REPLY, sends(map(change, before + after))) == ["text_lost"]
    garbled = [*before, PARAGRAPHS[index][::-1], *after]
    assert faults(REPLY, sends(map(change, garbled))) == ["text_lost"]


@pytest.mark.parametrize("index", range(len(PARAGRAPHS)))
@pytest.mark.parametrize("change", [str, *HARMLESS.values()], ids=["as it is", *HARMLESS])
def test_a_repeated_bubble_is_doubled(index, change):
    texts = PARAGRAPHS[: index + 1] + PARAGRAPHS[index:]
    lane = assess(REPLY, sends(map(change, texts)))
    assert [each.bubble for each in lane.findings if each.kind == "text_doubled"] == [index + 1]
    assert "text_lost" not in [each.kind for each in lane.findings]


def test_the_size_of_a_fault_is_told():
    [lost] = assess(REPLY, sends(PARAGRAPHS[:3] + PARAGRAPHS[4:])).findings
    assert lost.message.startswith("3 characters") and lost.bubble == 3


def test_a_word_missing_or_repeated_inside_a_bubble_is_found():
    whole = REPLY.text
    assert faults(REPLY, sends([whole.replace("token bucket", "token")])) == ["text_lost"]
    stutter = whole.replace("says goodbye", "says the last one says goodbye")
    assert faults(REPLY, sends([whole + PARAGRAPHS[0]])) == ["text_doubled"]
    assert "text_lost" not in faults(REPLY, sends([stutter]))


def test_bubbles_out_of_order_lose_nothing():
    first, second, *rest = PARAGRAPHS
    lane = assess(REPLY, sends([second, first, *rest]))
    assert not lane.delivery.flaws
    # The reader cannot start until the first paragraph comes, in the second bubble.
    assert (lane.metrics.first_text_ms, lane.metrics.longest_silence_ms) == (9000, 9000)
    assert lane.metrics.reader_wait_ms >= 11_000


def test_a_text_that_repeats_itself_is_not_doubled():
    recording = from_text("Row, row, row your boat.\n\n" * 6)
    assert faults(recording, sends(["Row, row, row your boat."] * 6)) == []
    assert faults(recording, sends(["Row, row, row your boat."] * 7)) == ["text_doubled"]
    assert faults(recording, sends(["Row, row, row your boat."] * 5)) == ["text_lost"]


def test_a_preview_counts_when_shown_and_is_doubled_only_if_it_stays():
    draft = [Call(3000, "send", 0, PARAGRAPHS[0]), Call(9000, "send", 1, REPLY.text)]
    assert faults(REPLY, draft) == ["text_doubled"]
    for calls in ([*draft, Call(9500, "delete", 0, "")], [draft[0]._replace(op="draft"), draft[1]]):
        lane = assess(REPLY, calls)
        assert (lane.metrics.first_text_ms, lane.metrics.bubbles, lane.findings) == (3000, 1, [])


def test_a_draft_alone_delivers_nothing():
    assert faults(REPLY, [Call(9000, "draft", 0, REPLY.text)]) == ["text_lost"]


@pytest.mark.parametrize("status", ["...", "Thinking…", "🔧 `bucket`", "💭 The…", "正在思考"])
def test_a_placeholder_is_no_answer_text(status):
    calls = [Call(0, "send", 0, status), Call(9000, "edit", 0, REPLY.text)]
    assert assess(REPLY, calls).metrics.first_text_ms == 9000


def test_a_reopened_fence_and_a_repeated_header_are_not_doubled():
    header = "| Name of the channel | Largest message |\n|---|---|\n"
    rows, code = ["| Discord | 2,000 |\n", "| Slack | 4,000 |\n"], ["import python\n", "})\n"]
    recording = from_text(f"{header}{''.join(rows)}\n```python\n{''.join(code)}```")
    texts = [header + row for row in rows] + [f"```python\n{line}```" for line in code]
    for change in (str, HARMLESS["escaped"]):
        assert faults(recording, sends(map(change, texts[:3]))) == ["text_lost"]
    assert faults(recording, sends(texts)) == []


def test_the_channels_limits_are_checked_only_where_it_is_named():
    recording = from_text("word " * 600)
    calls = [Call(30_000 + 10 * step, "edit", 0, "word " * step) for step in range(1, 9)]
    calls = [calls[0]._replace(op="send"), *calls[1:], Call(40_000, "edit", 0, recording.text)]
    assert assess(recording, calls).findings == []
    found = assess(recording, calls, Settings(channel="discord")).findings
    assert [(each.kind, each.t) for each in found] == [
        ("too_long", 30_010),
        ("rate_limited", 30_060),
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Hello", r"calls\[0\] must have"),
        (Call("soon", "send", 0, "a"), r"calls\[0\].t must"),
        (Call(float("nan"), "send", 0, "a"), r"calls\[0\].t must"),
        (Call(1, "post", 0, "a"), r"calls\[0\].op must be one of send"),
        ({"t": 1, "op": "send", "text": "a"}, r"calls\[0\].message must"),
        (Call(1, "send", 0, None), r"calls\[0\].text must"),
    ],
)
def test_a_bad_call_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        assess(REPLY, [call])


def test_no_calls_lose_the_whole_answer():
    assert faults(REPLY, []) == ["text_lost"]
    assert faults(Recording(), sends(["Hello?"])) == []


def check_harmless(recording, name):
    run = simulate(recording, SMALL)
    for lane in (run.block, run.preview):
        again = assess(recording, changed(lane.calls, HARMLESS[name]))
        assert not again.delivery.flaws
        assert again.metrics.done_ms is not None or not recording.text


@pytest.mark.parametrize("name", HARMLESS)
def test_samples_stay_quiet_whatever_became_of_their_markup(name):
    for sample in SAMPLES:
        check_harmless(playground.load(sample), name)


def test_real_replies_are_judged_rightly(shared):
    draw = random.Random(1)
    for reply in real_replies(shared):
        recording, name = from_text(reply["text"]), draw.choice(list(HARMLESS))
        calls = changed(simulate(recording, SMALL).block.calls, HARMLESS[name])
        # These bots rewrite code too, which is a fault of another kind.
        assert set(faults(recording, calls)) <= {"text_changed"}, (name, reply["text"][:60])
        # A table's header may be repeated, and may be all that a bubble has.
        index = max(range(len(calls)), key=lambda at: (calls[at].text[0] != "|", draw.random()))
        assert "text_lost" in faults(recording, calls[:index] + calls[index + 1 :])
        assert "text_doubled" in faults(recording, calls[: index + 1] + calls[index:])


def test_real_bots_lose_nothing_and_one_cuts_its_code(shared):
    ops = {"sendChatAction": "typing", "editMessageText": "edit", "sendRichMessageDraft": "draft"}
    for path in sorted((shared / "bots" / "logs").glob("*.json")):
        log = json.loads(path.read_text("utf-8"))
        if log["sample"]:
            recording = playground.load(SAMPLES[0].with_name(log["sample"]))
        else:
            recording = Recording([Event(**event) for event in log["events"]])
        calls = [
            Call(
                call["t"],
                ops.get(call["method"], "send"),
                call["message_id"] or -1,
                call["text"] or call.get("rich_message", {}).get("markdown", ""),
            )
            for call in log["calls"]
        ]
        lane = assess(recording, calls)
        expected = {"split_code", "wide_table"} if path.stem == "openclaw-partial-long" else set()
        assert {each.kind for each in lane.findings} == expected, path.stem
        assert 800 < lane.metrics.first_text_ms < 1600


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("# 知识讲解\n\n## 风洞的原理", "📌 **知识讲解**\n\n✏ **风洞的原理**"),
        (r"It has the form \( ax^2 + bx + c \) then.", "It has the form `ax² + bx + c` then."),
        (r"\[ A = \begin{bmatrix} 1 & \Delta t \end{bmatrix} \]", "```\nA = [1 Δ t]\n```"),
    ],
)
def test_headings_with_emoji_and_formulas_in_unicode_are_not_lost_unless_left_out(written, shown):
    first, last = PARAGRAPHS[0], PARAGRAPHS[-1]
    reply = from_text(f"{first}\n\n{written}\n\n{last}")
    assert faults(reply, sends([f"{first}\n\n{shown}\n\n{last}"])) == []
    assert faults(reply, sends([f"{first}\n\n{last}"])) == ["text_lost"]


def test_a_bubble_that_ends_in_a_rewritten_formula_is_cut_cleanly():
    reply = from_text(
        "The width of the bus is this:\n\n\\[ w = \\frac{a}{b^2} \\]\n\n" + PARAGRAPHS[-1]
    )
    texts = ["The width of the bus is this:\n\n`w = a/b²`", PARAGRAPHS[-1]]
    assert assess(reply, sends(texts)).findings == []


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_the_answers_words_is_judged_within_the_answer(seed):
    draw, recording = random.Random(seed), random_turn(seed)
    text, calls = recording.text, []
    for index in range(30):
        starts = [draw.randrange(len(text)) for _ in range(draw.randint(1, 4))]
        mix = draw.choice(["", " ", ": ", "\n"]).join(
            text[start : start + draw.choice([3, 9, 14, 60])] for start in starts
        )
        op = draw.choice(["send", "edit", "append", "draft"])
        calls.append(Call(index * 500, op, index // 3, draw.choice([*HARMLESS.values()])(mix)))
    lane = assess(recording, calls)
    shown = sorted(reveal[1:] for reveal in lane.delivery.reveals)
    assert all(start < end <= later for (start, end), (later, _) in pairwise(shown))
    assert lane.to_dict()["metrics"]["api_calls"] == 30


@pytest.mark.parametrize(
    "texts",
    [
        ["```\nStart it so\n```", "```\n```sh title=<b>x</b>\n```", "```\nDone <b>now</b>\n```"],
        ["> Type this", "> ```<b>now</b>", "> and <i>go</i>."],
    ],
)
def test_marks_that_a_bot_repeats_are_told_from_those_of_the_answer(texts):
    bare_texts = [
        each.removeprefix("> ").removeprefix("```\n").removesuffix("\n```") for each in texts
    ]
    is_code = texts[0].startswith("`")
    text = "\n".join(["```", *bare_texts, "```"]) if is_code else "> " + " ".join(bare_texts)
    lane = assess(from_text(text), sends(texts))
    assert not lane.delivery.flaws
    assert text[lane.bubbles[1].start : lane.bubbles[1].end] == bare_texts[1]


def test_a_stream_that_is_edited_afterwards_is_still_held_to_a_streams_size():
    text, slack = " ".join(f"Word {number}." for number in range(700)), Settings(channel="slack")
    assert slack.channel_limits.max_size < len(text) < slack.channel_limits.growing.max_size
    steps = [("send", text[:50]), ("append", text[50:]), ("stop", ""), ("edit", text)]
    calls = [Call(100_000 + 2000 * at, op, 0, said) for at, (op, said) in enumerate(steps)]
    assert assess(from_text(text), calls, slack).findings == []
