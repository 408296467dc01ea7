"""Stands in for the model, and answers a bot's request for a reply with the recording.

Side requests, such as one for a chat title, get a fixed answer.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from aiohttp import web

from playground.core import Event, Recording
from playground.lanes import Derived, Omitted
from playground.server.completions import card, respond
from playground.server.web import error, json_object
from playground.watch.prompts import last_said, said_by
from playground.wire.internals import NONE

MODEL = "replay"
HOSTS = ("api.openai.com",)
ASIDE = "A watched chat"  # the answer to any side request
_ASIDE = (Event(0, "message", ASIDE),)
_ASKS_FOR_TITLE = re.compile(
    r"\b(?:generat|creat|writ|giv|suggest|mak|provid|produc)\w*\b[^.\n]{0,60}\btitle\b"
    r"|\btitle (?:generator|(?:for |of )?(?:this|the) (?:chat|conversation|thread|message))"
    r"|(?:生成|起|取|拟)[^。\n]{0,20}标题",
    re.IGNORECASE,
)
# Matches real API paths, as opposed to probes such as /version that bots use to identify a server.
_NO_PROBE = re.compile(
    r"(?i)/(?:completions|responses|messages|chat|getme|getupdates)\Z|generatecontent"
)
# A bot's main system prompt is often longer, and may mention titles by chance.
_LONGEST_SIDE_PROMPT = 4000


class RequestRank(NamedTuple):
    """Ranks how likely a request is to be the one for the reply. The highest rank is used."""

    has_message: bool
    streams: bool
    has_only_message: bool
    is_no_title: bool


@dataclass(slots=True)
class WatchedTurn:
    """One recording on its way through the bot. Times are on the watcher's clock."""

    recording: Recording
    events: tuple[Event, ...]  # as the bot gets them
    greeting: str
    offered_ms: int
    breaks_once: bool = False  # its error cuts the first stream off, and a retry succeeds
    gave_text: bool = False
    greeted_ms: int | None = None
    asked_ms: int | None = None
    answered_ms: int = 0
    likeness: RequestRank | None = None
    streams: set[object] = field(default_factory=set)  # that are under way


class StandInModel:
    def __init__(self, now: Callable[[], int], on_asked: Callable[[], None]) -> None:
        self._now, self._on_asked = now, on_asked
        self.turn: WatchedTurn | None = None
        self.is_called = False
        # Whether to detect title requests; turned off if one was really for the reply.
        self.knows_titles = True
        self.unknown = ""  # the last path that is not served here, and is no mere probe
        self.system_prompt = ""  # its start, by which a known bot is recognised

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/models", self._models),
            web.get("/v1/models/{name:.+}", self._model),
            web.post("/v1/chat/completions", self._complete),
            web.route("*", "/{path:.*}", self._unknown),
        ]

    async def _models(self, request: web.Request) -> web.Response:
        self.is_called = True
        return web.json_response({"object": "list", "data": [card(MODEL)]})

    async def _model(self, request: web.Request) -> web.Response:
        self.is_called = True
        return web.json_response(card(request.match_info["name"]))

    async def _unknown(self, request: web.Request) -> web.Response:
        if _NO_PROBE.search(request.path):
            self.unknown = re.sub(r"\d+(?::|%3A)[^/]*", "<token>", request.path)[:80]
        return error(404, "Served here: /v1/chat/completions and /bot<token>/<method>.")

    async def _complete(self, request: web.Request) -> web.StreamResponse:
        turn = self.turn
        self.is_called = True
        if (body := await json_object(request)) is None:
            return error(400, "The body must be a JSON object.")
        name = str(body.get("model") or MODEL)
        if not turn or turn.greeted_ms is None:
            return await respond(request, body, name, _ASIDE)
        said, streams = last_said(body), bool(body.get("stream"))
        is_title = self.knows_titles and _asks_for_title(body)
        is_plain = said.strip() == turn.greeting
        likeness = RequestRank(turn.greeting in said, streams, is_plain, not is_title)
        # A streamed request with just the user's message may be the reply, whatever the prompt.
        is_aside = is_title and not (streams and is_plain)
        if is_aside or (turn.likeness and likeness < turn.likeness):
            return await respond(request, body, name, _ASIDE)
        if likeness != turn.likeness:  # an equal rank is a retry, so the original time is kept
            turn.asked_ms, turn.likeness = self._now(), likeness
            turn.streams.clear()
        turn.streams.add(stream := object())
        self._on_asked()
        self.system_prompt = "".join(said_by(body, "system", "developer"))[:_LONGEST_SIDE_PROMPT]
        events, breaks = turn.events, turn.breaks_once
        turn.gave_text |= streams or not breaks
        if breaks:
            turn.events = tuple(each for each in events if each.type != "flow_error")
            turn.breaks_once = False
        try:
            return await respond(request, body, name, events, hangs_up=breaks)
        finally:
            turn.streams.discard(stream)
            turn.answered_ms = self._now()


def without_tools(recording: Recording) -> Iterator[Event]:
    """Yields the events without tool calls, which a bot would try to run, but keeps the pauses.

    The text before and after a call is separated by a blank line, as in a simulation.
    """
    # Keep the internal markup, to see how the bot handles it.
    transcript = Derived(recording, Omitted(internals=NONE)).transcript
    starts = [0, *transcript.token_ends]
    last = transcript.answer_end(len(transcript.text)) if recording.text else 0
    texts = [
        Event(at_ms, "message", transcript.text[start:end])
        for at_ms, start, end in zip(transcript.token_times, starts, starts[1:], strict=False)
        if start < last
    ]
    # Thinking after a call goes too: OpenClaw drops the text that comes before a thought.
    first_round = takewhile(lambda each: each.type != "tool_start", recording.events)
    thoughts = [each for each in first_round if each.type == "thinking"]
    errors = [each for each in recording.events if each.type == "flow_error"]
    yield from sorted([*thoughts, *texts, *errors], key=lambda event: event.t)
    yield Event(recording.duration_ms, "message_end")


def _asks_for_title(body: object) -> bool:
    texts = (last_said(body)[: _LONGEST_SIDE_PROMPT - 1], *said_by(body, "system", "developer"))
    return any(len(text) < _LONGEST_SIDE_PROMPT and _ASKS_FOR_TITLE.search(text) for text in texts)
