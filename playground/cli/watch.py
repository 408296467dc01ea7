"""`stream-playground watch`: be the model and the chat service for a real bot, and judge it."""

import argparse
import asyncio
import json
import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from playground.app.scorecard import Scorecard, render_scorecard
from playground.app.sides import Sides
from playground.app.workspace import Workspace, dump_workspace
from playground.cli import listening, options
from playground.cli.tables import one_line
from playground.cli.watch_text import described, explained, scorecard
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import write_atomically
from playground.formats.files import name_of, spare_path
from playground.settings import CHANNELS, Settings
from playground.watch.bot_process import CAN_ISOLATE, Launch
from playground.watch.environment import WARNING, host_names
from playground.watch.explain import explain
from playground.watch.stand_ins import STAND_INS
from playground.watch.trials import Trial, all_trials, chosen_trials
from playground.watch.verdicts import verdict_of
from playground.watch.watcher import OWN_HOSTS, PORT, QUIET_S, USER_ID, Watched, Watcher

_STATUS_S = 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [FILE...] [options] [-- COMMAND...]"
    parser.epilog = (
        "COMMAND starts your bot, which gets a proxy and made-up keys through its environment. "
        "The exit code is 1 if a trial fails or --fail-on applies, and 2 if the bot does not come."
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="the replies to put through the bot, in turn")
    add(
        "--trials",
        nargs="?",
        const="",
        metavar="NAME,...",
        help=f"play all or some of {', '.join(all_trials(Settings()))}; the default without FILE",
    )
    add("--channel", choices=STAND_INS, help="the service; by default, the first that the bot uses")
    add("--isolate", action="store_true", help="on Linux, give COMMAND no network but loopback")
    add(
        "--let-through",
        action="append",
        default=[],
        metavar="HOST",
        help="forward the bot's HTTPS to this host; may be repeated",
    )
    add("--report", type=Path, metavar="OUT.html", help="save the scorecard as a page")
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
    _check(args)
    settings = options.settings_from(args)
    watcher = Watcher(
        settings,
        service=_service(settings, args),
        user_id=args.user,
        quiet_s=args.quiet,
        timeout_s=args.timeout,
    )
    jobs: list[Recording | Trial] = [*options.recordings_from(args.files, args)]
    if args.trials is not None or not args.files:
        jobs += chosen_trials(settings, filter(None, re.split("[,，]", args.trials or "")))
    runs: list[Watched] = []
    try:
        asyncio.run(_watch(watcher, jobs, args, runs))
    except asyncio.CancelledError:
        return 130
    finally:
        card = Scorecard(runs, watcher.unknown_methods, watcher.proxy.blocked)
        if runs:  # runs that finished before a time-out or Ctrl+C are still reported
            if len(runs) < len(jobs):
                args.output, args.report = (
                    it and spare_path(it) for it in (args.output, args.report)
                )
                saved = " and ".join(str(each) for each in (args.output, args.report) if each)
                _say(
                    f"Only {len(runs)} of {len(jobs)} were seen"
                    + (saved and f"; they go to {saved}")
                    + "."
                )
            _report(card, settings, args)
    kinds = {finding.kind for each in runs for finding in each.lane.findings}
    failed = [verdict.trial.name for _, verdict in card.trials if not verdict.passed]
    if failed := failed + options.failing(sorted(kinds), args):
        _say(f"Failed on {', '.join(failed)}.")
    return 1 if failed else 0


def _check(args: argparse.Namespace) -> None:
    listening.check_address(args)
    if not (args.timeout > 0 and 0 < args.quiet <= 3600):
        raise InputError("--timeout must be above 0, and --quiet above 0 and at most 3600")
    if args.command == [] or (args.isolate and not args.command):
        raise InputError("give the command that starts the bot after --, as in: -- python bot.py")
    if args.report and args.report.suffix.lower() != ".html":
        raise InputError(f"{args.report}: the name must end in .html")
    for result in filter(None, (args.output, args.report)):
        if os.path.realpath(result) in map(os.path.realpath, [*args.files, *(args.command or ())]):
            raise InputError(f"{result} is an input; choose another name for the result")
    args.let_through = host_names(" ".join(args.let_through), OWN_HOSTS)


def _service(settings: Settings, args: argparse.Namespace) -> str:
    """Returns the chat service to stand in for, or "" to accept whichever the bot uses."""
    family = CHANNELS[settings.channel].family
    if not args.channel and (family not in STAND_INS or settings.channel == "telegram-group"):
        raise InputError(
            f"watch stands in for a private chat on Telegram, Slack or Discord, "
            f"not {settings.channel}"
        )
    is_named = "channel" in options.pairs(args.set) or settings.channel != Settings().channel
    return str(args.channel or family * is_named)


async def _watch(
    watcher: Watcher,
    jobs: Sequence[Recording | Trial],
    args: argparse.Namespace,
    runs: list[Watched],
) -> None:
    if task := asyncio.current_task():
        listening.on_interrupt(task.cancel)
    async with watcher.serving(args.host, args.port, args.allow_host) as url:
        watcher.proxy.let_through(args.let_through)
        _say(f"Model     {url}/v1  (any name and key)")
        _say(f"Telegram  {url}, or {url}/bot  (any token)")
        if not args.isolate:
            _say(WARNING + " --isolate rules that out." * (CAN_ISOLATE and bool(args.command)))
        if args.command:
            launch = Launch(args.command, isolate=args.isolate)
            await watcher.start_bot(launch, lambda line: _say(f"bot | {one_line(line, 2000)}"))
        else:
            _say("Or start the bot with these variables:")
            for name, value in watcher.variables.items():
                _say(f"  export {name}={shlex.quote(value)}")
        telling = asyncio.create_task(_tell_status(watcher))
        try:
            for number, job in enumerate(jobs, 1):
                runs.append(await watcher.watch(job))
                _say(f"Watched {number} of {len(jobs)}.")
        finally:
            telling.cancel()


async def _tell_status(watcher: Watcher) -> None:
    told = ""
    while True:
        await asyncio.sleep(_STATUS_S)
        if (status := watcher.status()) != told:
            _say(one_line(told := status, 400))


def _say(text: str) -> None:
    print(
        text + "\n", end="", file=sys.stderr, flush=True
    )  # The newline is part of the one write, because the bot's thread prints too.


def _report(card: Scorecard, settings: Settings, args: argparse.Namespace) -> None:
    runs, nearest = card.runs, None
    result: dict[str, Any] = {
        "runs": [_run_dict(each) for each in runs],
        "unknown_methods": card.unknown_methods,
        "blocked_hosts": card.blocked_hosts,
    }
    parts = [*(described(each) for each in runs if not each.trial), *scorecard(card)]
    if args.explain:
        try:
            nearest = explain([(each.recording, each.observed) for each in runs])
        except InputError as error:
            _say(error.message)
        else:
            result["explanation"] = nearest._asdict() | {"settings": nearest.changes}
            parts.append(explained(nearest))
    if args.json:
        options.print_json(result)
    else:
        print("\n\n".join(parts))
    if args.report:
        write_atomically(args.report, render_scorecard(card))
    if args.output:
        settings = settings.updated({"channel": runs[0].observed.settings.channel_limits.family})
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
        **(verdict_of(watched).to_dict() if watched.trial else {}),
        "channel": watched.observed.settings.channel,
        "observed": watched.lane.to_dict(),
        "methods": watched.methods,
        "refused": [each._asdict() for each in watched.observed.refused],
        "asked_after_ms": watched.asked_after_ms,
    }
