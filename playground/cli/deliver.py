"""`stream-playground deliver`: run `playground.deliver` for a bot that is not in Python."""

import argparse
import asyncio
import json
import os
import sys
from contextlib import aclosing
from functools import partial

from playground.cli import options
from playground.delivery.live import LiveLane, checked
from playground.delivery.piped import items_in
from playground.delivery.streams import Stream
from playground.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_settings(parser)
    parser.add_argument(
        "--plain-text", action="store_true", help="take the input as the answer, even if it is JSON"
    )
    parser.epilog = (
        "Standard input is a model's response body, events as JSON lines, or plain text, and "
        'the turn ends with it. Each line of output is {"t", "op", "message", "text"}.'
    )


def run(args: argparse.Namespace) -> int:
    settings = checked(options.given_settings(args))
    # This bypasses sys.stdin's buffer, whose lock a waiting thread would hold at exit.
    pieces = iter(partial(os.read, sys.stdin.fileno(), 65536), b"")
    if error := asyncio.run(_write_calls(items_in(pieces, plain=args.plain_text), settings)):
        print("stream-playground:", " ".join(error.split()), file=sys.stderr)
    return 1 if error else 0


async def _write_calls(items: Stream, settings: Settings) -> str | None:
    """Returns the model's error, if it gave one."""
    lane = LiveLane(settings)
    async with aclosing(lane.calls(items)) as calls:
        async for call in calls:
            # The JSON is ASCII, since some line readers also break at U+2028.
            print(json.dumps(call._asdict()), flush=True)
    return lane.transcript.error
