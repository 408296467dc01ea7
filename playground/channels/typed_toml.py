"""Reads a TOML table into a dataclass, checking each value against its field's type."""

import re
from dataclasses import MISSING, fields, is_dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from playground.core.errors import InputError
from playground.core.phrase import Phrase

_MOST = 100_000_000
Colour = Annotated[str, re.compile("#[0-9a-fA-F]{6}")]
Count = Annotated[int, range(_MOST + 1)]
Words = Annotated[str, Phrase]  # "text", or { en = "text", zh = "文字" }
Pattern = Annotated[str, re.Pattern]
_T = TypeVar("_T")
_WANTED = {str: Phrase("text in quotes"), bool: Phrase("true or false"), tuple: Phrase("a list")}


def read(kind: type[_T], table: Any, key: str = "", /, **given: Any) -> _T:
    """Builds a `kind` from `table`. Raises InputError with the dotted key of a bad value."""
    entries = {each.name: each for each in fields(kind) if each.name not in given}  # type: ignore[arg-type]
    prefix = key and f"{key}."
    for name, value in table_of(table, key).items():
        if name not in entries:
            raise InputError(Phrase("unknown key {key}", key=prefix + name))
        given[name] = _checked(entries[name].type, value, prefix + name)
    for name, entry in entries.items():
        if name not in given and entry.default is entry.default_factory is MISSING:
            raise InputError(Phrase("{key} is missing", key=prefix + name))
    return kind(**given)


def _checked(kind: Any, value: Any, key: str) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        return read(kind, value, key)
    if origin is dict:
        keyed = ((name, each, f"{key}.{name}") for name, each in table_of(value, key).items())
        names, values = arguments
        return {_checked(names, name, at): _checked(values, each, at) for name, each, at in keyed}
    if origin is tuple and isinstance(value, list):
        return tuple(_checked(arguments[0], each, key) for each in value)
    if kind == Words and isinstance(value, dict) and value.keys() == {"en", "zh"}:
        return Phrase.in_both(*(_checked(Words, value[each], key) for each in ("en", "zh")))
    if origin is Literal:
        good, wanted = value in arguments, Phrase("one of {choices}", choices=", ".join(arguments))
    elif kind == Colour:
        good = isinstance(value, str) and arguments[1].fullmatch(value)
        wanted = Phrase('a colour such as "#2e6cec"')
    elif kind == Pattern:
        good, wanted = isinstance(value, str) and _compiles(value), Phrase("a regular expression")
    elif kind == Words:
        good, wanted = isinstance(value, str) and bool(value.strip()), _WANTED[str]
    elif kind is float:
        good = type(value) in (int, float) and 0 <= value <= _MOST
        wanted = Phrase("a number from {low} to {high}", low=0, high=_MOST)
    elif origin is Annotated:
        low, high = arguments[1][0], arguments[1][-1]
        good = type(value) is int and low <= value <= high
        wanted = Phrase("a whole number from {low} to {high}", low=low, high=high)
    else:
        good, wanted = type(value) is kind, _WANTED[origin or kind]
    if not good:
        raise _wrong(key, wanted, value)
    return value


def _compiles(pattern: str) -> bool:
    try:
        return bool(re.compile(pattern))
    except re.error:
        return False


def table_of(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _wrong(key, Phrase("a table of keys"), value)
    return value


def _wrong(key: str, wanted: str, value: object) -> InputError:
    shown = repr(value)[:60]
    return InputError(
        Phrase("{key} must be {wanted}, not {value}", key=key, wanted=wanted, value=shown)
    )
