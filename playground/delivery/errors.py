"""The ways in which a request to a chat can fail."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from playground.core.phrase import Phrase

_TOO_FAST = Phrase("The service keeps refusing with its rate limit. Try again later.")


class ChatError(Exception):
    """A request failed. The message is a Phrase for the user, and holds no secret."""

    method = "send"  # the request's method, which selects its rate limit

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.message, self.wait_s = message, wait_s


class TemporaryError(ChatError):
    """The same request may succeed later."""


class NotReached(TemporaryError):
    """The request had no effect, so it is safe to repeat."""


class RateLimited(TemporaryError):
    def __init__(self, wait_s: float | None, message: str = _TOO_FAST) -> None:
        super().__init__(message, wait_s)


class Banned(RateLimited):
    """The service has blocked the sender for a time that the error message states."""


class UnknownError(TemporaryError):
    """An error of unknown meaning, which is worth only a few more tries."""


class Unconfirmed(TemporaryError):
    """The request may or may not have taken effect."""


class NoAnswer(Unconfirmed):
    """The request got no answer, and may still take effect later, even after newer requests."""


class Gone(ChatError):
    """The message was deleted."""


class Expired(Gone):
    """The stream takes no more text, but keeps what it has."""


class EditsDisabled(ChatError):
    """No message can be edited in this chat."""


class UsedUp(ChatError):
    """This message takes no more edits, but a new one would."""


class Rejected(ChatError):
    """The chat works, but will not take this text."""


class BadMarkup(Rejected):
    """The same text may pass without formatting."""


class Unsupported(ChatError):
    def __init__(self) -> None:
        super().__init__(Phrase("This channel cannot change a message once it is sent."))


def server_error(status: int, message: str, retry_after: object = None) -> TemporaryError:
    """Returns the error for a 5xx status.

    A 503 request was not processed, a 500 may have been, and any other may still be running.
    """
    kind = {500: Unconfirmed, 503: NotReached}.get(status, NoAnswer)
    return kind(message, asked_wait_s(retry_after))


def asked_wait_s(*candidates: Any) -> float | None:
    """The first of `candidates` that is a number of seconds or an HTTP date."""
    for candidate in candidates:
        with suppress(TypeError, ValueError):
            if 0 <= float(candidate) < math.inf:
                return float(candidate)
        with suppress(ValueError):
            return max(parsedate_to_datetime(str(candidate)).timestamp() - time.time(), 0)
    return None
