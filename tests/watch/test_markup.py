"""Telegram's four kinds of formatting, back to Markdown or refused."""

import random

import pytest

from playground import Call, assess, simulate
from playground.channels.entities import telegram_entities
from playground.channels.rendering import message_spans
from playground.channels.spec import CHANNELS
from playground.formats import samples
from playground.markdown.spans import text_of
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.telegram.content import content_of


def markdown(text, mode=None, **more):
    return content_of({"text": text, "parse_mode": mode, **more}).markdown()


@pytest.mark.parametrize(
    ("mode", "text", "wanted"),
    [
        (None, " 2*3 is <b> ", "2*3 is <b>"),
        (None, "**as it is**", "&#42;&#42;as it is&#42;&#42;"),
        ("HTML", "<b>a <i>b</i></b> &lt;c&gt; &amp; d & e > &#33;", "**a *b*** <c> & d & e > !"),
        ("html", "<S>a</S> <u>b</u> <tg-spoiler>c</tg-spoiler> &nbsp;", "~~a~~ b c &nbsp;"),
        ("HTML", '<a href="https://a.example/?b&amp;c">d</a>', "[d](https://a.example/?b&c)"),
        ("HTML", "<a href='nowhere'>d</a>", "d"),
        ("HTML", '<pre><code class="language-py">  a\n</code></pre>\nb', "```py\n  a\n```\nb"),
        ("HTML", "a<pre>b</pre>c", "a\n```\nb\n```\nc"),
        ("HTML", "a\n\n<pre>b</pre>\n\nc", "a\n\n```\nb\n```\n\nc"),
        ("HTML", "<blockquote expandable>a\n<b>b</b></blockquote>\n\nc", "> a\n> **b**\n\nc"),
        ("HTML", "• <b>a</b>\n  • b • c\n<pre>• d</pre>", "- **a**\n  - b • c\n```\n• d\n```"),
        ("HTML", "<b><code>a</code></b>", "**`a`**"),
        ("MarkdownV2", r"*a* _b_ __c__ ~d~ ||e|| 1\.5\!", "**a** *b* c ~~d~~ e 1.5!"),
        ("MarkdownV2", r"[a\.](https://a.example/(b\))", "[a.](https://a.example/%28b%29)"),
        ("MarkdownV2", r"`c.\\`", r"`c.\`"),
        ("MarkdownV2", "```py\na = b*[1]\n```\n你好。", "```py\na = b*[1]\n```\n你好。"),
        ("MarkdownV2", ">a\n>*b*\n\nc", "> a\n> **b**\n\nc"),
        ("MarkdownV2", "**>a\n>b||", "> a\n> b"),
        ("MarkdownV2", "```\n>>> a\n```", "```\n>>> a\n```"),
        ("Markdown", r"*a* _b_ `c_` d\_e.", "**a** *b* `c_` d_e."),
        ("Markdown", "[f](https://a.example)", "[f](https://a.example)"),
        ("Markdown", "```py\na_b\n```", "```py\na_b\n```"),
    ],
)  # fmt: skip
def test_formatting_comes_back_as_markdown(mode, text, wanted):
    assert markdown(text, mode) == wanted


@pytest.mark.parametrize(
    ("mode", "text"),
    [
        *(("HTML", each) for each in ("<b>a", "a</b>", "<b><i>a</b></i>", "1 < 2", "a<br>", "<b")),
        ("HTML", "<span>a</span>"),
        *(("MarkdownV2", each) for each in ("a.", "- a", "*a", "`a", "```\na", "a > b", "[a](b")),
        ("MarkdownV2", "*a _b* c_"),
        *(("Markdown", each) for each in ("snake_case", "*a", "```\na", "[a")),
        ("Wiki", "a"),
    ],
)
def test_broken_markup_is_refused(mode, text):
    with pytest.raises(Refusal) as refusal:
        markdown(text, mode)
    assert refusal.value.kind == "broken_markup"


def test_entities_count_utf16_units():
    def bold(offset, length):
        return markdown("😀 ab", entities=[{"type": "bold", "offset": offset, "length": length}])

    assert bold(3, 2) == "😀 **ab**"
    for offset, length in ((1, 1), (3, 3), (-1, 2), ("x", 1)):
        with pytest.raises(Refusal):
            bold(offset, length)


@pytest.mark.parametrize(
    "rich",
    [
        {"markdown": "One.\n\nTwo.\n"},
        '{"html": "<h1>One.</h1><p><b>Two</b>.</p>"}',
        {"blocks": [{"type": "heading", "text": "One."}, {"text": ["Tw", {"text": "o."}]}]},
    ],
)
def test_a_rich_message_gives_its_text(rich):
    assert content_of({"rich_message": rich}).markdown() == "One.\n\nTwo."


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.title)
def test_a_sample_sent_with_entities_loses_nothing(sample):
    spans = message_spans(simulate(sample).transcript.text, CHANNELS["telegram"].markup)
    text = markdown(text_of(spans), entities=telegram_entities(spans))
    assert assess(sample, [Call(sample.duration_ms, "send", 0, text)]).findings == []


def test_any_text_is_parsed_or_refused():
    signs = [*"*_`[]()~>|\\\n<>&/!a😀 ", "```", "<b>", "</b>", "<pre>", "</pre>", "<a href=", '"']
    chance, parsed = random.Random(1), 0
    for mode in ("HTML", "MarkdownV2", "Markdown") * 1500:
        try:
            parsed += bool(markdown("".join(chance.choices(signs, k=6)), mode))
        except Refusal as refusal:
            assert refusal.kind == "broken_markup" or "non-empty" in refusal.reason
    assert parsed > 500


@pytest.mark.parametrize(
    ("mode", "text", "cause"),
    [
        ("HTML", "你<br>", 'Unsupported start tag "br" at byte offset 3'),
        ("HTML", "<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("HTML", "a</b>", "Unexpected end tag at byte offset 1"),
        ("HTML", "<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("MarkdownV2", "a *b", "Can't find end of Bold entity at byte offset 2"),
        ("MarkdownV2", ">*a\nb*", "Can't find end of Bold entity at byte offset 1"),
        (
            "MarkdownV2",
            "![a](https://a.example)",
            "Custom emoji entity must contain a tg://emoji URL",
        ),
        ("Markdown", "a_b", "Can't find end of the entity starting at byte offset 1"),
    ],
)
def test_a_refusal_has_telegrams_own_words(mode, text, cause):
    with pytest.raises(Refusal) as refusal:
        markdown(text, mode)
    assert refusal.value.reason == f"can't parse entities: {cause}"


def test_entities_count_carriage_returns_and_take_the_links_that_telegram_does():
    def linked(url, kind="text_link"):
        return markdown("a\r\nb", entities=[{"type": kind, "offset": 3, "length": 1, "url": url}])

    for url in ("mailto:a@b.example", "https://a:b@c.example", "http://[::1]/", "a.example:8/b"):
        assert linked(url).startswith("a\n[b](")
    for url, kind in (
        ("https://a.com:PORT/", "text_link"),
        ("localhost", "text_link"),
        ("", "big"),
    ):
        with pytest.raises(Refusal):
            linked(url, kind)
    assert markdown(">>a", "MarkdownV2") == "> a"
