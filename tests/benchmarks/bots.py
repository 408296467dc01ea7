"""What `tap` adds to a stream, and how near our own relay, watched, comes to its simulation."""

import argparse
import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from aiohttp import web
from openai import AsyncOpenAI

import playground
from playground.formats import sample_paths
from playground.server.service import listening
from playground.watch.stand_ins.telegram.api import TOKEN
from playground.watch.watcher import USER_ID
from tests.watch import bots

STREAMS, ROUNDS, TOKENS_PER_S = 50, 3, 40
LENGTHS = range(100, 100 + STREAMS)  # in tokens
MANNERS = {"blocks": {}, "preview": {"block.enabled": False}}


@contextmanager
def command(*words, says_on):
    """The process, and the address that it printed first."""
    line = [sys.executable, "-m", "playground", *map(str, words), "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as it:
        try:
            yield it, re.search(r"http://[\d.:]+", getattr(it, says_on).readline())[0]
        finally:
            it.terminate()


async def stamped(request):
    """Each token is the time at which it was written."""
    jitter = float(request.query["jitter"])
    await (response := web.StreamResponse()).prepare(request)
    for _ in range(int(request.query["tokens"])):
        await asyncio.sleep(random.uniform(1 - jitter, 1 + jitter) / TOKENS_PER_S)
        chunk = {"choices": [{"delta": {"content": f"{time.monotonic()} "}}]}
        await response.write(f"data: {json.dumps(chunk)}\n\n".encode())
    await response.write_eof(b"data: [DONE]\n\n")
    return response


async def delays(url, jitter):
    """Streams end at different times, so replies are saved while others pass."""
    seen = []

    async def ask(client, length):
        for _ in range(ROUNDS):
            query = {"tokens": length, "jitter": jitter}
            async with client.post(f"{url}/v1/chat/completions", params=query) as answer:
                async for line in answer.content:
                    if line.startswith(b"data: {"):
                        seen.append(time.monotonic() - float(line.split(b'"')[-2]))

    async with aiohttp.ClientSession() as client:
        await asyncio.gather(*(ask(client, length) for length in LENGTHS))
    return np.percentile(seen, [50, 95]) * 1000


async def tap():
    await tapped_streams("each at its own pace", jitter=0.5)
    await tapped_streams("all in step", jitter=0)


async def tapped_streams(name, jitter):
    model = web.Application()
    model.router.add_post("/v1/chat/completions", stamped)
    async with listening(model, "127.0.0.1", 0) as url:
        with (
            tempfile.TemporaryDirectory() as folder,
            command("tap", "--url", f"{url}/v1", "-o", folder, says_on="stdout") as (it, tapped),
        ):
            direct, cpu = await delays(url, jitter), psutil.Process(it.pid).cpu_times
            before, through = sum(cpu()[:2]), await delays(tapped, jitter)
            spent_ms = (sum(cpu()[:2]) - before) * 1000
            it.terminate()
            it.wait()
            saved = len(list(Path(folder).iterdir()))
    print(
        f"tap, {STREAMS} streams, {name}: "
        f"a token takes {through[0]:.1f} ms at p50 and {through[1]:.1f} ms "
        f"at p95, against {direct[0]:.1f} and {direct[1]:.1f} without it. "
        f"It spends {spent_ms / ROUNDS / sum(LENGTHS):.2f} ms of CPU on each, and "
        f"{saved} of {STREAMS * ROUNDS} replies are saved."
    )


async def relayed(name, manner):
    settings, path = playground.Settings.from_dict(MANNERS[manner]), sample_paths()[name]
    with command("watch", path, "--json", says_on="stderr") as (watching, url):
        chat = playground.connect("telegram", token=TOKEN, to=str(USER_ID), base_url=url)
        async with AsyncOpenAI(base_url=f"{url}/v1", api_key="any") as model:
            (update,) = (await bots.call(url, "getUpdates", timeout=30))["result"]
            said = {"role": "user", "content": update["message"]["text"]}
            stream = await model.chat.completions.create(model="any", messages=[said], stream=True)
            await playground.relay(stream, settings, chat)
        (run,) = json.load(watching.stdout)["runs"]
    seen = run["observed"]["calls"]
    ours = playground.simulate(playground.load(path), settings).delivered_lane.calls
    is_same = [(call["op"], call["message"]) for call in seen] == [call[1:3] for call in ours]
    gap = max(abs(call["t"] - own.t) for call, own in zip(seen, ours, strict=False))
    print(
        f"relay, {name} as {manner}: {len(seen)} calls, {'like' if is_same else 'UNLIKE'} "
        f"the {len(ours)} simulated, and at most {gap} ms apart. "
        f"Findings: {[each['kind'] for each in run['observed']['findings']]}"
    )


async def relay():
    for name in ("prose", "table", "chinese"):
        for manner in MANNERS:
            await relayed(name, manner)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.bots", description=__doc__)
    parser.add_argument("part", choices=("tap", "relay"))
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    asyncio.run({"tap": tap, "relay": relay}[parser.parse_args().part]())
