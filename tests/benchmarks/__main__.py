"""Measures every figure of docs/performance.md. It needs the real replies in ../shared."""

import argparse
import os
from pathlib import Path

from tests.benchmarks import engine, large_export, live_timing, relay, review, tuner, window
from tests.benchmarks.inputs import REPLIES

PARTS = ("engine", "growth", "window", "live", "tuner", "review", "export", "relay")


def live():
    for name, dragging in (("watching", False), ("dragging a slider", True)):
        seen = live_timing.measure(dragging=dragging)
        yield (
            f"500 tokens a second, {name}",
            f"{seen['fps']:.0f} frames/s in {seen['refreshes']:.0f} refreshes; at p95, "
            f"{seen['frame_cpu_p95_ms']:.1f} ms a frame and "
            f"times within {seen['time_error_p95_ms']:.1f} ms",
        )


def search():
    speed = tuner.measure_speed(REPLIES)
    yield "2,000 settings over 20 replies", f"{speed.wall_s:.1f} s, {speed.cpu_s:.1f} s of CPU"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--peer", type=Path, metavar="DIR", help="where npm installed OpenClaw")
    args = parser.parse_args()
    if not REPLIES.exists():
        parser.error(f"{REPLIES} is missing")
    parts = {
        "engine": lambda: engine.against_the_peer(args.peer),
        "growth": engine.growth,
        "window": window.figures,
        "live": live,
        "tuner": search,
        "review": review.figures,
        "export": large_export.figures,
        "relay": relay.figures,
    }
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for part in args.only:
        for work, figure in parts[part]():
            print(f"{work:<64}{figure}", flush=True)


if __name__ == "__main__":
    main()
