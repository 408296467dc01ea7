"""The `stream-playground` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from playground.core.errors import InputError

__all__ = ["main"]

# Each is a module here with `configure(parser)` and `run(args) -> int`, loaded only when asked for.
_COMMANDS = {
    "simulate": "show the bubbles, metrics and findings of one reply",
    "compare": "compare two settings over one or more replies",
    "review": "find which of many replies go wrong",
    "tune": "search for the settings that meet your goals",
    "record": "ask a model and save its stream",
    "serve": "replay recordings as a model server",
    "watch": "put a real bot through trials or your replies, and judge its calls",
    "tap": "pass a bot's model traffic through, and save each reply",
    "export": "write a replay as .html, .gif, .png or .csv",
    "send": "play a reply into a real chat",
    "deliver": "turn a stream on standard input into timed chat calls",
    "openclaw": "check an OpenClaw config, or export one",
}


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise use a code page that cannot hold a model's text.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = _dispatch(words)
        print(end="", flush=True)  # a failure at exit would come with a traceback
        return code
    except InputError as error:
        print("stream-playground:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _drop_output()
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        _drop_output()
        print("stream-playground: cannot write the output: the disk is full", file=sys.stderr)
        return 2


def _drop_output() -> None:
    """Discards further output, or Python would report the error again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _dispatch(words: list[str]) -> int:
    if words and words[0] in _COMMANDS:
        name = words.pop(0)
        parser = _ArgumentParser(prog=f"stream-playground {name}", description=_COMMANDS[name])
    else:
        name = "window"
        if words and not os.path.exists(words[0]):
            for close in get_close_matches(words[0], _COMMANDS, n=1, cutoff=0.8):
                raise InputError(f"{words[0]}: no such file or command; did you mean {close}?")
        listing = "\n".join(f"  {command:<10}{job}" for command, job in _COMMANDS.items())
        parser = _ArgumentParser(
            prog="stream-playground",
            description="Open the window, or run one of the commands below.",
            epilog=f"commands (each has its own --help):\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.add_argument("--version", action="version", version=version("stream-playground"))
    command = import_module(f"{__name__}.{name}")
    command.configure(parser)
    given = argparse.Namespace()
    if name == "watch":  # argparse cannot tell the words after -- from the files before them
        at = words.index("--") if "--" in words else len(words)
        words, given.command = words[:at], words[at + 1 :] if words[at:] else None
    code: int = command.run(parser.parse_args(words, given))
    return code
