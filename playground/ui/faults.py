"""Catches and reports errors in places where an exception must not escape."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained() -> Iterator[None]:
    """Reports any exception from the block through `sys.excepthook`, and continues after it.

    Plot items paint inside this, because Qt crashes if an exception escapes from painting.
    """
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
