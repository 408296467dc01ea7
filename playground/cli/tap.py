"""`stream-playground tap`: pass a bot's model traffic through, and save each reply."""

import argparse
import asyncio
import sys
from contextlib import closing, suppress
from pathlib import Path

from playground.cli import listening
from playground.cli.tables import one_line
from playground.core.errors import InputError
from playground.watch.tap import Saver, Tap


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--url", required=True, help="the model's base URL, such as https://api.openai.com/v1")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="for the recordings")
    add("--prompts", action="store_true", help="also save the user's last message with each")
    listening.add_address(parser, 8771)


def run(args: argparse.Namespace) -> int:
    listening.check_address(args)
    if args.output.exists() and not args.output.is_dir():
        raise InputError(f"{args.output} is a file; -o takes a folder")
    with closing(Saver(args.output, lambda cause: _say(f"Not saved: {cause}"))) as saver:
        asyncio.run(_tap(Tap(args.url, saver.add, prompts=args.prompts), args))
    _say(f"Replies saved: {saver.saved} of the {saver.given} answers that were passed on.")
    return 0


async def _tap(tap: Tap, args: argparse.Namespace) -> None:
    ended = asyncio.Event()
    listening.on_interrupt(ended.set)
    async with tap.serving(args.host, args.port, args.allow_host) as url:
        try:
            args.output.mkdir(parents=True, exist_ok=True)
        except OSError as error:  # the bot must be served all the same
            _say(f"Cannot make {args.output}: {error.strerror}. Nothing is saved until that ends.")
        with suppress(OSError):
            print(f"Give the bot {url} as its model's base URL. Ctrl+C stops.", flush=True)
        await ended.wait()


def _say(text: str) -> None:
    with suppress(OSError):  # the log may be on the same full disk
        print(one_line(text, 400), file=sys.stderr, flush=True)
