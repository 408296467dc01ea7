"""`stream-playground [FILE...]`: the window."""

import argparse
import os

from playground.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="a file or folder of replies, or settings (.toml); - is standard input",
    )
    options.add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from playground.formats import read_bytes
    from playground.ui.system import start_qt

    for file in args.files:
        # A mistyped name is the likelier fault, and is reported even where Qt cannot start.
        if file != "-" and not os.path.exists(file):
            read_bytes(file)
    app = start_qt()

    from playground.app.opening import ReadAs
    from playground.ui import application

    read_as = ReadAs((args.column,) if args.column else (), args.plain_text)
    return application.run(app, args.files, read_as)
