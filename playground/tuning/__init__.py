"""Searches for the settings that meet a user's goals."""

from playground.tuning.points import FIGURES, Goals, Point, Standing
from playground.tuning.search import Progress, Search, Sweep
from playground.tuning.space import SEARCHED

__all__ = ["FIGURES", "SEARCHED", "Goals", "Point", "Progress", "Search", "Standing", "Sweep"]
