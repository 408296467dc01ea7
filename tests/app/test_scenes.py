import re
from itertools import pairwise

import pytest

from playground.app.scenes import Scene, race_of
from playground.app.session import Session
from playground.app.show import REST_MS, Show
from playground.app.tour import tour
from playground.core import Recording, from_text
from playground.formats import samples
from playground.settings import KEYS, Settings
from tests.sessions import finish

SHORT = from_text("Yes. That is so.")


@pytest.fixture(params=["en", "zh_CN"])
def races(request):
    return {name: make() for name, make in tour(request.param).items()}


def race(*sides, recording=None):
    return race_of(Scene(recording or samples()[0], tuple(map(Settings.from_dict, sides))))


def metrics(race):
    return [phone.lane.metrics for phone in race.phones]


def kinds(phone):
    return {finding.kind for finding in phone.lane.findings}


def numbers(race):
    return [float(each) for each in re.findall(r"\d+(?:\.\d)?", race.verdict)]


def test_the_reader_scene_is_as_early_as_one_boundary_and_nearly_as_quiet_as_the_other(races):
    early, paced, late = races["reader"].phones
    assert paced.figure("bubbles") * 2 <= early.figure("bubbles")
    assert paced.figure("wait") == paced.lane.metrics.reader_wait_ms <= early.figure("wait")
    assert paced.figure("wait", 700) == 700 and late.figure("wait") > 4 * paced.figure("wait")


def test_the_tour_is_short_synthetic_and_free_of_jargon(races):
    assert len(races) == 8
    for each in races.values():
        assert each.recording.timing == "synthetic" and len(each.figures) == 3
        assert 8000 < each.end_ms < 17_000
        words = " ".join([each.title, each.lead, each.verdict, *(p.caption for p in each.phones)])
        assert not re.search("token|_|coalesc|latency|chunk|API", words)


def test_each_language_has_its_own_replies():
    for language, chinese in (("en", False), ("zh_CN", True)):
        for make in tour(language).values():
            recording = make().recording
            assert {recording.prompt.isascii(), recording.text.isascii()} == {not chinese}


def test_the_layers_are_tokens_blocks_and_a_preview(races):
    tokens, blocks, preview = metrics(races["layers"])
    assert tokens.latency_mean_ms < 50 and tokens.edits > 3 * preview.edits > 15
    assert (blocks.bubbles, blocks.edits, preview.bubbles) == (3, 0, 1)
    assert tokens.first_text_ms < preview.first_text_ms < blocks.first_text_ms


def test_sending_early_trades_bubbles_for_time(races):
    early, late = metrics(races["boundary"])
    assert 3 * early.first_text_ms < late.first_text_ms
    shown = [round(each.first_text_ms / 1000, 1) for each in (early, late)]
    assert numbers(races["boundary"]) == pytest.approx([shown[1] - shown[0], 3])
    assert (early.bubbles, late.bubbles) == (4, 1)


def test_coalescing_cures_too_many_bubbles(races):
    apart, merged = races["coalescing"].phones
    assert "too_many_bubbles" in kinds(apart) and not kinds(merged)
    assert numbers(races["coalescing"]) == [len(merged.lane.bubbles), 12] == [3, 12]


def test_long_code_is_closed_and_reopened(races):
    parts, whole = ([each.text for each in phone.lane.bubbles] for phone in races["code"].phones)
    insides = [re.fullmatch(r"(?s)```python\n(.*)\n```", text)[1] for text in parts]
    assert len(parts) >= 3 and whole == ["```python\n" + "\n\n".join(insides) + "\n```"]
    assert numbers(races["code"])[0] > 4 and numbers(races["code"])[1] == len(parts)


def test_pacing_spreads_a_burst(races):
    burst, paced = (
        [b.t - a.t for a, b in pairwise(phone.lane.bubbles)] for phone in races["pacing"].phones
    )
    assert len(burst) == len(paced) == 4 and max(burst) < 500 and min(paced) >= 1500
    assert numbers(races["pacing"])[0] == round(min(paced) / 1000, 1)


def test_only_the_eager_side_hits_the_limit(races):
    eager, steady = races["limit"].phones
    assert kinds(eager) == {"rate_limited"} and not steady.lane.delivery.rate_wait_ms
    assert numbers(races["limit"])[0] > 3 * numbers(races["limit"])[1]
    held = [sum(map(phone.is_held, range(0, phone.end_ms, 100))) for phone in (eager, steady)]
    assert held[0] > 50 and held[1] == 0


@pytest.mark.parametrize("rules", ["native", "openclaw"])
def test_running_figures_end_at_the_metrics(rules):
    for recording in samples():
        for phone in race({"rules": rules}, recording=recording).phones:
            known = phone.lane.metrics
            assert [
                phone.figure(f) for f in ("first", "bubbles", "updates", "silence", "done")
            ] == [
                known.first_text_ms,
                known.bubbles,
                known.edits,
                known.longest_silence_ms,
                known.done_ms,
            ]


def test_a_figure_gives_nothing_away_before_its_time():
    phone = race({}).phones[0]
    assert [phone.figure(f, 700) for f in ("first", "bubbles", "silence", "gap")] == [
        700,
        0,
        700,
        None,
    ]


@pytest.mark.parametrize(
    ("b", "captions"),
    [
        ({"block.boundary": "message_end"}, ["Sent as it is written", "Sent when finished"]),
        ({"block.enabled": False}, ["Sent as it is written", "Live typing"]),
        (
            {"block.enabled": False, "preview.mode": "off"},
            ["Sent as it is written", "Sent when finished"],
        ),
        ({"channel": "slack"}, ["Telegram", "Slack"]),
        ({"pacing.mode": "off"}, ["With pauses", "No pauses"]),
        ({"block.min_chars": 600}, ["Smaller bubbles", "Larger bubbles"]),
        ({"block.min_chars": 600, "coalesce.enabled": False}, ["More bubbles", "Fewer bubbles"]),
        ({"rules": "openclaw"}, ["A custom bot", "An OpenClaw bot"]),
        (
            {"block.enabled": False, "preview.mode": "progress"},
            ["Sent as it is written", "Status, then answer"],
        ),
        ({"preview.interval_ms": 200}, ["Option A", "Option B"]),
        ({}, ["Option A", "Option B"]),
    ],
)
def test_captions_tell_two_settings_apart(b, captions):
    assert [phone.caption for phone in race({}, b).phones] == captions


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_every_difference_has_two_plain_names(key):
    now = Settings().get(key.name)
    numbers = [now + 1 if isinstance(now, int) else 51]
    values = key.choices or {bool: [True, False], str: ["Ours"]}.get(key.kind, numbers)
    for value in (each for each in values if each != now):
        names = [p.caption for p in race({}, {key.name: value}, recording=SHORT).phones]
        assert names[0] != names[1] and not re.search(r"_|[a-z]\.[a-z]", " ".join(names))


@pytest.mark.parametrize(
    ("both", "b", "reason"),
    [
        ({}, {}, "the same settings"),
        ({"block.max_chars": 5000}, {"block.max_chars": 6000}, "The app's limits"),
        ({}, {"preview.interval_ms": 200}, "about live updates"),
        ({"block.enabled": False}, {"block.boundary": "message_end"}, "updating one message"),
        ({}, {"openclaw.max_lines": 3}, "Only OpenClaw uses"),
        ({"coalesce.enabled": False}, {"coalesce.idle_ms": 9}, "Coalescing is off"),
        ({}, {"reader.chars_per_s": 9}, "switched off on both sides"),
        ({}, {"limits.max_size": 4000}, "within the limits"),
        ({}, {"block.max_chars": 801}, "at the same places"),
        ({}, {"coalesce.idle_ms": 610}, "less than a tenth"),
        (
            {"rules": "openclaw", "openclaw.api": "openai-completions", "block.max_chars": 300},
            {"block.boundary": "message_end"},
            "no block leaves before the message ends",
        ),
    ],
)
def test_sides_that_come_out_the_same_say_why(both, b, reason):
    verdict = race(both, both | b).verdict
    assert verdict.startswith("Both sides come out the same.") and reason in verdict


def test_a_short_reply_is_the_same_under_either_boundary():
    assert "too short" in race({}, {"block.boundary": "message_end"}, recording=SHORT).verdict
    assert "uses none" in race({}, {"tool_summaries": True}, recording=SHORT).verdict


def test_a_status_gives_a_sign_of_life_but_no_earlier_answer(races):
    silent, telling = races["thinking"].phones
    assert numbers(races["thinking"])[0] < 1 and numbers(races["thinking"])[1] > 8
    assert telling.figure("first") >= silent.figure("first") == silent.figure("sign")


def test_one_side_races_its_blocks_against_its_preview():
    phones = race({}).phones
    assert [(p.lane.name, p.what_if) for p in phones] == [("block", False), ("preview", True)]
    phones = race({"channel": "whatsapp"}).phones
    assert [(p.caption, p.what_if) for p in phones[1:]] == [("Sent when finished", True)]
    assert race({}, recording=Recording()).verdict == "Neither shows any text."


def test_a_show_rests_on_each_verdict_and_loops_at_any_speed(request):
    now, session = [0.0], Session()
    request.addfinalizer(session.stop)
    show = Show(list(tour("en").values()), session.simulator, lambda: now[0])
    finish(session)
    show.change_speed(1)
    for index in [*range(8), 0]:
        now[0] += (show.race.end_ms / 2 + REST_MS - 10) / 1000
        show.tick()
        assert show.index == index
        now[0] += 0.02
        show.tick()
        finish(session)
    show.finish()
    now[0] += 99
    show.tick()
    assert (show.index, show.playhead.at_ms) == (1, show.race.end_ms)
