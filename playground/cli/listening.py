"""Options and helpers for the commands that listen on a port."""

import argparse
import signal
from asyncio import get_running_loop
from collections.abc import Callable
from contextlib import suppress

from playground.core.errors import InputError


def add_address(parser: argparse.ArgumentParser, port: int) -> None:
    add = parser.add_argument
    add("--port", type=int, default=port, metavar="N", help=f"default: {port}; 0 takes a free one")
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a host name by which clients reach this server, such as host.docker.internal",
    )


def check_address(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise InputError("--port must be from 0 to 65535")
    if not args.host:
        raise InputError("--host is empty; use 0.0.0.0 to listen on every address")


def on_interrupt(stop: Callable[[], object]) -> None:
    with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread
        for number in (signal.SIGINT, signal.SIGTERM):
            get_running_loop().add_signal_handler(number, stop)
