"""Tells the kinds of input apart by how they begin.

Prose that quotes a stream must stay prose, and a damaged stream must not pass for prose.
"""

import json
import re
from itertools import islice
from typing import Literal

from playground.formats.lines import LINE
from playground.formats.past.columns import likely_columns
from playground.wire.dialects import dialect_of
from playground.wire.framing import DATA_PART, Framer
from playground.wire.reader import error_in
from playground.wire.values import LimitError, is_cut_off, parse_first

# "records" is JSON that cannot be a config: an export, or JSON Lines. "json" is any other JSON.
# "events" is an event stream of an unknown kind.
Kind = Literal[
    "recording",
    "headless",
    "raw-stream",
    "har",
    "cassette",
    "workspace",
    "stream",
    "events",
    "records",
    "json",
    "text",
]

_SAMPLE_LINES = 60
_SAMPLE_CHARS = 2**20
_SURE_LINES = 8  # with this many payloads, a stray first line is damage and not an introduction

_COMMENTS = re.compile(r"\A(?://.*+\s*+){1,20}")
_HEADER = re.compile(r'"format"\s*:\s*"\s*stream-playground', re.IGNORECASE)
_WORKSPACE = re.compile(r'"format"\s*:\s*"stream-playground-workspace"')
_EVENT = re.compile(r'\{(?=.*"type"\s*:)(?=.*"t"\s*:)')
_RAW_STREAM = re.compile(r'"event"\s*:\s*"assistant_(?:text_stream|thinking_stream|message_end)"')
_HAR = re.compile(r'\s*+\{\s*+"log"\s*+:\s*+\{')
_JSON_CASSETTE = re.compile(r'\s*+\{[^\[]{0,200}"(?:http_)?interactions"\s*+:\s*+\[')
_YAML_CASSETTE = re.compile(
    r"(?:\s*+(?:#.*+|---|%YAML.*+|[\w-]++:.*+|- .*+)\n){0,200}?"
    r"\s*+(?:http_)?interactions: *+(?:\[\]|\n\s*+- (?:[\w-]++:|[&!]))"
)
_JSON_SYNTAX = re.compile(r'[ \t"]|\{"|[\[\]{}, ]++$')
_FIELD = re.compile(r"(?:data|event|id|retry|error|message) ?:|message$", re.IGNORECASE)
_STREAM_LINE = re.compile(rf"{_FIELD.pattern}|{DATA_PART.pattern}|\{{|\[\s*(?:\{{|$|DONE)", re.I)
_PAYLOAD = re.compile(rf'(?:data ?:\s*|\[\s*)?\{{\s*"|{DATA_PART.pattern}', re.IGNORECASE)
_JSON_START = re.compile(r'(?:\[\s*+){0,2}(?:\{\s*+["}]|(?<=[\[\s])[\d"\]-])')
# These keys mark an export or log, which may contain whole model responses or quote a config.
_EXPORT = re.compile(
    r'"(?:messages|chat_messages|conversations)"\s*+:\s*+\[|"(?:mapping|response)"\s*+:\s*+\{'
    r'|"(?:reply|response|answer)"\s*+:\s*+"'
)
# These patterns identify a stream even in a line that is not valid JSON.
_HALLMARK = re.compile(
    r'"(?:choices|candidates)":\s*+\[\s*+\{\s*+"(?:index|delta|finish_?[rR]eason|content)"'
    r'|"(?:chat\.completion|chatcmpl-|message_start"|content_block_)|"type": ?"response\.'
    r'|"created_at":.{0,40}"message": ?\{"role"'
)


def is_workspace(text: str) -> bool:
    first = LINE.search(text)
    if not first or not first[0].startswith("{"):
        return False
    # In JSON Lines, check only the first line: a later tool result may quote a workspace.
    return bool(_WORKSPACE.search(first[0] if first[0].rstrip().endswith("}") else text))


def kind_of(text: str) -> Kind:
    if is_workspace(text):
        return "workspace"
    # Data under a // comment is still data, and its reader will name the line.
    head = _COMMENTS.sub("", text.lstrip()[:_SAMPLE_CHARS])
    # A slow server may send hundreds of comments before its first event.
    unskipped = (line[0] for line in LINE.finditer(head) if not line[0].startswith(":"))
    lines = list(islice(unskipped, _SAMPLE_LINES))
    if not lines:
        return "text"
    if lines[0].startswith("{") and _HEADER.search(lines[0]):
        return "recording"
    if _HAR.match(head) and '"entries"' in text:
        return "har"
    if (_JSON_CASSETTE.match(head) and '"response"' in text) or _YAML_CASSETTE.match(head):
        return "cassette"
    if lines[0].rstrip() in ("{", "[", "[{"):
        return _pretty_kind(head)
    if not _is_mostly_data(lines):
        return "events" if _is_only_events(lines) else _json_kind(head)
    payloads = [line for line in lines if _PAYLOAD.match(line)]
    if any(_RAW_STREAM.search(line) for line in payloads):
        return "raw-stream"
    if any(_HEADER.search(line) for line in payloads):
        return "recording"
    if _is_stream("\n".join(payloads)) or _has_known_payload(head):
        return "stream"
    if any(_EVENT.match(line) for line in payloads):
        return "headless"
    if not payloads[0].startswith(("{", "[")):
        return "text" if DATA_PART.match(payloads[0]) else "events"
    is_lines = len(payloads) > 1 and lines[0].rstrip().endswith("}")
    return "records" if is_lines else _json_kind(head)


def _is_stream(payloads: str) -> bool:
    """Returns whether the payloads are a stream, even a broken one, and not a log quoting one."""
    is_log = payloads.startswith(("{", "[")) and _EXPORT.search(payloads)
    return not is_log and bool(_HALLMARK.search(payloads))


def _is_only_events(lines: list[str]) -> bool:
    names = [line.partition(":")[0] for line in lines]
    return max(names.count("data"), names.count("event")) > 1 and all(map(_FIELD.match, lines))


def _json_kind(head: str) -> Kind:
    """Classifies text that may be JSON, valid or damaged. JSON followed by prose is "text"."""
    if not _JSON_START.match(head):
        return "text"
    try:
        rest = head[parse_first(head, 0)[1] :].strip()
        is_json = rest.startswith(("{", "[{", '["')) or not rest
    except json.JSONDecodeError as error:
        is_object = bool(_PAYLOAD.match(head))
        is_closed = head.rstrip().endswith(("}", "]")) or len(head) == _SAMPLE_CHARS
        is_json = is_cut_off(error) or (is_object and is_closed)
    except LimitError:
        is_json = True
    return "text" if not is_json else "records" if _EXPORT.search(head) else "json"


def _is_mostly_data(lines: list[str]) -> bool:
    payloads = sum(bool(_PAYLOAD.match(line)) for line in lines)
    strays = [line for line in lines if not _STREAM_LINE.match(line)]
    if strays and any(field.startswith(lines[-1]) for field in ("data", "event")):
        strays.pop()  # cut off within the name of a field
    if not payloads or any(line.startswith(("```", "~~~")) for line in strays):
        return False
    if _STREAM_LINE.match(lines[0]) or lines[0].rstrip().endswith("}"):
        return 2 * len(strays) < len(lines)
    return (
        payloads >= _SURE_LINES and len(strays) == 1 and not lines[0].rstrip().endswith((":", "："))
    )


def _pretty_kind(head: str) -> Kind:
    if not all(_JSON_SYNTAX.match(line) for line in head.split("\n") if line):
        return _json_kind(head)  # as a rule, an object with prose after it
    if _HEADER.search(head, 0, 200):
        return "recording"
    if _RAW_STREAM.search(head, 0, 400):
        return "raw-stream"
    return "stream" if _is_stream(head) or _has_known_payload(head) else _json_kind(head)


def _has_known_payload(text: str) -> bool:
    frames = Framer().feed(text.encode(errors="replace") + b"\n\n")
    return any(
        frame.kind == "payload" and (dialect_of(frame.value) or _is_only_error(frame.value))
        for frame in islice(frames, _SAMPLE_LINES)
    )


def _is_only_error(payload: dict[str, object]) -> bool:
    is_short = bool(error_in(payload)) and len(payload) <= 5
    return is_short and not likely_columns(payload)  # a log's row for a failed call is not a stream
