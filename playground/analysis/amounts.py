"""A metric's value as text, the same in the terminal, in exports and in the window."""

from collections.abc import Callable

from playground.channels.pricing import money
from playground.core.phrase import Phrase

LEAST_SHOWN_MS = 50


def seconds(ms: float) -> Phrase:
    return Phrase("{seconds} s", seconds=f"{ms / 1000:.1f}")


def amount(
    metric: str, value: float | None, time: Callable[[float], str] = seconds, decimals: int = 1
) -> str:
    """Formats a metric's value. `time` formats milliseconds, and `decimals` rounds counts."""
    if value is None:
        return "–"
    if metric == "cost":
        return money(value)
    return time(value) if metric.endswith("_ms") else f"{round(value, decimals):g}"


def least_shown(metric: str) -> float:
    """Returns the threshold below which a value of `metric` is shown as 0."""
    if metric == "cost":
        return 5e-7
    return LEAST_SHOWN_MS if metric.endswith("_ms") else 0.05
