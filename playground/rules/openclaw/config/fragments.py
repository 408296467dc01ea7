"""Parses a whole OpenClaw config, or a pasted fragment of one, into a config object."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from playground.core.errors import InputError
from playground.core.fenced import unfenced
from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import (
    MAX_DEPTH,
    ConfigNode,
    check_length,
    loads,
    put,
    shown_name,
    too_deep,
)
from playground.rules.openclaw.config.names import (
    AGENT_KEYS,
    BUILT_IN_CHANNELS,
    CHANNEL_KEYS,
    CHAT_LISTS,
    PLUGIN_CHANNELS,
    ROOT_KEYS,
    STREAMING_KEYS,
)

_MAX_LINES = 5000
_GAP = r"(?:\s|//.*+|/\*(?s:.*?)\*/)*+"
_BRACED = re.compile(rf"{_GAP}[{{\[]")
_BRACELESS = re.compile(rf"""{_GAP}(?:"[^"\n]*+"|'[^'\n]*+'|[\w$]++)\s*+[:：]""")
_STEP = re.compile(r"""\[(?:"([^"]*+)"|'([^']*+)'|([^\]]*+))\]|([^.\[]++)""")
_COMMAND = re.compile(r"(?:[$>] *+)?(?:npx |pnpm )?openclaw\s")
_ASSIGNMENT = re.compile(
    r"""(?:[-*] ++)?["'`]?(?P<key>[\w$-]++(?:\.[\w$-]++|\[[^\]\n]*+\])*+)["'`]?"""
    r"\s*+[:=]\s*+(?P<value>\S.*)"
)
_BARE_WORD = re.compile(r"([^\s\"'“‘{\[,]++),?(?:\s++(?:#|//).*)?")
_COMMENT = ("#", "//")
_VALUE_FLAGS = ("--json", "--strict-json", "--merge", "--replace")
_CHANNEL_PARTS = frozenset((*CHANNEL_KEYS, "accounts", *CHAT_LISTS)) - {"channels", *AGENT_KEYS}
_APP_CREDENTIALS = frozenset(("appId", "appSecret", "clientId", "clientSecret"))


class Parsed(NamedTuple):
    root: ConfigNode
    notices: list[Notice]  # about keys that were read as if they stood elsewhere
    is_whole: bool  # the text is a complete config, and needed no repair to give `root`


def parse(text: str, name: str) -> Parsed:
    check_length(text, name)
    plain = text.removeprefix("\ufeff")
    if not plain.strip():
        raise InputError(Phrase("{file}: the file is empty", file=name))
    body = unfenced(plain)
    is_braced = bool(_BRACED.match(body))
    if is_braced:
        body = body.rstrip().removesuffix(",") if body.rstrip().endswith("},") else body
    values = loads(body, name) if is_braced else _unbraced(body, name)
    if not isinstance(values, dict):
        raise InputError(Phrase("{file}: an OpenClaw config must be an object", file=name))
    is_file = not ROOT_KEYS.isdisjoint(values)
    moves = list(_settle(values, name))
    if values and ROOT_KEYS.isdisjoint(values) and not has_channel_parts(values):
        raise InputError(
            Phrase(
                "{file}: nothing here says where in a config these keys stand; "
                "include the agents or channels key above them",
                file=name,
            )
        )
    notices = [_moved(*move, is_file=is_file) for move in moves[:50]] if is_braced else []
    return Parsed(ConfigNode(name, "", values), notices, is_braced and body == plain and not moves)


def has_channel_parts(values: dict[str, Any]) -> bool:
    return not _CHANNEL_PARTS.isdisjoint(values)


def _unbraced(text: str, name: str) -> object:
    try:
        return loads(text, name, "{}" if _BRACELESS.match(text) else "")
    except InputError:
        lines = (line.strip() for line in text.split("\n"))
        first = next((line for line in lines if line and not line.startswith(_COMMENT)), "")
        if not (_COMMAND.match(first) or _assignment(first)):
            raise
    return _from_lines(text, name)


def _assignment(line: str) -> re.Match[str] | None:
    match = _ASSIGNMENT.fullmatch(line)
    return match if match and ("." in match["key"] or match["key"] in STREAMING_KEYS) else None


def _from_lines(text: str, name: str) -> dict[str, Any]:
    """Lines of `openclaw config set KEY VALUE`, `KEY: VALUE` or `KEY = VALUE`."""
    values: dict[str, Any] = {}
    lines = text.split("\n")
    if len(lines) > _MAX_LINES:
        raise InputError(
            Phrase("{file}: more than the limit of {limit} lines", file=name, limit=_MAX_LINES)
        )
    numbered = enumerate((line.strip() for line in lines), 1)
    for number, line in numbered:
        if not line or line.startswith(_COMMENT):
            continue
        parts, depth = [line], _opened(line)
        while (depth > 0 or parts[-1].endswith("\\")) and (more := next(numbered, None)):
            parts.append(more[1])
            depth += _opened(more[1])
        if not _obey("\n".join(parts).replace("\\\n", " "), values, name):
            raise InputError(
                Phrase(
                    "{file}, line {line}: expected KEY: VALUE with a dotted key, "
                    "or openclaw config set KEY VALUE",
                    file=name,
                    line=number,
                )
            )
    return values


def _opened(line: str) -> int:
    return line.count("{") + line.count("[") - line.count("}") - line.count("]")


def _obey(statement: str, values: dict[str, Any], name: str) -> bool:
    """Applies a statement to `values`. Returns False if it is not understood."""
    first, newline, rest = statement.partition("\n")
    if match := _assignment(first):
        written = (match["value"] + newline + rest).strip("`")
        word = _BARE_WORD.fullmatch(written)
        value = _value(written, name, word[1] if word else None)
        put(values, _steps(match["key"], name), value)
        return value is not None
    if not _COMMAND.match(statement):
        return False
    try:
        words = shlex.split(statement.lstrip("$> "), comments=True)
    except ValueError:
        return False
    commands = groupby(words, lambda word: word == "&&")
    return all(_run(list(command), values, name) for _, command in commands)


def _run(words: list[str], values: dict[str, Any], name: str) -> bool:
    command = words[words.index("config") + 1 :] if "config" in words else []
    match [word for word in command if word not in _VALUE_FLAGS]:
        case ["set", key, written] if not key.startswith("-"):
            steps, value = _steps(key, name), _value(written, name, written)
            (_merge if "--merge" in words else put)(values, steps, value)
        case ["set", _, flag, *_] if flag.startswith("--ref-"):
            pass  # where a secret is kept
        case ["unset", key]:
            *parents, leaf = _steps(key, name)
            node = ConfigNode(name, "", values)
            for parent in parents:
                node = node.peek(parent)
            node.values.pop(leaf, None)
        case ["set" | "unset" | "patch", *_]:
            return False
    return True  # other commands, such as a restart, change no key


def _value(written: str, name: str, otherwise: str | None) -> object:
    with suppress(InputError, ValueError):
        [value] = loads(written, name, "[]")
        return value
    return otherwise


def _steps(key: str, name: str) -> tuple[str, ...]:
    steps = tuple("".join(groups) for groups in _STEP.findall(key))
    if len(steps) > MAX_DEPTH:
        raise InputError(too_deep(name))
    return steps or (key,)


def _merge(values: dict[str, Any], steps: tuple[str, ...], value: object) -> None:
    if isinstance(value, dict) and value:
        for name, each in value.items():
            _merge(values, (*steps, name), each)
    else:
        put(values, steps, value)


def _settle(values: dict[str, Any], file: str) -> Iterator[tuple[str, str]]:
    """Move dotted and bare keys to where they belong, and give each one's old and new path."""
    for name in list(values):
        steps = _steps(name, file)
        home = _home(steps[0], dict.fromkeys(steps[1:2]) if steps[1:] else values[name])
        if not home and len(steps) == 1:
            continue
        node = ConfigNode(file, "", values)
        for step in (*home, *steps[:-1]):
            node = node.peek(step)
        value = values.pop(name)
        # What already stands in the right place wins.
        if steps[-1] not in node:
            put(values, (*home, *steps), value)
        elif isinstance(value, dict) and node.peek(steps[-1]).exists:
            kept = node.values.pop(steps[-1])
            put(values, (*home, *steps), value)
            _merge(values, (*home, *steps), kept or value)
        yield ".".join(map(shown_name, steps)), node.key(steps[-1])


def _home(name: str, value: object) -> tuple[str, ...]:
    if name in AGENT_KEYS:
        return ("agents", "defaults")
    if name in ROOT_KEYS or name in _CHANNEL_PARTS or not isinstance(value, dict):
        return ()
    if name in BUILT_IN_CHANNELS or name in PLUGIN_CHANNELS:
        return ("channels",)
    if parent := {"defaults": "agents", "providers": "models"}.get(name):
        return (parent,)
    # Any other name is a plugin's channel, or else an account or a group, which has no home.
    return () if _APP_CREDENTIALS.isdisjoint(value) else ("channels",)


def _moved(old: str, new: str, *, is_file: bool) -> Notice:
    message = Phrase(
        '"{old}" is read here as {new}. The gateway refuses to start unless it is written there, '
        "as nested objects.",
        old=old,
        new=new,
    )
    return Notice("", message, kind="rejected" if is_file else "moved")
