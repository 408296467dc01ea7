"""Recognises and rewrites OpenClaw config files, which hold secrets and are never replies."""

import json
import re
from pathlib import Path

from playground.core.fenced import unfenced
from playground.core.phrase import Phrase
from playground.formats.detect import kind_of
from playground.formats.files import STANDARD_INPUT, fault, name_of, read_bytes, write_atomically

_HEAD_CHARS = 2**18
_NAME = re.compile(r"(?:(?:openclaw|clawdbot|moltbot).*\.json(?:\.bak.*|\.txt)?|.*\.json5)", re.I)
_CHANNELS = (
    "telegram|discord|slack|whatsapp|signal|feishu|matrix|qqbot|qq|dingtalk(?:-connector)?|wecom"
    "|msteams|line|googlechat|imessage|mattermost|irc"
)
_OWN_KEYS = r"blockStreaming\w{0,9}|textChunkLimit|maxLinesPerMessage|humanDelay"
_START = re.compile(
    r"""(?:\s|//.*+|/\*(?s:.*?)\*/)*+"""
    rf"""(?:\{{|["']?(?:[\w.-]++["']?\s*+:\s*+\{{|(?:{_OWN_KEYS})["']?\s*+:))"""
)
_OBJECT = r"""["']?\s*+:\s*+\{(?:\s|//.*+){0,500}+["']?"""
_DOTTED = (
    rf"""(?:agents\.(?:defaults|entries)|channels\.[\w-]++|(?:(?:{_CHANNELS})\.)?streaming)\."""
)
_HALLMARK = re.compile(
    rf"\bagents{_OBJECT}(?:defaults|entries|list)\b"
    rf"|\bchannels{_OBJECT}(?:defaults|{_CHANNELS})\b"
    rf"|\bgateway{_OBJECT}(?:mode|port|bind|auth)\b"
    rf"|\bstreaming{_OBJECT}(?:mode|block|chunkMode|preview)\b"
    rf"|\b(?:{_CHANNELS}){_OBJECT}[^{{}}]{{0,500}}?\b(?:token|appSecret|clientSecret|dmPolicy)\b"
    rf"""|\b(?:{_OWN_KEYS}|lastTouchedVersion|botToken)["']?\s*+:|["']{_DOTTED}[\w.-]++["']\s*+:"""
)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_SETTING = re.compile(
    rf"""^(?:[$>*-] ++)?(?:openclaw config set |["'`]?{_DOTTED}\S+? *+[:=])""", re.M
)
# A line that starts at the margin and is neither a setting, a command nor a comment.
_PROSE = re.compile(
    r"""^(?![\s#}\]]|//|$|(?:[$>*-] ++)?(?:openclaw |["'`]?[\w-]++\.\S+? *+[:=]))""", re.M
)


def is_config(text: str) -> bool:
    head = unfenced(text.removeprefix("\ufeff"))[:_HEAD_CHARS]
    is_lines = not _PROSE.search(head) and _SETTING.search(head)
    if not ((is_lines or _START.match(head)) and _is_no_stream(head)):
        return False
    return bool(is_lines or _HALLMARK.search(_STRING.sub(_unless_prose, head)))  # the slow test


def is_config_file(path: Path) -> bool:
    """Returns whether the file is an OpenClaw config, judging by its content and its name.

    The name is checked so that a damaged config is not shown as a reply either.
    """
    try:
        with path.open("rb") as file:
            data = file.read(_HEAD_CHARS)
    except OSError:
        return False  # the code that opens the file next will report the error
    head = data.decode(json.detect_encoding(data), errors="replace")
    return is_config(head) or (bool(_NAME.fullmatch(path.name)) and _is_no_stream(head))


def read_verbatim(path: Path) -> str:
    """Reads the file with its byte order mark and line ends intact, so a patch can keep them."""
    if not path.is_file() and (path.exists() or str(path) == STANDARD_INPUT):
        raise fault(name_of(path), Phrase("only a regular file can be patched"))
    try:
        return read_bytes(path).decode()
    except UnicodeDecodeError:
        cause = Phrase("not UTF-8 text; if it is GBK or another encoding, save it as UTF-8")
    # Raised outside `except`, because the decoder's error holds the file's contents.
    raise fault(name_of(path), cause)


def replace_unchanged(path: Path, before: str, after: str) -> None:
    """Writes `after` only if the file still holds `before`, since OpenClaw also writes to it."""
    if read_verbatim(path) != before:
        cause = Phrase("it changed after the diff was made, so nothing was written; try again")
        raise fault(name_of(path), cause)
    write_atomically(path, after)


def _unless_prose(string: re.Match[str]) -> str:
    """Blanks a string that contains a colon, since an exported chat may quote a config in it."""
    return '""' if ":" in string[0] else string[0]


def _is_no_stream(head: str) -> bool:
    return kind_of(head) in ("text", "json")
