"""What a recommendation gains and what it costs, in a sentence."""

from collections.abc import Callable, Iterator
from functools import reduce

from playground.analysis.amounts import amount, least_shown
from playground.analysis.result import clear_rise
from playground.core.phrase import Phrase
from playground.tuning.points import Over, Point
from playground.tuning.ways import WAYS

_FIGURES: dict[tuple[str, Over], Callable[[str], Phrase]] = {
    ("bubbles", "mean"): lambda change: Phrase("bubbles {change}", change=change),
    ("bubbles", "worst"): lambda change: Phrase("most bubbles in a reply {change}", change=change),
    ("first_text_ms", "mean"): lambda change: Phrase("first text {change}", change=change),
    ("reader_wait_ms", "mean"): lambda change: Phrase("the reader's wait {change}", change=change),
    ("reader_wait_ms", "worst"): lambda change: Phrase("the longest wait {change}", change=change),
    ("findings", "mean"): lambda change: Phrase("findings {change}", change=change),
    ("cost", "mean"): lambda change: Phrase("cost {change}", change=change),
    ("done_ms", "mean"): lambda change: Phrase("the last text {change}", change=change),
    ("edits", "mean"): lambda change: Phrase("edits {change}", change=change),
}


def advice(today: Point, point: Point) -> Phrase:
    way = WAYS[point.way].title
    changes = list(_changes(today, point))
    gains, costs = ([words for is_cost, words in changes if is_cost == each] for each in (0, 1))
    if not changes:
        return Phrase("“{way}” does about the same as today.", way=way)
    if not gains:
        return Phrase("“{way}” has no clear gain. Worse: {costs}.", way=way, costs=_listed(costs))
    if not costs:
        return Phrase("“{way}” has no clear cost. Better: {gains}.", way=way, gains=_listed(gains))
    return Phrase(
        "“{way}”. Better: {gains}. Worse: {costs}.",
        way=way,
        gains=_listed(gains),
        costs=_listed(costs),
    )


def is_only_worse(today: Point, point: Point) -> bool:
    """Returns whether `point` has a clear cost and no clear gain."""
    return {is_cost for is_cost, _ in _changes(today, point)} == {True}


def _changes(today: Point, point: Point) -> Iterator[tuple[bool, Phrase]]:
    """The figures that differ clearly, each with whether it rises."""
    for (name, over), worded in _FIGURES.items():
        before, after = today.figure(name, over), point.figure(name, over)
        if before is None or after is None or (over == "worst" and point.replies == 1):
            continue
        is_time = name.endswith("_ms")
        if clear_rise(before, after) if is_time else abs(after - before) >= 2 * least_shown(name):
            old, new = amount(name, before), amount(name, after)
            yield after > before, worded(Phrase("{before} → {after}", before=old, after=new))


def _listed(parts: list[Phrase]) -> Phrase:
    return reduce(lambda first, last: Phrase("{first}, {last}", first=first, last=last), parts)
