"""The settings that are searched, and the values tried for each."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from playground.formats.bundled import preset_values, presets
from playground.settings import KEYS, RANGES, Key, Settings
from playground.tuning.ways import WAYS, WayName, possible_ways

Changes = tuple[tuple[str, Any], ...]  # keys and values, in the order of AXES


class Axis(NamedTuple):
    coarse: tuple[Any, ...]  # tried in every combination
    fine: tuple[Any, ...]  # tried one key at a time, around the good points
    mapped: tuple[Any, ...]  # the rows or columns of a heat map


_ROUND = (*range(0, 300, 10), *range(300, 1000, 50), *range(1000, 2000, 100))
_ROUND += tuple(range(2000, 5001, 500))


def _axis(key: Key) -> Axis:
    assert key.tuned
    if key.choices:
        return Axis(key.choices, key.choices, key.choices)
    mapped, coarse = key.tuned
    step = KEYS[key.above or key.name].step
    # These change results smoothly, so need no finer steps.
    if key.name not in WAYS["text_end"].keys:
        return Axis(coarse, mapped, mapped)
    between = (each for each in _ROUND if mapped[0] / 2 <= each <= mapped[-1] * 2)
    return Axis(coarse, tuple(sorted({*coarse, *(v for v in between if not v % step)})), mapped)


# Keys that decide the cuts come first, so that neighbours in sorted order share their blocks.
AXES = {
    key.name: _axis(key)
    for key in sorted(KEYS.values(), key=lambda key: not key.choices)
    if key.tuned
}
SEARCHED = tuple(AXES)
PRESET_KEYS = ("coalesce.enabled", "pacing.mode")  # not searched, but a preset may bring its own
_SHAPE = ("block.break_preference", "block.min_chars", "block.max_chars")
_LEAN = {"block.min_chars": (1, 50, 100, 200, 400, 800, 1500), "block.max_chars": (300, 800, 2000)}
# The grid tries merging by time and by size, besides almost no merging and the user's own.
_COALESCING = (
    {"coalesce.idle_ms": 1000},
    {"coalesce.min_chars": 200},
    {"coalesce.min_chars": 500},
)


class Space:
    """Every combination of the free keys that is valid beside the locked ones."""

    def __init__(self, base: Settings, locked: Iterable[str] = ()) -> None:
        self._base, locked = base, set(locked)
        self._pairs: dict[tuple[str, Any], tuple[str, Any]] = {}  # thousands of points share them
        unused = () if base.coalesce.enabled else ("coalesce.",)
        free = [key for key in AXES if key not in locked and not key.startswith(unused)]
        self.free = ["block.enabled", *free]
        self._ways = possible_ways(base)
        if "block.boundary" in locked:
            self._ways = [*(way for way in self._ways if way == "preview"), base.block.boundary]
        self.current: Changes = tuple((key, base.get(key)) for key in self.free)
        defaults = self._valid([{key: Settings().get(key) for key in self.free}])
        self.yardsticks = list(dict.fromkeys([self.current, *defaults]))
        self.presets = list(self._presets(locked))

    def _presets(self, locked: set[str]) -> Iterator[Changes]:
        """Yields the presets as candidates, so that the result is never worse than a preset."""
        for preset in presets().values():
            values = {key: each for key, each in preset_values(preset).items() if key not in locked}
            others = {key: values[key] for key in PRESET_KEYS if key in values}
            values = dict(self.current) | {k: v for k, v in values.items() if k in self.free}
            if self._way(values) in self._ways and is_valid(self._base, values):
                is_used = self._way(values) in ("text_end", "message_end")
                more = [it for it in others.items() if is_used and it[1] != self._base.get(it[0])]
                yield (*((key, values[key]) for key in self.free), *more)

    def _way(self, point: Mapping[str, Any]) -> WayName:
        boundary: WayName = point.get("block.boundary", self._base.block.boundary)
        return boundary if point["block.enabled"] else "preview"

    def coarse(self, *, lean: bool = False) -> Iterator[Changes]:
        own = {key: value for key, value in self.current if key.startswith("coalesce.")}
        mergings: list[dict[str, int]] = [{}, *_COALESCING, own, own | {"coalesce.idle_ms": 0}]
        for way in self._ways:
            start = dict(self.current) | {"block.enabled": way != "preview"}
            start |= {"block.boundary": way} if way != "preview" else {}
            keys = [key for key in WAYS[way].keys if key in self.free]
            axes = {key: AXES[key].coarse for key in keys} | {
                key: values for key, values in _LEAN.items() if lean and key in keys
            }
            if way == "message_end" and "block.break_preference" in keys:
                axes["block.break_preference"] = ("paragraph",)  # only the sizes matter
            for values in product(*axes.values()):
                plain = start | dict(zip(keys, values, strict=True))
                if way == "text_end":
                    yield from self._valid(
                        plain | each for each in ([{}, own] if lean else mergings)
                    )
                    continue
                for changes in self._valid([plain]):
                    yield from (changes, *self.roomiest(changes))

    def around(self, changes: Changes, reach: int) -> Iterator[Changes]:
        """Yields the candidates that differ from `changes` in one key, by up to `reach` steps."""
        point = dict(changes)
        for key in ("block.boundary", *WAYS[self._way(point)].keys):
            if key not in self.free:
                continue
            values, value = AXES[key].fine, point[key]
            if isinstance(value, int):
                values = tuple(
                    sorted(values, key=lambda other: abs(other - value))[: 2 * reach + 1]
                )
            yield from self._valid(self._moved(point, key, other) for other in values)

    def reshaped(self, changes: Changes) -> Iterator[Changes]:
        """Yields nearby combinations of block sizes and breaks, leaving coalescing unchanged."""
        point = dict(changes)
        keys = [key for key in _SHAPE if key in point]
        options = [
            [
                value
                for value in AXES[key].mapped
                if isinstance(value, str) or point[key] / 2 - 100 <= value <= point[key] * 2 + 100
            ]
            for key in keys
        ]
        return self._valid(point | dict(zip(keys, row, strict=True)) for row in product(*options))

    def roomiest(self, changes: Changes) -> Iterator[Changes]:
        """Yields `changes` with every maximum at its highest, for long code the sample may lack."""
        highs = {high: AXES[high].fine[-1] for _, high in RANGES if high in self.free}
        return self._valid([dict(changes) | highs])

    def _moved(self, point: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
        """Sets `key` to `value`. If a minimum then exceeds its maximum, both take that value."""
        moved = point | {key: value}
        for low, high in RANGES:
            if key in (low, high) and low in moved and high in moved and moved[low] > moved[high]:
                moved[low] = moved[high] = value
        return moved

    def _at_rest(self, point: Mapping[str, Any], way: WayName) -> Mapping[str, Any]:
        """Resets the settings that `way` does not use to the user's own values."""
        used = ("block.enabled", *["block.boundary"] * (way != "preview"), *WAYS[way].keys)
        resting = {key: value for key, value in self.current if key not in used}
        if "block.min_chars" in resting and "block.max_chars" in used:
            top = point.get("block.max_chars", self._base.block.max_chars)
            resting["block.min_chars"] = min(resting["block.min_chars"], top)
        return {**point, **resting}

    def _valid(self, points: Iterable[Mapping[str, Any]]) -> Iterator[Changes]:
        limit = self._base.channel_limits.max_size
        for point in points:
            if (way := self._way(point)) not in self._ways:
                continue
            point = self._at_rest(point, way)
            if way == "preview" and point.get("preview.mode", self._base.preview.mode) == "off":
                continue
            # Past the channel's limit, sizes are clamped and so all alike.
            values = {
                key: min(point[key], limit) if limit and key.endswith("_chars") else point[key]
                for key in self.free
            }
            if is_valid(self._base, values):
                yield tuple(self._pairs.setdefault(pair, pair) for pair in values.items())


def is_valid(base: Settings, values: Mapping[str, Any]) -> bool:
    return all(
        values.get(low, base.get(low)) <= values.get(high, base.get(high)) for low, high in RANGES
    )


def oddness(changes: Changes) -> int:
    """Scores how far the numbers are from round ones. Whole hundreds score 0."""
    numbers = [value for _, value in changes if isinstance(value, int) and value > 1]
    return sum(number % step != 0 for number in numbers for step in (10, 50, 100))
