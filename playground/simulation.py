"""Recording and settings in, run out, under either set of rules."""

from playground import engine, openclaw
from playground.analysis import Run
from playground.engine import Transcript
from playground.phrase import Phrase
from playground.settings import Settings
from playground.stream import Recording

__all__ = ["idle_settings", "simulate"]


def simulate(recording: Recording, settings: Settings | None = None) -> Run:
    """Play `recording` on virtual time. The same input always gives the same run."""
    settings = settings or Settings()
    transcript = Transcript.of(recording)
    if settings.rules == "openclaw":
        return Run(transcript, openclaw.predict(recording, settings))
    return Run(transcript, engine.predict(transcript, settings))


def idle_settings(settings: Settings) -> dict[str, Phrase]:
    """The keys that change nothing as things stand, each with the reason."""
    if settings.rules == "openclaw":
        return openclaw.idle_settings(settings)
    return engine.idle_settings(settings)
