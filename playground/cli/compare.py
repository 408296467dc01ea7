"""`stream-playground compare`: compare two sets of settings over one or more replies."""

import argparse

from tqdm import tqdm

from playground.analysis import Comparison, Spread
from playground.analysis.amounts import amount
from playground.cli import options
from playground.cli.tables import one_line, table
from playground.review import SummaryContext, judge_all
from playground.review.judging import Task
from playground.review.markdown import comparison_markdown, tally
from playground.simulation import simulate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With neither --a nor --b, text_end is compared with message_end."
    parser.add_argument("files", nargs="+", metavar="FILE", help="files or folders of replies")
    options.add_reading(parser)
    options.add_settings(parser)
    options.add_sides(parser)
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print JSON")
    shape.add_argument("--markdown", action="store_true", help="print a summary as Markdown")
    options.add_quote(parser)


def run(args: argparse.Namespace) -> int:
    sides = options.sides_from(args)
    recordings = options.recordings_from(args.files, args)
    judged = judge_all(Task(key, each, sides) for key, each in enumerate(recordings))
    by_key = dict(tqdm(judged, total=len(recordings), unit=" replies", leave=False, disable=None))
    pairs = [by_key[key] for key in range(len(recordings))]
    runs_a, runs_b = ([simulate(recordings[0], settings)] for settings in sides)
    comparison = Comparison(runs_a, runs_b, list(zip(*pairs, strict=True)))
    basis = SummaryContext.of(recordings, args.files, sides, quotes=args.quote or not args.markdown)
    if args.markdown:
        titles = [each.title for each in recordings] if args.quote else []
        print(comparison_markdown(basis, titles, comparison), end="")
        return 0
    if args.json:
        about = [
            {"title": each.title, "timing": each.timing, "change": a.shift_to(b)}
            for each, (a, b) in zip(recordings, pairs, strict=True)
        ]
        options.print_json({**comparison.to_dict(), "recordings": about})
        return 0
    many = len(recordings) > 1
    rows = [["", *comparison.labels]]
    rows += [
        [row.label, *(_cell(row.metric, side, many) for side in (row.a, row.b))]
        for row in comparison.rows
    ]
    print(comparison.verdict, table(rows, "<>>"), sep="\n\n", end="\n\n")
    for key in comparison.differences:
        print(f"{key}: {runs_a[0].settings.get(key)} against {runs_b[0].settings.get(key)}")
    if many:
        print(f"Means over {len(recordings)} recordings, with the lowest and the highest.")
        print(tally(a.shift_to(b) for a, b in pairs))
    print(*(one_line(line, 1000) for line in basis.lines()), sep="\n")
    return 0


def _cell(metric: str, spread: Spread | None, with_range: bool) -> str:
    if spread is None:
        return amount(metric, None)
    extent = (
        f" ({amount(metric, spread.low)} – {amount(metric, spread.high)})" if with_range else ""
    )
    return amount(metric, spread.mean) + extent
