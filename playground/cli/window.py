"""`stream-playground [FILE...]`: the window."""

import argparse
import os


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="a recording, a saved stream, any text, or settings (.toml); - is standard input",
    )


def run(args: argparse.Namespace) -> int:
    from playground.formats import read_bytes
    from playground.ui.system import start_qt

    for file in args.files:
        # A mistyped name is the likelier fault, and is reported even where Qt cannot start.
        if file != "-" and not os.path.exists(file):
            read_bytes(file)
    app = start_qt()

    from playground.ui import application

    return application.run(app, args.files)
