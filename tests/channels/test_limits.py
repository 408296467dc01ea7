"""The native rules within the limits of each channel's file."""

import random
from collections import Counter
from itertools import groupby

import pytest

from playground.channels.spec import CHANNELS
from playground.core import Event, Recording, Timing, from_text
from playground.lanes import Transcript
from playground.rules.native import delivered_lane
from playground.settings import KEYS, Settings
from playground.simulation import simulate

ROUNDS = 6
QUICK = {"pacing.mode": "off", "coalesce.enabled": False, "block.min_chars": 1}
FORMS = ["{} ", "{} ", "{}. ", "**{}** ", "{}.\n\n", "\n- {} ", "汉字😀{}。", "\n```\n{}\n```\n"]


def timed(*tokens, end_ms):
    events = [Event(t, "message", text) for t, text in tokens]
    return Recording([*events, Event(end_ms, "message_end")])


def run_of(recording, **values):
    return simulate(recording, Settings.from_dict({**QUICK, **values}))


def rows(lane):
    return [(call.t, call.op, call.text) for call in lane.calls]


def kinds(lane):
    return {finding.kind for finding in lane.findings}


def random_case(rng, name):
    words, events, t = [f"w{number}x" for number in range(rng.randrange(20, 260))], [], 0
    for word in words:
        t += rng.choice([0, 5, 40, 40, 300]) if rng.random() < 0.99 else 40_000
        events.append(Event(t, "message", rng.choice(FORMS).format(word)))
        if rng.random() < 0.02:
            events += [Event(t, "tool_start", name="look"), Event(t + 9, "tool_end", name="look")]
            t += 9
    values = {
        "channel": name,
        "typing": rng.random() < 0.5,
        "tool_summaries": rng.random() < 0.5,
        "block.min_chars": rng.choice([1, 80]),
        "block.boundary": rng.choice(["text_end", *KEYS["block.boundary"].choices]),
        "block.enabled": rng.random() < 0.8,
        "coalesce.enabled": rng.random() < 0.5,
        "pacing.mode": rng.choice(["off", "natural"]),
        "preview.mode": rng.choice(["partial", "partial", "block", "progress"]),
        "preview.min_chars": 20,
        "preview.interval_ms": rng.choice([0, 200, 1000]),
        "limits.max_size": rng.choice([None, 150, 400]),
        "limits.max_messages": rng.choice([None, None, 1, 3]),
        "limits.max_edits": rng.choice([None, None, 1, 4]),
    }
    events.append(Event(t + rng.choice([0, 500]), "message_end"))
    return words, events, Settings.from_dict(values)


def assert_rates_kept(calls, channel):
    streams = {call.message for call in calls if call.op == "stop"}
    methods = ["start" if op == "send" and id in streams else op for _, op, id, _ in calls]
    apart = {"typing", *(method for each in channel.budgets for method in each.methods)}
    main = [(channel.rate_model, channel.rate_calls, channel.rate_ms)]
    main += [(each.model, each.calls, each.ms) for each in channel.more_rates]
    groups = [(set(methods) - apart, main)]
    groups += [(it.methods, [(r.model, r.calls, r.ms) for r in it.rates]) for it in channel.budgets]
    for counted, rates in groups:
        times = [call.t for call, method in zip(calls, methods, strict=True) if method in counted]
        for model, most, ms in rates:
            for first, start in enumerate(times):
                for count, end in enumerate(times[first + most :], 1):
                    assert end - start >= (ms if model == "window" else count * ms)


@pytest.mark.parametrize("name", CHANNELS)
def test_no_limit_is_passed_no_text_is_lost_unsaid_and_nothing_looks_ahead(name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        words, events, settings = random_case(rng, name)
        run, channel = simulate(Recording(events), settings), settings.channel_limits
        known = events[: rng.randrange(1, len(events))]
        other = [*known, Event(known[-1].t + 70_000, "message", "z"), Event(10**6, "message_end")]
        altered, now_ms = simulate(Recording(other), settings), events[len(known)].t
        for lane, twin in ((run.block, altered.block), (run.preview, altered.preview)):
            if not (calls := list(lane.calls)):
                continue
            assert [call.t for call in calls] == sorted(call.t for call in calls)
            assert_rates_kept(calls, channel)
            ops = Counter(call.op for call in calls)
            assert ops["send"] <= (channel.max_messages or ops["send"])
            edits = Counter(call.message for call in calls if call.op in ("edit", "append"))
            assert not channel.max_edits or max(edits.values(), default=0) <= channel.max_edits
            assert not ops["typing"] or (settings.typing and channel.typing_ms)
            assert not ops["draft"] or channel.preview == "draft"
            assert calls[-1].op not in ("typing", "draft")
            sizes = channel.growing if lane is run.preview else channel
            assert all(sizes.fits(each.text) for each in (*calls, *lane.bubbles))
            shown = "".join(bubble.text for bubble in lane.bubbles)
            is_whole = all(shown.count(word) == 1 for word in words)
            assert is_whole or ("text_lost" in kinds(lane) and ops["send"] == channel.max_messages)
            assert "text_doubled" not in kinds(lane)
            assert [c for c in calls if c.t < now_ms] == [c for c in twin.calls if c.t < now_ms]


def driven(events, settings):
    """The calls of a lane that is fed each event as it comes, and woken when it asks to be."""
    transcript = Transcript()
    lane = delivered_lane(transcript, settings)
    for t, together in groupby(events, key=lambda event: event.t):
        while (due_ms := lane.due_ms) is not None and due_ms < t:
            lane.advance(due_ms)
        transcript.feed(tuple(together))
        if t == events[-1].t:
            transcript.end()
        lane.advance(t)
    while (due_ms := lane.due_ms) is not None:
        lane.advance(due_ms)
    return list(lane.calls)


@pytest.mark.parametrize("name", CHANNELS)
def test_a_live_bot_makes_the_calls_that_are_predicted(name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        _, events, settings = random_case(rng, name)
        narration = rng.choice(["send", "drop"])
        settings = settings.updated(
            {"block.enabled": rng.random() < 0.5, "tool_narration": narration}
        )
        predicted = simulate(Recording(events), settings).delivered_lane.calls
        assert driven(events, settings) == list(predicted)


SIX = timed(*((1000 * n, f"Part {n} of the reply.\n\n") for n in range(1, 7)), end_ms=9000)


def test_few_allowed_messages_are_not_spent_on_small_bubbles():
    lane = run_of(SIX, channel="qq").block
    assert [len(bubble.text.split("\n\n")) for bubble in lane.bubbles] == [1, 5]
    assert lane.bubbles[-1].t == 9000 and sum(lane.bubbles[-1].waits) == 7000
    assert "text_lost" not in kinds(lane)


MODES = [
    {},
    {"block.boundary": "reader"},
    {"block.boundary": "message_end"},
    {"block.enabled": False},
    {"tool_summaries": True},
    {"block.enabled": False, "limits.preview": "stream"},
    {"block.enabled": False, "limits.preview": "edit", "preview.mode": "progress"},
]


def prose(rng, size, word):
    text = ""
    while len(text) < size:
        text += word * rng.randrange(2, 30) + rng.choice(["end. ", "end. ", "end.\n\n"])
    return text[: size - 1] + "."


@pytest.mark.parametrize("name", ["qq", "line"])
@pytest.mark.parametrize("mode", MODES, ids=str)
def test_nothing_is_lost_that_fits_in_all_the_messages_but_one(name, mode):
    rng, channel = random.Random(str(mode)), CHANNELS[name]
    settings = Settings.from_dict({"channel": name, **mode})
    for size in (7314, channel.max_size * (channel.max_messages - 1)):
        lane = simulate(from_text(prose(rng, size, "word ")), settings).delivered_lane
        assert "text_lost" not in kinds(lane) and len(lane.bubbles) <= channel.max_messages


@pytest.mark.parametrize("mode", MODES, ids=str)
@pytest.mark.parametrize(("word", "notice"), [("word ", "is cut here.)"), ("很长", "截断。）")])
def test_a_reply_that_is_too_long_says_so_in_the_chat(mode, word, notice):
    settings = Settings.from_dict({"channel": "qq", "limits.max_size": 500, **mode})
    lane = simulate(from_text(prose(random.Random(1), 3000, word)), settings).delivered_lane
    assert lane.bubbles[-1].shown.endswith(notice)
    assert all(len(bubble.text) <= 500 for bubble in lane.bubbles)
    assert [it.setting for it in lane.findings if it.kind == "text_lost"] == ["limits.max_messages"]


def test_a_message_out_of_edits_goes_on_in_a_new_one():
    lane = run_of(SIX, limits={"max_edits": 2}, preview={"first_chars": 0}).preview
    assert [call.op for call in lane.calls] == ["send", "edit", "edit", "send"]
    assert "\n\n".join(each.text for each in lane.bubbles).count("of the reply.") == 6
    assert not kinds(lane)


def test_the_last_edit_of_the_last_message_is_kept_for_the_final_text():
    limits = {"max_edits": 2, "max_messages": 1}
    lane = run_of(SIX, limits=limits, preview={"first_chars": 0}).preview
    assert [row[:2] for row in rows(lane)] == [(1000, "send"), (2000, "edit"), (9000, "edit")]
    assert lane.bubbles[0].text.endswith("Part 6 of the reply.")
    assert "edits_used_up" in kinds(lane)


@pytest.mark.parametrize("name", [name for name, it in CHANNELS.items() if it.preview != "none"])
def test_a_default_preview_never_stands_still_nor_outlives_its_stream(name):
    text = prose(random.Random(name), 9000, "word ")
    slow = from_text(text, timing=Timing(tokens_per_s=3))
    lane, channel = simulate(slow, Settings(channel=name)).preview, CHANNELS[name]
    assert lane.metrics.longest_silence_ms < 10_000
    assert not {"text_lost", "text_doubled", "edits_used_up"} & kinds(lane)
    for bubble in lane.bubbles if channel.stream_ms else ():
        last_ms = max(call.t for call in lane.calls if call.message == bubble.message)
        assert last_ms - bubble.t < channel.stream_ms


def test_typing_is_renewed_while_text_is_held_and_moves_no_bubble():
    values = {"block": {"boundary": "message_end"}}
    quiet, typed = (run_of(SIX, typing=each, **values).block for each in (False, True))
    assert rows(typed) == [(1000, "typing", ""), (5000, "typing", ""), *rows(quiet)]
    assert typed.metrics == quiet.metrics._replace(api_calls=3)


def test_a_channel_without_typing_says_so():
    lane = run_of(SIX, channel="sms", typing=True).block
    assert "typing" not in {call.op for call in lane.calls}
    assert "typing" in {finding.setting for finding in lane.findings}


def test_a_draft_is_renewed_in_a_stall_and_ends_as_a_message():
    stall = timed((100, "One."), (1500, " Two."), (40_000, " Three."), end_ms=40_000)
    lane = run_of(stall, channel="telegram-draft", preview={"first_chars": 0}).preview
    assert rows(lane) == [
        (100, "draft", "One."),
        (1500, "draft", "One. Two."),
        (25_500, "draft", "One. Two."),
        (40_000, "send", "One. Two. Three."),
    ]
    assert (lane.metrics.first_text_ms, lane.metrics.bubbles) == (100, 1)
    assert sum(lane.bubbles[0].waits) == lane.bubbles[0].t - 100


@pytest.mark.parametrize(("ability", "gap_ms", "count"), [("edit", 1200, 3), ("stream", 600, 2)])
def test_slack_has_a_rate_and_a_size_for_each_method(ability, gap_ms, count):
    long = timed(*((50 * n, "Nine more. ") for n in range(1000)), end_ms=50_000)
    values = {"limits": {"preview": ability}, "preview": {"interval_ms": 0}}
    lane = run_of(long, channel="slack", **values).preview
    times = [call.t for call in lane.calls if call.op in ("edit", "append")]
    assert (times[31] - times[30], len(lane.bubbles)) == (gap_ms, count)


def test_a_rate_of_the_user_s_own_stands_for_all_the_channel_s():
    channel = Settings.from_dict({"channel": "slack", "limits.rate_ms": 0}).channel_limits
    assert (channel.budgets, channel.unconfirmed) == ((), ("unit",))
