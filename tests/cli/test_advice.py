"""From a file of replies to one settings file, a report and a guard."""

import json

import pytest

from playground import load_settings
from playground.cli import main

PARAGRAPH = "This paragraph has enough words in it to make a bubble of its own. " * 4


@pytest.fixture
def replies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        {"prompt": f"SECRET question {count}", "text": "\n\n".join([PARAGRAPH] * count)}
        for count in (2, 5, 13)
    )
    (tmp_path / "private-name.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "old.toml").write_text('channel = "whatsapp"')
    return "private-name.jsonl"


def test_the_operators_job_in_two_commands(replies, tmp_path, capsys):
    locks = [f"--lock={key}" for key in ("block.break_preference", "block.min_chars")]
    locks += [f"--lock=coalesce.{key}" for key in ("idle_ms", "min_chars", "max_chars")]
    tune = ["tune", replies, "--channel", "whatsapp", "--channel", "feishu", *locks, "--json"]
    assert (
        main([*tune, "--allow-preview", "--over=worst", "--max-bubbles=6", "-o", "bot.toml"]) == 0
    )
    found = json.loads(capsys.readouterr().out)["channels"]
    assert [each["best"]["way"] for each in found.values()] == ["reader", "preview"]
    assert found["whatsapp"]["before"]["worst"]["bubbles"] == 13
    assert found["whatsapp"]["best"]["worst"]["bubbles"] <= 6
    assert load_settings("bot.toml").block.boundary == "reader"
    assert not load_settings("bot.toml", channel="feishu").block.enabled

    guard = ["review", replies, "--fail-on", "worse", "--json"]
    assert main([*guard, "--baseline=old.toml", "--settings=bot.toml", "--report=r.html"]) == 0
    out, err = capsys.readouterr()
    rows = json.loads(out)["replies"]
    assert [row["change"] for row in rows] == [
        "mixed",
        "better",
        "better",
    ] and "replies: 2, 3." in err
    assert all(row["metrics"]["first_text_ms"] < row["before"]["first_text_ms"] for row in rows)
    page = (tmp_path / "r.html").read_text()
    assert page.count("<article") == 4 and "[channels.feishu.block]" in page
    assert (
        "Timing is synthetic in 3 of 3" in page and "SECRET" not in page and "private-" not in page
    )

    assert main([*guard, "--baseline=bot.toml", "--settings=old.toml"]) == 1
    assert "--fail-on worse: 2 of 3" in capsys.readouterr().err

    assert main([*tune[:2], *tune[4:], "-o", "blocks.toml"]) == 0
    assert "preview" in json.loads(capsys.readouterr().out)["ways"]
    assert load_settings("blocks.toml").block.enabled


def test_the_guard_covers_every_channel_of_the_file(replies, tmp_path, capsys):
    late = 'channel = "whatsapp"\n[channels.feishu]\nblock.min_chars = 700\ncoalesce.max_chars = 90'
    (tmp_path / "new.toml").write_text(
        late + '\npacing = { mode = "custom", min_ms = 1, max_ms = 1 }'
    )
    (tmp_path / "fast.toml").write_text(
        'channel = "whatsapp"\n[channels.feishu]\nblock.enabled = false'
    )
    guard = ["review", replies, "--baseline=fast.toml", "--settings=new.toml", "--fail-on=worse"]
    assert main(guard) == 1 and "on feishu" in capsys.readouterr().err
    assert main([*guard, "--channel=whatsapp"]) == 0


@pytest.mark.parametrize("more", [[], ["--baseline=old.toml", "--set=block.min_chars=700"]])
def test_a_summary_quotes_nobody_unless_asked(replies, more, capsys):
    for quote in ([], ["--quote"]):
        assert main(["review", replies, "--markdown", *more, *quote]) == 0
        out = capsys.readouterr().out
        assert ("SECRET" in out, "private-name" in out, "`Reply " in out) == (
            *[bool(quote)] * 2,
            not quote,
        )


def test_the_user_chooses_what_a_report_replays(replies, tmp_path, capsys):
    command = ["review", replies, "--baseline=old.toml", "--report=r.html", "--replay"]
    for chosen, count in (("none", 0), ("1", 1)):
        assert main([*command, chosen, "--quote"]) == 0
        page = (tmp_path / "r.html").read_text()
        assert (page.count("<article"), "SECRET question 2" in page) == (count, bool(count))
    assert main([*command, "9"]) == 2 and "only 3" in capsys.readouterr().err
    assert main(["review", replies, "--fail-on=worse"]) == 2
    assert "needs --baseline" in capsys.readouterr().err
