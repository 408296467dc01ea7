"""Paths into JSON: keys and positions between dots, `*` for every item, `|` between choices."""

from functools import cache
from typing import Any

from playground.wire.values import as_text, json_or_text


def every(value: Any, path: str) -> list[Any]:
    """Returns the non-empty values at the first `|` alternative of `path` that has any."""
    for steps in _choices(path):
        found = [value]
        for step in steps:
            found = [inner for outer in found for inner in _below(outer, step)]
        if found := [each for each in found if each not in (None, "", [], {})]:
            return found
    return []


def first(value: Any, path: str) -> Any:
    found = every(value, path)
    return found[0] if found else None


def text_at(value: Any, path: str) -> str:
    return as_text(first(value, path))


@cache
def _choices(path: str) -> list[list[str]]:
    return [choice.split(".") for choice in path.split("|") if choice]


def _below(value: Any, step: str) -> list[Any]:
    if isinstance(value, str) and value.startswith(("{", "[")):
        value = json_or_text(value)  # databases and spreadsheets keep JSON as text
    if isinstance(value, dict):
        return list(value.values()) if step == "*" else [value.get(step)]
    if not isinstance(value, list):
        return []
    return value if step == "*" else value[int(step) : int(step) + 1] if step.isdecimal() else []
