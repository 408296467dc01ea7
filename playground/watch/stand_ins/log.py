"""Records the calls that a bot makes in answer to one message, on any chat service.

The caller supplies every time, so this module needs no clock.
"""

import math
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Literal

from playground.analysis.findings.call_checks import CLOCK_SLACK_MS
from playground.channels.budget import Budget
from playground.lanes import Call, Op
from playground.settings import Settings
from playground.simulation import Observed, Refused
from playground.watch.refusals import PLANTED, Refusal, notices_of

Fault = Literal["", "rate_limit", "server_error"]  # the failure to inject into the bot's first send
PLANTED_WAIT_S = 2
TOO_SOON = "Too Many Requests, before the wait was over"
_KEPT_CHARS = 600  # of a refused call's text
_MOST_REFUSED = 2000


class Log:
    """Records a bot's calls. If `limited` is given, only those calls are rate limited."""

    def __init__(
        self, settings: Settings, limited: Container[str] | None = None, fault: Fault = ""
    ) -> None:
        self.settings = settings  # under which its calls are read
        self.budget, self._limited, self._fault = Budget(settings.channel_limits), limited, fault
        self.calls: list[Call] = []
        self.methods: list[str] = []  # of each call
        self.refused: list[Refused] = []
        self.numbers: dict[object, int] = {}  # of its messages, by the service's id
        # The same texts without escapes, as long as the bot has formatted nothing.
        self._plain: list[str] | None = []
        self.busy_ms = 0  # when the last call other than "typing" came, or a requested wait ends
        self._barred_until_ms = 0
        self._method, self._at_ms = "", 0

    @contextmanager
    def calling(self, method: str, at_ms: int, text: object = "") -> Iterator[None]:
        """Wraps the handling of one request, and records the request if it is refused."""
        self._method, self._at_ms = method, at_ms
        try:
            yield
        except Refusal as refusal:
            kind, status, wait_s = refusal.kind, refusal.status, refusal.wait_s
            start = str(text or "")[:_KEPT_CHARS].encode(errors="replace").decode()
            if len(self.refused) < _MOST_REFUSED:
                self.refused.append(
                    Refused(at_ms, method, kind, status, refusal.reason, start, wait_s)
                )
            self.busy_ms = max(self.busy_ms, at_ms + 1000 * wait_s)
            raise

    def add(
        self,
        op: Op,
        message_id: object = None,
        text: str = "",
        budget: str = "",
        *,
        plain: str | None = None,
    ) -> None:
        """Records a call or raises Refusal. Calls on an earlier reply's messages are ignored."""
        is_known = op in ("send", "typing", "draft") or message_id in self.numbers
        if not is_known:
            return
        at_ms = self._at_ms
        if op == "send":
            self._meet_fault()
        ledger = self.budget.judging(budget or op)
        if self.is_limited(op) and at_ms + CLOCK_SLACK_MS < ledger.free_at_ms:
            raise self._slow_down("Too Many Requests", ledger.free_at_ms)
        ledger.spend(at_ms)
        number = self.numbers.get(message_id, len(self.numbers))
        if op == "send":
            self.numbers[message_id] = number
        self.calls.append(Call(at_ms, op, number, text))
        self.methods.append(self._method)
        if text and plain is None:
            self._plain = None
        elif self._plain is not None:
            self._plain.append(plain or "")
        if op != "typing":
            self.busy_ms = max(self.busy_ms, at_ms)

    def is_limited(self, op: Op) -> bool:
        return self._limited is None or op in self._limited

    def _meet_fault(self) -> None:
        fault, self._fault = self._fault, ""
        if fault == "server_error":
            raise Refusal(PLANTED, "Bad Gateway", 502)
        if fault == "rate_limit":
            self._barred_until_ms = self._at_ms + 1000 * PLANTED_WAIT_S
            raise Refusal(PLANTED, "Too Many Requests", 429, wait_s=PLANTED_WAIT_S)
        if self._at_ms + CLOCK_SLACK_MS < self._barred_until_ms:
            raise self._slow_down(TOO_SOON, self._barred_until_ms)

    def _slow_down(self, reason: str, until_ms: int) -> Refusal:
        return Refusal(
            "rate_limited", reason, 429, wait_s=math.ceil((until_ms - self._at_ms) / 1000)
        )

    def observed(self, since_ms: int) -> Observed:
        refused = tuple(each._replace(t=each.t - since_ms) for each in self.refused)
        settings, texts = self.settings, [call.text for call in self.calls]
        if self._plain not in (None, texts) and settings.applies("markup.convert"):
            settings, texts = settings.updated({"markup.convert": False}), self._plain or []
        made = zip(self.calls, texts, strict=True)
        return Observed(
            tuple(call._replace(t=call.t - since_ms, text=text) for call, text in made),
            settings,
            notices=notices_of(refused, self.settings.channel_limits.family.title()),
            refused=refused,
        )
