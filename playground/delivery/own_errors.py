"""What an exception from a user's own chat means, whichever library raised it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from itertools import islice, product
from typing import Any

from playground.delivery.errors import (
    BadMarkup,
    ChatError,
    Gone,
    NoAnswer,
    NotReached,
    RateLimited,
    UnknownError,
    asked_wait_s,
    server_error,
)
from playground.secrets import HIDDEN

_STATUS_NAMES = ("status", "status_code", "error_code", "code")
_MOST_CAUSES = 8
# An error without a status is recognised by its class names, to avoid importing any library.
_NOT_REACHED = re.compile(
    "Connection ?[Rr]efused|ConnectError|Connect(ion)?Timeout|PoolTimeout|ClientConnector|gaierror"
)
_NO_ANSWER = re.compile(
    "Timeout|TimedOut|Network|Connection|TransportError|ServerError|Disconnected|ReadError"
    "|ClientPayloadError|IncompleteRead|SSL"
)
_GONE = re.compile("message to (edit|delete) not found|unknown message|message_(not_found|id_inv)")
_MAY_BE_SECRET = re.compile(r"https?://\S+|[\w.:=-]{24,}|\d+:[\w-]{8,}")


def meaning(method: str, error: Exception) -> ChatError:
    said = _MAY_BE_SECRET.sub(HIDDEN, " ".join(str(error).split()))[:200]
    message = f"The chat's {method} raised {type(error).__name__}: {said}"
    causes = list(islice(_causes(error), _MOST_CAUSES))
    answered = next((each for each in causes if _status(each) or _own_wait(each) is not None), None)
    status, words = _status(answered), _words(answered or error)
    if status == 429 or (answered and _own_wait(answered) is not None):
        return RateLimited(asked_wait_s(_own_wait(answered), _retry_after(answered)))
    if status >= 500 or status == 408:
        return server_error(status, message, _retry_after(answered))
    if method != "send" and (status in (404, 410) or _GONE.search(words)):
        return Gone(message)
    if status in (0, 400) and "entit" in words:
        return BadMarkup(message)
    for cause in () if status else causes:
        classes = " ".join(each.__name__ for each in type(cause).__mro__)
        if _NOT_REACHED.search(f"{classes} {cause}"):
            return NotReached(message)
        if _NO_ANSWER.search(classes):
            return NoAnswer(message)
    return ChatError(message) if method == "send" else UnknownError(message)


def is_unchanged(error: Exception) -> bool:
    return "not modified" in _words(error)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _holders(error: object) -> tuple[Any, Any]:
    return error, getattr(error, "response", None)


def _status(error: object) -> int:
    """Returns the error's HTTP status, or 0 if it has none."""
    values = (getattr(it, name, None) for name, it in product(_STATUS_NAMES, _holders(error)))
    return next((it for it in values if isinstance(it, int) and 400 <= it < 600), 0)


def _own_wait(error: object) -> object:
    wait = getattr(error, "retry_after", None)
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _retry_after(error: object) -> object:
    for holder in _holders(error):
        for name, value in dict(getattr(holder, "headers", None) or {}).items():
            if name.lower() == "retry-after":
                return value
    return None


def _words(error: BaseException) -> str:
    """Returns the error's text with the response body, which httpx and requests leave out."""
    with suppress(AttributeError, RuntimeError):  # there is no body, or it was never read
        return f"{error} {_holders(error)[1].text}".lower()
    return str(error).lower()
