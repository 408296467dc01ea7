import asyncio
import re
import selectors
import subprocess
import sys
from pathlib import Path

import pytest

from playground import InputError, Settings, deliver, simulate
from playground.core import from_text
from playground.settings import CHANNELS
from tests.replies import bare, random_settings, random_turn


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to the next timer instead of waiting for it."""

    now = 1234.5

    def __init__(self):
        loop = self

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                assert timeout is not None, "nothing is scheduled, so this would hang"
                loop.now += timeout
                return []

        super().__init__(Selector())

    def time(self):
        return self.now


def run_virtually(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)


async def replayed(events):
    now_ms = 0
    for event in events:
        await asyncio.sleep((event.t - now_ms) / 1000)
        now_ms = event.t
        yield event


@pytest.mark.parametrize("seed", range(60))
def test_on_a_virtual_clock_the_calls_are_those_of_simulate(seed):
    recording, settings = random_turn(seed), random_settings(seed)

    async def collect():
        clock = asyncio.get_running_loop().time
        start, calls = clock(), []
        async for call in deliver(replayed(recording.events), settings):
            assert call.t <= (clock() - start) * 1000 < call.t + 1
            calls.append(call)
        return calls

    assert run_virtually(collect()) == simulate(recording, settings).delivered_lane.calls


@pytest.mark.parametrize("channel", CHANNELS)
def test_a_preview_is_over_with_its_last_call(channel):
    recording = from_text("A few words. " * 20)
    settings = Settings.from_dict({"channel": channel, "block.enabled": False})

    async def collect():
        calls = [call async for call in deliver(replayed(recording.events), settings)]
        return calls[-1].t, (asyncio.get_running_loop().time() - VirtualLoop.now) * 1000

    last_ms, over_ms = run_virtually(collect())
    assert over_ms < max(last_ms, recording.events[-1].t) + 2000


def test_strings_and_mappings_are_timed_on_arrival_while_the_caller_is_busy():
    async def model():
        for item in ["One.\n\nT", {"type": "thinking", "text": "Hmm"}, "wo.\n\n"]:
            await asyncio.sleep(0.1)
            yield item

    async def collect():
        calls = []
        async for call in deliver(model(), bare(1, 80)):
            calls.append((call.t, call.text))
            await asyncio.sleep(5)
        return calls

    assert run_virtually(collect()) == [(100, "One."), (300, "Two.")]


@pytest.mark.parametrize(("last", "error"), [(None, ConnectionError), (b"bytes", InputError)])
def test_a_failing_source_delivers_its_text_and_then_raises(last, error):
    texts = []

    async def model():
        yield "Half a"
        if last is None:
            raise ConnectionError
        yield last

    async def collect():
        async for call in deliver(model()):
            texts.append(call.text)

    with pytest.raises(error):
        run_virtually(collect())
    assert texts == ["Half a"]


def test_cancelling_closes_the_source_and_leaves_no_task():
    closed = []

    async def model():
        try:
            while True:
                yield "word "
                await asyncio.sleep(0.05)
        finally:
            closed.append(True)

    async def main():
        async def consume():
            async for _ in deliver(model()):
                pass

        task = asyncio.create_task(consume())
        await asyncio.sleep(3)
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled(), list(closed), len(asyncio.all_tasks())

    assert run_virtually(main()) == (True, [True], 1)


def test_the_openclaw_rules_are_refused():
    with pytest.raises(InputError, match="native"):
        run_virtually(anext(deliver(replayed([]), Settings.from_dict({"rules": "openclaw"}))))


def test_the_documented_example_runs_on_the_real_clock_without_qt():
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    (example,) = (
        code for code in re.findall(r"```python\n(.*?)```", page, re.S) if "deliver(" in code
    )
    check = "\nimport sys\nassert not {'PySide6', 'httpx', 'aiohttp'} & sys.modules.keys()"
    done = subprocess.run([sys.executable, "-c", example + check], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "send" in done.stdout
