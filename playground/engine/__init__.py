"""The native rules. No Qt, no clock and no I/O: a transcript and settings give an outcome."""

from playground.engine.budget import Budget
from playground.engine.outcome import (
    Block,
    Bubble,
    Call,
    Cause,
    Delivery,
    LaneName,
    Notice,
    Op,
    Outcome,
    Release,
    Reveal,
    Status,
    Waits,
)
from playground.engine.rules import delivered_lane, idle_settings, predict
from playground.engine.transcript import Activity, Mark, Transcript

__all__ = [
    "Activity",
    "Block",
    "Bubble",
    "Budget",
    "Call",
    "Cause",
    "Delivery",
    "LaneName",
    "Mark",
    "Notice",
    "Op",
    "Outcome",
    "Release",
    "Reveal",
    "Status",
    "Transcript",
    "Waits",
    "delivered_lane",
    "idle_settings",
    "predict",
]
