"""`stream-playground compare`"""

import argparse

from playground.analysis import Comparison, Spread
from playground.cli import options
from playground.cli.tables import shown, table
from playground.simulation import simulate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With neither --a nor --b, text_end is compared with message_end."
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="recordings, saved streams or text"
    )
    options.add_settings(parser)
    options.add_sides(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    sides = options.sides_from(args)
    recordings = options.recordings_from(args.files)
    runs_a, runs_b = ([simulate(each, settings) for each in recordings] for settings in sides)
    comparison = Comparison(runs_a, runs_b)
    if args.json:
        titles = [{"title": each.title, "timing": each.timing} for each in recordings]
        options.print_json({**comparison.to_dict(), "recordings": titles})
        return 0
    many = len(recordings) > 1
    rows = [["", *comparison.labels]]
    rows += [
        [row.label, *(_cell(side, row.unit, many) for side in (row.a, row.b))]
        for row in comparison.rows
    ]
    print(comparison.verdict, table(rows, "<>>"), sep="\n\n", end="\n\n")
    for key in comparison.differences:
        print(f"{key}: {runs_a[0].settings.get(key)} against {runs_b[0].settings.get(key)}")
    if many:
        print(f"Means over {len(recordings)} recordings, with the lowest and the highest.")
    if synthetic := sum(each.timing == "synthetic" for each in recordings):
        print(f"Timing is synthetic in {synthetic} of {len(recordings)}.")
    return 0


def _cell(spread: Spread | None, unit: str, with_range: bool) -> str:
    if spread is None:
        return shown(None, unit)
    extent = f" ({shown(spread.low, unit)} – {shown(spread.high, unit)})" if with_range else ""
    return shown(spread.mean, unit) + extent
