"""A against B over every finished recording, worked out a little at a time."""

from playground.analysis import Comparison, Run, figure
from playground.app.session import Session
from playground.simulation import simulate


class Survey:
    """Holds the recordings and settings as they were when it began."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sides = (session.a, session.b)
        self.recordings = [each for each in session.recordings if not each.live]
        self._runs: list[Run] = []  # A and B in turn

    @property
    def finished(self) -> int:
        return len(self._runs) // 2

    @property
    def done(self) -> bool:
        return self.finished == len(self.recordings)

    def step(self) -> None:
        """Simulate and measure one side of one recording."""
        recording = self._session.timed(self.recordings[self.finished])
        run = simulate(recording, self._sides[len(self._runs) % 2])
        for metric in ("bubbles", "findings"):  # now, so that the last step is not a long one
            figure(run, metric)
        self._runs.append(run)

    def comparison(self) -> Comparison:
        return Comparison(self._runs[::2], self._runs[1::2])
