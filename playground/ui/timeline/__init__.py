"""The transport, and the plots on one time axis."""

from playground.ui.timeline.card import Timeline

__all__ = ["Timeline"]
