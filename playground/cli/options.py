"""Arguments that several commands share."""

import argparse
import json
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from playground.core import Recording
from playground.core.errors import InputError
from playground.formats import load_all, load_settings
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


def add_fail_on(parser: argparse.ArgumentParser) -> None:
    from playground.analysis.result import KINDS  # `deliver` needs none of the analysis

    parser.add_argument(
        "--fail-on",
        action="extend",
        type=_kinds,
        default=[],
        metavar="KIND",
        help=f"exit 1 if a reply has this finding: any, {', '.join(KINDS)}",
    )


def _kinds(word: str) -> list[str]:
    from playground.analysis.result import KINDS

    kinds = [each.strip().lower().replace("-", "_") for each in word.split(",")]
    if unknown := [kind for kind in kinds if kind not in (*KINDS, "any")]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of any, {', '.join(KINDS)}")
    return kinds


def failing(kinds: Iterable[str], args: argparse.Namespace) -> list[str]:
    """Those of `kinds` that --fail-on names."""
    return [kind for kind in kinds if kind in args.fail_on or "any" in args.fail_on]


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
    return file_settings(args).updated(pairs([*args.set, *side]))


def settings_from(args: argparse.Namespace, side: Iterable[str] = ()) -> Settings:
    """Those that were given, if their rules can predict with them."""
    from playground.simulation import rules_of  # which loads numpy, and `deliver` needs none

    settings = given_settings(args, side)
    if refusal := rules_of(settings).refusal(settings):
        raise InputError(refusal)
    return settings


def sides_from(args: argparse.Namespace) -> tuple[Settings, Settings]:
    """A and B. With neither --a nor --b they are the two boundaries."""
    if args.a or args.b:
        return settings_from(args, args.a), settings_from(args, args.b)
    return (
        settings_from(args, ["block.boundary=text_end"]),
        settings_from(args, ["block.boundary=message_end"]),
    )


def recordings_from(paths: Iterable[str | Path], args: argparse.Namespace) -> list[Recording]:
    """As the flags of `add_reading` say. A bad file in a folder is named and skipped."""
    load = partial(load_all, column=args.column, plain=args.plain_text, skipped=name_skipped)
    return [recording for path in paths for recording in load(path)]


def name_skipped(error: InputError) -> None:
    print("skipped", " ".join(str(error).splitlines()), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))
