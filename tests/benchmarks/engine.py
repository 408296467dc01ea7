"""CPU time of `simulate(...).to_dict()`, against OpenClaw's chunker and as the input grows."""

import json
import subprocess
import time
import tracemalloc
from dataclasses import replace
from statistics import median

from playground import Settings, assess, simulate
from playground.core import from_text
from playground.core.text_cache import forget_texts
from tests.analysis.bots import stripped
from tests.benchmarks.inputs import SHARED, real_stream

NASTY = {
    "`[`": ("", "["),
    "unclosed `*`": ("", "*a "),
    "backticks": ("", "`"),
    "one endless line": ("", "x"),
    "an unclosed fence": ("```py\n", "x = 1\n"),
    "endless white space": ("Hello", " \n"),
    "lead-ins in a row": ("", "Note this:\n"),
    "emoji after stops": ("", "Hi! 😀 "),
}


def _cpu_ms(recording, settings):
    began = time.process_time()
    simulate(recording, settings).to_dict()
    return (time.process_time() - began) * 1000


def first_ms(recording, rules="native", times=15, pick=median):
    """A copy of a recording knows nothing that was worked out for the original."""
    settings = Settings(rules=rules)
    return pick(forget_texts() or _cpu_ms(replace(recording), settings) for _ in range(times))


def again_ms(recording, *, both_lanes, rules="native"):
    """With settings that it has not seen."""
    _cpu_ms(recording, base := Settings(rules=rules))
    costs = []
    for step in (*range(-50, 0), *range(1, 51)):
        changes = {"block.min_chars": 200 + step, "block.max_chars": 800 + step}
        if both_lanes:
            changes["preview.interval_ms"] = 1000 + step
        costs.append(_cpu_ms(recording, base.updated(changes)))
    return median(costs)


def peer_ms(recording, folder):
    deltas = [event.text for event in recording.events if event.type == "message"]
    job = {"deltas": deltas, "min_chars": 200, "max_chars": 800, "break_preference": "paragraph"}
    command = ["node", SHARED / "tools" / "openclaw-chunker.mjs", folder]
    line = json.dumps({**job, "repeat": 10})
    done = subprocess.run(command, input=line.encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)["cpu_ms"]


def against_the_peer(folder):
    for kind, indented in (("mixed", True), ("no indented text", False)):
        recording = real_stream(4000, indented=indented)
        peer = peer_ms(recording, folder) if folder else None
        if peer:
            yield f"{kind}: the peer", f"{peer:.1f} ms"
        for work, cost in {
            "first simulation": first_ms(recording),
            "again, new bounds": again_ms(recording, both_lanes=False),
            "again, new bounds and edit interval": again_ms(recording, both_lanes=True),
        }.items():
            yield f"{kind}: {work}", f"{cost:.2f} ms" + (f", {peer / cost:.0f}×" if peer else "")


def _peak_mb(recording):
    tracemalloc.start()
    simulate(replace(recording), Settings()).to_dict()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _growth(small, large, unit):
    return f"{small:.1f} to {large:.1f} {unit}, {large / small:.1f}×"


def _assess_ms(recording, change):
    calls = [each._replace(text=change(each.text)) for each in simulate(recording).block.calls]
    fresh, began = replace(recording), time.process_time()
    assess(fresh, calls).to_dict()
    return (time.process_time() - began) * 1000


def growth():
    streams = [real_stream(4000), real_stream(40_000)]
    for name, change in {"stripped": stripped, "garbled": lambda text: text[::-1]}.items():
        costs = (min(_assess_ms(each, change) for _ in range(5)) for each in streams)
        yield f"ten times the tokens: assess, {name}", _growth(*costs, "ms")
    firsts = (first_ms(each, pick=min) for each in streams)
    yield "ten times the tokens: first", _growth(*firsts, "ms")
    again = (again_ms(each, both_lanes=True) for each in streams)
    yield "ten times the tokens: again", _growth(*again, "ms")
    yield "ten times the tokens: memory", _growth(*map(_peak_mb, streams), "MB")
    for rules in ("native", "openclaw"):
        for name, (lead, unit) in NASTY.items():
            texts = (lead + unit * (size // len(unit)) for size in (9000, 90_000))
            costs = (first_ms(from_text(text), rules, times=5, pick=min) for text in texts)
            yield f"{rules}, 9,000 to 90,000 characters: {name}", _growth(*costs, "ms")
