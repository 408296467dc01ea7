"""The arithmetic of the plots."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def round_up(value: float, marks: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The first of `marks`, times a power of ten, that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next((mark * power for mark in marks if mark * power >= value), 10 * power)


def thinned(x: Array, y: Array, start: float, end: float, columns: int) -> tuple[Array, Array]:
    """The part of a curve in view, with at most its lowest and highest point in each column."""
    first, last = max(int(x.searchsorted(start)) - 1, 0), int(x.searchsorted(end, "right")) + 1
    x, y = x[first:last], y[first:last]
    if len(x) <= 2 * columns:
        return x, y
    column = ((x - start) * (columns / (end - start))).astype(np.int64)
    starts = np.flatnonzero(np.diff(column, prepend=column[0] - 1))
    extremes = np.column_stack([np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)])
    return np.append(np.repeat(x[starts], 2), x[-1]), np.append(extremes.ravel(), y[-1])


def steps(times: Array, end: float) -> tuple[Array, Array]:
    """How many of `times` have passed, as a staircase from 0 to `end`."""
    x = np.concatenate([[0], np.repeat(times, 2), [max(end, times[-1] if len(times) else 0)]])
    return x, np.repeat(np.arange(len(times) + 1), 2)
