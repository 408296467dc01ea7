"""Parses untrusted JSON within limits, and reads values without assuming their types."""

import json
import math
import re
from typing import Any

from playground.core import MAX_REPLY_CHARS
from playground.core.errors import InputError
from playground.core.phrase import Phrase

MAX_BYTES = 64 * 2**20  # of a file, or of a response
MAX_DEPTH = 100
MAX_VALUES = 2_000_000  # in one JSON text; each costs up to 25 times its characters in memory
MAX_TOOL_CHARS = 8_000_000

Json = dict[str, Any]

_JSON_SPACE = " \t\n\r"
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
# Half a literal, number or escape.
_LAST_TOKEN = re.compile(
    r"(t|tru?|f|fa|fals?|n|nul?|-|[.eE][+-]?|\\?u[0-9a-fA-F]{0,4}(\\u?[0-9a-fA-F]{0,4})?)?\s*"
)


class LimitError(InputError):
    """Input past a stated limit. Unlike broken input, it is never taken for a cut-off end."""


def too_deep() -> LimitError:
    return LimitError(Phrase("nested more than {depth} levels deep", depth=MAX_DEPTH))


def too_many_values(most: int) -> LimitError:
    return LimitError(Phrase("more than {count} values", count=f"{most:,}"))


def too_long() -> LimitError:
    return LimitError(
        Phrase("the reply is longer than {count} characters", count=f"{MAX_REPLY_CHARS:,}")
    )


def _finite(digits: str) -> float | None:
    number = float(digits)
    return number if math.isfinite(number) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def parse_json(text: str) -> Any:
    """Raises json.JSONDecodeError or LimitError. NaN and infinities become None."""
    check_count(text)
    start = 0 if text[:1] == "{" else len(text) - len(text.lstrip(_JSON_SPACE))
    value, end = parse_first(text, start)
    if end != len(text) and (extra := text[end:].lstrip(_JSON_SPACE)):
        raise json.JSONDecodeError("Extra data", text, len(text) - len(extra))
    return value


def parse_first(text: str, start: int) -> tuple[Any, int]:
    """The value at `start` and its end, from a text that has passed `check_count`."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise LimitError(Phrase("a number has too many digits")) from None
    is_long = end - start > 2 * MAX_DEPTH
    if is_long and _brackets(text[start:end]) > MAX_DEPTH and _is_too_deep(value):
        raise too_deep()
    return value, end


def check_count(text: str) -> None:
    if len(text) > MAX_VALUES and _brackets(text) + text.count(",") > MAX_VALUES:
        syntax, strings = _STRING.subn("", text, count=2 * MAX_VALUES)
        if strings == 2 * MAX_VALUES or _brackets(syntax) + syntax.count(",") > MAX_VALUES:
            raise too_many_values(MAX_VALUES)


def without_strings(text: str) -> str:
    return _STRING.sub("", text)


def _brackets(text: str) -> int:
    return text.count("[") + text.count("{")


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
    return bool(level)


def json_or_text(text: str) -> Any:
    try:
        return parse_json(text)
    except ValueError:
        return text


def as_dict(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def as_dicts(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def as_text(value: object) -> str:
    return value if isinstance(value, str) else ""


def as_index(value: object) -> int | None:
    return value if type(value) is int else None


def well_formed(value: Any) -> Any:
    """`value` with U+FFFD for each lone surrogate, which JSON can spell but UTF-8 cannot."""
    if isinstance(value, str):
        if value.isascii() or not _SURROGATE.search(value):
            return value
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, dict):
        return {well_formed(key): well_formed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [well_formed(inner) for inner in value]
    return value


class Pieces:
    """Rejoins an emoji that a Java or JavaScript server cut between its two UTF-16 halves."""

    def __init__(self) -> None:
        self._half = ""

    def whole(self, piece: str) -> str:
        if not self._half and (piece.isascii() or not _SURROGATE.search(piece)):
            return piece
        piece, self._half = self._half + piece, ""
        if "\ud800" <= piece[-1:] <= "\udbff":
            piece, self._half = piece[:-1], piece[-1]
        text: str = well_formed(piece)
        return text


class ToolData:
    """Bounds the arguments and results that are kept. No simulation depends on them."""

    LEFT_OUT = Phrase("Some arguments and results of tools were too large and were left out.")

    def __init__(self) -> None:
        self.is_full = False
        self._chars = 0

    def kept(self, value: Any) -> Any:
        if value is None or self.is_full:
            return None
        text = json.dumps(value, ensure_ascii=False)
        self._chars += len(text)
        self.is_full = self._chars > MAX_TOOL_CHARS
        if self.is_full:
            return None
        # A recording's line wraps the value once more, and must still open.
        if _brackets(text) >= MAX_DEPTH and _is_too_deep([value]):
            value = text
        return well_formed(value) if _SURROGATE.search(text) else value


def not_json(error: json.JSONDecodeError) -> Phrase:
    detail = error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return Phrase("not valid JSON ({detail} at column {column})", detail=detail, column=error.colno)


def is_cut_off(error: json.JSONDecodeError) -> bool:
    """Returns whether the text is valid JSON that ends too early."""
    return error.doc.lstrip().startswith(("{", "[")) and (
        error.msg.startswith("Unterminated string")
        or (error.msg != "Extra data" and bool(_LAST_TOKEN.fullmatch(error.doc, error.pos)))
    )
