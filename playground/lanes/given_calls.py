"""Validates calls that come from a user's program or from a file."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, get_args

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes.call_log import Call, Op

_LONGEST_MS = 10**12  # rejects Unix timestamps
_WITH_TEXT = ("send", "edit", "append", "draft")


def checked_calls(calls: Iterable[Call | Mapping[str, Any]]) -> tuple[Call, ...]:
    """Validates `calls` and sorts them by time. Mappings use the format of `to_dict()`."""
    checked = [_checked(call, f"calls[{index}]") for index, call in enumerate(calls)]
    return tuple(sorted(checked, key=attrgetter("t")))


def _checked(call: object, place: str) -> Call:
    values = call._asdict() if isinstance(call, Call) else call
    if not isinstance(values, Mapping):
        raise InputError(Phrase("{place} must have t, op, message and text", place=place))
    at_ms, op, message, text = (values.get(key) for key in Call._fields)
    if not isinstance(at_ms, int | float) or not abs(at_ms) < _LONGEST_MS:
        raise _fault(f"{place}.t", Phrase("milliseconds since the request"))
    if op not in get_args(Op):
        raise _fault(f"{place}.op", Phrase("one of {choices}", choices=", ".join(get_args(Op))))
    if not isinstance(message, int | str) and op != "typing":
        raise _fault(f"{place}.message", Phrase("the number of a message"))
    if not isinstance(text, str) and (text is not None or op in _WITH_TEXT):
        raise _fault(f"{place}.text", Phrase("a string"))
    return Call(round(at_ms), op, message, text or "")  # type: ignore[arg-type]


def _fault(place: str, wanted: Phrase) -> InputError:
    return InputError(Phrase("{place} must be {wanted}", place=place, wanted=wanted))
