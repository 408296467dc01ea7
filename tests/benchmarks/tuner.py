"""Prints the tuner's speed on real replies and, with --grid, its pick beside a brute-force grid's.

python -m tests.benchmarks.tuner REPLIES.jsonl [--grid]
"""

import argparse
import json
import os
import random
import time
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from playground.core import from_text
from playground.settings import Settings
from playground.simulation import simulate
from playground.tuning import Goals, Search
from playground.tuning.search import evaluated
from playground.tuning.space import is_valid
from playground.workers import Pool

GRID = {
    "block.boundary": ("text_end", "message_end"),
    "block.break_preference": ("paragraph", "newline", "sentence"),
    "block.min_chars": (20, 50, 80, 120, 160, 200, 250, 300, 400, 500, 600, 800),
    "block.max_chars": (150, 300, 500, 600, 800, 1000, 1200, 2000),
    "coalesce.idle_ms": (0, 300, 600, 1500),
    "coalesce.min_chars": (0, 80, 300),
    "coalesce.max_chars": (1200,),
}
GOALS = [
    replace(each, aim="latency_mean_ms")
    for each in (Goals(4), Goals(8, 4000), Goals(6, no_split_code=True), Goals())
]


class Speed(NamedTuple):
    wall_s: float
    cpu_s: float  # of all processes; Windows does not count the workers


def replies(path, count, lang=None, seed=0):
    rows = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    rows = [row for row in rows if lang in (None, row["lang"])]
    return [from_text(row["text"]) for row in random.Random(seed).sample(rows, count)]


def measure_speed(path, settings=2000, count=20):
    """The search's own first `settings` over `count` replies, starting its processes included."""
    recordings, base = replies(path, count), Settings()
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    search = Search(recordings, base, Goals(max_bubbles=6))
    for progress in search:
        if progress.done >= settings:
            search.cancel()
    assert progress.done >= settings, f"the search ended after {progress.done} settings"
    return Speed(time.perf_counter() - wall, sum(os.times()[:4]) - cpu)


def against_grid(recordings, base):
    """For each of GOALS: the mean latency of the tuner's pick and of the grid's, or None."""
    cells = (tuple(zip(GRID, values, strict=True)) for values in product(*GRID.values()))
    with closing(Pool((recordings, base))) as pool:
        batches = evaluated(pool, 12_000, [cell for cell in cells if is_valid(base, dict(cell))])
        grid = [point for batch in batches for point in batch]
    for goals in GOALS:
        search = Search(recordings, base, goals)
        list(search)
        ranking = search.ranking()
        for point in ranking.front:
            lanes = [simulate(each, point.settings(base)).delivered_lane for each in recordings]
            for name in ("bubbles", "latency_mean_ms", "first_text_ms"):
                direct = fmean(getattr(lane.metrics, name) for lane in lanes)
                assert abs(point.metrics[name] - direct) < 1e-6, (name, point)
        met = [point.metrics["latency_mean_ms"] for point in grid if not goals.missed(point)]
        yield (
            goals,
            None if ranking.blocking else ranking.best.metrics["latency_mean_ms"],
            min(met, default=None),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("replies", type=Path)
    parser.add_argument("--grid", action="store_true")
    args = parser.parse_args()
    speed = measure_speed(args.replies)
    print(f"2,000 settings over 20 replies: {speed.wall_s:.1f} s, {speed.cpu_s:.1f} s of CPU")
    if not args.grid:
        return
    for lang, rules in product(("en", "zh"), ("native", "openclaw")):
        base = Settings.from_dict({"rules": rules})
        for goals, tuner, grid in against_grid(replies(args.replies, 4, lang), base):
            print(lang, rules, goals.ceilings, f"tuner {tuner} ms, grid {grid} ms", flush=True)


if __name__ == "__main__":
    main()
