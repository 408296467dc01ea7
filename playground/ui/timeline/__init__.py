"""The transport, and the plots on one time axis."""

from playground.ui.timeline.card import Timeline
from playground.ui.timeline.plots import TimelinePlots
from playground.ui.timeline.waterfall import Track

__all__ = ["Timeline", "TimelinePlots", "Track"]
