"""Queues the replies to one chat, so that their messages do not interleave."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Waiting(NamedTuple):
    begin: Callable[[], None]
    interrupt: Callable[[], None]


_lines: dict[Hashable, dict[object, Waiting]] = {}  # each reply by its ticket
_within: ContextVar[object] = ContextVar("within", default=None)


@contextmanager
def in_line(chat: Hashable, reply: Waiting, *, interrupt: bool) -> Iterator[None]:
    key, ticket = (asyncio.get_running_loop(), chat), object()
    line = _lines.setdefault(key, {})
    if _within.get() in line and not interrupt:
        # This reply was started from inside another reply's stream, for example by a tool. If it
        # joined the queue, each would wait for the other.
        reply.begin()
        yield
        return
    for earlier in line.values() if interrupt else ():
        earlier.interrupt()
    line[ticket], outer = reply, _within.get()
    _within.set(ticket)
    try:
        if len(line) == 1:
            reply.begin()
        yield
    finally:
        _within.set(outer)
        del line[ticket]
        if line:
            next(iter(line.values())).begin()
        else:
            del _lines[key]
