import json
import re
from dataclasses import replace
from html import unescape

import pytest

from playground.app.scenes import Scene, Script, race_of
from playground.app.tour import tour
from playground.channels.spec import CHANNELS
from playground.core import Event, Recording, from_text
from playground.core.phrase import Phrase
from playground.export.bubbles import written_messages
from playground.export.page import render_page
from playground.formats import samples
from playground.lanes.call_log import Call
from playground.markdown.parser import markdown_parser
from playground.settings import Settings

HOSTILE = """</script><script>window.hit = 1</script><!-- <img src=x onerror="window.hit = 2">

[click](javascript:window.hit=3) ![pic](https://a.example/x.png) $title \ud83d

```"><b>
</script>
```"""
ALL = CHANNELS["none"].markup
PLAIN = " ".join(f"Line {number} has 😀 and 汉字 in it." for number in range(40))


def race(recording, *sides, **words):
    return race_of(Scene(recording, tuple(map(Settings.from_dict, sides or [{}])), Script(**words)))


def page_of(recording, *sides, **options):
    return render_page([race(recording, *sides)], **options)


def data_of(page):
    return re.search(r'type="application/json">(.*?)</script>\n</article>', page, re.S)[1]


def hostile():
    events = [Event(5, "tool_start", name=HOSTILE), Event(6, "tool_end", name=HOSTILE)]
    events += [Event(99 + at * 40, "message", char) for at, char in enumerate(HOSTILE)]
    events += [Event(20_000, "flow_error", HOSTILE), Event(20_000, "message_end")]
    return Recording(events, title=HOSTILE, prompt=HOSTILE, model=HOSTILE)


def chats_at(browser, ms):
    return browser.value(f"""{{
        const slider = document.getElementById("scrub");
        slider.value = {ms};
        slider.dispatchEvent(new Event("input"));
        [...document.querySelectorAll(".chat")].map((chat) =>
            [...chat.querySelectorAll(".bot:not([hidden]) .text")].map((e) => e.innerText.trim()))
    }}""")


def test_the_data_holds_no_angle_bracket_and_the_page_can_be_saved():
    page = page_of(hostile())
    assert "<" not in data_of(page) and "\\u003cp>" in data_of(page)
    assert page.encode().count(b"<script") == 2


def test_the_question_the_chats_and_a_plain_sentence_come_before_any_key(browser):
    browser.open(page_of(samples()[0], {}, {"block.boundary": "message_end"}))
    shown = browser.value("document.body.innerText")
    marks = [samples()[0].prompt, "Sent when finished", "shows its first text", "Details"]
    assert sorted(marks, key=shown.index) == marks
    assert not re.search("text_end|message_end|block|latency", shown, re.I)
    browser.value("document.querySelector('.more').open = true")
    assert "block.boundary\ttext_end\tmessage_end" in browser.value("document.body.innerText")


def test_a_show_plays_each_scene_by_itself_and_the_presenters_words_stay_text(browser):
    words = dict.fromkeys(Script._fields, HOSTILE)
    own = race(samples()[1], {}, {"channel": "slack"}, **words)
    browser.open(render_page([own, tour("en")["layers"](), race(samples()[1], {}, {})]))
    assert [bool(chat) for chat in chats_at(browser, 0)] == [False] * 2 + [True] * 5
    shown = browser.value("document.body.innerText")
    assert shown.count("</script><script>window.hit") == 8 and "the same settings" in shown
    assert browser.value("[window.hit, document.images.length]") == [None, 0]
    assert browser.errors == []


@pytest.mark.parametrize("timing", ["synthetic", "measured"])
def test_the_kind_of_timing_is_named(timing):
    assert re.findall(r">(\w+) timing<", page_of(replace(samples()[0], timing=timing))) == [timing]


def test_every_word_of_the_page_is_translated():
    recording = from_text("一二三。" * 99)
    recording = replace(recording, title="题", model="", prompt="")

    def translate(text):
        return "译" if isinstance(text, Phrase) else text

    page = page_of(recording, translate=translate, language="zh_CN")
    assert '<html lang="zh-CN">' in page
    assert set(json.loads(data_of(page))["words"].values()) == {"译"}
    # Settings keep their keys and values.
    page = re.sub(r"(?s)<(style|script).*?</\1>|<tr><th>[a-z_.]+</th>.*?</tr>", "", page)
    shown = re.sub("<[^>]*>", " ", page) + " ".join(re.findall('(?:title|label)="(.*?)"', page))
    assert re.findall("[A-Za-z]+", unescape(shown)) == ["Telegram"] * 2


def test_hundreds_of_edits_cost_little_more_than_their_new_text():
    recording = from_text(PLAIN * 12)
    edited = race(recording, {"channel": "none", "preview.interval_ms": 150})
    assert edited.phones[1].lane.metrics.edits > 500
    assert len(render_page([edited]).encode()) < 200_000


def test_a_message_rendered_as_it_grows_equals_one_rendered_whole():
    for recording in samples():
        text = recording.text
        (grown,) = written_messages(
            [
                Call(at, "append" if at else "send", 0, text[at : at + 7])
                for at in range(0, len(text), 7)
            ],
            ALL,
        )
        assert grown.html == written_messages([Call(0, "send", 0, text)], ALL)[0].html


def test_a_deleted_message_keeps_its_text_for_the_time_before():
    (message,) = written_messages([Call(1, "send", 0, "a"), Call(9, "delete", 0, "")], ALL)
    assert (message.sent_ms, message.deleted_ms, message.html) == (1, 9, "<p>a</p>")


@pytest.mark.parametrize("channel", ["telegram", "slack"])
def test_scrubbing_either_way_shows_what_the_calls_have_made_so_far(browser, channel):
    recording = from_text(PLAIN)
    run = race(recording, {"channel": channel}).phones[0].run
    browser.open(page_of(recording, {"channel": channel}))
    times = [call.t for call in (*run.block.calls, *run.preview.calls)]
    for ms in [0, *times[::2], *(t - 1 for t in reversed(times[::3])), run.end_ms]:
        expected = []
        for lane in (run.block, run.preview):
            texts = {}
            for t, op, message, text in lane.calls:
                if t <= ms:
                    texts[message] = texts[message] + text if op in ("append", "stop") else text
            expected.append([text.strip() for text in texts.values()])
        assert chats_at(browser, ms) == expected


def test_typing_and_a_draft_show_only_while_they_last(browser):
    recording = Recording([Event(100, "message", "Hi"), Event(3000, "message_end")])
    browser.open(page_of(recording, {"channel": "telegram-draft", "typing": True}))
    shown = """[...document.querySelectorAll(".typing")].map((each) => !each.hidden)
        .concat(document.querySelector(".live .bot:not([hidden]) time")?.innerText ?? "")"""
    moments = {50: [False, False, ""], 500: [True, True, ""], 2000: [True, False, "draft"]}
    for ms, expected in {**moments, 3000: [False, False, "3.0 s"]}.items():
        chats_at(browser, ms)
        assert browser.value(shown) == expected


def test_it_plays_to_the_end_and_stops(browser):
    recording = Recording([Event(100, "message", "Hi"), Event(900, "message_end")])
    browser.open(page_of(recording))
    assert chats_at(browser, 0) == [[], []]
    ending = browser.value("""new Promise((done) => {
        const button = document.getElementById("play");
        document.getElementById("speed").value = "8";
        button.click();
        new MutationObserver(() => done([button.innerText,
            document.getElementById("clock").innerText, document.querySelector(".bot").hidden,
        ])).observe(button, {childList: true});
    })""")
    assert ending == ["Play", "1.5 s", False]


def test_html_in_a_reply_stays_text_and_nothing_is_fetched(browser):
    browser.open(page_of(hostile(), {"tool_summaries": True}))
    for ms in range(0, 21_000, 700):
        chats_at(browser, ms)
    assert all("</script><script>window.hit" in "".join(chat) for chat in chats_at(browser, 30_000))
    assert browser.value("[window.hit, document.images.length, document.scripts.length]") == [
        None,
        0,
        2,
    ]
    assert (
        browser.value("[...document.links].map((a) => a.href)") == ["https://a.example/x.png"] * 2
    )
    assert browser.errors == []
    assert browser.requests == []


def test_the_policy_stops_a_script_that_got_in(browser):
    page = page_of(samples()[0]).replace("<main>", "<main><script>window.hit = 1</script>")
    browser.open(page)
    assert browser.value("[window.hit, document.querySelector('.transport').hidden]") == [
        None,
        False,
    ]


def test_it_fits_a_phone_with_tables_code_or_nothing_at_all(browser):
    wide = (
        "|"
        + "column|" * 12
        + "\n|"
        + "-:|" * 12
        + "\n\n```py\n"
        + "x" * 300
        + "\n```\n"
        + "y" * 300
    )
    for recording in (from_text(wide), Recording()):
        browser.open(page_of(recording), width=360)
        chats_at(browser, 999_999)
        assert browser.value("document.documentElement.scrollWidth") <= 360
        assert browser.errors == []


@pytest.mark.parametrize("unit", ["[", "*a ", "- a\n"])
def test_a_growing_message_is_not_parsed_again_and_again(monkeypatch, unit):
    text, parser, parsed = unit * (6000 // len(unit)), markdown_parser(), []
    parse = parser.parseInline
    monkeypatch.setattr(parser, "parseInline", lambda text: parsed.append(text) or parse(text))
    calls = [
        Call(at, "append" if at else "send", 0, text[at : at + 12])
        for at in range(0, len(text), 12)
    ]
    (message,) = written_messages(calls, ALL)
    assert sum(map(len, parsed)) < sum(range(0, len(text), 12)) / 7
    html = ""
    for t, kept, added in message.changes:
        html = html[:kept] + added
        assert re.sub("<.*?>", "", html).count(unit.strip("*- \n")) == (t + 12) // len(unit)


def test_progress_reaches_the_end_and_can_cancel():
    told = []
    page_of(samples()[0], progress=told.append)
    assert len(told) > 10 and told == sorted(told) and told[-1] == 1
    with pytest.raises(ZeroDivisionError):
        page_of(samples()[0], progress=lambda share: share / 0)


def test_code_and_a_narrow_table_scroll_sideways_and_never_wrap(browser):
    code = "```\n" + "total = " + " + ".join(["value"] * 60) + "\n```\n\n|a|b|\n|-|-|\n|1|2|"
    browser.open(page_of(from_text(code)))
    chats_at(browser, 10**6)
    found = "[...document.querySelectorAll('.chat')[0].querySelectorAll('.bot:not([hidden]) pre')]"
    assert browser.value(f"{found}.map((e) => e.scrollWidth > e.clientWidth)") == [True, False]
