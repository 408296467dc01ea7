"""Measures candidates in rounds. The tuner and the explanation of a bot both search this way."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

_Candidate = TypeVar("_Candidate")
_Result = TypeVar("_Result")


class Trials(Generic[_Candidate, _Result]):
    """Each candidate is measured once, however many rounds propose it."""

    def __init__(self) -> None:
        self.results: dict[_Candidate, _Result] = {}

    def untried(self, candidates: Iterable[_Candidate]) -> list[_Candidate]:
        return [each for each in dict.fromkeys(candidates) if each not in self.results]

    def run(
        self,
        rounds: Iterable[Iterable[_Candidate]],
        measure: Callable[[list[_Candidate]], Iterable[dict[_Candidate, _Result]]],
    ) -> Iterator[list[_Result]]:
        """Yields each batch of results. A round is read only after the one before is measured."""
        for candidates in rounds:
            for batch in measure(self.untried(candidates)):
                self.results.update(batch)
                yield list(batch.values())
