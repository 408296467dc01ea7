"""Simulates many replies on all cores, and keeps only their results."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from copy import copy
from itertools import chain, islice
from typing import NamedTuple

from playground.analysis import Finding, Result
from playground.core import Recording, Timing, retime
from playground.lanes import Derived
from playground.simulation import Source, run_of
from playground.workers import Pool

_WHOLE_FINDINGS = 30  # more than the window lists for one reply
_BATCH = 8  # replies, or some 40 ms
_WITHOUT_WORKERS = 100  # fewer replies than this take less time than starting a process


class Task(NamedTuple):
    key: int  # chosen by the caller, to match results to tasks
    recording: Recording
    sources: tuple[Source, ...]
    timing: Timing | None = None
    is_slim: bool = False  # whether to shrink the results, for long-term keeping


Judged = tuple[int, tuple[Result, ...]]  # a task's key, and a result for each of its sources


def judge_all(tasks: Iterable[Task]) -> Iterator[Judged]:
    """Yields the tasks' results in any order. `tasks` is read lazily, as the work proceeds."""
    tasks = iter(tasks)
    first = list(islice(tasks, _WITHOUT_WORKERS))
    if len(first) < _WITHOUT_WORKERS:
        yield from _judge(None, first)
        return
    with closing(Pool(None)) as pool:
        yield from judged_by(pool, chain(first, tasks))


def judged_by(pool: Pool, tasks: Iterator[Task]) -> Iterator[Judged]:
    batches = iter(lambda: list(islice(tasks, _BATCH)), [])
    return chain.from_iterable(pool.map(_judge, batches))


def _judge(_shared: None, tasks: Sequence[Task]) -> list[Judged]:
    judged = []
    for key, recording, sources, timing, is_slim in tasks:
        # Use a copy, or the caller's recording would hold on to all the derived data.
        derived = Derived(retime(recording, timing) if timing else copy(recording))
        results = (Result.of(run_of(derived, each)) for each in sources)
        judged.append((key, tuple(map(_slim, results) if is_slim else results)))
    return judged


def _slim(result: Result) -> Result:
    """Keeps only the kind of each later finding, since tiny blocks can cause thousands."""
    whole, rest = result.findings[:_WHOLE_FINDINGS], result.findings[_WHOLE_FINDINGS:]
    bare = {kind: Finding(kind, 0, "", None, "") for kind in {each.kind for each in rest}}
    return result._replace(findings=(*whole, *(bare[each.kind] for each in rest)))
