"""Tables of replies: rows of a CSV file, or JSON objects with the same keys."""

import json
import re
from collections.abc import Iterable, Iterator
from statistics import median
from typing import Any

from playground.formats.ambiguous_input import Examples, add_example
from playground.formats.past.chats import last_question
from playground.formats.past.fields import date_of, known_times, own_fields
from playground.formats.past.products import parts_of
from playground.formats.past.reply import PastReply
from playground.formats.written import ReplyPart
from playground.wire.values import Json, as_text

REPLY_NAMES = (
    "reply",
    "response",
    "answer",
    "replies",
    "responses",
    "answers",
    "回复",
    "回答",
    "答案",
)
BOTS_REPLY = re.compile(
    r"(?:chat ?bot|bot|ai|model|assistant|llm|gpt|agent|generated)[ _-]?"
    r"(?:reply|response|answer|output|message)|(?:reply|response|answer)[ _-]?text"
    r"|(?:机器人|ai|模型|助手|客服) ?回[复答]|回[复答]内容"
)
WEAK_NAMES = ("text", "output", "completion")  # used only if no column has one of the names above
_PROMPT_NAMES = ("prompt", "question", "query", "instruction", "input", "问题", "提问")
_WEAK_PROMPT_NAMES = (
    "user_message",
    "user_input",
    "user message",
    "user input",
    "user_query",
    "user_prompt",
    "request",
    "message",
    "text",
)
_THINKING_NAMES = ("reasoning_content", "reasoning", "thinking")
_STREAM_KEYS = ("delta", "token", "chunk", "done", "is_finished", "is_end", "finished")
_KIND_KEYS = ("type", "event", "event_type", "method", "role", "from", "sender", "author")
_STREAM_KINDS = re.compile("delta|chunk|token|stream|partial")
_DEPTH = 5
_MOST_COLUMNS = 200


def _cells(value: Json, prefix: str = "", depth: int = _DEPTH) -> Iterator[tuple[str, Any]]:
    """Yields each cell's name and value. Nested names are dotted, as in `choices.0.text`."""
    for key, inner in value.items():
        yield (name := prefix + key.strip()), inner
        if depth and inner and isinstance(inner, dict | list):
            yield from _cells(
                inner if isinstance(inner, dict) else {"0": inner[0]}, name + ".", depth - 1
            )


def text_columns(rows: list[Json]) -> Examples:
    """The columns that hold text."""
    columns: dict[str, list[str]] = {}
    for row in rows:
        for name, value in dict(_cells(row)).items():
            if isinstance(value, str) and (name in columns or len(columns) < _MOST_COLUMNS):
                add_example(columns, name, value)
    return columns


def likely_columns(columns: Iterable[str]) -> list[str]:
    """Returns, in lower case, the column names that suggest a column of replies."""
    names = list(dict.fromkeys(name.lower() for name in columns))
    inner = [f"{name}.{key}" for name in REPLY_NAMES for key in ("text", "content")]
    for likely in (REPLY_NAMES, inner, [*filter(BOTS_REPLY.fullmatch, names)], WEAK_NAMES):
        if found := [name for name in names if name in likely]:
            return found
    return []


def holds_whole_replies(rows: list[Json], column: str, *, is_alone: bool) -> bool:
    """Returns False if the rows may be one stream's pieces, a chat's turns, or a single reply."""
    lowered = [_lowered(row) for row in rows]
    keys = {key for row in lowered for key in row}
    kinds = " ".join(as_text(row.get(key)) for row in lowered for key in ("type", "event"))
    texts = [text for row in lowered if (text := as_text(row.get(column)))]
    if column in WEAK_NAMES and len(set(kinds.split())) > 1:  # the steps of a trace
        return False
    if not keys.isdisjoint((*_PROMPT_NAMES, "messages")):
        return True
    if is_alone or not keys.isdisjoint(_STREAM_KEYS) or _STREAM_KINDS.search(kinds.lower()):
        return False
    if column in WEAK_NAMES and not keys.isdisjoint(_KIND_KEYS):
        return False
    return not are_pieces(texts)


def are_pieces(texts: list[str]) -> bool:
    """Returns whether the texts look like tokens rather than whole replies."""
    if len(texts) < 2:
        return False
    size = median(map(len, texts))
    are_spaced = 3 * sum(text != text.strip(" ") for text in texts) > len(texts)
    return (size <= 3 and len(texts) > 3) or (size <= 16 and are_spaced)


def replies_in(rows: Iterable[Json], column: str) -> Iterator[PastReply]:
    for row in rows:
        cells = _lowered(row)
        value = cells.pop(column.strip().lower(), None)
        if isinstance(value, str | list):
            parts = parts_of(value)
        else:
            parts = (
                [] if value is None else [ReplyPart("text", json.dumps(value, ensure_ascii=False))]
            )
        thinking = ReplyPart("thinking", _first_text(cells, _THINKING_NAMES))
        prompt = _first_text(cells, (*_PROMPT_NAMES, *_WEAK_PROMPT_NAMES)) or last_question(
            row, "messages.*|query.*|input.*"
        )
        own = own_fields(row, (column.strip().lower(), *_THINKING_NAMES))
        fields = {name: text for name, text in own.items() if text.strip() != prompt}
        model = as_text(cells.get("model"))
        yield PastReply(
            [thinking, *parts], prompt, model, fields, date_of(fields), known_times(cells)
        )


def _lowered(row: Json) -> dict[str, Any]:
    return {name.lower(): value for name, value in dict(_cells(row)).items()}


def _first_text(cells: dict[str, Any], names: Iterable[str]) -> str:
    return next(filter(None, (as_text(cells.get(name)).strip() for name in names)), "")
