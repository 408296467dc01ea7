"""Catches and reports errors in places where an exception must not escape."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained() -> Iterator[None]:
    """The error is shown as any unexpected one is, and the work goes on after the block.

    A plot item paints inside one: Qt crashes if an error comes out of there.
    """
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
