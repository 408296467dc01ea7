"""`stream-playground tune`"""

import argparse
import math
import sys
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from playground.analysis import metrics_for
from playground.analysis.amounts import amount
from playground.cli import options
from playground.cli.tables import table
from playground.core.errors import InputError
from playground.core.recording import synthetic_count
from playground.formats import files_under, save_settings
from playground.settings import Settings
from playground.tuning import SEARCHED, Goals, Search, Standing

_FRONT_ROWS = 12
_FRONT_TIMES = ("latency_mean_ms", "first_text_ms")


def _positive(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < math.inf:
            return float(word)
    raise argparse.ArgumentTypeError(f"{word!r} is not a number above 0")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Goals apply to the mean over the recordings, and the best settings have the lowest mean "
        "latency that meets them. If none do, the nearest are shown but not saved, and the exit "
        "code is 1."
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="files or folders of replies")
    add("--max-bubbles", type=_positive, metavar="N", help="goal: at most so many bubbles")
    add("--max-first-text-ms", type=_positive, metavar="N", help="goal: first text by then")
    add(
        "--max-reader-wait-ms",
        type=_positive,
        metavar="N",
        help="goal: nothing to read for no longer",
    )
    add("--max-cost", type=_positive, metavar="N", help="goal: a reply costs at most this")
    add("--no-split-code", action="store_true", help="goal: every code block stays whole")
    add("--clean-cuts", action="store_true", help="goal: no cut in a sentence, table or markup")
    add(
        "--no-more-findings",
        action="store_true",
        help="goal: nearly the fewest findings, and no more than at the start",
    )
    add(
        "--lock",
        action="append",
        default=[],
        choices=SEARCHED,
        metavar="KEY",
        help=f"keep this setting as it is: {', '.join(SEARCHED)}",
    )
    options.add_reading(parser)
    options.add_settings(parser)
    add("--json", action="store_true", help="print JSON")
    add("-o", "--output", type=Path, metavar="F.toml", help="save the best settings")


def run(args: argparse.Namespace) -> int:
    settings, recordings = options.settings_from(args), options.recordings_from(args.files, args)
    if args.output and args.output.resolve() in map(Path.resolve, files_under(args.files)):
        raise InputError(f"{args.output} is among the replies; choose another name")
    if args.max_cost and not settings.channel_limits.price:
        raise InputError("--max-cost needs a price: add --set limits.price=N")
    goals = Goals(
        args.max_bubbles,
        args.max_first_text_ms,
        args.no_split_code,
        args.clean_cuts,
        args.no_more_findings,
        max_cost=args.max_cost,
        max_reader_wait_ms=args.max_reader_wait_ms,
    )
    search = Search(recordings, settings, goals, args.lock)
    looks = "{percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(total=1000, bar_format=looks, leave=False, disable=None, smoothing=0) as bar:
        for progress in search:
            bar.update(int(progress.share * 1000) - bar.n)
    standing = search.standing()
    assert standing
    if args.json:
        options.print_json(
            {
                "best": standing.best.to_dict(search.base),
                "front": [point.to_dict(search.base) for point in standing.front],
                "blocking": standing.blocking,
            }
        )
    else:
        print(_report(standing, search.base))
        if search.replies.is_sampled:
            size = search.replies.sample_size
            print(f"\nSearched on {size} replies; the figures are of all {len(recordings):,}.")
        if synthetic := synthetic_count(recordings):
            print(f"\nTiming is synthetic in {synthetic} of {len(recordings)} recordings.")
    if standing.blocking:
        print(standing.explanation, file=sys.stderr)
        return 1
    if args.output:
        save_settings(standing.best.settings(search.base), args.output)
        print(f"Saved {args.output}.", file=sys.stderr)
    return 0


def _report(standing: Standing, base: Settings) -> str:
    best = standing.best
    chosen = [[key, str(best.settings(base).get(key))] for key in SEARCHED]
    figures = [
        [label, amount(name, best.metrics[name])] for name, label in metrics_for([base]).items()
    ]
    front = [["bubbles", "latency", "first text", "boundary", "break", "bounds", "idle", "merged"]]
    step = math.ceil(len(standing.front) / _FRONT_ROWS)
    for point in standing.front[::step]:
        settings = point.settings(base)
        block, coalesce = settings.block, settings.coalesce
        front.append(
            [
                amount("bubbles", point.bubbles),
                *(amount(name, point.metrics[name]) for name in _FRONT_TIMES),
                block.boundary,
                block.break_preference,
                f"{block.min_chars}–{block.max_chars}",
                f"{coalesce.idle_ms} ms",
                f"{coalesce.min_chars}–{coalesce.max_chars}",
            ]
        )
    title = "Nearest settings" if standing.blocking else "Best settings"
    return "\n\n".join(
        [
            f"{title}\n{table(chosen, '<<')}",
            table(figures, "<>"),
            f"What more or fewer bubbles would give\n{table(front, '>>><<>>>')}",
        ]
    )
