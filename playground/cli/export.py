"""`stream-playground export`: save a replay as HTML, GIF, PNG, CSV or a workspace."""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from playground.app.preferences import LANGUAGES
from playground.app.sides import Sides
from playground.app.workspace import SceneStore, Workspace, holds_workspace, load_workspace
from playground.cli import options
from playground.core.errors import InputError
from playground.formats import load_settings, write_atomically
from playground.ui.export.job import WIDTHS, ExportJob, render, suffix_of

_WIDTH_RANGE = range(600, 2401)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "With --a or --b it shows A against B; otherwise the blocks beside the preview, "
        "or what a workspace has on show."
    )
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a recording, a saved stream, any text, or a workspace",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help="ends in .html, .gif, .png, .csv, or .json for a workspace",
    )
    parser.add_argument(
        "--show",
        action="store_true",
        help="every scene of a workspace as one page; without FILE, those made in the window",
    )
    parser.add_argument("--tour", action="store_true", help="with --show: add the built-in tour")
    options.add_reading(parser)
    options.add_settings(parser)
    options.add_sides(parser)
    parser.add_argument(
        "--language", choices=LANGUAGES, default="system", help="of labels and captions"
    )
    parser.add_argument(
        "--theme", choices=("light", "dark"), default="light", help="of a GIF or PNG"
    )
    parser.add_argument(
        "--width",
        type=int,
        metavar="PIXELS",
        help=f"of a GIF ({WIDTHS['.gif']}) or PNG ({WIDTHS['.png']})",
    )


def run(args: argparse.Namespace) -> int:
    suffix = suffix_of(args.output)
    if args.width is not None and args.width not in _WIDTH_RANGE:
        raise InputError(f"--width must be from {_WIDTH_RANGE[0]} to {_WIDTH_RANGE[-1]}")
    if args.file and os.path.realpath(args.file) == os.path.realpath(args.output):
        raise InputError(f"{args.output} is the input; choose another name for the export")
    workspace = _scenes(args) if args.show else _workspace(args)
    if len(workspace.recordings) > 1 and suffix != ".json":
        shown = " ".join(workspace.recordings[0].title[:80].split())
        print(f"{args.file} holds several replies; exporting {shown!r}.", file=sys.stderr)
    for note in (note for each in workspace.recordings[:1] for note in each.notes):
        print("Note:", " ".join(note.split()), file=sys.stderr)
    job = ExportJob(
        workspace,
        args.output,
        args.language,
        args.theme == "dark",
        args.width,
        args.show,
        args.tour,
    )
    with tqdm(total=1, leave=False, disable=None, bar_format="{l_bar}{bar}| {remaining}") as bar:
        content = render(job, lambda share: bar.update(share - bar.n))
    write_atomically(args.output, content)
    print(f"Saved {args.output} ({len(content):,} bytes).")
    return 0


def _scenes(args: argparse.Namespace) -> Workspace:
    if args.settings or args.set or args.a or args.b:
        raise InputError("--show takes no settings: each scene has its own")
    if args.file and os.path.isfile(args.file) and not holds_workspace(args.file):
        raise InputError(f"{args.file}: --show needs a workspace, which the window exports")
    scenes = load_workspace(args.file).scenes if args.file else SceneStore().load()
    if not (scenes or args.tour):
        holder = args.file or "the window"
        raise InputError(f"{holder} has no scenes; add one with F6, or give --tour")
    return Workspace(scenes=scenes)


def _workspace(args: argparse.Namespace) -> Workspace:
    if args.tour or not args.file:
        raise InputError("--tour needs --show" if args.tour else "give a FILE, or --show")
    if not args.plain_text and holds_workspace(args.file):
        workspace = load_workspace(args.file)
        if not workspace.recordings:
            advice = "; --show exports its scenes" if workspace.scenes else ""
            raise InputError(f"{args.file}: the workspace holds no recording{advice}")
    else:
        workspace = Workspace(options.recordings_from([args.file], args))
    a, b = Sides(load_settings(args.settings)) if args.settings else workspace.sides
    if not (args.a or args.b):
        changes = options.pairs(args.set)
        return replace(workspace, sides=Sides(a.updated(changes), b and b.updated(changes)))
    if args.settings or not workspace.compare:
        b = a
    sides = Sides(
        a.updated(options.pairs([*args.set, *args.a])),
        Sides(a, b).b.updated(options.pairs([*args.set, *args.b])),
    )
    return replace(workspace, sides=sides, compare=True)
