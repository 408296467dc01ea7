"""`stream-playground watch`: be the model and Telegram for a real bot, and judge its calls."""

import argparse
import asyncio
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playground.analysis import METRICS
from playground.analysis.amounts import amount, seconds
from playground.app.sides import Sides
from playground.app.workspace import Workspace, dump_workspace
from playground.cli import listening, options
from playground.cli.tables import one_line, table
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import write_atomically
from playground.formats.files import name_of, spare_path
from playground.settings import Settings
from playground.watch.explain import Explanation, explain
from playground.watch.setups import TOKEN
from playground.watch.watcher import PORT, QUIET_S, USER_ID, Watched, Watcher

_STATUS_S = 1


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="the replies to put through the bot, in turn")
    add("--json", action="store_true", help="print the runs as JSON")
    add("-o", "--output", type=Path, metavar="OUT", help="save that JSON; it opens as a workspace")
    add("--explain", action="store_true", help="find the native settings nearest to the bot")
    options.add_reading(parser)
    options.add_fail_on(parser)
    add(
        "--timeout",
        type=float,
        default=120,
        metavar="S",
        help="give up when the bot has not come, or not asked, for this long (default: 120)",
    )
    add(
        "--quiet",
        type=float,
        default=QUIET_S,
        metavar="S",
        help=f"a reply is over after this long without a call (default: {QUIET_S:g})",
    )
    add("--user", type=int, default=USER_ID, metavar="ID", help=f"who writes (default: {USER_ID})")
    listening.add_address(parser, PORT)
    options.add_settings(parser)


def run(args: argparse.Namespace) -> int:
    listening.check_address(args)
    if not (args.timeout > 0 and 0 < args.quiet <= 3600):
        raise InputError("--timeout must be above 0, and --quiet above 0 and at most 3600")
    settings, recordings = options.settings_from(args), options.recordings_from(args.files, args)
    if settings.channel not in ("telegram", "telegram-draft", "telegram-rich"):
        raise InputError(f"watch stands in for a private chat on Telegram, not {settings.channel}")
    if args.output and os.path.realpath(args.output) in map(os.path.realpath, args.files):
        raise InputError(f"{args.output} is an input; choose another name for the result")
    runs: list[Watched] = []
    try:
        asyncio.run(_watch(recordings, settings, args, runs))
    except asyncio.CancelledError:
        return 130
    finally:
        if runs:  # what was seen before a time-out or Ctrl+C is not lost
            if args.output and len(runs) < len(recordings):
                args.output = spare_path(args.output)
                _say(f"Only {len(runs)} of {len(recordings)} were seen; they go to {args.output}.")
            _report(runs, settings, args)
    kinds = {finding.kind for each in runs for finding in each.lane.findings}
    if failed := options.failing(sorted(kinds), args):
        _say(f"Failed on {', '.join(failed)}.")
    return 1 if failed else 0


async def _watch(
    recordings: Sequence[Recording],
    settings: Settings,
    args: argparse.Namespace,
    runs: list[Watched],
) -> None:
    if task := asyncio.current_task():
        listening.on_interrupt(task.cancel)
    watcher = Watcher(settings, user_id=args.user, quiet_s=args.quiet, timeout_s=args.timeout)
    async with watcher.serving(args.host, args.port, args.allow_host) as url:
        _say(f"Model     {url}/v1  (any name and key)")
        _say(f"Telegram  {url}     (any token, such as {TOKEN})")
        telling = asyncio.create_task(_tell_status(watcher))
        try:
            for number, recording in enumerate(recordings, 1):
                runs.append(await watcher.watch(recording))
                _say(f"Watched {number} of {len(recordings)}.")
        finally:
            telling.cancel()


async def _tell_status(watcher: Watcher) -> None:
    told = ""
    while True:
        await asyncio.sleep(_STATUS_S)
        if (status := watcher.status()) != told:
            _say(one_line(told := status, 400))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _report(runs: Sequence[Watched], settings: Settings, args: argparse.Namespace) -> None:
    result: dict[str, Any] = {"runs": [_run_dict(each) for each in runs]}
    parts, nearest = [_described(each) for each in runs], None
    if args.explain:
        try:
            nearest = explain([(each.recording, each.observed) for each in runs])
        except InputError as error:
            _say(error.message)
        else:
            result["explanation"] = nearest._asdict() | {"settings": nearest.changes}
            parts.append(_explained(nearest))
    if args.json:
        options.print_json(result)
    else:
        print("\n\n".join(parts))
    if args.output:
        workspace = Workspace(
            [each.recording for each in runs],
            Sides(settings, nearest.settings if nearest else settings),
            compare=True,
            watched=dict(enumerate(each.observed for each in runs)),
        )
        try:
            content = dump_workspace(workspace, name_of(args.output), **result)
        except InputError as error:
            _say(f"{error}, so it is saved as a result only, and not as a workspace.")
            content = json.dumps(result).encode()
        write_atomically(args.output, content)


def _run_dict(watched: Watched) -> dict[str, Any]:
    return {
        "title": watched.recording.title,
        "text": watched.recording.text,
        "observed": watched.lane.to_dict(),
        "asked_after_ms": watched.asked_after_ms,
    }


def _described(watched: Watched) -> str:
    lane = watched.lane
    rows: list[list[str]] = [["  Until it asks the model", seconds(watched.asked_after_ms)]]
    rows += [
        [f"  {label}", amount(metric, lane.figure(metric))]
        for metric, label in METRICS.items()
        if metric != "findings"
    ]
    findings = [
        f"  {seconds(each.t):>8}  {each.kind}: {one_line(each.message, 400)}"
        for each in lane.findings
    ]
    title = one_line(watched.recording.title, 60)
    return "\n".join([title, table(rows, "<>"), *(findings or ["  No findings."])])


def _explained(nearest: Explanation) -> str:
    flags = [f"--set {key}={str(value).lower()}" for key, value in nearest.changes.items()]
    return f"Nearest native settings: {' '.join(flags) or 'the defaults'}\n{nearest.verdict}"
