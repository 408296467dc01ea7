"""The expected pieces are those of OpenClaw's own splitters."""

import pytest

from playground import Settings, simulate
from tests.replies import timed


def final(text, channel, **own):
    values = {"block.enabled": False, "preview.mode": "off", "openclaw": own}
    settings = Settings.from_dict({"rules": "openclaw", "channel": channel, **values})
    return [bubble.text for bubble in simulate(timed((0, text)), settings).block.bubbles]


@pytest.mark.parametrize(
    ("text", "limit", "lines", "pieces"),
    [
        ("a\nb\n```py\nx\ny\n```\nz", 200, 5, ["a\nb\n```py\nx\n```", "```py\ny\n```\nz"]),
        ("a\nb\nc\n```py\nx\ny\n```\nz", 200, 4, ["a\nb\nc", "```py\nx\ny\n```", "z"]),
        ("字字 字字字字字，" + "字" * 30, 20, 17, ["字字 字字字字字，", "字" * 20, "字" * 10]),
        ("a" * 18 + "\nbbb ccc", 20, 17, ["a" * 18 + "\nb", "bb ccc"]),
        ("1. a\n   - b\n   - `c`", 200, 2, ["1. a\n   - b", "1. - `c`"]),
        ("```\na  \n\n\n\nb\n```", 200, 5, ["```\na\n\nb\n```"]),
    ],
)
def test_discord_splits_by_lines_and_length(text, limit, lines, pieces):
    assert final(text, "discord", text_limit=limit, max_lines=lines) == pieces


def test_discord_counts_the_fence_that_a_table_gets():
    table = "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |"
    assert final(table, "discord", max_lines=6) == [table]
    assert final(table, "discord", max_lines=5)[1] == "```\n| 3   | 4   |\n```"


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("aaa bbb ccc\nddd eee fff ggg hhh iii", ["aaa bbb ccc", "ddd eee fff ggg hhh", "iii"]),
        (
            "aaa bbb (ccc ddd\neee fff) ggg hhh iii",
            ["aaa bbb", "(ccc ddd\neee fff)", "ggg hhh iii"],
        ),
        (
            "aaa **bbb** ccc ddd eee fff ggg hhh iii",
            ["aaa **bbb** ccc", "ddd eee", "fff ggg hhh iii"],
        ),
    ],
)
def test_telegram_cuts_the_visible_text_and_then_counts_tags(text, pieces):
    assert final(text, "telegram", text_limit=20) == pieces


def test_telegram_cuts_code_in_mid_word():
    text = "aa bb cc\n\n```\n" + "xx yy zz\n" * 12 + "```\n\nend of it"
    pieces = final(text, "telegram", text_limit=60)
    assert all(piece.count("```") in (0, 2) for piece in pieces)
    assert pieces[:2] == [
        "aa bb cc\n\n```\nxx yy zz\nxx yy zz\nxx yy z\n```",
        "```\nz\nxx yy zz\nxx yy zz\nxx y\n```",
    ]


def test_newline_mode_packs_whole_paragraphs():
    text = "aaaa\n\nbbbb\n\ncccc\n\ndd"
    for channel in ("telegram", "discord", "slack", "whatsapp"):
        pieces = final(text, channel, text_limit=12, chunk_mode="newline")
        assert pieces == ["aaaa\n\nbbbb", "cccc\n\ndd"]
