"""The rules of a custom bot. They compute its calls without Qt, a clock or any I/O."""

from playground.rules.native.rules import TRAITS, delivered_lane, idle_settings, predict, refusal

__all__ = ["TRAITS", "delivered_lane", "idle_settings", "predict", "refusal"]
