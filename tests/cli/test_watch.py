import asyncio
import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import psutil
import pytest

from playground.app.workspace import load_workspace
from playground.cli import main
from playground.formats import load, save
from playground.server import serving
from tests.cli.test_record import COMMAND
from tests.watch import bots


@contextmanager
def started(*words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *map(str, words), "--port", "0"], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def address(line):
    return re.search(r"http://127\.0\.0\.1:\d+", line)[0]


@pytest.fixture
def reply(tmp_path):
    save(bots.REPLY, path := tmp_path / "tides.jsonl")
    return str(path)


def test_a_bot_that_loses_text_fails_its_ci_and_the_result_is_a_workspace(reply, tmp_path):
    async def run_bot(url):
        async def answer(text, send):
            await bots.drops_its_last_chunk(bots.ask(url, text), send, None)

        await bots.poll(url, answer)

    flags = ["--json", "--explain", "--fail-on", "text_lost", "--quiet", "0.5", "--user", "7"]
    with started("watch", reply, *flags, "-o", output := tmp_path / "out.json") as watching:
        with pytest.raises(aiohttp.ClientError):  # the bot polls until the command has ended
            asyncio.run(run_bot(address(watching.stderr.readline())))
        result = json.load(watching.stdout)
        assert watching.wait() == 1
    (run,) = result["runs"]
    assert (run["title"], run["text"]) == ("Tides", bots.TEXT)
    assert [each["kind"] for each in run["observed"]["findings"]] == ["raw_markup", "text_lost"]
    assert result["explanation"]["bubbles"][0] == 1
    assert json.loads(output.read_text())["runs"] == result["runs"]
    bot, ours = load_workspace(output).on_show.runs()
    assert bot.delivered_lane.to_dict() == run["observed"] and not ours.observed


def test_a_watch_that_is_cut_short_keeps_the_earlier_result(reply, tmp_path):
    async def run_bot(url):
        async def answer(text, send):
            if not answered:
                answered.append(text)
                await bots.drops_its_last_chunk(bots.ask(url, text), send, None)
            else:
                watching.send_signal(signal.SIGINT)

        await bots.poll(url, answer)

    answered = []
    (output := tmp_path / "out.json").write_text("earlier")
    with started("watch", reply, reply, "--quiet", "0.5", "-o", output) as watching:
        with pytest.raises(aiohttp.ClientError):
            asyncio.run(run_bot(address(watching.stderr.readline())))
        assert watching.wait() == 130
    assert output.read_text() == "earlier"
    assert len(load_workspace(tmp_path / "out.unfinished-1.json").recordings) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--timeout", "0.1", "--host", "127.0.0.1", "--allow-host", "a"], "Waiting for a bot"),
        (["--fail-on", "text_lots"], "text_lost"),
        (["--set", "channel=feishu"], "Telegram, Slack or Discord"),
        (["--trials", "plane"], "no trial “plane”"),
        (["--isolate"], "after --"),
        (["--report", "card.txt"], ".html"),
        (["--let-through", "slack.com"], "cannot be let through"),
        (["--", "no-such-bot"], "no such program"),
        (["--", sys.executable, "-c", "raise SystemExit(3)"], "ended with code 3"),
        (["--settings", "missing.toml", "--column", "a", "--plain-text"], "no such file"),
        (["--quiet", "nan"], "--quiet"),
        (["--output", "tides.jsonl"], "is an input"),
    ],
)
def test_watch_exits_2_with_the_cause(words, cause, reply, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(["watch", reply, "--port", "0", *words]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_tap_saves_what_it_passes_on_before_it_ends(tmp_path):
    async def ask_through_tap():
        async with serving({"tides": bots.REPLY}) as model:
            words = ["tap", "--url", f"{model}/v1", "--prompts", "--output", tmp_path / "new"]
            with started(*words) as tap:
                url = address(tap.stdout.readline())
                assert await bots.whole(bots.ask(url, "Why tides?")) == bots.TEXT
                tap.terminate()
                assert tap.wait() == 0

    asyncio.run(ask_through_tap())
    (recording,) = map(load, (tmp_path / "new").iterdir())
    assert (recording.text, recording.prompt) == (bots.TEXT, "Why tides?")
    assert recording.duration_ms >= bots.REPLY.duration_ms


def test_tap_refuses_to_forward_to_itself_or_save_into_a_file(reply, tmp_path, capsys):
    own = ["tap", "--url", "http://localhost:8771/v1", "-o"]
    assert main([*own, str(tmp_path)]) == main([*own, reply]) == 2
    first, second = capsys.readouterr().err.splitlines()
    assert "own address" in first and "takes a folder" in second


@pytest.mark.parametrize("flags", [[], ["--isolate"]], ids=str)
def test_one_command_puts_an_unedited_bot_through_trials(flags, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("playground.watch.trials._STREAM_MS", 200)
    monkeypatch.chdir(tmp_path)
    words = ["--port", "0", "--quiet", "0.5", "--channel", "telegram", "--let-through", "a.invalid"]
    words += ["--trials", "server_error,plain", "--report", "card.html", "-o", "out.json", *flags]
    code = main(["watch", *words, "--", sys.executable, bots.UNEDITED])
    out, err = capsys.readouterr()
    if "no network namespace" in err or "on Linux only" in err:
        pytest.skip("this system gives no network namespace")
    result = json.loads(Path("out.json").read_text())
    assert code == 1 and "Trials passed: 1 of 2." in out and "The bot crashed" in out
    assert [(it["trial"], it["passed"]) for it in result["runs"]] == [
        ("server_error", False),
        ("plain", True),
    ]
    assert (result["blocked_hosts"], result["unknown_methods"]) == (
        ["updates.invalid"],
        ["flyAway"],
    )
    [refused] = load_workspace("out.json").watched[0].refused
    assert (refused.method, refused.status) == ("sendMessage", 502) and refused.text
    assert "The reader saw nothing." in Path("card.html").read_text()
    starts = re.findall(r"bot \| started (\d+) (.*)", err)
    assert len(starts) == 2 and ("reaches the real service" in err) != bool(flags)
    for pid, interfaces in starts:
        assert not flags or "eth" not in interfaces
        assert not psutil.pid_exists(int(pid)) or psutil.Process(int(pid)).status() == "zombie"
