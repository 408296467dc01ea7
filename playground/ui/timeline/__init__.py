"""Provides the playback controls and the plots that share one time axis."""

from playground.ui.timeline.card import Timeline

__all__ = ["Timeline"]
