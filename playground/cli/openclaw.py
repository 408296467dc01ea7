"""`stream-playground openclaw`: check a config, or export settings as one."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playground.cli.options import add_settings, file_settings, pairs, print_json, settings_from
from playground.core.errors import InputError
from playground.formats import read_text, write_atomically
from playground.formats.files import name_of
from playground.formats.openclaw_config import read_verbatim, replace_unchanged
from playground.lanes import Notice
from playground.rules.openclaw import (
    FATAL_KINDS,
    VERSION,
    Config,
    ConfigReport,
    export_config,
    patch_config,
    refuse_existing,
)
from playground.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="{check,export}")
    job = f"show what OpenClaw {VERSION} makes of a config; exit 1 if it loses text or is refused"
    check = actions.add_parser("check", help=job, description=job)
    check.add_argument("config", metavar="CONFIG", help="an openclaw.json, whole or a fragment")
    check.add_argument("--json", action="store_true", help="print JSON")
    job = "print the smallest config fragment that gives these settings, or patch your config"
    export = actions.add_parser("export", help=job, description=job)
    target = export.add_mutually_exclusive_group()
    target.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a new file")
    target.add_argument(
        "--patch", type=Path, metavar="CONFIG", help="show the change to this file, then ask"
    )
    export.add_argument("--yes", action="store_true", help="write the patch without asking")
    for action in (check, export):
        add_settings(action)
        action.add_argument(
            "--channel",
            dest="set",
            action="append",
            type="channel={}".format,
            metavar="NAME",
            help="short for --set channel=NAME",
        )
        action.add_argument("--account", metavar="ID", help="only this account of the channel")


def run(args: argparse.Namespace) -> int:
    if args.action == "check":
        return _check(args)
    if args.yes and not args.patch:
        raise InputError("--yes confirms a patch; name the file with --patch")
    return _patch(args) if args.patch else _export(args)


def _export(args: argparse.Namespace) -> int:
    export = export_config(settings_from(args), args.account)
    if args.output:
        refuse_existing(args.output)
        write_atomically(args.output, export.text)
    else:
        print(export.text, end="")
    for note in export.notes:
        _note(note)
    return 0


def _patch(args: argparse.Namespace) -> int:
    text, name = read_verbatim(args.patch), name_of(args.patch)
    patch = patch_config(text, name, settings_from(args), args.account)
    print(patch.diff, end="", flush=True)
    for notice in patch.notices:
        _note(notice.message)
    if not patch.diff:
        _note(f"{name} already gives these settings.")
        return 0
    _note("The diff hides comments and other values as …; in the file they stay as they are.")
    if args.yes or _is_confirmed(f"Write this to {name}? [y/N] "):
        replace_unchanged(args.patch, text, patch.text)
        _note(f"Wrote {name}.")
    else:
        _note("Nothing was written. Add --yes to write it.")
    return 0


def _is_confirmed(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _note(text: str) -> None:
    print("note:", text, file=sys.stderr)


def _check(args: argparse.Namespace) -> int:
    config, changes = Config(read_text(args.config), name_of(args.config)), pairs(args.set)
    # The config may name a channel that is not simulated, so it is kept out of the settings.
    chosen = changes.pop("channel", "")
    base = file_settings(args).updated(changes)
    if args.settings and not chosen and (config.has(base.channel) or not config.channels):
        chosen = base.channel
    reports = list(_reports(config, base, [chosen] if chosen else config.channels, args.account))
    shared = config.notices(chosen)
    if args.json:
        live = [report for report in reports if report.state != "disabled"]
        print_json([_as_dict(report, shared) for report in live or reports])
    else:
        parts = [list(_lines(report, is_clean=not shared)) for report in reports]
        parts += [["the whole file", *map(_line, shared)]] if shared else []
        print("\n\n".join("\n".join(lines) for lines in parts))
    notices = [*shared, *(notice for report in reports for notice in report.notices)]
    return int(any(notice.kind in FATAL_KINDS for notice in notices))


def _reports(
    config: Config, base: Settings, channels: list[str], account: str | None
) -> Iterator[ConfigReport]:
    if not channels:
        yield config.report(base, None)
    if account:
        channels = [each for each in channels if account in config.accounts(each)] or channels[:1]
    for channel in channels:
        names: list[str | None] = [account] if account else [*config.accounts(channel)]
        for name in names or [None]:
            yield config.report(base, channel, name)


def _lines(report: ConfigReport, *, is_clean: bool) -> Iterator[str]:
    channel = report.channel or "no channel"
    yield f"{channel}, account {report.account}" if report.account else channel
    for each in report.decisions:
        if report.imported:
            yield f"  {each.setting:<23} {each.shown:<12} {each.reason}"
        else:
            yield f"  {each.key} = {each.shown}"
    yield from map(_line, report.notices)
    if is_clean and not report.notices:
        yield "  no warnings"


def _line(notice: Notice) -> str:
    return f"  {'ERROR' if notice.kind in FATAL_KINDS else 'warning'}: {notice.message}"


def _as_dict(report: ConfigReport, shared: Sequence[Notice]) -> dict[str, Any]:
    return {
        "channel": report.channel,
        "account": report.account,
        "state": report.state,
        "values": [decision._asdict() for decision in report.decisions],
        "warnings": [
            {"kind": notice.kind, "setting": notice.setting, "message": notice.message}
            for notice in (*report.notices, *shared)
        ],
    }
