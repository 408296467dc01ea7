"""simulate, compare and tune, as a shell would call them."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

import playground
from playground.cli import main
from playground.formats import sample_paths
from playground.tuning import SEARCHED

RETRY, CHINESE = (str(sample_paths()[name]) for name in ("retry", "chinese"))


def output(capsys, *words):
    assert main(words) == 0
    return capsys.readouterr().out


def test_json_is_the_run_with_set_applied_after_the_settings_file(capsys, tmp_path):
    path = tmp_path / "s.toml"
    path.write_text('channel = "discord"\n[block]\nmin_chars = 50\n')
    printed = output(
        capsys, "simulate", RETRY, "--settings", str(path), "--set", "block.min_chars=120", "--json"
    )
    settings = playground.Settings.from_dict({"channel": "discord", "block.min_chars": 120})
    assert json.loads(printed) == playground.simulate(playground.load(RETRY), settings).to_dict()


def test_the_table_labels_synthetic_timing_and_keeps_model_text_harmless(capsys, tmp_path):
    path = tmp_path / "reply.md"
    path.write_text("Some text \u202e and then \x9b31m more of it.", encoding="utf-8")
    printed = output(capsys, "simulate", str(path))
    assert "synthetic timing" in printed and "Some text" in printed
    assert not {"\u202e", "\x9b"} & set(printed)


def test_text_that_the_terminal_cannot_encode_is_no_crash():
    command = [sys.executable, "-X", "utf8=0", "-m", "playground", "simulate", "-", "--json"]
    done = subprocess.run(
        command, input="你好。".encode(), capture_output=True, env={"PYTHONIOENCODING": "cp1252"}
    )
    assert json.loads(done.stdout)["text"] == "你好。"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["simulate", "absent.sse"], "absent.sse"),
        (["simulate", RETRY, "--set", "block.min=3"], "block.min_chars"),
        (["simulate", RETRY, "--set", "channel"], "KEY=VALUE"),
        (["simulate", RETRY, "--reply", "2"], "from 1 to 1"),
        (["simulate"], "FILE"),
        (["compare", RETRY, "--a", "block.min_chars=9000"], "above block.max_chars"),
        (["tune", RETRY, "--max-bubbles", "nan"], "above 0"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, words, cause):
    assert main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_compare_defaults_to_the_two_boundaries(capsys):
    printed = output(capsys, "compare", RETRY, CHINESE)
    assert printed.startswith("text_end shows its first text")
    assert "Means over 2 recordings" in printed


def test_compare_names_its_replies_channel_and_settings(capsys):
    for flags in ((), ("--markdown", "--quote")):
        printed = output(capsys, "compare", RETRY, CHINESE, "--set", "channel=slack", *flags)
        assert "retry.jsonl, chinese.jsonl" in printed and "B · Channel: Slack" in printed
        assert "block.boundary=message_end block.min_chars=200" in printed


def test_compare_takes_several_pairs_a_side(capsys):
    sides = ["--a", "channel=slack", "pacing.mode=off", "--b", "block.enabled=false"]
    result = json.loads(output(capsys, "compare", RETRY, *sides, "--json"))
    assert result["differences"] == ["channel", "block.enabled", "pacing.mode"]
    assert result["a"]["metrics"]["edits"] == 0 < result["b"]["metrics"]["edits"]


LOCKS = [
    "--lock",
    "block.max_chars",
    "--lock",
    "coalesce.min_chars",
    "--lock",
    "coalesce.max_chars",
]


def test_tune_prints_and_saves_the_best_settings(capsys, tmp_path):
    path = tmp_path / "tuned.toml"
    result = json.loads(
        output(capsys, "tune", RETRY, "--max-bubbles", "3", *LOCKS, "--json", "-o", str(path))
    )
    assert result["best"]["metrics"]["bubbles"] <= 3
    assert playground.load_settings(path) == playground.Settings.from_dict(
        result["best"]["settings"]
    )


@pytest.mark.parametrize(
    ("goal", "sample", "fault"),
    [
        ("--no-split-code", RETRY, "split_code"),
        ("--no-more-findings", RETRY, "split_code"),
        ("--clean-cuts", str(sample_paths()["table"]), "bad_cuts"),
    ],
    ids=["code", "findings", "cuts"],
)
def test_tune_gives_up_speed_for_a_goal_on_cuts(capsys, tmp_path, goal, sample, fault):
    locks = [f"--lock={key}" for key in SEARCHED if key != "block.max_chars"]
    start = ["--set=block.min_chars=1", "--set=coalesce.idle_ms=0", "--set=channel=none"]
    start += ["--aim", "latency", "--lock=pacing.mode", "--lock=coalesce.enabled"]
    words = ["tune", sample, *locks, *start, "--json", "--output", str(tmp_path / "best.toml")]
    free, held = (json.loads(output(capsys, *words, *more))["best"] for more in ([], [goal]))
    assert free["metrics"][fault] > held["metrics"][fault] == 0
    assert free["metrics"]["latency_mean_ms"] < held["metrics"]["latency_mean_ms"]
    assert playground.load_settings(tmp_path / "best.toml").to_dict() == held["settings"]


def test_tune_shows_the_nearest_and_saves_nothing_when_a_goal_blocks(capsys, tmp_path):
    path = tmp_path / "tuned.toml"
    assert main(["tune", RETRY, "--max-first-text-ms", "1", *LOCKS, "-o", str(path)]) == 1
    printed = capsys.readouterr()
    assert "Nearest settings" in printed.out and "first text within" in printed.err
    assert not path.exists()


def test_tune_does_not_save_over_a_reply(capsys, tmp_path):
    (reply := tmp_path / "reply.md").write_text("Mine.")
    assert main(["tune", str(tmp_path), "-o", str(reply)]) == 2
    assert "among the replies" in capsys.readouterr().err and reply.read_text() == "Mine."


def test_a_mistyped_command_is_named(capsys):
    assert main(["simlate", RETRY]) == 2
    assert "did you mean simulate?" in capsys.readouterr().err


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == version("stream-playground") + "\n"


def test_tune_keeps_the_readers_wait_within_a_goal(capsys):
    locks = [f"--lock={key}" for key in SEARCHED if key != "block.boundary"]
    words = ["tune", RETRY, "--json", "--set=block.boundary=message_end", *locks]
    best = json.loads(output(capsys, *words, "--max-reader-wait-ms", "8500"))["best"]
    assert best["metrics"]["reader_wait_ms"] <= 8500
    assert main([*words, "--max-reader-wait-ms", "100"]) == 1
