"""The figures of many results together."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from playground.analysis import Metrics, Result
from playground.analysis.result import gravity


class Distribution(NamedTuple):
    mean: float
    median: float
    p95: float
    worst: float


def percentile(ordered: Sequence[float], share: int) -> float:
    """Returns the lowest value that at least `share` per cent of the values do not exceed."""
    return ordered[(share * len(ordered) + 99) // 100 - 1]


class Summary:
    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results
        self.replies = len(results)
        self.with_findings = sum(bool(each.findings) for each in results)
        counts = Counter(kind for each in results if each.findings for kind in each.kinds)
        # The number of replies with each kind of finding, the most serious kind first.
        self.findings = dict(sorted(counts.items(), key=lambda pair: (-gravity(pair[0]), pair[0])))

    def values(self, metric: str) -> list[float]:
        """Returns the sorted values of `metric`, skipping replies that have no value for it."""
        return sorted(v for each in self._results if (v := each.figure(metric)) is not None)

    def distribution(self, metric: str) -> Distribution | None:
        if not (values := self.values(metric)):
            return None
        median, p95 = (percentile(values, share) for share in (50, 95))
        return Distribution(round(fmean(values), 6), median, p95, values[-1])

    def to_dict(self) -> dict[str, Any]:
        spreads = {name: self.distribution(name) for name in Metrics._fields}
        return {
            "replies": self.replies,
            "findings": self.findings,
            "with_findings": self.with_findings,
            "metrics": {name: each and each._asdict() for name, each in spreads.items()},
        }
