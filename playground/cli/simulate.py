"""`stream-playground simulate`: print the bubbles, metrics and findings of one reply."""

import argparse
import sys
from pathlib import Path

from playground.analysis import Lane, Run, metrics_for
from playground.analysis.amounts import amount, seconds
from playground.cli import options
from playground.cli.tables import one_line, table
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import read_text
from playground.settings import Settings
from playground.simulation import simulate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a file or folder of replies; - reads standard input"
    )
    options.add_reading(parser)
    options.add_settings(parser)
    parser.add_argument(
        "--openclaw-config", type=Path, metavar="F", help="predict OpenClaw with this config"
    )
    parser.add_argument("--reply", type=int, metavar="N", help="which one, in a file with several")
    parser.add_argument("--json", action="store_true", help="print the whole run as JSON")


def run(args: argparse.Namespace) -> int:
    settings = _openclaw_settings(args) if args.openclaw_config else options.settings_from(args)
    recording = _chosen_reply(args)
    result = simulate(recording, settings)
    for note in recording.notes:
        print(f"note: {one_line(note, 400)}", file=sys.stderr)
    if args.json:
        options.print_json(result.to_dict())
    else:
        print(_report(recording, result))
    return 0


def _chosen_reply(args: argparse.Namespace) -> Recording:
    recordings = options.recordings_from([args.file], args)
    count = len(recordings)
    if args.reply is None:
        if count > 1:
            print(f"note: this is reply 1 of {count}; choose another with --reply", file=sys.stderr)
        return recordings[0]
    if not 1 <= args.reply <= count:
        raise InputError(f"{args.file}: --reply must be from 1 to {count}")
    return recordings[int(args.reply) - 1]


def _openclaw_settings(args: argparse.Namespace) -> Settings:
    from playground.rules.openclaw import import_config

    changes = options.pairs(args.set)
    # The channel decides which of the config's keys count, so it is set first.
    first = {key: value for key, value in changes.items() if key in ("channel", "openclaw.api")}
    base = options.file_settings(args).updated(first)
    text, is_chosen = read_text(args.openclaw_config), bool(args.settings or "channel" in first)
    imported = import_config(text, str(args.openclaw_config), base, is_chosen=is_chosen)
    for warning in imported.warnings:
        print(f"warning: {one_line(warning, 400)}", file=sys.stderr)
    return imported.settings.updated(changes)


def _report(recording: Recording, result: Run) -> str:
    settings, lane = result.settings, result.delivered_lane
    parts = [
        f"{one_line(recording.title, 60)} · {seconds(recording.duration_ms)}, "
        f"{recording.timing} timing · {settings.channel}, {settings.rules} rules"
    ]
    if result.transcript.error:
        parts.append(f"The stream ended in an error: {one_line(result.transcript.error)}")
    parts += [_bubbles(lane), _metrics(result)]
    findings = [f"  {seconds(each.t):>8}  {one_line(each.message, 400)}" for each in lane.findings]
    parts.append("\n".join(["Findings", *findings]) if findings else "No findings.")
    return "\n\n".join(parts)


def _bubbles(lane: Lane) -> str:
    rows: list[tuple[str, ...]] = [
        ("#", "sent", "chars", "cause", "break", "idle", "pacing", "rate", "text")
    ]
    for number, bubble in enumerate(lane.bubbles, 1):
        waits = (seconds(wait) if wait else "–" for wait in bubble.waits)
        when, text = seconds(bubble.t), one_line(bubble.text, 40)
        rows.append((str(number), when, str(len(bubble.text)), bubble.cause, *waits, text))
    return table(rows, ">>><>>>><") if lane.bubbles else "No bubbles."


def _metrics(result: Run) -> str:
    lanes = (result.block, result.preview)
    roles = ("delivered" if lane.name == result.delivered else "what if" for lane in lanes)
    rows = [["", *(f"{lane.name} ({role})" for lane, role in zip(lanes, roles, strict=True))]]
    for metric, label in metrics_for([result.settings]).items():
        if metric != "findings":
            rows.append([label, *(amount(metric, lane.figure(metric)) for lane in lanes)])
    return table(rows, "<>>")
