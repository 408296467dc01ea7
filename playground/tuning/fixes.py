"""For each finding, a change of settings that has been simulated and does remove it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from playground.analysis import Finding, Lane, Metrics, Run
from playground.analysis.result import gravest_first, gravity
from playground.core.errors import InputError
from playground.lanes import Derived, LaneName
from playground.settings import Settings
from playground.simulation import run_of
from playground.tuning.moves import Change, moves_for

_BUBBLE_MS = 1500  # when ranking fixes, one more bubble costs as much as this delay
_KEY_MS = 1000  # one more changed setting costs as much as this delay
_ABOUT_A_SETTING = ("no_effect", "clamped")  # each setting counts as a separate fault


class Fix(NamedTuple):
    changes: Change
    before: Metrics
    after: Metrics
    brings: tuple[str, ...]  # the kinds of any milder findings that come with it

    def rise(self, metric: str) -> float:
        return float((getattr(self.after, metric) or 0) - (getattr(self.before, metric) or 0))


class _Attempt:
    """The findings and metrics of one lane under one set of settings.

    The delivered lane's findings are counted too, so that a fix for another lane cannot make it
    worse. The run itself is not kept, because there may be hundreds of attempts.
    """

    def __init__(self, run: Run, name: LaneName | None) -> None:
        lane = run.lane(name or run.delivered)
        self.is_on, self.metrics = bool(lane.calls), lane.metrics
        others = [] if lane is run.delivered_lane else run.delivered_lane.findings
        self.counts = Counter(map(_fault, [*lane.findings, *others]))
        places = defaultdict(list)
        for finding in lane.findings:
            places[finding.kind].append(_text_of(lane, finding))
        self._places = {kind: np.array(spans).T for kind, spans in places.items()}

    def has(self, kind: str, start: int, end: int) -> bool:
        """Returns whether a finding of this kind overlaps the text from `start` to `end`."""
        if kind not in self._places:
            return False
        starts, ends = self._places[kind]
        return bool((np.maximum(starts, start) < np.minimum(ends, end)).any())


def _text_of(lane: Lane, finding: Finding) -> tuple[int, int]:
    if finding.bubble is None:
        return 0, 0
    bubble = lane.bubbles[finding.bubble]
    return bubble.start, bubble.end


def _fault(finding: Finding) -> tuple[str, str]:
    return finding.kind, finding.setting if finding.kind in _ABOUT_A_SETTING else ""


class Fixes:
    """Finds a fix for each finding. Iterate to run it, one simulation per step.

    No two fixes move the same setting in opposite directions.
    """

    def __init__(self, derived: Derived, settings: Settings, lane: LaneName) -> None:
        self._derived, self._settings = derived, settings
        run = run_of(derived, settings)
        self._effective = run.settings
        self._lane = None if lane == run.delivered else lane
        self._faulty = run.lane(lane)
        self._now = _Attempt(run, lane)
        self._trials: dict[Settings, _Attempt] = {}
        self._directions: dict[str, object] = {}
        self.found: dict[int, Fix | None] = {}  # by a finding's index; None if no setting helps

    def __iter__(self) -> Iterator[None]:
        findings = self._faulty.findings
        for index in gravest_first(self._faulty.kinds):
            working: list[tuple[tuple[float, ...], Fix]] = []
            for tier in moves_for(findings[index], self._settings, self._effective):
                for ladder in tier:
                    yield from self._climb(findings[index], ladder, working.append)
                if any(rank[:2] == (0, 0) for rank, _ in working):
                    break
            fix = self.found[index] = min(working, key=lambda each: each[0])[1] if working else None
            if fix:
                self._directions |= self._directions_of(fix.changes)
            yield

    def all(self) -> list[Fix | None]:
        """Finds all the fixes, and returns them in the order of the lane's findings."""
        for _ in self:
            pass
        return [fix for _, fix in sorted(self.found.items())]

    def _climb(
        self, finding: Finding, ladder: Iterable[Change], keep: Callable[[Any], None]
    ) -> Iterator[None]:
        """Tries ever larger changes, until one removes the fault without causing another."""
        for wanted in ladder:
            changes = {key: each for key, each in wanted.items() if each != self._settings.get(key)}
            directions = self._directions_of(changes).items()
            if not changes or any(self._directions.get(key, way) != way for key, way in directions):
                continue
            with suppress(InputError):  # a minimum above its maximum
                settings = self._settings.updated(changes)
                if settings not in self._trials:
                    self._trials[settings] = _Attempt(run_of(self._derived, settings), self._lane)
                    yield
                if judged := self._judged(finding, changes, self._trials[settings]):
                    keep(judged)
                    if judged[0][:2] == (0, 0):
                        return

    def _directions_of(self, changes: Change) -> dict[str, object]:
        """Maps each numeric key to whether it increases, and any other key to its new value."""
        return {
            key: value > (self._settings.resolved(key) or 0) if type(value) is int else value
            for key, value in changes.items()
        }

    def _judged(
        self, finding: Finding, changes: Change, trial: _Attempt
    ) -> tuple[tuple[float, ...], Fix] | None:
        """Returns the fix with its rank (lower is better), or None if the change is not a fix."""
        now, fault = self._now, _fault(finding)
        brings = tuple(dict.fromkeys(kind for kind, _ in trial.counts - now.counts))
        if (
            trial.counts[fault] >= now.counts[fault]
            or (now.is_on and not trial.is_on)
            or any(gravity(kind) >= gravity(finding.kind) for kind in brings)
            or trial.has(finding.kind, *_text_of(self._faulty, finding))
        ):
            return None
        fix = Fix(changes, now.metrics, trial.metrics, brings)
        rises = fix.rise("first_text_ms"), fix.rise("reader_wait_ms"), fix.rise("bubbles")
        cost = sum(
            max(rise, 0) * each for rise, each in zip(rises, (1, 1, _BUBBLE_MS), strict=True)
        )
        return (len(brings), trial.counts[fault], cost + _KEY_MS * len(changes)), fix
