import csv
import json

import pytest

from playground.cli import main
from playground.tuning import SEARCHED
from tests.formats.chat_exports import telegram
from tests.review.replies import CLEAN, SPLIT, write_folder

ROOMY = ("--set", "block.max_chars=4000", "--set", "coalesce.max_chars=4000")


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "replies")


@pytest.fixture
def command(capsys):
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def test_replies_come_worst_first_and_simulate_finds_each(command, folder):
    rows = [{"question": "Where?", "answer": CLEAN}, {"question": "How?", "answer": SPLIT}]
    (folder / "log.json").write_text(json.dumps(rows))
    code, out, _ = command("review", folder, "--json")
    replies, summary = json.loads(out).values()
    assert code == 0 and [len(each["findings"]) for each in replies] == [2, 1, 1, 0, 0]
    assert (summary["replies"], summary["findings"]) == (5, {"split_code": 3})
    for each in replies:
        run = json.loads(command("simulate", each["file"], "--reply", each["index"], "--json")[1])
        lane = run[run["delivered"]]
        assert (each["metrics"], each["findings"]) == (lane["metrics"], lane["findings"])


def test_fail_on_sets_the_exit_code(command, folder, tmp_path):
    assert command("review", folder, "--fail-on", "split_code")[::2] == (
        1,
        "--fail-on split_code: 2 of 3\n",
    )
    assert command("review", folder, "--fail-on", "text_lost")[0] == 0
    assert command("review", folder, "--fail-on", "any", *ROOMY)[0] == 0
    (tmp_path / "roomy.toml").write_text("block.max_chars = 4000\ncoalesce.max_chars = 4000")
    assert "No reply has" in command("review", folder, "--settings", tmp_path / "roomy.toml")[1]
    code, _, err = command("review", folder, "--fail-on", "split_cod")
    assert code == 2 and "split_code" in err


def test_a_bad_file_is_named_and_the_rest_are_reviewed(command, folder):
    (folder / "broken.json").write_text('{"a": [1, 2')
    code, out, err = command("review", folder, "--json", "--fail-on", "split_code")
    summary = json.loads(out)["summary"]
    assert code == 2 and "skipped" in err and "broken.json" in err
    assert summary["replies"] == 3 and len(summary["skipped"]) == 1


def test_the_table_is_safe_in_a_spreadsheet_and_is_not_reviewed_next_time(command, folder):
    (folder / "=SUM(1).md").write_text("你好。", encoding="utf-8")
    for flag in ("-o", "--output"):
        assert command("review", folder, flag, folder / "out.csv")[0] == 0
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["title"], rows[0]["kinds"]) == (4, "worst.md", "split_code")
    assert "'=SUM(1).md" in [row["title"] for row in rows]


def test_a_file_of_replies_is_never_written_over(command, tmp_path):
    (path := tmp_path / "log.csv").write_text("question,answer\nHi,Hello there.\n")
    assert command("review", path, "-o", path)[0] == 2 and "Hello" in path.read_text()


@pytest.mark.parametrize("name", ["review", "compare"])
def test_a_column_or_plain_text_can_be_asked_for(command, tmp_path, name):
    (path := tmp_path / "log.csv").write_text("one,two\nHi.,Hello there.\nYes?,No.\n")
    assert "Replies: 2" in command(name, path, "--column", "two")[1]
    assert "Reply: log.csv" in command(name, path, "--plain-text")[1]


def test_tune_reads_as_the_others_do(command, tmp_path):
    (path := tmp_path / "log.csv").write_text("one,two\nHi.,Hello there.\nYes?,No.\n")
    locks = [f"--lock={key}" for key in SEARCHED]
    assert "in 2 of 2" in command("tune", path, "--column", "two", *locks)[1]
    assert "in 1 of 1" in command("tune", path, "--plain-text", *locks)[1]


@pytest.mark.parametrize("flags", [(), ("--markdown", "--quote")])
@pytest.mark.parametrize("name", ["review", "compare"])
def test_the_report_names_replies_channel_and_settings(command, folder, name, flags):
    out = command(name, folder, "--set", "channel=slack", "--set", "pacing.seed=7", *flags)[1]
    assert all(part in out for part in ("Replies: 3, from", "Channel: Slack", "pacing.seed=7"))


def test_what_was_noted_in_reading_is_said_once(command, folder):
    for name in ("x.md", "y.md"):
        (folder / name).write_text('```json\n[{"reply": "One."}, {"reply": "Two."}]\n```')
    [note] = command("review", folder)[2].splitlines()
    assert "x.md: Opened as one reply" in note


def test_as_sent_judges_the_messages_and_says_what_is_missing(command, tmp_path):
    (export := tmp_path / "result.json").write_text(telegram())
    code, out, err = command("review", export, "--as-sent", "--json", "--fail-on", "mid_sentence")
    worst = json.loads(out)["replies"][0]
    assert code == 1 and err.startswith("Telegram export: 2 replies from Cafe Bot, sent as 4")
    assert (worst["metrics"]["bubbles"], worst["metrics"]["latency_mean_ms"]) == (3, None)
    assert worst["as_sent"] and worst["findings"][1]["message"].startswith("Bubble 2 ends in mid")
    assert "An export cannot give latency" in command("review", export, "--as-sent")[1]
    assert (
        "As the bot sent them, on Telegram"
        in command("review", export, "--as-sent", "--markdown")[1]
    )
    assert command("review", export, "--fail-on", "any")[0] == 0
    assert "cannot go with" in command("review", export, "--as-sent", "--baseline", "old.toml")[2]


def test_the_table_has_the_users_own_fields(command, tmp_path):
    (log := tmp_path / "log.csv").write_text("id,语言,title,answer\n=1+1,zh,Mr,Hello there.\n")
    command("review", log, "-o", tmp_path / "out.csv")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (row["id"], row["语言"], row["fields.title"], row["bubbles"]) == (
        "'=1+1",
        "zh",
        "Mr",
        "1",
    )
