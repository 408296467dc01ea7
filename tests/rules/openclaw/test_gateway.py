import random
import re

import pytest

from playground import Event, Recording, Settings, simulate
from playground.core import from_text
from playground.rules.openclaw import idle_settings
from tests.replies import random_settings, random_turn, timed

ONE, TWO, THREE = "This is the first one.", "This is the second one.", "And here is the third."
REPLY = timed((1000, ONE), (3000, f" {TWO}"), (6000, f" {THREE}"), Event(7000, "message_end"))
WITH_TOOL = timed(
    (100, ONE),
    Event(200, "message_end"),
    Event(200, "tool_start", name="search"),
    Event(900, "tool_end", name="search"),
    (1000, TWO),
)


def settings(**more):
    base = {
        "rules": "openclaw",
        "channel": "discord",
        "block": {"min_chars": 10, "max_chars": 40},
        "coalesce": {"min_chars": 1, "idle_ms": 500},
        "pacing.mode": "off",
        "openclaw.api": "ollama",
    }
    return Settings.from_dict(base).updated({k.replace("__", "."): v for k, v in more.items()})


def chat(recording=REPLY, **more):
    run = simulate(recording, settings(**more))
    return [(bubble.t, bubble.text) for bubble in run.delivered_lane.bubbles]


def kinds(recording=REPLY, **more):
    return {each.kind for each in simulate(recording, settings(**more)).delivered_lane.findings}


@pytest.mark.parametrize("api", ["ollama", "openai-responses"])
def test_two_apis_send_blocks_early(api):
    assert chat(openclaw__api=api) == [(1500, ONE), (3500, TWO), (6500, THREE)]


@pytest.mark.parametrize("api", ["openai-completions", "anthropic-messages"])
def test_two_apis_hold_blocks_and_drop_text_before_a_tool(api):
    assert chat(openclaw__api=api) == [(7000, ONE), (7000, TWO), (7000, THREE)]
    assert "no_effect" in kinds(openclaw__api=api)
    assert chat(WITH_TOOL, openclaw__api=api) == [(1000, TWO)]
    assert "text_lost" in kinds(WITH_TOOL, openclaw__api=api)


def test_the_api_is_the_recordings_unless_chosen():
    recording = Recording(REPLY.events, api="openai-completions")
    assert chat(recording, openclaw__api=None)[0] == (7000, ONE)


def test_a_tool_flushes_the_coalescer():
    assert chat(WITH_TOOL) == [(200, ONE), (1000, TWO)]


def test_an_idle_gap_of_zero_removes_the_timer():
    assert chat(coalesce__idle_ms=0) == [(3000, ONE), (6000, TWO), (7000, THREE)]


def test_merging_uses_the_joiner_and_stops_at_the_block_maximum():
    assert chat(block__max_chars=50, coalesce__idle_ms=5000) == [
        (6000, f"{ONE}\n\n{TWO}"),
        (7000, THREE),
    ]


def test_human_delay_comes_before_every_block_but_the_first():
    pause = {"pacing__mode": "custom", "pacing__min_ms": 900, "pacing__max_ms": 900}
    assert [t for t, _ in chat(**pause)] == [1500, 4400, 7400]
    assert [t for t, _ in chat(channel="whatsapp", **pause)] == [1500, 3500, 6500]


def test_telegram_makes_one_request_a_second_and_typing_takes_a_turn():
    late = chat(channel="telegram", block__boundary="message_end")
    assert [t for t, _ in late] == [7000, 8000, 10_000]


def test_telegrams_progress_mode_keeps_only_the_last_block():
    recipe = {
        "channel": "telegram",
        "preview__mode": "progress",
        "openclaw__block_switch": "channel",
    }
    assert chat(**recipe) == [(7000, THREE)]
    assert "text_lost" in kinds(**recipe)
    pause = {"pacing__mode": "custom", "pacing__min_ms": 3000, "pacing__max_ms": 3000}
    assert chat(**recipe, **pause) == [(9500, THREE)]  # the lost blocks take their pauses


def test_responses_warns_that_commentary_before_a_tool_is_dropped():
    def warns(recording):
        run = simulate(recording, settings(openclaw__api="openai-responses"))
        return any("commentary" in notice.message for notice in run.notices)

    assert warns(WITH_TOOL)
    assert not warns(REPLY)


def test_discord_replaces_its_preview_and_telegram_keeps_it():
    def operations(channel):
        run = simulate(REPLY, settings(channel=channel, block__enabled=False))
        return [(call.op, call.message) for call in run.delivered_lane.calls]

    assert operations("discord") == [("send", 0), ("edit", 0), ("send", 1), ("delete", 0)]
    assert operations("telegram") == [("send", 0), ("edit", 0)]


def test_only_a_channel_clamps():
    large = {"block__min_chars": 9000, "block__max_chars": 9000}
    assert simulate(REPLY, settings(**large)).settings.block.max_chars == 2000
    assert simulate(REPLY, settings(channel="none", **large)).settings.block.max_chars == 9000


def test_controls_without_effect_say_why():
    assert "block.boundary" in idle_settings(settings(openclaw__api="anthropic-messages"))
    assert "block.boundary" not in idle_settings(settings())


def varied(seed):
    draw = random.Random(seed)
    own = {
        "api": draw.choice(
            ["ollama", "openai-responses", "openai-completions", "anthropic-messages"]
        ),
        "chunk_mode": draw.choice(["length", "newline"]),
        "text_limit": draw.choice([None, None, 150, 400]),
        "max_lines": draw.choice([17, 6]),
    }
    return random_settings(seed).updated({"rules": "openclaw", "openclaw": own})


@pytest.mark.parametrize("seed", range(120))
def test_a_growing_recording_never_looks_ahead_and_ends_as_the_whole(seed):
    whole, chosen = random_turn(seed), varied(seed)
    final = simulate(whole, chosen)
    live, step = Recording((), live=True), len(whole.events) // 6 + 1
    for start in range(0, len(whole.events), step):
        live = live.extended(whole.events[start : start + step], live=True)
        run, now = simulate(live, chosen), live.events[-1].t
        for early, late in ((run.block, final.block), (run.preview, final.preview)):
            assert [c for c in early.calls if c.t < now] == [c for c in late.calls if c.t < now]
    assert simulate(live.extended((), live=False), chosen).to_dict() == final.to_dict()


@pytest.mark.parametrize("seed", range(60))
def test_working_blocks_keep_all_words_and_their_waits_add_up(seed):
    chosen = varied(seed).updated({"block.enabled": True, "openclaw.api": "ollama"})
    run = simulate(random_turn(seed), chosen)
    sent = "".join(bubble.text for bubble in run.block.bubbles)
    assert len(re.findall("[绿é]", sent)) == len(re.findall("[绿é]", run.transcript.text))
    assert "☁" not in sent
    for bubble in run.block.bubbles:
        assert min(bubble.waits) >= 0
        assert sum(bubble.waits) == bubble.t - run.transcript.time_at(bubble.start)


@pytest.mark.parametrize(
    "unit", ["[", "*a ", "` ", "x", "```\n", "\n ", "😀", ">", "|-|\n", "    a\n"]
)
@pytest.mark.parametrize("channel", ["telegram", "discord", "slack"])
def test_odd_text_is_sent_within_the_limit(unit, channel):
    recording = from_text(f"a\n{unit * 300}z")
    for limit in (1, 9, 100):
        run = simulate(recording, settings(channel=channel, openclaw__text_limit=limit))
        for lane in run.to_dict()["block"], run.to_dict()["preview"]:
            assert "z" in "".join(bubble["text"] for bubble in lane["bubbles"][-3:])
            if channel != "telegram":  # where markup that is not shown does not count
                assert max(len(bubble["text"]) for bubble in lane["bubbles"]) <= max(limit, 2)


@pytest.mark.parametrize("seed", range(20))
def test_earlier_ticks_of_a_slider_do_not_change_a_run(seed):
    draw, dragged = random.Random(seed), random_turn(seed)
    for _ in range(15):
        chosen = settings(
            block__min_chars=draw.randint(5, 60), block__max_chars=draw.randint(60, 300)
        )
        fresh = Recording(dragged.events)
        assert simulate(dragged, chosen).to_dict() == simulate(fresh, chosen).to_dict()


@pytest.mark.parametrize("seed", range(20))
def test_small_steps_of_either_bound_give_what_a_fresh_run_does(seed):
    """Drains are then reused, those of code and those that cut nothing too."""
    draw, dragged = random.Random(seed), random_turn(seed)
    low, high, preference = 30, 70, draw.choice(["paragraph", "newline", "sentence"])
    for _ in range(25):
        low = max(low + draw.randint(-4, 4), 1)
        high = max(high + draw.randint(-6, 6), low)
        chosen = settings(
            block__min_chars=low, block__max_chars=high, block__break_preference=preference
        )
        fresh = Recording(dragged.events)
        assert simulate(dragged, chosen).block.calls == simulate(fresh, chosen).block.calls
