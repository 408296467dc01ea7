import json
import random

import pytest

from playground import Settings, simulate
from playground.analysis import Comparison
from playground.core import from_text
from playground.core.timing import KnownTimes, fitted
from playground.formats import parse
from playground.formats.past.seams import joined
from playground.simulation import as_sent, run_of
from tests.formats.chat_exports import (
    APPS,
    CHAT,
    CUT,
    QUESTION,
    START,
    WHOLE,
    discord,
    slack,
    telegram,
    whatsapp,
)


def lane_of(recording):
    return run_of(recording, as_sent(recording)).delivered_lane


def answers(export, **options):
    return [(each.prompt, each.text) for each in parse(export, "chat", **options)]


@pytest.mark.parametrize("app", APPS)
def test_the_messages_for_one_question_are_one_reply_with_its_faults(app):
    cut, clean = parse(APPS[app](), "chat")
    lane = lane_of(cut)
    assert (cut.prompt, cut.text, cut.history.channel) == (QUESTION, WHOLE, app)
    assert [(each.t, each.shown) for each in lane.bubbles] == [
        *zip((4000, 6000, 9000), CUT, strict=True)
    ]
    assert lane.kinds == ("stranded_lead_in", "mid_sentence") and not lane_of(clean).kinds
    metrics = lane.metrics
    assert (metrics.first_text_ms, metrics.done_ms, cut.duration_ms) == (4000, 9000, 9000)
    assert metrics.latency_mean_ms is metrics.edits is metrics.api_calls is None


@pytest.mark.parametrize(
    "export",
    [
        whatsapp(stamp="%m/%d/%y, %I:%M %p -"),
        telegram([*CHAT[:3], (*CHAT[3], {"edited_unixtime": str(START + 20)}), *CHAT[4:]]),
        telegram(CHAT[1:]),
    ],
    ids=["minutes", "edited", "no question"],
)
def test_times_that_an_export_cannot_give_are_left_empty(export):
    reply = parse(export, "chat")[0]
    run = run_of(reply, as_sent(reply))
    metrics = run.delivered_lane.metrics
    assert (metrics.bubbles, metrics.first_text_ms, metrics.reader_wait_ms) == (3, None, None)
    assert (
        Comparison([run], [simulate(reply, Settings())]).verdict
        == "Bubbles: 3 as sent, and 1 with the settings of B."
    )


def test_what_a_service_accepted_is_not_held_against_a_guessed_limit():
    rows = [CHAT[0], *((5, "bot", f"This is sentence number {n} of the reply.") for n in range(7))]
    assert lane_of(parse(telegram(rows), "chat")[0]).kinds == ("too_many_bubbles",)
    assert not lane_of(parse(whatsapp(rows, "%d/%m/%Y, %H:%M -"), "chat")[0]).kinds


@pytest.mark.parametrize(
    ("app", "sent", "shown", "kinds"),
    [
        ("telegram", "Go **early** today.", "Go **early** today.", ("raw_markup",)),
        ("telegram", ["Go ", {"type": "bold", "text": "early"}, "."], "Go early.", ()),
        (
            "telegram",
            [{"type": "bold", "text": "注意"}, "：**早点去。**好"],
            "注意：**早点去。**好",
            ("raw_markup",),
        ),
        (
            "slack",
            "See <https://a.example|the map> &amp; go *early*.",
            "See the map & go early.",
            (),
        ),
        (
            "slack",
            "See [the map](https://a.example).",
            "See [the map](https://a.example).",
            ("raw_markup",),
        ),
        ("whatsapp", "### Hours\nWe open *early*.", "### Hours\nWe open early.", ("raw_markup",)),
        ("telegram", "```py\nif a:\n    b()\n```", "```py\nif a:\n    b()\n```", ("raw_markup",)),
        ("discord", "Go **early** today.", "Go early today.", ()),
    ],
)
def test_a_message_is_shown_as_its_reader_saw_it(app, sent, shown, kinds):
    lane = lane_of(parse(APPS[app]([CHAT[0], (3, "bot", sent)]), "chat")[0])
    assert (lane.bubbles[0].shown.replace("\xa0", " "), lane.kinds) == (shown, kinds)


@pytest.mark.parametrize(
    ("one", "other", "whole"),
    [
        ("Sure", "Here it is.", "Sure\n\nHere it is."),
        ("好的", "马上就来", "好的\n\n马上就来"),
        ("杭州很美。建议您在", "出发前订票。", "杭州很美。建议您在出发前订票。"),
        ("It is near. Ask at the", "Grand Hotel.", "It is near. Ask at the Grand Hotel."),
        (
            "It is far. See https://a.example/x",
            "then go.",
            "It is far. See https://a.example/x\n\nthen go.",
        ),
        ("Done.\n\n## Costs", "They are low.", "Done.\n\n## Costs\n\nThey are low."),
        ("1. One", "2. Two", "1. One\n2. Two"),
        ("| a |\n|---|", "| 1 |", "| a |\n|---|\n| 1 |"),
        ("```py\na = 1", "b = 2\n```", "```py\na = 1\nb = 2\n```"),
        ("```py\na = 1\n```", "```py\nb = 2\n```", "```py\na = 1\nb = 2\n```"),
        ("```py\na = 1\n```", "```sh\nls\n```", "```py\na = 1\n```\n\n```sh\nls\n```"),
    ],
)
def test_the_white_space_between_two_messages_is_inferred(one, other, whole):
    text, ends = joined([one, other])
    assert (text, ends[-1]) == (whole, len(whole))


def test_code_that_was_closed_and_opened_again_is_found_split():
    rows = [
        CHAT[0],
        (3, "bot", "```py\nfirst_value = 1\n```"),
        (4, "bot", "```py\nsecond_value = 2\n```"),
    ]
    assert lane_of(parse(discord(rows), "chat")[0]).kinds == ("split_code",)


def test_a_later_reminder_is_a_reply_of_its_own():
    rows = [CHAT[4], CHAT[5], (7200, "bot", "Your table is ready.")]
    assert [text for _, text in answers(telegram(rows))] == [CHAT[5][2], "Your table is ready."]


def test_in_a_busy_channel_each_message_goes_to_its_own_question():
    to = [{"reference": {"messageId": str(number)}} for number in range(4)]
    rows = [
        (0, "Ann", "A?"), (1, "Bo", "B?"), (2, "bot", "A one.", to[1]), (3, "bot", "B one.", to[2]),
        (4, "bot", "A two.", to[3]), (5, "Cy", "lol"), (6, "bot", "B two."),
    ]  # fmt: skip
    expected = [("A?", "A one.\n\nA two."), ("B?", "B one.\n\nB two.")]
    assert answers(discord(rows)) == expected
    a, b = ({"thread_ts": f"{START + at}.000000"} for at in (0, 1))
    threads = zip(rows, (a, b, a, b, a, {}, b), strict=True)
    export = slack([(*row[:3], thread) for row, thread in threads])
    assert answers(export) == expected
    assert answers(json.dumps({"ok": True, "messages": json.loads(export)[::-1]})) == expected


def test_whatsapp_joins_across_noon_and_midnight_but_not_across_days():
    for hour, stamp in ((3, "%m/%d/%y, %I:%M %p -"), (15, "%Y/%m/%d %H:%M -")):
        at = hour * 3600  # the chat starts at nine
        rows = [
            (at - 70, "Ann", "A?"),
            (at - 5, "bot", "One."),
            (at + 5, "bot", "Two."),
            (at + 86_405, "bot", "Three."),
        ]
        assert [text for _, text in answers(whatsapp(rows, stamp))] == ["One.\n\nTwo.", "Three."]


@pytest.mark.parametrize("seed", range(20))
def test_no_text_is_written_after_it_was_sent(seed):
    draw, recording = random.Random(seed), from_text("Some words here. " * 40)
    sizes = [*sorted(draw.sample(range(1, 600), 3)), len(recording.text)]
    known = KnownTimes(
        tuple(zip(sizes, sorted(draw.choices((1, 500, 9000, 60_000), k=4)), strict=True))
    )
    events = list(fitted(recording.columns, known))
    assert events[0].t >= 0 and [each.t for each in events] == sorted(each.t for each in events)
    for size, at_ms in known.written_by:
        assert sum(len(each.text) for each in events if each.t <= at_ms) >= size
