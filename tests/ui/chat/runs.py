"""Runs for the painted views' tests."""

from playground.analysis import Run
from playground.core import Event, Recording
from playground.lanes import CallLog, Derived
from playground.lanes.outcome import Outcome, Sent
from playground.settings import Settings
from playground.simulation import simulate

END = 10**9
NASTY = {
    "brackets": "[" * 90_000,
    "stars": "*a " * 30_000,
    "endless line": "x" * 100_000,
    "unclosed fence": "```python\n" + "print('a')\n" * 5000,
    "deep quotes": ">" * 5000 + " deep",
    "deep lists": "".join(" " * 2 * depth + "- item\n" for depth in range(200)),
    "wide table": "|a" * 500 + "|\n" + "|-" * 500 + "|\n" + "|b" * 500 + "|",
    "odd characters": "a\x00b\x1b\r\n\ud83d \u2028 👩‍👩‍👧 مرحبا\t" + "e" + "\u0301" * 3000,
}


def recording_of(*tokens, gap_ms=1000, live=False):
    """A token or an event every `gap_ms`, the first after one gap."""
    events = [Event(0, "message", token) if isinstance(token, str) else token for token in tokens]
    timed = (event._replace(t=gap_ms * count) for count, event in enumerate(events, 1))
    return Recording(tuple(timed), live=live)


def run_of(recording, **changes):
    """A bubble for each paragraph, as soon as it is certain."""
    plain = {"block.min_chars": 1, "coalesce.enabled": False, "pacing.mode": "off"}
    return simulate(recording, Settings.from_dict({**plain, "channel": "none", **changes}))


def scripted(channel="telegram", calls=(), **sent):
    """A run whose preview lane does exactly what the test says."""
    derived = Derived(recording_of("text"))
    settings = Settings.from_dict({"channel": channel})
    return Run(derived, Outcome(settings, "preview", Sent(), Sent(CallLog(calls), **sent)), {})


def count_pixels(widget, matches):
    image = widget.grab().toImage()
    spots = ((x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2))
    return sum(bool(matches(image.pixelColor(x, y))) for x, y in spots)


def visible_rows(view):
    """What is on screen, top first."""
    return [view._row(row) for row in dict.fromkeys(place.row for place in view._visible())]
