"""Arguments that several commands share."""

import argparse
import json
import sys
from collections.abc import Iterable
from functools import partial
from itertools import islice
from operator import call
from pathlib import Path

from playground.cli.tables import one_line
from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import load_settings
from playground.formats.contents import Contents
from playground.formats.reading import load_path
from playground.formats.settings_file import channels_of
from playground.settings import Settings


def add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--column", metavar="NAME", help="the column, JSON key or sender that has the replies"
    )
    parser.add_argument(
        "--plain-text", action="store_true", help="take each file as one reply, even if it is JSON"
    )


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--settings", type=Path, metavar="F.toml", help="start from this file")
    _add_pairs(parser, "--set", "change one setting, such as block.min_chars=120", nargs=1)


def add_channels(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        action="append",
        default=[],
        metavar="NAME",
        help="may be repeated; by default, each channel that the settings file has",
    )


def channels_from(args: argparse.Namespace) -> list[Settings]:
    """The settings of each channel that is asked for."""
    settings = given_settings(args)
    if args.channel:
        found = [settings.for_channel(name) for name in args.channel]
    else:
        found = [settings] if "channel" in pairs(args.set) else channels_of(settings)
    return [covered(each) for each in {each.channel: each for each in found}.values()]


def add_fail_on(parser: argparse.ArgumentParser, *, worse: bool = False) -> None:
    from playground.analysis.result import KINDS  # `deliver` needs none of the analysis

    parser.add_argument(
        "--fail-on",
        action="extend",
        type=partial(_kinds, ("any", *["worse"] * worse, *KINDS)),
        default=[],
        metavar="KIND",
        help=f"exit 1 if a reply has this finding: any, {', '.join(KINDS)}"
        + "; or, with worse, if it is worse than under --baseline" * worse,
    )


def _kinds(known: tuple[str, ...], word: str) -> list[str]:
    kinds = [each.strip().lower().replace("-", "_") for each in word.split(",")]
    if unknown := [kind for kind in kinds if kind not in known]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(known)}")
    return kinds


def failing(kinds: Iterable[str], args: argparse.Namespace) -> list[str]:
    """Returns the members of `kinds` that --fail-on applies to."""
    return [kind for kind in kinds if kind in args.fail_on or "any" in args.fail_on]


def add_quote(parser: argparse.ArgumentParser) -> None:
    job = "let a summary or report give users' questions, titles and file names"
    parser.add_argument("--quote", action="store_true", help=job)


def add_sides(parser: argparse.ArgumentParser) -> None:
    _add_pairs(parser, "--a", "settings of side A only", nargs="+")
    _add_pairs(parser, "--b", "settings of side B only", nargs="+")


def _add_pairs(parser: argparse.ArgumentParser, flag: str, job: str, nargs: int | str) -> None:
    parser.add_argument(
        flag, action="extend", nargs=nargs, default=[], metavar="KEY=VALUE", help=job
    )


def pairs(words: Iterable[str]) -> dict[str, str]:
    values = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise InputError(f"{word!r} is not KEY=VALUE, such as block.min_chars=120")
        values[key.strip()] = value.strip().strip("\"'")
    return values


def file_settings(args: argparse.Namespace) -> Settings:
    return load_settings(args.settings) if args.settings else Settings()


def given_settings(args: argparse.Namespace, side: Iterable[str] = ()) -> Settings:
    """The file's settings, changed by --set and then by `side`."""
    return changed(file_settings(args), pairs([*args.set, *side]))


def changed(settings: Settings, values: dict[str, str]) -> Settings:
    """Applies `values` to `settings`. A new channel also brings its table from the file."""
    if "channel" in values:
        settings = settings.for_channel(values["channel"])
    return settings.updated({key: value for key, value in values.items() if key != "channel"})


def settings_from(args: argparse.Namespace, side: Iterable[str] = ()) -> Settings:
    """Returns the given settings, or raises InputError if their rules cannot simulate them."""
    return covered(given_settings(args, side))


def covered(settings: Settings) -> Settings:
    # Imported late: it loads numpy, which `deliver` does not need.
    from playground.simulation import rules_of

    if refusal := rules_of(settings).refusal(settings):
        raise InputError(refusal)
    return settings


def sides_from(args: argparse.Namespace) -> tuple[Settings, Settings]:
    """Returns settings A and B. Without --a or --b, they compare text_end with message_end."""
    if args.a or args.b:
        return settings_from(args, args.a), settings_from(args, args.b)
    return (
        settings_from(args, ["block.boundary=text_end"]),
        settings_from(args, ["block.boundary=message_end"]),
    )


def recordings_from(paths: Iterable[str | Path], args: argparse.Namespace) -> list[Recording]:
    """Loads `paths` with the `add_reading` flags. Bad files in a folder are named and skipped."""
    recordings, contents = [], Contents()
    for path in paths:
        loaded = load_path(path, column=args.column, plain=args.plain_text)
        for error in loaded.skipped.values():
            name_skipped(error)
        recordings += loaded.recordings()
        contents.add(loaded.contents)
    say_what_was_read(contents)
    return recordings


def say_what_was_read(contents: Contents) -> None:
    if contents.kinds:
        print(one_line(contents.line(), 600), file=sys.stderr)


def name_skipped(error: InputError) -> None:
    print("skipped", " ".join(str(error).splitlines()), file=sys.stderr)


def print_json(value: object) -> None:
    """Prints `value` as JSON. A function in it is called only when reached, to save memory."""
    pieces = json.JSONEncoder(ensure_ascii=False, indent=2, default=call).iterencode(value)
    while text := "".join(islice(pieces, 10_000)):
        sys.stdout.write(text)
    print()
