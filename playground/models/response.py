"""Reads one response of a model to its end, through refusals, drops and silences."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

import httpx

from playground.core import Event
from playground.core.errors import InputError
from playground.models import advice, requests
from playground.models.connection import NETWORK_ERRORS, BadResponse, body_pieces, exchange, refusal
from playground.models.conversation import Question
from playground.models.echo import echo_for
from playground.models.resume import ReplayFilter
from playground.wire import Decoder

_RESUME_WAITS_S = (0, 0.5, 2)
_GOODBYE_S = 1
# A tool's arguments give no event until they end, and the longest take some 400,000 lines.
_MAX_IDLE_LINES = 500_000
_MAX_QUIET_TIMEOUTS = 15  # how long keep-alives alone may hold a request open
_LINE = re.compile(rb"[^\r\n]+[\r\n]*|[\r\n]+")  # with any blank ones after it

Line = tuple[bytes, list[Event]]  # a raw line, and the events decoded from it


class Response:
    """Reads one response, and passes the lines of each read to `hear`.

    After `close`, the last event passed is always `message_end`.
    """

    def __init__(
        self,
        question: Question,
        now: Callable[[], int],
        hear: Callable[[list[Line]], None],
        *,
        thinking_back: bool,
    ) -> None:
        self._question, self._now, self._hear = question, now, hear
        self._decoder = Decoder(question.profile.api)
        self._replay: ReplayFilter | None = None
        self.thinking_back = thinking_back  # corrected where the server objects
        self.echo = echo_for(question.profile.api)
        self.events: list[Event] = []

    @property
    def notes(self) -> tuple[str, ...]:
        return self._decoder.notes

    @property
    def complete(self) -> bool:
        return self._decoder.ended and (self._replay is None or self._replay.caught_up)

    @property
    def finished(self) -> bool:
        """Whether the model came to the end of its message."""
        return self._decoder.finished and all(each.type != "flow_error" for each in self.events)

    @property
    def _request_id(self) -> str:
        if self._question.profile.api != "jeecgboot":
            return ""
        return next((event.request_id for event in self.events if event.request_id), "")

    async def read(self, http: httpx.AsyncClient) -> str | None:
        """Returns what went wrong on the way, if anything did."""
        self._waited_s = self._question.profile.timeout_s
        self._patience = asyncio.timeout(self._waited_s)
        self._event_at = asyncio.get_running_loop().time()
        try:
            async with self._patience:
                whole = await self._ask(http)
                if self._request_id and not self.complete:
                    whole = await self._resume(http)
        except InputError as error:
            return error.message
        except NETWORK_ERRORS as error:
            if self._patience.expired():
                return advice.for_stall(self._waited_s)
            return advice.for_network(self._question, error)
        return None if whole else advice.DROPPED

    async def _ask(self, http: httpx.AsyncClient) -> bool:
        question = self._question
        url = question.profile.address.chat(question.model)
        body = requests.body(question, thinking_back=self.thinking_back)
        try:
            return await self._stream(http, url, body)
        except BadResponse as refused:
            other = requests.body(question, thinking_back=not self.thinking_back)
            if other == body or "reasoning_content" not in refused.body:
                raise
        self.thinking_back = not self.thinking_back
        return await self._stream(http, url, other)

    async def _resume(self, http: httpx.AsyncClient) -> bool:
        url = self._question.profile.address.request("receive", self._request_id)
        fruitless = 0
        while fruitless < len(_RESUME_WAITS_S) and not self._decoder.ended:
            await asyncio.sleep(_RESUME_WAITS_S[fruitless])
            had = len(self.events)
            self._decoder, self._replay = Decoder("jeecgboot"), ReplayFilter(self.events)
            try:
                await self._stream(http, url, None)
            except BadResponse:
                break
            except NETWORK_ERRORS:
                pass
            fruitless = 0 if len(self.events) > had else fruitless + 1
        return self.complete

    async def _stream(
        self, http: httpx.AsyncClient, url: str, body: dict[str, object] | None
    ) -> bool:
        """Reads one response. False if its connection broke."""
        async with exchange(http, self._question, url, body) as response:
            if "html" in response.headers.get("content-type", ""):
                raise await refusal(self._question, response)
            idle_lines = 0
            try:
                async for data in body_pieces(response):
                    idle_lines += max(data.count(b"\n"), data.count(b"\r"))
                    if idle_lines > _MAX_IDLE_LINES:
                        raise InputError(advice.for_flood(_MAX_IDLE_LINES))
                    if self._take(data):
                        idle_lines = 0
                    if self._decoder.ended:
                        break  # some servers leave the connection open
            except httpx.HTTPError:
                return False
        return True

    def _take(self, data: bytes) -> bool:
        """Whether `data` gave any event, new or replayed."""
        now, lines, gave = self._now(), [], False
        for line in _LINE.findall(data):
            events = self._decoder.feed(line, now)
            self.echo.feed(line)
            gave |= bool(events)
            lines.append((line, self._replay.fresh(events) if self._replay else events))
            if self._decoder.ended:
                break
        self._wait_anew(for_event=any(events for _, events in lines))
        self._pass_on(lines)
        return gave

    def _wait_anew(self, *, for_event: bool) -> None:
        """Extends the timeout on any data, since a model may think without sending events."""
        now, timeout_s = asyncio.get_running_loop().time(), self._question.profile.timeout_s
        if for_event:
            self._event_at = now
        longest_s = timeout_s * _MAX_QUIET_TIMEOUTS
        until = min(now + timeout_s, self._event_at + longest_s)
        if not self._patience.expired():
            self._waited_s = timeout_s if until == now + timeout_s else longest_s
            self._patience.reschedule(until)

    def _pass_on(self, lines: list[Line]) -> None:
        for _, events in lines:
            self.events += events
        self._hear(lines)

    def close(self, fault: str | None, *, stopped: bool = False) -> str | None:
        """Ends the response. Returns `fault`, or None if the model had already finished."""
        if self.complete:
            return None
        now = self._now()
        events = self._decoder.close(now)
        self.echo.feed(b"")
        if self._replay:
            events = self._replay.fresh(events)
        elif self._decoder.finished:
            fault = None  # only the end marker is missing
        if stopped or fault:
            # The decoder can only tell that the body was cut short; we know why.
            events = [each for each in events if each.type not in ("flow_error", "message_end")]
            events += [Event(now, "flow_error", fault)] if fault else []
            events.append(Event(now, "message_end"))
        self._pass_on([(b"", events)])
        return fault

    async def say_goodbye(self, http: httpx.AsyncClient) -> None:
        """Tells JeecgBoot to stop the request, since it keeps running after a disconnect."""
        if self._request_id and not self._decoder.finished:
            url = self._question.profile.address.request("stop", self._request_id)
            with suppress(InputError, *NETWORK_ERRORS):
                async with asyncio.timeout(_GOODBYE_S), exchange(http, self._question, url):
                    pass
