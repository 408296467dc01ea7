import json
import re
from html import unescape

import pytest
from PySide6.QtGui import QTextDocumentFragment

from playground.channels.rendering import drawn, message_spans
from playground.channels.spec import CHANNELS
from playground.channels.writing import written
from playground.export import rich_text
from playground.markdown.latex import FORMULA
from playground.markdown.mending import mended
from playground.markdown.parser import markdown_parser
from tests.ui.chat.runs import NASTY


def split(text, channel="none"):
    return drawn(text, CHANNELS[channel].markup)


def html_of(text, channel="none"):
    markup = CHANNELS[channel].markup
    return "".join(rich_text.html_of(piece, markup) for piece in drawn(text, markup))


def test_lists_quotes_and_nested_fences_keep_their_place():
    pieces = split("3. one\n   - inner\n\n   ```py\n   a\n\n   b\n   ```\n4. two\n\n> said")
    assert [(each.source, each.nesting, each.marker) for each in pieces] == [
        ("one", "-", "3."),
        ("inner", "--", "◦"),
        ("a\n\nb", "-", ""),
        ("two", "-", "4."),
        ("said", ">", ""),
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_nothing_in_a_fence_is_markdown(line_end):
    code = "a\n\n- b\n```\n\n# c"
    pieces = split(f"Look:\n````md\n{code}\n````\nDone".replace("\n", line_end))
    assert [each.source for each in pieces] == ["Look:", code, "Done"]


def test_a_growing_fence_changes_only_its_last_run_of_lines():
    lines = [f"x = {number}" for number in range(100)]
    before, after = (split("```py\n" + "\n".join(lines[:count])) for count in (98, 100))
    assert len(before) > 5
    assert before[:-1] == after[:-1]
    assert "\n".join(each.source for each in after) == "\n".join(lines)


def test_a_run_of_lines_never_starts_inside_a_docstring():
    pieces = split('```py\n"""\n' + "words\n" * 20 + '"""\n' + "x = 1\n" * 20)
    assert [each.source.count('"""') for each in pieces] == [2, 0, 0]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("**加粗。**后面", "<strong>加粗</strong>。后面"),  # or CommonMark would show the stars
        ("one\ntwo", "one\ntwo"),
        ("```python\nfor x in y: pass\n```", '"keyword">for</span>'),
        ("```nonsense\na < b\n```", "a &lt; b"),
        ("| a | b |\n|--|--:|\n| 1 | `2` |", '<td align="right"><code>2</code></td>'),
        (NASTY["deep quotes"], " deep"),
    ],
    ids=lambda value: value[:12],
)
def test_markup(text, part):
    assert part in html_of(text)


@pytest.mark.parametrize("frame", ["{}", "```html\n{}\n```", "| a |\n|-|\n| {} |", "# {}"])
def test_model_text_is_inert(frame):
    html = html_of(frame.format('<img src="a.png"> ![x](a.png) [y](file:///a) <smb://b>'))
    assert not re.search("<img|<a ", html)


def test_real_replies_show_the_same_words_in_pieces_as_whole(shared, qapp):
    def letters(html):
        return re.sub(r"\W", "", QTextDocumentFragment.fromHtml(html).toPlainText())

    for line in (shared / "replies/replies.jsonl").read_text("utf-8").strip().split("\n"):
        text = mended(json.loads(line)["text"])
        if FORMULA.search(text):  # HTML has no tag for one
            continue
        whole = re.sub('<img src=".*?" alt="(.*?)" />', r"\1", markdown_parser().render(text))
        assert letters(html_of(text)) == letters(whole)


def test_an_endless_table_keeps_every_row_under_its_header():
    rows = [f"{number}\tx" for number in range(3000)]
    pieces = split("|a|b|\n|-|-|\n" + "\n".join(f"|{number}|x|" for number in range(3000)))
    assert {each.source.split("\n")[0] for each in pieces} == {"a\tb"}
    assert [row for each in pieces for row in each.source.split("\n")[1:]] == rows


RICH = "# Plan\n\n```py\nimport a\n```\n\n|a|b|\n|-|-:|\n|`x\\|y`|**2**|\n\n> ~~no~~\n\n---"


def on_wire(text, channel):
    markup = CHANNELS[channel].markup
    return written(message_spans(text, markup), markup)


@pytest.mark.parametrize("channel", ["telegram", "slack", "whatsapp"])
def test_an_app_without_headings_tables_or_colours_is_drawn_without(channel):
    html = html_of(RICH, channel)
    assert html.startswith("<strong>Plan</strong>import a") and "<table" not in html
    assert [each.detail for each in split(RICH, channel) if each.kind == "heading"] == [""]


@pytest.mark.parametrize("channel", ["feishu", "telegram-rich", "none"])
def test_a_rich_app_reads_what_it_is_sent_as_the_pane_draws_it(channel):
    assert "<table" in html_of(RICH, channel)
    assert html_of(on_wire(RICH, channel), channel) == html_of(RICH, channel)


def test_plain_text_is_drawn_exactly_as_it_is_sent():
    sent = "Plan\n\nimport a\n\na: x|y\n- b: 2\n\n> ~~no~~\n\n---"
    assert on_wire(RICH, "sms") == sent
    assert unescape(html_of(RICH, "sms")).replace("\n", "") == sent.replace("\n", "")


@pytest.mark.parametrize(
    ("channel", "sent"),
    [
        ("discord", "See [a chart](https://a.example/c.png)."),
        ("line", "See a chart (https://a.example/c.png)."),
    ],
)
def test_an_image_is_a_link_under_its_description(channel, sent):
    assert on_wire("See ![a chart](https://a.example/c.png).", channel) == sent


@pytest.mark.parametrize("channel", ["feishu", "dingtalk", "wecom", "telegram-rich"])
def test_a_tag_that_would_mention_everyone_stays_text(channel):
    assert not re.search("<[a@]", on_wire('<at user_id="all"></at> <@all>', channel))
