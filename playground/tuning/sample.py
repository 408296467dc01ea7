"""Many replies are tuned on a sample, and the best settings are then confirmed on all."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from playground.core import Recording, Timing, retime
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Derived
from playground.review.judging import Task, judged_by
from playground.settings import Settings
from playground.tuning.goals import Goals
from playground.tuning.points import Measurement, as_measured, measurement
from playground.workers import Pool

_SAMPLE_CHARS = 50_000
_SAMPLE_SIZES = range(4, 60)
_OVERHEAD_CHARS = 500  # what a reply costs besides its text
# A sample's means are inexact, so finalists are also chosen for goals scaled by these factors.
_BUBBLE_FACTORS = (1, 0.9, 1.1, 0.8, 0.65, 1.3, 0.5, 1.7)
_FINDING_FACTORS = (1, 0.5)


class Replies:
    def __init__(
        self,
        recordings: Sequence[Recording],
        timing: Timing | None = None,
        *,
        with_longest: bool = False,
    ) -> None:
        """Picks a sample. Set `with_longest` if a goal applies to the worst replies."""
        texts = [each.text for each in recordings]
        if not any(map(str.strip, texts)):
            raise InputError(Phrase("there is no answer text to tune on"))
        self.all, self._timing = recordings, timing
        sizes = [len(text) + _OVERHEAD_CHARS for text in texts]
        self.chars = sum(sizes)
        count = _SAMPLE_CHARS * len(sizes) // self.chars
        count = min(max(count, _SAMPLE_SIZES.start), _SAMPLE_SIZES.stop)
        chosen: Sequence[int] = range(len(sizes))
        if len(sizes) > 1.5 * count:
            # Evenly from the shortest to the longest, since length decides the most.
            by_size = sorted(chosen, key=sizes.__getitem__)
            chosen = [by_size[(2 * n + 1) * len(sizes) // (2 * count)] for n in range(count)]
            if with_longest and sizes[by_size[-1]] < _SAMPLE_CHARS:
                chosen = [*chosen[:-1], by_size[-1]]
        self._chosen, self.sample_size = chosen, len(chosen)
        self.sample_chars = sum(sizes[index] for index in chosen)
        self.is_sampled = len(chosen) < len(sizes)

    def sample(self) -> list[Derived]:
        chosen = [self.all[index] for index in self._chosen]
        return [Derived(retime(each, self._timing) if self._timing else each) for each in chosen]

    def measure_all(
        self, settings: Sequence[Settings], cancel: threading.Event
    ) -> Iterator[list[Measurement]]:
        """Yields each reply's figures under each of `settings`. Replies come in any order."""
        sources = tuple(map(as_measured, settings))
        tasks = (Task(key, each, sources, self._timing) for key, each in enumerate(self.all))
        with closing(Pool(None, cancel)) as pool:
            for _, results in judged_by(pool, tasks):
                yield [measurement(result) for result in results]


def goals_beside(goals: Goals) -> Iterator[Goals]:
    def scaled(ceiling: float | None, factor: float) -> float | None:
        return None if ceiling is None else ceiling * factor

    for bubbles in _BUBBLE_FACTORS:
        for findings in _FINDING_FACTORS:
            yield replace(
                goals,
                max_bubbles=scaled(goals.max_bubbles, bubbles),
                max_first_text_ms=scaled(goals.max_first_text_ms, min(1, 1 / bubbles)),
                max_reader_wait_ms=scaled(goals.max_reader_wait_ms, min(1, 1 / bubbles)),
                max_findings=scaled(goals.max_findings, findings),
            )
