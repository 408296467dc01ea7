"""The native settings that come nearest to what a real bot did, and how near that is."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, product
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.analysis import Lane
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Derived, messages_of
from playground.settings import KEYS, Settings
from playground.simulation import Observed, Refused, idle_settings, run_of
from playground.tuning.trials import Trials

Changes = Mapping[str, Any]
_Start = tuple[Changes, list[list[Changes]]]  # where to begin, and the choices for each step

# The penalty for each extra or missing bubble or edit, added to the mean gap.
_BUBBLE_MS, _EDIT_MS = 500, 10
_WORTH_MS = 5  # a smaller gain is noise, and not worth another changed setting
_STARTS, _ROUNDS = 5, 4
_CLOSE_MS, _ROUGH_MS = 300, 1500
_SIZES = (1, 20, 50, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2000, 3000, 4000)
_WAITS = (0, 100, 200, 300, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 3000, 5000)


class Explanation(NamedTuple):
    settings: Settings
    mean_gap_ms: int  # between the moments at which the bot and the settings show a character
    max_gap_ms: int
    bubbles: tuple[int, int]  # the bot's, and those of the settings
    edits: tuple[int, int]
    rate_limited: int = 0  # how many of the bot's calls got a 429
    waits_ms: int = 0  # for how long it was told to wait

    @property
    def distance(self) -> float:
        bubbles, edits = (abs(bot - ours) for bot, ours in (self.bubbles, self.edits))
        return self.mean_gap_ms + _BUBBLE_MS * bubbles + _EDIT_MS * edits

    @property
    def changes(self) -> dict[str, Any]:
        """Returns the settings that differ from the defaults."""
        return {key: self.settings.get(key) for key in self.settings.differences(Settings())}

    @property
    def verdict(self) -> Phrase:
        if self.mean_gap_ms <= _CLOSE_MS and self.bubbles[0] == self.bubbles[1]:
            grade = Phrase("A close match")
        elif self.mean_gap_ms <= _ROUGH_MS:
            grade = Phrase("A rough match")
        else:
            grade = Phrase("No settings act like this bot")
        verdict = Phrase(
            "{grade}: text shows {mean} s apart on average, and {most} s at most. "
            "Bubbles: {bubbles} against the bot's {bot_bubbles}. "
            "Edits: {edits} against {bot_edits}.",
            grade=grade,
            mean=f"{self.mean_gap_ms / 1000:.2f}",
            most=f"{self.max_gap_ms / 1000:.1f}",
            bot_bubbles=self.bubbles[0],
            bubbles=self.bubbles[1],
            bot_edits=self.edits[0],
            edits=self.edits[1],
        )
        if not self.rate_limited:
            return verdict
        return Phrase(
            "The bot calls too often: {count} calls got a 429, and it was told to wait {seconds} s "
            "in all. These settings copy that delay, and are not the bot's own. {verdict}",
            count=self.rate_limited,
            seconds=f"{self.waits_ms / 1000:.0f}",
            verdict=verdict,
        )


class _ShownTimes:
    def __init__(self, recording: Recording, observed: Observed) -> None:
        self.derived = Derived(recording)
        self.lane = run_of(self.derived, observed).delivered_lane
        self.times = self.shown_at(self.lane)
        self.times[[char.isspace() for char in self.derived.transcript.text]] = np.nan

    def shown_at(self, lane: Lane) -> NDArray[np.float64]:
        """Returns the time at which each character was shown, or NaN if it never was."""
        times = np.full(len(self.derived.transcript.text), np.nan)
        for at_ms, start, end in lane.delivery.reveals:
            times[start:end] = at_ms
        return times


def explain(watched: Sequence[tuple[Recording, Observed]]) -> Explanation:
    """Finds the settings that best match the bot's behaviour.

    It starts from guesses based on the bot's calls, and improves them one setting at a time.
    """
    seen = [_ShownTimes(*each) for each in watched]
    if not (seen := [each for each in seen if each.lane.delivery.reveals]):
        raise InputError(
            Phrase("The bot showed none of the answer, so there is nothing to explain.")
        )
    given = watched[0][1].settings
    base = Settings(channel=given.channel, limits=given.limits, reader=given.reader)
    lanes = [each.lane for each in seen]
    trials, found = Trials[Settings, Explanation](), list[Explanation]()

    def rounds() -> Iterator[list[Settings]]:
        starts = [(base.updated(start), moves) for start, moves in _starts(lanes)]
        yield [start for start, _ in starts]
        starts.sort(key=lambda each: trials.results[each[0]].distance)
        for start, moves in starts[:_STARTS]:
            found.append((yield from _descend(trials.results, trials.results[start], moves)))

    list(trials.run(rounds(), lambda untried: [{each: _measured(seen, each) for each in untried}]))
    best = min(found, key=lambda each: each.distance + _WORTH_MS * len(each.changes))
    refused = [[it for it in bot.refused if it.kind == "rate_limited"] for _, bot in watched]
    return best._replace(rate_limited=sum(map(len, refused)), waits_ms=sum(map(_waits_ms, refused)))


def _waits_ms(refused: Sequence[Refused]) -> int:
    """Returns the total time the bot was told to wait, counting overlapping waits once."""
    total = until_ms = 0
    for each in refused:
        end_ms = each.t + 1000 * each.wait_s
        total, until_ms = total + max(end_ms - max(each.t, until_ms), 0), max(until_ms, end_ms)
    return total


def _descend(
    results: Mapping[Settings, Explanation], best: Explanation, moves: Sequence[list[Changes]]
) -> Generator[list[Settings], None, Explanation]:
    for _ in range(_ROUNDS):
        before = best
        for choices in moves:
            tried, idle = [], idle_settings(best.settings)
            for changes in (each for each in choices if not each.keys() <= idle.keys()):
                with suppress(InputError):  # a minimum above its maximum
                    tried.append(best.settings.updated(changes))
            yield tried
            nearest = min((results[each] for each in tried), key=lambda e: e.distance, default=best)
            best = nearest if nearest.distance < best.distance - _WORTH_MS else best
        if best is before:
            break
    return best


def _measured(seen: Sequence[_ShownTimes], settings: Settings) -> Explanation:
    pairs = [(each, run_of(each.derived, settings).delivered_lane) for each in seen]
    gaps = np.concatenate([abs(bot.shown_at(lane) - bot.times) for bot, lane in pairs])
    gaps = gaps[~np.isnan(gaps)]
    sides = ([bot.lane.metrics for bot, _ in pairs], [lane.metrics for _, lane in pairs])
    bot, ours = ((sum(m.bubbles for m in side), sum(m.edits or 0 for m in side)) for side in sides)
    mean, most = round(gaps.sum() / max(len(gaps), 1)), round(gaps.max(initial=0))
    return Explanation(settings, mean, most, (bot[0], ours[0]), (bot[1], ours[1]))


def _starts(lanes: Sequence[Lane]) -> Iterator[_Start]:
    """Yields the starting points: previews if the bot's messages grow, and blocks otherwise."""
    typing = any(call.op == "typing" for lane in lanes for call in lane.calls)
    grows = any(len(set(lane.delivery.reveals.times)) > len(lane.bubbles) for lane in lanes)
    for start, moves in _previews(lanes) if grows else _blocks(lanes):
        yield {"typing": typing, **start}, moves


def _each(key: str, *values: Any) -> list[Changes]:
    return [{key: value} for value in dict.fromkeys(values or KEYS[key].choices)]


def _previews(lanes: Sequence[Lane]) -> Iterator[_Start]:
    pause, firsts = _usual_pause(lanes), [lane.delivery.reveals[0].end for lane in lanes]
    near = (max(pause + by, 0) for by in range(-100, 101, 10))
    moves = [
        _each("preview.interval_ms", *near, *_WAITS),
        _each("preview.first_chars", *firsts, 1, 5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100),
        _each("preview.mode", "partial", "block"),
        _each("preview.min_chars", *_SIZES),
    ]
    start: dict[str, Any] = {"block.enabled": False, "preview.interval_ms": pause}
    if any(call.op == "draft" for lane in lanes for call in lane.calls):
        start["limits.preview"] = "draft"
    yield start, moves
    yield start | {"preview.first_chars": min(*firsts, _SIZES[-1])}, moves


def _blocks(lanes: Sequence[Lane]) -> Iterator[_Start]:
    yield {"block.enabled": False, "preview.mode": "off"}, []
    sizes = [len(bubble.text) for lane in lanes for bubble in lane.bubbles[:-1]] or [200]
    least, most = max(min(sizes), 1), max(*sizes, 1)
    pauses = [{"pacing.mode": "custom", "pacing.min_ms": ms, "pacing.max_ms": ms} for ms in _WAITS]
    moves = [
        [*_each("pacing.mode", "off", "natural"), *pauses],
        _each("block.min_chars", least, *_SIZES),
        _each("block.max_chars", most, round(fmean(sizes)), *_SIZES),
        _each("block.break_preference"),
        _each("coalesce.idle_ms", *_WAITS),
        _each("coalesce.min_chars", least, *_SIZES),
        _each("coalesce.max_chars", most, *_SIZES),
    ]
    fitted = {"block.min_chars": max(s for s in _SIZES if s <= least), "block.max_chars": 4000}
    for parts in product(
        _each("block.boundary"),
        _each("block.break_preference"),
        _each("coalesce.enabled", True, False),
        _each("pacing.mode", "natural", "off"),
        [{}, fitted, *({"block.min_chars": size} for size in (1, 50, 500))],
    ):
        yield {key: value for part in parts for key, value in part.items()}, moves


def _usual_pause(lanes: Sequence[Lane]) -> int:
    pauses = [
        later.t - call.t
        for lane in lanes
        for message in messages_of(lane.calls)
        for call, later in pairwise(lane.calls[index] for index in message.indexes)
    ]
    return min(int(round(median(pauses or [1000]), -1)), 60_000)
