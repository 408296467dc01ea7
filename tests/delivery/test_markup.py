import html
import json
import random
import re
from urllib.parse import unquote

import pytest

from playground.channels.entities import telegram_entities
from playground.channels.rendering import message_spans
from playground.channels.spec import CHANNELS
from playground.channels.writing import written
from playground.delivery import services
from playground.markdown.latex import FORMULA
from playground.markdown.spans import text_of

SERVICES = ["telegram", "discord-bot", "slack", "whatsapp"]
MIXED = "# Plan\n\n**加粗。**后面 *it* ~~old~~ `a<b` "
MIXED += "[docs](https://a.example/?x=1&y=2)\n- one\n> said"


def offline_chat(service):
    kind = services.SERVICES[service]
    return kind(None, kind.app, {}, "token", "")


def bodies_of(service, markdown):
    chat = offline_chat(service)
    return [body for _, body in chat.parts(chat.spans(markdown))]


def spans_of(markdown):
    return message_spans(markdown, CHANNELS["telegram"].markup)


def on_wire(channel, markdown):
    dialect = CHANNELS[channel].markup
    return written(message_spans(markdown, dialect), dialect)


def readable(service, body):
    """What a reader can get at, with the channel's escapes undone."""
    text = body["text"]
    addresses = [entity.get("url", "") for entity in body.get("entities", ())]
    return unquote(" ".join([html.unescape(text) if service == "slack" else text, *addresses]))


def test_each_channel_gets_its_own_markup():
    assert on_wire("discord", MIXED) == MIXED
    assert on_wire("slack", MIXED) == (
        "*Plan*\n\n*加粗。* 后面 _it_ ~old~ `a&lt;b` "
        "<https://a.example/?x=1&amp;y=2|docs>\n• one\n> said"
    )
    assert on_wire("whatsapp", MIXED) == (
        "*Plan*\n\n*加粗。* 后面 _it_ ~old~ `a<b` docs (https://a.example/?x=1&y=2)\n• one\n> said"
    )


def test_telegram_entities_count_utf16_and_names_become_code():
    spans = spans_of("😀 **b _i_** @alice a@b.example\n```py\nx\n```")
    assert text_of(spans) == "😀 b i @alice a@b.example\nx"
    assert telegram_entities(spans) == [
        {"type": "bold", "offset": 3, "length": 3},
        {"type": "italic", "offset": 5, "length": 1},
        {"type": "code", "offset": 7, "length": 6},
        {"type": "pre", "offset": 26, "length": 1, "language": "py"},
    ]


def test_a_link_that_would_mention_someone_stays_text():
    spans = spans_of("[you](tg://user?id=1)")
    assert (text_of(spans), telegram_entities(spans)) == ("[you](tg://user?id=1)", [])


def test_a_table_is_aligned_in_a_fence():
    table = "|名字|n|\n|-|-|\n|a|**10**|"
    assert on_wire("discord", table) == "```\n名字 | n\n---- | --\na    | 10\n```"


def test_discord_escapes_literal_signs_but_not_addresses_or_names():
    source = r"\*a\* x||y snake_case https://a.example/_x 2 * 3"
    assert on_wire("discord", source) == source.replace("||", r"\|\|")


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("List<T> and\n\n<div>box</div>", ["List<T>", "<div>box</div>"]),
        ("see [1]\n\n[1]: https://a.example/ref", ["https://a.example/ref"]),
        ('![alt](https://a.example/i.png "title")', ["alt", "a.example/i.png", "title"]),
        ("|a|\n|-|\n|b|extra|", ["extra"]),
        ("|a|\n|-|\n|[b](https://a.example/cell)|", ["https://a.example/cell"]),
        ("```these are words\ncode\n```", ["these are words", "code"]),
        ("```\na**2 + b**2", ["a**2 + b**2"]),
        ("7. seven\n9. nine", ["7. seven", "9. nine"]),
        (r"\(x + y\) and $a^2$", ["x + y", "a²"]),
        (">" * 200 + " deep", ["deep"]),
        ("*a " * 600 + "core" + " a*" * 600, ["core"]),
        ("half \ud83d emoji", ["half \ufffd emoji"]),
    ],
    ids=range(12),
)
def test_no_text_is_dropped(service, source, kept):
    shown = " ".join(readable(service, body) for body in bodies_of(service, source))
    assert [piece for piece in kept if piece not in shown] == []


@pytest.mark.parametrize("service", SERVICES)
def test_long_random_markdown_keeps_every_word_in_order_and_every_limit(service):
    chat, rng = offline_chat(service), random.Random(6)
    forms = ["{} ", "**{}** ", "`{}` ", "<{}> & ", "\n- {} ", "\n\n> {} ", "😀汉{}。", "* {}_ "]
    forms += ["\n```\n{}\n```\n", "[{}](https://a.example/) ", "\n\n|{} |\n|-|\n", "\n## {} "]
    for _ in range(4):
        words = [f"w{number}" for number in range(rng.randrange(500, 1200))]
        bodies = bodies_of(service, "".join(rng.choice(forms).format(word) for word in words))
        assert len(bodies) > 1 and all(chat.channel.fits(body["text"]) for body in bodies)
        assert re.findall(r"w\d+", " ".join(readable(service, body) for body in bodies)) == words


def test_a_fence_that_is_split_is_closed_and_reopened():
    bodies = bodies_of("discord-bot", "```py\n" + "    x = 1\n" * 300 + "```")
    assert len(bodies) == 2
    assert all(re.fullmatch(r"```py\n(    x = 1\n)+```", body["text"]) for body in bodies)


def test_a_hard_cut_keeps_an_emoji_whole():
    family = "👩‍👩‍👧"
    bodies = bodies_of("discord-bot", "a" + family * 500)
    assert [body["text"].replace(family, "") for body in bodies] == ["a", ""]


def test_real_replies_lose_no_word(shared):
    for line in (shared / "replies/replies.jsonl").read_bytes().splitlines():
        source = json.loads(line)["text"]
        prose = re.sub(r"(?m)```+ ?[\w+#.-]*\s*$|&\w+;", "", unquote(FORMULA.sub("", source)))
        for service in SERVICES:
            shown = "".join(readable(service, body) for body in bodies_of(service, source))
            assert [word for word in re.findall(r"[^\W_]+", prose) if word not in shown] == []
