"""docs/examples, run as a user would."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playground import Settings
from playground.server import serving
from playground.watch.setups import TOKEN
from playground.watch.watcher import Watcher
from tests.delivery.test_streams import THOUGHT
from tests.watch import bots

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def started(url, *words, **more):
    names = {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "none", "MODEL": "m", **more}
    names["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | names
    return asyncio.create_subprocess_exec(*words, env=env, stdout=asyncio.subprocess.PIPE)


def test_the_aiogram_bot_has_no_finding_under_watch(tmp_path):
    (settings := tmp_path / "tuned.toml").write_text("typing = true\nblock.enabled = false")

    async def main():
        watcher = Watcher(Settings(), quiet_s=2, timeout_s=120)
        async with watcher.serving() as url:
            words = (sys.executable, EXAMPLES / "aiogram_bot.py", settings)
            bot = await started(url, *words, TELEGRAM_BASE_URL=url, TELEGRAM_BOT_TOKEN=TOKEN)
            try:
                return await watcher.watch(bots.REPLY), await bot.stdout.readline()
            finally:
                bot.kill()
                await bot.wait()

    run, said = asyncio.run(main())
    assert [bubble.text for bubble in run.lane.bubbles] == [bots.TEXT]
    assert not run.lane.findings and said.startswith(b"Calls delivered")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_node_example_prints_the_calls():
    async def main():
        async with serving({"m": THOUGHT}) as url:
            node = await started(url, "node", EXAMPLES / "deliver.mjs", "Hi")
            return (await node.communicate())[0].decode()

    assert "op: 'send', message: 0, text: 'Hello there.'" in asyncio.run(main())


def test_the_naive_bot_is_reached_by_the_proxy_and_fails_only_for_its_faults():
    command = [sys.executable, "-m", "playground", "watch", "--trials", "plain,markup", "--json"]
    command += ["--port", "0", "--quiet", "0.5", "--", sys.executable, EXAMPLES / "naive_bot.py"]
    plain, markup = json.loads(subprocess.run(command, capture_output=True).stdout)["runs"]
    assert plain["passed"] and {fault["kind"] for fault in markup["faults"]} == {"raw_markup"}
