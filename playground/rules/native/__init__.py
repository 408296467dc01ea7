"""The rules of a custom bot. They compute its calls without Qt, a clock or any I/O."""

from playground.rules.native.rules import FEATURES, delivered_lane, idle_settings, predict, refusal

__all__ = ["FEATURES", "delivered_lane", "idle_settings", "predict", "refusal"]
