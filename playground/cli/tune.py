"""`stream-playground tune`: search for the settings that meet the user's goals."""

import argparse
import math
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from playground.analysis import metrics_for
from playground.analysis.amounts import amount
from playground.analysis.result import HEADLINE
from playground.cli import options, reporting
from playground.cli.tables import table
from playground.core import Recording
from playground.core.errors import InputError
from playground.core.recording import synthetic_count
from playground.formats import files_under, write_atomically
from playground.formats.settings_file import channels_of, dump_settings
from playground.review.change import judge_changes
from playground.settings import Settings
from playground.tuning import SEARCHED, Goals, Point, Ranking, Search
from playground.tuning.advice import advice
from playground.tuning.goals import AIMS, SHARES
from playground.tuning.space import PRESET_KEYS
from playground.tuning.ways import WAYS

_Tuned = list[tuple[Settings, Ranking]]  # each channel's starting settings and its ranking


def _positive(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) < math.inf:
            return float(word)
    raise argparse.ArgumentTypeError(f"{word!r} is not a number above 0")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The recommended settings meet the goals with the lowest mean reader's wait. Without a "
        "goal, they have no more bubbles than today and nearly the fewest findings. If no settings "
        "meet the goals, the nearest are shown but not saved, and the exit code is 1."
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="files or folders of replies")
    options.add_channels(parser)
    add("--over", choices=tuple(SHARES), default="mean", help="what the goals apply to")
    add("--aim", choices=tuple(AIMS), default="reader-wait", help="the mean to make smallest")
    add("--allow-preview", action="store_true", help="the bot can edit, so a preview may be saved")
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
        choices=(*SEARCHED, *PRESET_KEYS),
        metavar="KEY",
        help=f"keep this setting as it is: {', '.join((*SEARCHED, *PRESET_KEYS))}",
    )
    options.add_reading(parser)
    options.add_settings(parser)
    add("--json", action="store_true", help="print JSON")
    add("-o", "--output", type=Path, metavar="F.toml", help="save the best settings")
    reporting.add_report(parser)


def run(args: argparse.Namespace) -> int:
    channels, recordings = options.channels_from(args), options.recordings_from(args.files, args)
    inputs = {path.resolve() for path in files_under(args.files)}
    for output in (args.output, args.report):
        if output and output.resolve() in inputs:
            raise InputError(f"{output} is among the replies; choose another name")
    reporting.check_report(args, len(recordings))
    if args.max_cost and not any(each.channel_limits.price for each in channels):
        raise InputError("--max-cost needs a price: add --set limits.price=N")
    tuned = [(each, _search(recordings, each, args)) for each in channels]
    if args.json:
        results = {base.channel: _as_dict(base, ranking) for base, ranking in tuned}
        options.print_json(results[channels[0].channel] | {"channels": results})
    else:
        print(*(_report(*each, args.allow_preview) for each in tuned), sep="\n\n\n")
        if synthetic := synthetic_count(recordings):
            print(f"\nTiming is synthetic in {synthetic} of {len(recordings)} recordings.")
    blocked = [(base, ranking) for base, ranking in tuned if ranking.blocking]
    for base, ranking in blocked:
        print(f"{base.channel}: " * (len(tuned) > 1) + f"{ranking.obstacle}", file=sys.stderr)
    if not blocked:
        _save(tuned, recordings, args)
    return 1 if blocked else 0


def _search(recordings: Sequence[Recording], base: Settings, args: argparse.Namespace) -> Ranking:
    goals = Goals(
        args.max_bubbles,
        args.max_first_text_ms,
        args.no_split_code,
        args.clean_cuts,
        args.no_more_findings,
        max_cost=args.max_cost,
        max_reader_wait_ms=args.max_reader_wait_ms,
        over=args.over,
        aim=AIMS[args.aim],
        allow_preview=args.allow_preview,
    )
    # Without any limit, the shortest wait would come from a flood of bubbles.
    if not goals.ceilings and args.aim == "reader-wait":
        goals = replace(goals, few_findings=True, few_bubbles=not goals.few_findings)
    search = Search(recordings, base, goals, args.lock)
    looks = base.channel + " {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(total=1000, bar_format=looks, leave=False, disable=None, smoothing=0) as bar:
        for progress in search:
            bar.update(int(progress.share * 1000) - bar.n)
    ranking = search.ranking()
    assert ranking
    return ranking


def _save(tuned: _Tuned, recordings: Sequence[Recording], args: argparse.Namespace) -> None:
    """Writes the tuned settings and the report, keeping the tables of untuned channels."""
    sides = [(base, ranking.best.settings(base)) for base, ranking in tuned]
    start, channels = options.given_settings(args), {after.channel: after for _, after in sides}
    kept = [each for each in channels_of(start) if start.tables and each.channel not in channels]
    common = start.tables.common if start.tables else start
    text = dump_settings(*channels.values(), *kept, common=common)
    if args.output:
        write_atomically(args.output, text)
        print(f"Saved {args.output}.", file=sys.stderr)
    if args.report:
        changes, titles = judge_changes(recordings, sides), [each.title for each in recordings]
        synthetic = synthetic_count(recordings)
        reporting.write_report(args, changes, recordings.__getitem__, titles, synthetic, text)


def _as_dict(base: Settings, ranking: Ranking) -> dict[str, Any]:
    return {
        "best": ranking.best.to_dict(base),
        "before": ranking.today and ranking.today.to_dict(base),
        "ways": {way: point.to_dict(base) for way, point in ranking.ways.items()},
        "front": [point.to_dict(base) for point in ranking.front],
        "blocking": ranking.blocking,
    }


def _report(base: Settings, ranking: Ranking, allows_preview: bool) -> str:
    best, today, goals = ranking.best, ranking.today, ranking.goals
    assert today
    after, names = best.settings(base), metrics_for([base])
    wanted = ", ".join(goals.worded(name) for name in goals.ceilings)
    figures = [["", "Before", "After", "Worst before", "Worst after"]]
    for name, label in names.items():
        worst = (it.figure(name, "worst") if name in it.tails else None for it in (today, best))
        means = (each.metrics[name] for each in (today, best))
        figures.append([label, *(amount(name, value) for value in (*means, *worst))])
    changes = [[key, f"{base.get(key)} → {after.get(key)}"] for key in after.differences(base)]
    ways = [["", "Most bubbles", *(names[name] for name in HEADLINE), ""]]
    ways.append(["Today", *_figures(today), ""])
    for way, point in ranking.ways.items():
        remark = "misses a goal" * bool(goals.missed(point))
        if way == "preview" and not allows_preview:
            remark = remark or "needs --allow-preview"
        title = f"{WAYS[way].title} ({way})"
        ways.append([title, *_figures(point), remark or "recommended" * (point is best)])
    title = "Nearest settings" if ranking.blocking else "Best settings"
    return "\n\n".join(
        [
            f"{base.channel_limits.title}: {advice(today, best)}"
            + f"\nGoals, for {SHARES[goals.over]}: {wanted}." * bool(wanted),
            f"{title}\n{table(changes, '<<') if changes else 'Yours, as they are.'}",
            table(figures, "<>>>>"),
            f"The best of each way to deliver\n{table(ways, '<>>>>><')}",
        ]
    )


def _figures(point: Point) -> Iterable[str]:
    means = (amount(name, point.metrics[name]) for name in HEADLINE)
    return amount("bubbles", point.figure("bubbles", "worst")), *means
