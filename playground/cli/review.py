"""`stream-playground review`: check many replies, and list those that go wrong."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from playground.analysis import METRICS, Comparison, Finding, Metrics, Result
from playground.analysis.amounts import amount
from playground.analysis.result import HEADLINE
from playground.cli import options, reporting
from playground.cli.tables import one_line, table
from playground.core import Recording
from playground.core.errors import InputError
from playground.export.table import spreadsheet
from playground.formats import files_under, load_settings, write_atomically
from playground.formats.contents import Contents
from playground.formats.reading import stream_file
from playground.formats.settings_file import channels_of, dump_settings
from playground.review import Summary, SummaryContext, judge_all
from playground.review.change import BeforeAfter
from playground.review.judging import Task
from playground.review.markdown import (
    AFTER,
    BEFORE,
    comparison_markdown,
    headline,
    review_markdown,
    tally,
)
from playground.review.summary_context import origin_of
from playground.settings import CHANNELS, Settings
from playground.simulation import Observed, as_sent, simulate

_LISTED = 20


class _ReviewedReply(NamedTuple):
    title: str
    file: str
    number: int  # the reply's position in its file, from 1
    timing: str
    fields: Mapping[str, str]
    bot: Observed | None  # set if the reply is judged as it was sent; the calls are dropped


class _ChannelResults(NamedTuple):
    """The results on one channel, in the order of the replies."""

    settings: Settings
    results: Sequence[Result]
    change: BeforeAfter | None

    @property
    def order(self) -> list[int]:
        """The replies' indexes, worst first. With a baseline, the worst regression is first."""
        ranks: list[Any] = [each.badness for each in self.results]
        if self.change:
            ranks = list(map(Result.regression, self.change.old, self.results))
        return sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True)

    def shift(self, index: int) -> str:
        return self.change.old[index].shift_to(self.results[index]) if self.change else ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The exit code is 2 if a file could not be read (the others are still reviewed), else 1 "
        "if --fail-on applies on any channel, else 0."
    )
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files or folders of replies")
    options.add_reading(parser)
    options.add_settings(parser)
    add("--baseline", type=Path, metavar="OLD.toml", help="judge each reply against these settings")
    add(
        "--as-sent",
        action="store_true",
        help="judge the messages in a chat app's export as they were",
    )
    options.add_channels(parser)
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print JSON")
    shape.add_argument("--markdown", action="store_true", help="print a summary as Markdown")
    add("-o", "--output", type=Path, metavar="OUT.csv", help="save a row for each reply")
    reporting.add_report(parser)
    options.add_fail_on(parser, worse=True)


def run(args: argparse.Namespace) -> int:
    if not args.baseline and (args.report or "worse" in args.fail_on):
        flag = "--report" if args.report else "--fail-on worse"
        raise InputError(f"{flag} needs --baseline OLD.toml, the settings to compare with")
    if args.as_sent and args.baseline:
        raise InputError("--as-sent judges no settings, so it cannot go with --baseline")
    reporting.check_report(args)
    afters, files = options.channels_from(args), _files(args)
    afters = afters[:1] if args.as_sent else afters  # a message was sent on one app only
    befores = _baselines(afters, args) if args.baseline else []
    replies, results, skipped = _review(files, (*afters, *befores), args)
    channels = [
        _ChannelResults(after, new, None) for after, new in zip(afters, results, strict=False)
    ]
    for at, (before, old) in enumerate(zip(befores, results[len(afters) :], strict=True)):
        after, new, _ = channels[at]
        channels[at] = _ChannelResults(after, new, BeforeAfter(before, after, old, new))
    if args.output:
        write_atomically(args.output, _as_csv(replies, channels))
    if args.json:
        found = {each.settings.channel: _as_dict(replies, each, skipped) for each in channels}
        options.print_json(found[afters[0].channel] | ({"channels": found} if afters[1:] else {}))
    else:
        show = _as_markdown if args.markdown else _as_text
        print(*(show(replies, each, args) for each in channels), sep="\n\n\n")
    if args.report:
        _write_report(replies, channels, args)
    failures = [line for each in channels for line in _failures(each, len(channels) > 1, args)]
    print(*failures, sep="\n", end="\n" * bool(failures), file=sys.stderr)
    return 2 if skipped else 1 if failures else 0


def _baselines(afters: list[Settings], args: argparse.Namespace) -> list[Settings]:
    """Returns the baseline settings for each of `afters`.

    If neither file has channel tables and no channel was asked for, the baseline is used as it is,
    even if it is for another channel.
    """
    old, is_asked = (
        load_settings(args.baseline),
        args.channel or "channel" in options.pairs(args.set),
    )
    is_plain = not (is_asked or old.tables or afters[0].tables)
    befores = []
    for after in afters:
        ways = [each for each in channels_of(old) if each.channel in CHANNELS.ways(after.channel)]
        same = [each for each in ways if each.channel == after.channel]
        befores.append(old if is_plain else (*same, *ways, old.for_channel(after.channel))[0])
    return [options.covered(each) for each in befores]


def _failures(channel: _ChannelResults, is_named: bool, args: argparse.Namespace) -> Iterator[str]:
    counts = Summary(channel.results).findings
    failed = {kind: counts[kind] for kind in options.failing(counts, args)}
    if channel.change and "worse" in args.fail_on and (worse := channel.change.shifts["worse"]):
        failed["worse"] = worse
    where = f" on {channel.settings.channel}" * is_named
    return (f"--fail-on {kind}: {n} of {len(channel.results)}{where}" for kind, n in failed.items())


def _write_report(
    replies: list[_ReviewedReply], channels: list[_ChannelResults], args: argparse.Namespace
) -> None:
    def recording_at(index: int) -> Recording:
        reply = replies[index]
        recordings, _ = stream_file(reply.file, column=args.column, plain=args.plain_text)
        return next(islice(recordings, reply.number - 1, None))

    changes = [each.change for each in channels if each.change]
    text = dump_settings(*(each.settings for each in channels))
    titles = [reply.title for reply in replies]
    reporting.write_report(args, changes, recording_at, titles, _synthetic(replies), text)


def _files(args: argparse.Namespace) -> list[Path]:
    """Returns the input files without duplicates, leaving out an earlier run's CSV output."""
    files = {path.resolve(): path for path in files_under(args.paths)}
    if args.report and args.report.resolve() in files:
        raise InputError(f"{args.report} is among the replies; choose another name")
    if args.output:
        if args.output.suffix.lower() != ".csv":
            raise InputError(f"{args.output}: the name must end in .csv")
        if args.output.resolve() in files:
            if not _is_review(args.output):
                raise InputError(f"{args.output} is among the replies; choose another name")
            del files[args.output.resolve()]
    return list(files.values())


def _is_review(path: Path) -> bool:
    start = _as_csv([], []).strip()
    try:
        with path.open("rb") as file:
            return file.read(len(start)) == start
    except OSError:
        return False


def _review(
    files: list[Path], sides: tuple[Settings, ...], args: argparse.Namespace
) -> tuple[list[_ReviewedReply], list[Sequence[Result]], list[dict[str, str]]]:
    """Returns the replies, each side's results and the skipped files, reading a file at a time."""
    replies: list[_ReviewedReply] = []
    skipped: list[dict[str, str]] = []
    notes: dict[str, Path] = {}  # each note, and the first file that has it
    read = Contents()

    def checking(share: float) -> None:
        bar.set_description_str(f"reading {share:.0%}" if len(files) == 1 else "")

    def tasks() -> Iterator[Task]:
        for done, file in enumerate(files, 1):
            try:
                recordings, contents = stream_file(
                    file, column=args.column, plain=args.plain_text, progress=checking
                )
            except InputError as error:
                if len(files) == 1:
                    raise
                skipped.append({"file": str(file), "error": str(error)})
                bar.clear()
                options.name_skipped(error)
                continue
            read.add(contents)
            bar.total, bar.desc, name = read.replies + len(files) - done, "", str(file)
            for number, recording in enumerate(recordings, 1):
                for note in recording.notes:
                    notes.setdefault(note, file)
                bot = as_sent(recording) if args.as_sent else None
                fields = {sys.intern(key): it for key, it in recording.history.fields.items()}
                kept = bot and bot._replace(calls=())
                replies.append(
                    _ReviewedReply(recording.title, name, number, recording.timing, fields, kept)
                )
                yield Task(len(replies) - 1, recording, (bot,) if bot else sides)

    results = {}
    with tqdm(total=len(files), unit=" replies", leave=False, disable=None) as bar:
        for key, judged in judge_all(tasks()):
            results[key] = tuple(_compact(each, has_messages=args.json) for each in judged)
            bar.update()
    options.say_what_was_read(read)
    if args.as_sent and not read.messages:
        print(
            "note: these files hold no messages of a chat app, so all is simulated", file=sys.stderr
        )
    for note, file in list(notes.items())[:_LISTED]:
        print(f"note: {one_line(f'{file}: {note}', 400)}", file=sys.stderr)
    if not replies:
        raise InputError("none of the files holds a reply")
    return replies, list(zip(*(results[key] for key in range(len(replies))), strict=True)), skipped


def _compact(result: Result, *, has_messages: bool) -> Result:
    """Shrinks `result` by dropping its translatable messages, as there may be 100,000 results."""
    findings = (
        Finding(
            sys.intern(kind), t, sys.intern(str(message)) * has_messages, bubble, sys.intern(key)
        )
        for kind, t, message, bubble, key in result.findings
    )
    return result._replace(findings=tuple(findings))


def _synthetic(replies: list[_ReviewedReply]) -> int:
    return sum(reply.timing == "synthetic" for reply in replies)


def _basis(
    replies: list[_ReviewedReply], channel: _ChannelResults, args: argparse.Namespace
) -> SummaryContext:
    origin = replies[0].title if len(replies) == 1 else origin_of(args.paths)
    sides = (channel.change.before, channel.settings) if channel.change else (channel.settings,)
    origin *= args.quote or not args.markdown
    bots = [reply.bot for reply in replies if reply.bot]
    sources = bots[:1] if len(bots) == len(replies) else sides
    past = Counter(bot.past for bot in bots)
    return SummaryContext(len(replies), _synthetic(replies), origin, tuple(sources), past)


def _as_dict(
    replies: list[_ReviewedReply], channel: _ChannelResults, skipped: object
) -> dict[str, Any]:
    settings, results, change = channel

    def row_at(index: int) -> dict[str, Any]:
        title, file, number, timing, fields, bot = replies[index]
        row: dict[str, Any] = {"title": title, "file": file, "index": number, "timing": timing}
        row |= {"fields": fields, "as_sent": bool(bot)}
        row["metrics"] = results[index].metrics._asdict()
        row["findings"] = [finding._asdict() for finding in results[index].findings]
        if change:
            row |= {"change": channel.shift(index), "before": change.old[index].metrics._asdict()}
        return row

    summary = Summary(results).to_dict()
    summary |= {
        "settings": settings.to_dict(),
        "synthetic": _synthetic(replies),
        "as_sent": sum(bool(reply.bot) for reply in replies),
        "skipped": skipped,
    }
    if change:
        summary["changes"] = dict.fromkeys(("better", "worse", "mixed", "same"), 0) | change.shifts
        summary["before"] = Summary(change.old).to_dict() | {"settings": change.before.to_dict()}
    return {"replies": [partial(row_at, index) for index in channel.order], "summary": summary}


def _as_csv(replies: list[_ReviewedReply], channels: list[_ChannelResults]) -> bytes:
    is_plain = len(channels) < 2 and not any(each.change for each in channels)
    heads: tuple[str, ...] = (
        "title",
        "file",
        "index",
        "timing",
        "findings",
        "kinds",
        *Metrics._fields,
    )
    heads += () if is_plain else ("channel", "change")
    own = [name for name, _ in Counter(key for it in replies for key in it.fields).most_common(60)]

    def rows() -> Iterator[Sequence[object]]:
        yield (*heads, *(f"fields.{name}" if name in heads else name for name in own))
        for channel in channels:
            for index in channel.order:
                reply, result = replies[index], channel.results[index]
                cells = [*reply[:4], len(result.findings), " ".join(result.kinds), *result.metrics]
                cells += [channel.settings.channel, channel.shift(index)]
                yield (*cells[: len(heads)], *(reply.fields.get(name, "") for name in own))

    return spreadsheet(rows())


def _as_markdown(
    replies: list[_ReviewedReply], channel: _ChannelResults, args: argparse.Namespace
) -> str:
    basis, titles = _basis(replies, channel, args), [each.title for each in replies] * args.quote
    if not (change := channel.change):
        return review_markdown(basis, titles, channel.results).rstrip()
    runs_a, runs_b = ([simulate(Recording(), each)] for each in (change.before, change.after))
    comparison = Comparison(runs_a, runs_b, (change.old, change.new))
    return comparison_markdown(basis, titles, comparison, has_baseline=True).rstrip()


def _as_text(
    replies: list[_ReviewedReply], channel: _ChannelResults, args: argparse.Namespace
) -> str:
    summary, change = Summary(channel.results), channel.change
    about = _basis(replies, channel, args).lines(names=(BEFORE, AFTER))
    shifts = f"{tally(change.shifts.elements(), AFTER)} " if change else ""
    parts = [shifts + headline(summary), "\n".join(one_line(line, 1000) for line in about)]
    if summary.findings:
        parts.append(table([[k, f"{count:,}"] for k, count in summary.findings.items()], "<>"))
    lines = [["Reply", "File", "--reply", *(METRICS[name] for name in HEADLINE), ""]]
    for index in channel.order[:_LISTED]:
        reply, sides = replies[index], [channel.results[index]]
        sides = [change.old[index], *sides] if change else sides
        place = [one_line(reply.title, 36), one_line(reply.file, 60), str(reply.number)]
        figures = [[amount(name, it.figure(name)) for it in sides] for name in HEADLINE[:-1]]
        figures.append([" ".join(each.kinds) or "none" * len(sides[1:]) for each in sides])
        cells = (" → ".join(dict.fromkeys(each)) for each in figures)
        lines.append([*place, *cells, channel.shift(index)])
    parts.append(table(lines, "<<>>>><<"))
    if len(replies) > _LISTED:
        parts.append(f"These are the worst {_LISTED}; -o OUT.csv and --json give all.")
    return "\n\n".join(parts)
