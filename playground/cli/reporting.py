"""The report that `review` and `tune` can write."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from playground.cli import options
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import write_atomically
from playground.review.change import BeforeAfter


def add_report(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--report", type=Path, metavar="OUT.html", help="save a page of before and after")
    add(
        "--replay",
        type=_numbers,
        metavar="N,N|none",
        help="the replies that the report replays in full; by default a typical one and the worst",
    )
    options.add_quote(parser)


def _numbers(word: str) -> list[int]:
    words = [] if word.strip().lower() == "none" else word.replace("，", ",").split(",")
    if not all(each.strip().isdecimal() and int(each) for each in words):
        raise argparse.ArgumentTypeError(f"{word!r} is neither none nor numbers such as 3,17")
    return [int(each) - 1 for each in words]


def check_report(args: argparse.Namespace, replies: int | None = None) -> None:
    """Validates the report's options. Call it before the slow work, so that none is wasted."""
    if args.report and args.report.suffix.lower() != ".html":
        raise InputError(f"{args.report}: the name must end in .html")
    if replies is not None and max(args.replay or [-1]) >= replies:
        raise InputError(f"--replay: there are only {replies} replies")


def write_report(
    args: argparse.Namespace,
    changes: Sequence[BeforeAfter],
    recording_at: Callable[[int], Recording],
    titles: Sequence[str],
    synthetic: int,
    settings: str,
) -> None:
    # Imported late, because it loads the export package.
    from playground.app.report import ChangeReport, render_report

    check_report(args, len(titles))
    chosen = [[it.typical, it.worst] if args.replay is None else args.replay for it in changes]
    if numbers := sorted({index + 1 for each in chosen for index in each}):
        print(
            f"The report replays the whole text of these replies: {', '.join(map(str, numbers))}. "
            "Read them before you share it. --replay chooses others, or none.",
            file=sys.stderr,
        )
    replayed = [{index: recording_at(index) for index in each} for each in chosen]
    report = ChangeReport(changes, replayed, synthetic, settings, titles if args.quote else ())
    write_atomically(args.report, render_report(report))
    print(f"Saved {args.report}.", file=sys.stderr)
