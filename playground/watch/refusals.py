"""What a chat service refuses, and the finding that each refusal becomes."""

import re
from collections.abc import Iterable

from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.simulation import Refused

PLANTED = "planted"
MEANINGS = {
    "too_long": Phrase("A message is too long. Split it before sending."),
    "broken_markup": Phrase(
        "Its markup is broken. Escape the model's text, and close what is still open."
    ),
    "not_modified": Phrase("An edit changes nothing. Compare with what was last sent."),
    "rate_limited": Phrase("They come too fast. Send or edit less often."),
    "refused": Phrase("The request itself is at fault."),
}


class Refusal(Exception):
    """A refused call, which each stand-in reports in its service's format, with its `code`."""

    def __init__(
        self, kind: str, reason: str, status: int = 400, *, wait_s: int = 0, code: int = 0
    ) -> None:
        self.kind, self.reason, self.status = kind, reason, status
        self.wait_s, self.code = wait_s, code

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.wait_s)} if self.wait_s else {}


def notices_of(refused: Iterable[Refused], service: str) -> tuple[Notice, ...]:
    """Returns one notice for each method and reason, at the time of its first refusal."""
    groups: dict[tuple[str, str], list[Refused]] = {}
    for each in refused:
        if each.kind != PLANTED:
            groups.setdefault((each.method, re.sub(r"\d", "", each.reason)), []).append(each)
    return tuple(
        notice_of(first.kind, first.reason, 1 + len(rest), first.t, first.method, service)
        for first, *rest in groups.values()
    )


def notice_of(kind: str, reason: str, count: int, at_ms: int, method: str, service: str) -> Notice:
    message = Phrase(
        "{service} refuses {count} of the calls to {method} (“{reason}”). {meaning}",
        service=service,
        count=count,
        method=method or Phrase("its API"),
        reason=reason,
        meaning=MEANINGS[kind],
    )
    return Notice("", message, kind=kind, t=at_ms)
