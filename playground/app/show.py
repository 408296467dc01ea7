"""Plays a presentation's races (chats shown side by side) one after another, in a loop."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from playground.app.playhead import SPEEDS, Playhead
from playground.app.scenes import Scene, race_of
from playground.app.simulator import Simulator
from playground.app.tour import tour
from playground.export.race import Race

REST_MS = 6000  # the pause for reading the verdict, which is the same at any speed


def races_of(scenes: Sequence[Scene], with_tour: bool, language: str) -> list[Callable[[], Race]]:
    """Returns the races for `scenes`, then the tour if it is asked for or there are no scenes."""
    races: list[Callable[[], Race]] = [partial(race_of, each) for each in scenes]
    return [*races, *tour(language).values()] if with_tour or not races else races


class Show:
    """Plays the races. `race` is None at first, and is kept until the next one is simulated."""

    def __init__(
        self,
        races: Sequence[Callable[[], Race]],
        simulator: Simulator,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._races, self._simulator = races, simulator
        self.count = len(races)
        self.race: Race | None = None
        self.begun: Callable[[], object] = object  # called as each race begins
        self.playhead = Playhead(self._end_ms, lambda: False, lambda: None, clock)
        self.go_to(0)

    def go_to(self, index: int) -> None:
        self.index = index % self.count
        self._simulator.ask(self, self._races[self.index], self._begin)

    def _begin(self, race: Race) -> None:
        self.race = race
        self.playhead.restart()
        self.begun()

    def close(self) -> None:
        self._simulator.drop(self)

    def turn(self, direction: int) -> None:
        self.go_to(self.index + direction)

    def change_speed(self, direction: int) -> None:
        index = SPEEDS.index(self.playhead.speed) + direction
        self.playhead.set_speed(SPEEDS[min(max(index, 0), len(SPEEDS) - 1)])

    def finish(self) -> None:
        """Pauses at the end of the race, where the result is shown."""
        self.playhead.pause()
        self.playhead.seek(self.race.end_ms if self.race else 0)

    def tick(self) -> None:
        if self.playhead.playing:
            self.playhead.tick()
            if not self.playhead.playing:
                self.turn(1)

    def _end_ms(self) -> int:
        return (self.race.end_ms if self.race else 0) + round(REST_MS * self.playhead.speed)
