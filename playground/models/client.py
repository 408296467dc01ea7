"""Streams one turn from a model, with its rounds of tools, timing each piece as it arrives."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from http.cookiejar import CookieJar

import httpx

from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.core.traffic import Traffic
from playground.models import advice, requests
from playground.models.connection import http_client
from playground.models.conversation import Ending, Question, Round, Turn
from playground.models.key_filter import KeyFilter
from playground.models.profile import APP_APIS
from playground.models.response import Line, Response
from playground.models.traffic_recorder import TrafficRecorder
from playground.secrets import redact

# A canned result never changes, so a model could keep calling the tool and run up costs.
MAX_ROUNDS = 20


class ModelReply:
    """Streams one turn from a model. `await run()` passes its events to `emit`.

    The last event is always `message_end`. `emit` is also called with an empty list when the clock
    starts, and for keep-alives. Cancel the task to stop the reply.
    """

    def __init__(
        self,
        question: Question,
        emit: Callable[[list[Event]], None],
        cookies: CookieJar | None = None,  # without a login, JeecgBoot finds the history by these
        *,
        by_hand: Callable[[Event], Awaitable[str]] | None = None,  # gets one call at a time
        observe: Callable[[Traffic], object] | None = None,  # called around each request
    ) -> None:
        self._question, self._emit, self._cookies = question, emit, cookies
        self._by_hand, self._observe = by_hand, observe
        self._tools = {tool.name: tool for tool in question.profile.tools}
        offered = self._tools or question.profile.extra.get("tools")
        self._offers_tools = bool(offered) and question.profile.api not in APP_APIS
        self._screen, self._tap = KeyFilter(question.secrets), TrafficRecorder(question.secrets)
        self._received: list[Event] = []
        self._emitted: list[Event] = []
        self._rounds: list[Round] = []
        self._began: float | None = None
        self._begin_round(thinking_back=requests.wants_thinking_back(question))
        self.ending = Ending("stopped")

    async def run(self) -> Ending:
        try:
            http = http_client(self._question, self._cookies)
        except InputError as error:
            self._end(self._response.close(error.message))
            return self.ending
        http.event_hooks["request"].append(self._watch)
        async with http:
            try:
                await self._converse(http)
            except asyncio.CancelledError:
                stopped = not (self._response.complete and self._received[-1].type == "message_end")
                self._end(self._response.close(None, stopped=True), stopped=stopped)
                raise
            finally:
                await self._response.say_goodbye(http)
        return self.ending

    @property
    def turn(self) -> Turn:
        """The ended turn, as history for a follow-up."""
        return Turn.of(Recording(tuple(self._received), prompt=self._question.prompt), self._rounds)

    async def _watch(self, request: httpx.Request) -> None:
        """Starts the clock as the request leaves. Loading httpx's backend and connecting can take
        a few tenths of a second, which a running bot does not spend."""

        async def trace(step: str, details: object) -> None:
            if step.endswith("send_request_headers.started"):
                self._now()

        request.extensions["trace"] = trace
        if self._observe:
            self._tap.sent(request)
            self._show_traffic()

    def _now(self) -> int:
        if self._began is None:
            self._emit([])
            self._began = time.perf_counter()
        return round((time.perf_counter() - self._began) * 1000)

    # Rounds

    def _begin_round(self, *, thinking_back: bool) -> None:
        question = replace(self._question, rounds=tuple(self._rounds))
        self._response = Response(question, self._now, self._hear, thinking_back=thinking_back)
        self._calls: list[Event] = []
        # The raw frames of the calls that still await a result, by index.
        self._waiting: dict[int, str] = {}
        self._end_frame = ""

    async def _converse(self, http: httpx.AsyncClient) -> None:
        while True:
            fault = self._response.close(await self._response.read(http))
            if not self._waiting:
                return self._end(fault)
            if obstacle := self._obstacle():
                return self._end(None, remark=obstacle)
            self._show_traffic()
            async with asyncio.TaskGroup() as tools:
                one_at_a_time = asyncio.Lock()
                for index in self._waiting:
                    tools.create_task(self._run_tool(index, one_at_a_time))
            self._pass_on([(Event(self._now(), "message_end"), self._end_frame)])
            self._keep_round()
            self._begin_round(thinking_back=self._response.thinking_back)

    def _obstacle(self) -> str:
        """Returns why the model's tool calls cannot be answered, or "" if they can."""
        if self._response.notes and any(isinstance(call.args, str) for call in self._calls):
            return self._response.notes[0]  # a token limit has cut the arguments short
        if all(self._is_canned(call) for call in self._calls):
            return advice.for_endless_tools(MAX_ROUNDS) if len(self._rounds) >= MAX_ROUNDS else ""
        name = next(call.name for call in self._calls if not self._is_canned(call))
        return "" if self._by_hand else advice.for_no_result(name)

    def _is_canned(self, call: Event) -> bool:
        return call.name in self._tools and not self._tools[call.name].by_hand

    async def _run_tool(self, index: int, one_at_a_time: asyncio.Lock) -> None:
        call = self._calls[index]
        if self._by_hand and not self._is_canned(call):
            async with one_at_a_time:
                result = await self._by_hand(*KeyFilter(self._question.secrets).feed([call]))
        else:
            await asyncio.sleep(self._tools[call.name].delay_ms / 1000)
            result = self._tools[call.name].result
        self._calls[index] = call._replace(t=self._now(), result=result)
        self._pass_on([(self._calls[index], self._waiting.pop(index))])

    def _keep_round(self) -> None:
        said = Turn.of(Recording(tuple(self._response.events)))
        # An unfinished round may hold half a call or unsigned thinking, which APIs reject.
        if self._response.finished:
            more = (tuple(self._calls), self._response.echo.items())
            self._rounds.append(Round(said.text, said.thinking, *more))
        else:
            self._rounds.append(Round(said.text, said.thinking))

    # Events

    def _hear(self, lines: list[Line]) -> None:
        """Passes on events, but holds a local tool's `tool_end` until the tool has a result.

        `message_end` is held until all such tools have finished.
        """
        passing: list[tuple[Event, str]] = []
        for line, events in lines:
            self._tap.received(line)
            frame = self._tap.take() if events else ""
            for event in events:
                if self._is_ours(event):
                    self._calls.append(event)
                    if self._offers_tools:
                        self._waiting[len(self._calls) - 1] = frame
                        continue
                elif event.type == "flow_error":
                    passing += self._without_results(event.t)
                elif event.type == "message_end" and self._waiting:
                    self._end_frame = frame
                    continue
                passing.append((event, frame))
        self._pass_on(passing)

    def _is_ours(self, event: Event) -> bool:
        return (
            event.type == "tool_end"
            and event.result is None
            and self._response.echo.asks_us(event.name)
        )

    def _without_results(self, t: int) -> list[tuple[Event, str]]:
        waiting, self._waiting = self._waiting, {}
        return [(self._calls[index]._replace(t=t), frame) for index, frame in waiting.items()]

    def _pass_on(self, passing: list[tuple[Event, str]]) -> None:
        events = [event for event, _ in passing]
        self._received += events
        if self._observe:
            self._tap.note(frame for _, frame in passing)
        events = self._screen.feed(events)
        self._emitted += events
        self._emit(events)

    def _show_traffic(self) -> None:
        if self._observe:
            self._observe(self._tap.traffic(with_frames=not self._may_spell_key()))

    def _may_spell_key(self) -> bool:
        """Returns whether the raw frames could reveal, in pieces, a key that the model echoed."""
        secrets, events = self._question.secrets, self._response.events
        kinds = [event.type for event in events]
        return bool(secrets) and (
            self._emitted != self._received
            or KeyFilter(secrets).feed(self._calls) != self._calls
            # An unfinished call's arguments have not been checked for the key yet.
            or kinds.count("tool_start") > kinds.count("tool_end")
        )

    def _end(self, fault: str | None, *, stopped: bool = False, remark: str = "") -> None:
        if self._waiting or self._received[-1].type != "message_end":
            now = self._now()
            self._pass_on(
                [*self._without_results(now), (Event(now, "message_end"), self._end_frame)]
            )
        self._keep_round()
        self._show_traffic()
        said = next((each for each in self._received if each.type == "flow_error"), None)
        question, secrets = self._question, self._question.secrets
        if fault:
            self.ending = Ending("failed", redact(fault, *secrets))
        elif said:
            cause = redact(said.text, *secrets)
            self.ending = Ending("failed", advice.for_stream_error(question, cause))
        elif not stopped:
            self.ending = Ending("done", redact(remark or self._remark(), *secrets))

    def _remark(self) -> str:
        if self._response.notes:
            return self._response.notes[0]  # such as a token limit
        return "" if self._rounds[-1].text.strip() else advice.NO_TEXT
