"""See and tune how a model's token stream becomes chat bubbles and previews.

What `__all__` names here is the public interface. Subpackages are the application's own.
"""

from playground.analysis import Run
from playground.engine import Call
from playground.errors import InputError
from playground.formats import load, load_all, load_settings, save
from playground.net.delivery import deliver
from playground.settings import Settings
from playground.simulation import simulate
from playground.stream import Event, Recording

__all__ = [
    "Call",
    "Event",
    "InputError",
    "Recording",
    "Run",
    "Settings",
    "deliver",
    "load",
    "load_all",
    "load_settings",
    "save",
    "simulate",
]
