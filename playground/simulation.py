"""Recording and settings in, run out, under either set of rules."""

from playground import engine
from playground.analysis import Run
from playground.engine import Transcript
from playground.settings import Settings
from playground.stream import Recording

__all__ = ["simulate"]


def simulate(recording: Recording, settings: Settings | None = None) -> Run:
    """Play `recording` on virtual time. The same input always gives the same run."""
    settings = settings or Settings()
    transcript = Transcript.of(recording)
    return Run(transcript, engine.predict(transcript, settings))
