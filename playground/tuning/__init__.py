"""Searches for the settings that meet a user's goals."""

from playground.tuning.goals import Goals
from playground.tuning.points import FIGURES, Point
from playground.tuning.search import Progress, Search, Sweep
from playground.tuning.space import SEARCHED
from playground.tuning.standing import Standing

__all__ = ["FIGURES", "SEARCHED", "Goals", "Point", "Progress", "Search", "Standing", "Sweep"]
