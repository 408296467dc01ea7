"""The same replies before and after a change of settings, on one channel."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playground.analysis import Result
from playground.analysis.result import Shift
from playground.core import Recording, Timing
from playground.review.judging import Task, judge_all
from playground.settings import Settings


class BeforeAfter(NamedTuple):
    """The results before and after a change. Replies are identified by their index."""

    before: Settings
    after: Settings
    old: Sequence[Result]
    new: Sequence[Result]

    @property
    def shifts(self) -> Counter[Shift]:
        return Counter(map(Result.shift_to, self.old, self.new))

    @property
    def by_trouble(self) -> list[int]:
        """The replies' indexes, from the worst to the best result before the change."""
        return sorted(range(len(self.old)), key=lambda at: self.old[at].trouble, reverse=True)

    @property
    def typical(self) -> int:
        return self.by_trouble[len(self.old) // 2]

    @property
    def worst(self) -> int:
        return self.by_trouble[0]


def regressions(old: Sequence[Result], new: Sequence[Result]) -> list[int]:
    """The replies in which something is clearly worse, the worst first."""
    harmed = (at for at, each in enumerate(old) if each.shift_to(new[at]) in ("worse", "mixed"))
    return sorted(harmed, key=lambda at: old[at].regression(new[at]), reverse=True)


def paired(
    sides: Sequence[tuple[Settings, Settings]], results: Sequence[Sequence[Result]]
) -> list[BeforeAfter]:
    """Pairs up `results`, which alternates between before and after for each pair in `sides`."""
    triples = zip(sides, results[::2], results[1::2], strict=True)
    return [BeforeAfter(before, after, old, new) for (before, after), old, new in triples]


def judge_changes(
    recordings: Sequence[Recording],
    sides: Sequence[tuple[Settings, Settings]],
    timing: Timing | None = None,
) -> list[BeforeAfter]:
    sources = tuple(each for pair in sides for each in pair)
    tasks = (Task(key, each, sources, timing) for key, each in enumerate(recordings))
    rows = [results for _, results in sorted(judge_all(tasks), key=lambda judged: judged[0])]
    return paired(sides, list(zip(*rows, strict=True)))
