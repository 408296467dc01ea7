"""Searches for the settings that meet a user's goals."""

from playground.tuning.goals import Goals
from playground.tuning.points import FIGURES, Point
from playground.tuning.ranking import Ranking
from playground.tuning.search import Search, SearchProgress, Sweep
from playground.tuning.space import SEARCHED

__all__ = ["FIGURES", "SEARCHED", "Goals", "Point", "Ranking", "Search", "SearchProgress", "Sweep"]
