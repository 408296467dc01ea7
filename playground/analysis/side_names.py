"""Names the two sides of a comparison after what differs between them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from playground.analysis.run import Run
from playground.analysis.sameness import why_unused
from playground.core.phrase import Phrase
from playground.settings import KEYS, RULES

Pair = tuple[str, str]

AS_WRITTEN = Phrase("Sent as it is written")
AS_READ = Phrase("Sent as it is read")
AT_THE_END = Phrase("Sent when finished")
LIVE_TYPING = Phrase("Live typing")
NO_PAUSES = Phrase("No pauses")
WITH_PAUSES = Phrase("With pauses")
GATHERED = Phrase("Gathered up")

_PREVIEWS = {
    "partial": LIVE_TYPING,
    "block": Phrase("Grows in steps"),
    "progress": Phrase("Status, then answer"),
}
_SIZES = (Phrase("Smaller bubbles"), Phrase("Larger bubbles"))
_PAUSES = (Phrase("Shorter pauses"), Phrase("Longer pauses"))
_UPDATES = (Phrase("Fewer edits"), Phrase("More edits"))
_BUBBLES = (Phrase("Fewer bubbles"), Phrase("More bubbles"))
_STEPS = (Phrase("Smaller steps"), Phrase("Larger steps"))
_STARTS = (Phrase("Starts sooner"), Phrase("Starts later"))
_READERS = (Phrase("For a slower reader"), Phrase("For a faster reader"))
# The names of the side with the lower value, or off, and of the side with the higher, or on.
_ENDS = {
    "block.enabled": (Phrase("Sent whole"), Phrase("Sent in parts")),
    "block.min_chars": _SIZES,
    "block.max_chars": _SIZES,
    "block.first_chars": _STARTS,
    "block.max_hold_ms": _PAUSES,
    "coalesce.enabled": (Phrase("Sent one by one"), GATHERED),
    "coalesce.idle_ms": (Phrase("Gathers briefly"), Phrase("Gathers for longer")),
    "coalesce.min_chars": _SIZES,
    "coalesce.max_chars": _SIZES,
    "coalesce.across_tools": (Phrase("Sent before a lookup"), Phrase("Held during a lookup")),
    "pacing.min_ms": _PAUSES,
    "pacing.max_ms": _PAUSES,
    "pacing.seed": (Phrase("One rhythm"), Phrase("Another rhythm")),
    "preview.interval_ms": _UPDATES[::-1],
    "preview.first_chars": _STARTS,
    "preview.min_chars": _STEPS,
    "preview.max_chars": _STEPS,
    "reader.chars_per_s": _READERS,
    "reader.cjk_chars_per_s": _READERS,
    "tool_summaries": (Phrase("Answer only"), Phrase("Reports its steps")),
    "typing": (Phrase("Waits in silence"), Phrase("Shows it is typing")),
    "openclaw.max_lines": _SIZES,
    "openclaw.rich_messages": (Phrase("Simple formatting"), Phrase("Rich formatting")),
}
_CHOICES: dict[str, Mapping[str, Phrase]] = {
    "rules": {"native": Phrase("A custom bot"), "openclaw": Phrase("An OpenClaw bot")},
    "block.boundary": {"text_end": AS_WRITTEN, "message_end": AT_THE_END, "reader": AS_READ},
    "block.break_preference": {
        "paragraph": Phrase("By paragraph"),
        "newline": Phrase("Line by line"),
        "sentence": Phrase("By sentence"),
    },
    "preview.mode": {**_PREVIEWS, "off": Phrase("No live updates")},
    "openclaw.chunk_mode": {"length": Phrase("By length"), "newline": Phrase("By paragraph")},
}


class SideNames(NamedTuple):
    labels: Pair  # in the words of the settings, for whoever tunes
    captions: Pair  # in plain words, for an audience


def side_names(a: Run, b: Run) -> SideNames:
    """Returns the first pair of labels, and of captions, that tells the two sides apart."""
    if a.observed or b.observed:
        names = a.observed or Phrase("Simulated"), b.observed or Phrase("Simulated")
        return SideNames(names, names)
    keys = a.settings.differences(b.settings)
    kinds = (_labels(a, b, keys), _captions(a, b, keys))
    return SideNames(*(next(pair for pair in kind if pair[0] != pair[1]) for kind in kinds))


def app_of(run: Run) -> str:
    channel = run.settings.channel_limits
    return channel.app or channel.title


def _labels(a: Run, b: Run, keys: list[str]) -> Iterator[Pair]:
    yield RULES[a.settings.rules], RULES[b.settings.rules]
    yield _lane_name(a), _lane_name(b)
    if "limits.title" in keys:
        yield a.settings.channel_limits.title, b.settings.channel_limits.title
    if len(keys) == 1:
        named = "" if keys[0] in ("block.boundary", "channel") else f"{keys[0]} = "
        ours, theirs = (named + str(run.settings.get(keys[0])).lower() for run in (a, b))
        yield ours, theirs
    yield "A", "B"


def _lane_name(run: Run) -> str:
    if run.delivered == "preview":
        return Phrase("Preview")
    return Phrase("Block streaming") if run.settings.block.enabled else Phrase("Final reply")


def _captions(a: Run, b: Run, keys: list[str]) -> Iterator[Pair]:
    keys = [key for key in keys if not why_unused(key, a, b)]
    if "rules" in keys:
        yield _by_key("rules", a, b)
    yield app_of(a), app_of(b)
    yield _manner(a), _manner(b)
    yield a.settings.channel_limits.title, b.settings.channel_limits.title
    by_key = [_by_key(key, a, b) for key in keys if key in _ENDS or key in _CHOICES]
    if a.delivered == "block" and any(key.startswith("pacing.") for key in keys):
        by_key.insert(0, _by_pauses(a, b))
    by_key = [names for names in by_key if names[0] != names[1]]
    if len(set(by_key)) == 1:
        yield by_key[0]
    # With several changes, it is unknown which one matters, so name their effect instead.
    ours, theirs = a.delivered_lane.metrics, b.delivered_lane.metrics
    yield _ordered(_BUBBLES, ours.bubbles, theirs.bubbles)
    yield _ordered(_UPDATES, ours.edits or 0, theirs.edits or 0)
    yield from by_key
    yield from (_by_key(key, a, b) for key in keys)
    yield Phrase("Option {side}", side="A"), Phrase("Option {side}", side="B")


def _manner(run: Run) -> str:
    bubbles, settings = run.block.bubbles, run.settings
    if run.delivered == "preview":
        return _PREVIEWS.get(settings.preview.mode, LIVE_TYPING)
    if not settings.block.enabled:
        return AT_THE_END
    is_early = bubbles and bubbles[0].t < run.transcript.last_ms
    if is_early and settings.block.boundary == "message_end":
        return Phrase("Sent after each step")
    return _CHOICES["block.boundary"][settings.block.boundary]


def _by_pauses(a: Run, b: Run) -> Pair:
    ours, theirs = (sum(run.settings.pacing.range_ms) for run in (a, b))
    return _ordered(_PAUSES if ours and theirs else (NO_PAUSES, WITH_PAUSES), ours, theirs)


def _by_key(key: str, a: Run, b: Run) -> Pair:
    ours, theirs = (run.settings.resolved(key) for run in (a, b))
    if key in _CHOICES:
        return _CHOICES[key][ours], _CHOICES[key][theirs]
    if key in _ENDS and None not in (ours, theirs):
        return _ordered(_ENDS[key], ours, theirs)
    return _as_set(key, ours), _as_set(key, theirs)


def _as_set(key: str, value: object) -> Phrase:
    words: dict[str, str] = {"True": Phrase("on"), "False": Phrase("off"), "None": Phrase("auto")}
    shown = KEYS[key].titles.get(value) or words.get(repr(value), str(value))
    return Phrase("{setting}: {value}", setting=KEYS[key].title, value=shown)


def _ordered(ends: tuple[str, ...], ours: float, theirs: float) -> Pair:
    return ends[ours > theirs], ends[theirs > ours]
