"""Thousands of real replies: the `review` command, a slider in the window, and the tuner."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil

from playground import Settings, load_all
from playground.app.modes import LAYERS, REVIEW
from playground.app.tuning_options import TuningOptions
from playground.tuning import Search
from playground.tuning.points import evaluate
from tests.benchmarks import window
from tests.benchmarks.inputs import SHARED
from tests.replies import real_replies


def write_replies(folder, count):
    """The real replies over and over, each with a line of its own so that none is the same."""
    texts = islice(cycle(reply["text"] for reply in real_replies(SHARED)), count)
    rows = [
        {"question": f"{n}?", "answer": f"Reply {n}.\n\n{text}"} for n, text in enumerate(texts)
    ]
    path = Path(folder) / f"{count}.json"
    path.write_text(json.dumps(rows), encoding="utf-8")
    return path


def _cpu_s():
    return sum(os.times()[:4])  # with the children that have ended


def measure_command(path):
    """Seconds, seconds of CPU, and the most MB that one process held."""
    began, cpu, peak = time.perf_counter(), _cpu_s(), 0
    words = [sys.executable, "-m", "playground", "review", path, "--json"]
    process = psutil.Popen(words, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(peak, *(each.memory_info().rss for each in (process, *process.children())))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.1)
    assert process.returncode == 0
    return time.perf_counter() - began, _cpu_s() - cpu, peak / 2**20


async def _in_the_window(shown, path):
    """The longest hold on entering each mode, and a drag in Layers and in Review."""
    await window.show(shown, load_all(path), 1)
    holds = await window.enter_each_mode(shown)
    figures = {"longest hold": ", ".join(f"{name} {ms:.0f} ms" for name, ms in holds.items())}
    for mode in (LAYERS, REVIEW):
        shown.session.set_mode(mode)
        await asyncio.sleep(2)
        handle, _ = await window.drag(shown, [("block.min_chars", 0, range(100, 700, 5))])
        figures[f"handle in {mode.name}"] = f"p95 {window.p95(handle):.1f} ms"
    return figures


def _tune(path):
    recordings, began, cpu = load_all(path), time.perf_counter(), _cpu_s()
    search = Search(recordings, Settings(), TuningOptions().goals)
    list(search)
    yield f"{time.perf_counter() - began:.1f} s, {_cpu_s() - cpu:.1f} s of CPU"
    for point in (evaluate(recordings, Settings(), ()), search.ranking().best):
        latency_s, findings = point.metrics["latency_mean_ms"] / 1000, point.metrics["findings"]
        values = " ".join(str(value) for _, value in point.changes)
        yield f"{point.bubbles:.1f} bubbles, {latency_s:.1f} s, {findings:.2f} findings  {values}"


def figures():
    os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["STREAM_PLAYGROUND_HOME"] = home
        paths = {count: write_replies(home, count) for count in (1, 500, 1000, 5000)}
        for count in (500, 5000):
            figure = "{:.1f} s, {:.1f} s of CPU, {:.0f} MB".format(*measure_command(paths[count]))
            yield f"review, {count:,} replies", figure
        for count in (1, 5000):
            for name, figure in window.in_window(_in_the_window, paths[count]).items():
                yield f"{name}, {count:,} open", figure
        names = ("tune, 1,000 replies, default goals", "  the defaults", "  its pick")
        yield from zip(names, _tune(paths[1000]), strict=True)
