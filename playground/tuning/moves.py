"""Lists the changes of settings that may fix a finding, leaving the channel's limits alone."""

from collections.abc import Iterator
from typing import Any

from playground.analysis import Finding
from playground.settings import KEYS, RANGES, Settings
from playground.simulation import rules_of

Change = dict[str, Any]
Ladder = list[Change]  # increasingly large changes in one direction

_SIZES = (
    *(20, 40, 60, 80, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2000, 2500),
    *(3000, 4000, 6000, 8000, 12_000, 20_000, 50_000, 200_000),
)
_TIMES = (100, 300, 600, 1000, 1500, 2000, 3000, 4000, 5000, 10_000, 20_000, 30_000, 60_000)
_HIGHEST = {"block.min_chars": 2000, "coalesce.min_chars": 2000, "block.first_chars": 500}
_HIGHEST |= {"coalesce.idle_ms": 5000, "preview.interval_ms": 10_000, "preview.min_chars": 2000}
_SHAPING = ("block.", "coalesce.enabled", "pacing.mode")
_DEFAULTS = Settings()

# "+" raises a setting, "-" lowers it, and "?" tries each of its choices.
_CUT = ("+block.max_chars", "-block.min_chars", "?block.break_preference", "+preview.max_chars")
_FEWER = (
    *("+block.min_chars", "+coalesce.min_chars", "+coalesce.idle_ms", "+coalesce.max_chars"),
    *("+block.max_chars", "?coalesce.enabled", "?block.break_preference", "+block.max_hold_ms"),
)
_LOST = ("?preview.mode", "?block.enabled", "?openclaw.api", "?openclaw.block_switch")
_BY_KIND = {
    "too_many_bubbles": (*_FEWER, "?pacing.mode", "?tool_summaries", "?tool_narration"),
    "tiny_bubble": (*_FEWER, "+block.first_chars", "?coalesce.across_tools", "-block.min_chars"),
    "rate_limited": (*_FEWER, "+preview.interval_ms", "+preview.min_chars", "?tool_summaries"),
    "out_of_order": ("?pacing.mode",),
    "edits_used_up": ("+preview.interval_ms", "+preview.min_chars"),
    "text_lost": (*_LOST, *_FEWER, "?tool_summaries"),
    "text_doubled": _LOST,
    "blocks_off": _LOST,
    "internals_shown": ("?rules",),
    "wide_table": ("?rules",),
    "not_covered": ("?rules",),
}


def moves_for(finding: Finding, asked: Settings, effective: Settings) -> Iterator[list[Ladder]]:
    """Yields groups of ladders to try. A later group is needed only if the earlier ones fail."""
    if finding.kind in ("no_effect", "clamped", "api_assumed"):
        yield _to_take_effect(finding.setting, asked, effective)
        return
    moves = _BY_KIND.get(finding.kind, _CUT)
    ladders = [_ladder(move[0], move[1:], asked) for move in moves if asked.applies(move[1:])]
    if finding.kind == "too_many_bubbles" and rules_of(asked).FEATURES.has_reader_boundary:
        larger = [{}, *_ladder("+", "block.max_chars", asked)]
        ladders.append([each | {"block.boundary": "reader"} for each in larger])
    yield ladders
    if "+block.max_chars" not in moves:
        return
    roomier = [{}, *_ladder("+", "block.max_chars", asked)]
    across_tools = rules_of(asked).FEATURES.merges_across_tools
    merging = {"coalesce.enabled": True, "coalesce.across_tools": across_tools}
    yield [
        [each | {"block.min_chars": _top(each, asked) // 2} for each in roomier],
        [each | merging | {"coalesce.max_chars": _top(each, asked)} for each in roomier],
        [
            each | {"openclaw.max_lines": 200}
            for each in roomier
            if asked.applies("openclaw.max_lines")
        ],
    ]
    yield [[each | {"block.boundary": "message_end"} for each in roomier]]


def _top(change: Change, settings: Settings) -> int:
    return int(change.get("block.max_chars", settings.block.max_chars))


def _ladder(way: str, key: str, settings: Settings) -> Ladder:
    if way == "?":  # custom pacing is natural pacing until its figures are changed
        return [{key: each} for each in KEYS[key].choices or (True, False) if each != "custom"]
    now, limit = settings.get(key), settings.channel_limits.max_size or _SIZES[-1]
    values = _TIMES if key.endswith("_ms") else (*(each for each in _SIZES if each < limit), limit)
    if way == "-":
        return [{key: each} for each in reversed(values) if each < now]
    ladder = [{key: each} for each in values if now < each <= _HIGHEST.get(key, each)]
    if high := dict(RANGES).get(key):  # a minimum near its maximum leaves no room for a break
        return [
            each | {high: max(settings.get(high), min(2 * each[key], limit))} for each in ladder
        ]
    return ladder


def _to_take_effect(key: str, asked: Settings, effective: Settings) -> list[Ladder]:
    """Returns changes to try for a setting that is clamped or has no effect."""
    if key not in KEYS:
        return []
    if key == "block.boundary" and asked.block.boundary == "reader":
        stand_ins = (each for each in asked.differences(effective) if each.startswith(_SHAPING))
        return [[{each: effective.get(each) for each in stand_ins}]]
    family = next((pair for pair in RANGES if key in pair), (key,))
    ladders = [[{key: effective.get(key)}], [{each: effective.get(each) for each in family}]]
    if KEYS[key].choices or KEYS[key].kind is bool:
        ladders.append([{key: each} for each in reversed(KEYS[key].choices or (True, False))])
    elif KEYS[key].kind is int and asked.get(key) is not None:
        ladders += [_ladder("+", key, asked), _ladder("-", key, asked)]
    return [*ladders, [{key: _DEFAULTS.get(key)}]]
