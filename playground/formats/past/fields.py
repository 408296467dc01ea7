"""What a record holds beside the reply: the user's own fields, a date, and the model's times."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from playground.core.timing import KnownTimes
from playground.wire.values import Json

_MOST_FIELDS = 30
_LONGEST_VALUE = 200
_LONGEST_REPLY_MS = 3_600_000
_SECRET_NAME = re.compile(
    r"key|token|secret|passw|pwd|auth(?!or\b)|credential|cookie|header|密[钥码]|令牌"
)
_SECRET_VALUE = re.compile(
    r"\b(?:sk|pk|gsk|xox\w|xapp|hf|ghp|app)[-_][\w-]{12}|AIza\w|eyJ\w{8}|(?i:bearer\s)|\d:[\w-]{30}"
    r"|://[^/]*@|://.*\?"
)
_DATE = re.compile(r"date|time|timestamp|datetime|ts|created?(?:at|time)?|starttime|时间|日期")
# A time counts only if its name gives the unit, since "latency" may be seconds or milliseconds.
_UNIT = r"(?:in)?(?P<unit>ms|millis|milliseconds|s|secs?|seconds)"
_FIRST_TOKEN = re.compile(rf"(?:ttft|timetofirsttoken|firsttoken(?:time|latency)?){_UNIT}")
_DURATION = re.compile(rf"(?:total)?(?:duration|latency|elapsed|totaltime|responsetime){_UNIT}")
_MOMENTS = ("starttime", "completionstarttime", "endtime")  # as LiteLLM and Langfuse have them


def own_fields(record: Json, used: Container[str] = ()) -> dict[str, str]:
    """Returns the record's short values, down to one level of nesting, except likely secrets."""
    cells = list(record.items())
    cells += [
        (f"{key}.{name}", value)
        for key, inner in record.items()
        if isinstance(inner, dict)
        for name, value in inner.items()
    ]
    fields: dict[str, str] = {}
    for name, value in cells:
        if not isinstance(value, str | int | float) or (lower := name.lower()) in used:
            continue
        text = value if isinstance(value, str) else str(value).lower().removesuffix(".0")
        if 0 < len(text) <= _LONGEST_VALUE and not _is_secret(lower, text):
            fields[name[:_LONGEST_VALUE]] = text
            if len(fields) == _MOST_FIELDS:
                break
    return fields


def _is_secret(name: str, value: str) -> bool:
    is_amount = re.search("tokens|first.?token", name) and len(value) < 20
    return bool((_SECRET_NAME.search(name) and not is_amount) or _SECRET_VALUE.search(value))


def moment(value: object) -> float | None:
    """Seconds since 1970, from ISO 8601 or from a count of seconds or smaller units."""
    if not isinstance(value, str | int | float):
        return None
    with suppress(ValueError, OverflowError):
        seconds = float(value)
        return next((seconds / it for it in (1, 1e3, 1e6, 1e9) if 0 < seconds / it < 1e11), None)
    with suppress(ValueError, OverflowError):
        found = datetime.fromisoformat(str(value).strip())
        return found.replace(tzinfo=found.tzinfo or UTC).timestamp()
    return None


def date_text(value: object) -> str:
    """Returns a date as it was written, or in ISO 8601 if it is a numeric timestamp."""
    if str(value).replace(".", "").isdecimal() and (seconds := moment(value)):
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return value if isinstance(value, str) else ""


def date_of(fields: Mapping[str, str]) -> float:
    """Returns the first date among the fields in seconds since 1970, or 0 if there is none."""
    dates = (moment(value) for name, value in fields.items() if _DATE.fullmatch(_bare(name)))
    return next(filter(None, dates), 0)


def known_times(record: Mapping[str, Any]) -> KnownTimes | None:
    """Returns the record's timing, or None unless it has a first-token time and a duration."""
    cells = {_bare(name): value for name, value in record.items()}
    first_ms, end_ms = _span_ms(cells, _FIRST_TOKEN), _span_ms(cells, _DURATION)
    start, first, end = (moment(cells.get(name)) for name in _MOMENTS)
    if start and first and end:
        first_ms, end_ms = round((first - start) * 1000), round((end - start) * 1000)
    if first_ms is None or not end_ms or not 0 <= first_ms <= end_ms <= _LONGEST_REPLY_MS:
        return None
    # The two are equal where the reply was not streamed.
    return KnownTimes(((0, end_ms),), first_ms if first_ms < end_ms else None)


def _span_ms(cells: Mapping[str, Any], pattern: re.Pattern[str]) -> int | None:
    for name, value in cells.items():
        if named := pattern.fullmatch(name):
            with suppress(TypeError, ValueError, OverflowError):
                return round(float(value) * (1 if named["unit"].startswith("m") else 1000))
    return None


@lru_cache(1000)
def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name.rpartition(".")[2].lower())
