"""OpenAI's Chat Completions and model list. The model name picks the recording."""

import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress

from aiohttp import web

from playground.core import Event, Recording
from playground.models.tools import as_result
from playground.server.playback import on_time, with_arguments
from playground.server.web import error, event_stream, frame, json_object
from playground.wire.values import Json, as_dict, as_dicts


class Completions:
    def __init__(self, recordings: Mapping[str, Recording], speed: float) -> None:
        self._recordings, self._speed = recordings, speed

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/models", self._models),
            web.get("/v1/models/{name}", self._model),
            web.post("/v1/chat/completions", self._complete),
        ]

    async def _models(self, request: web.Request) -> web.Response:
        return web.json_response({"object": "list", "data": list(map(card, self._recordings))})

    async def _model(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        return web.json_response(card(name)) if name in self._recordings else self._unknown()

    def _unknown(self) -> web.Response:
        names = ", ".join(self._recordings)
        return error(404, f"That model does not exist. Served here: {names}", "model_not_found")

    async def _complete(self, request: web.Request) -> web.StreamResponse:
        body = await json_object(request)
        if body is None:
            return error(400, "The body must be a JSON object.")
        name = body.get("model") or next(iter(self._recordings), "")
        if not isinstance(name, str) or name not in self._recordings:
            return self._unknown()
        events, since_ms = with_arguments(self._recordings[name].events), 0
        if body.get("tools"):
            events, since_ms = _round(events, _rounds_done(body.get("messages")))
        return await respond(request, body, name, events, self._speed, since_ms)


async def respond(
    request: web.Request,
    body: Json,
    name: str,
    events: Sequence[Event],
    speed: float = 1,
    since_ms: int = 0,
    *,
    hangs_up: bool = False,
) -> web.StreamResponse:
    """Plays `events` as the model `name`, streamed if `body` asks for that.

    With `hangs_up`, an error ends a stream by closing the connection, without a word.
    """
    answer = _Completion(name)
    timed = on_time(events, speed, since_ms)
    if not body.get("stream"):
        async for event in timed:
            answer.add(event)
        return error(502, answer.error) if answer.error else web.json_response(answer.whole())
    response = await event_stream(request)
    with suppress(ConnectionError):
        await response.write(frame(answer.chunk({"role": "assistant", "content": ""})))
        async for event in timed:
            if delta := answer.add(event):
                await response.write(frame(answer.chunk(delta)))
        if hangs_up and answer.error and request.transport:
            request.transport.close()
            return response
        usage = bool(as_dict(body.get("stream_options")).get("include_usage"))
        await response.write(b"".join(map(frame, answer.last_chunks(usage=usage))))
        await response.write_eof(b"data: [DONE]\n\n")
    return response


def card(name: str) -> Json:
    return {"id": name, "object": "model", "created": 0, "owned_by": "stream-playground"}


def _rounds_done(messages: object) -> int:
    done = 0
    for message in as_dicts(messages):
        done = 0 if message.get("role") == "user" else done + bool(message.get("tool_calls"))
    return done


def _round(events: Sequence[Event], wanted: int) -> tuple[tuple[Event, ...], int]:
    """Returns the events of one round of a turn, and the time at which the previous one ended.

    A bot that offers tools runs each call and asks again, so replaying the whole turn would loop.
    """
    number, calling, since_ms, kept, before = 0, False, 0, [], ""
    for event in events:
        calls_again = (before, event.type) == ("message_end", "tool_start")
        if calling and (calls_again or event.type in ("message", "thinking")):
            number, calling = number + 1, False
        if number < wanted:
            since_ms = event.t
        elif number == wanted and event.type != "tool_end":
            kept.append(event)
        calling |= event.type == "tool_start"
        before = event.type
    return tuple(kept), since_ms


class _Completion:
    def __init__(self, model: str) -> None:
        self._head = {
            "id": f"chatcmpl-{uuid.uuid4().hex}",
            "created": int(time.time()),
            "model": model,
        }
        self._text: list[str] = []
        self._thinking: list[str] = []
        self._calls: list[Json] = []
        self._finish = "stop"
        self.error = ""

    def add(self, event: Event) -> Json | None:
        """Takes `event` in, and returns the delta that streams it."""
        if event.type == "flow_error":
            self.error = self.error or event.text or "The recorded reply failed."
        elif event.type == "thinking":
            self._thinking.append(event.text)
            return {"reasoning_content": event.text}
        elif event.text and (
            event.type == "message" or (event.type == "flow_finished" and not self._text)
        ):
            self._text.append(event.text)
            self._finish = "stop"
            return {"content": event.text}
        elif event.type == "tool_start":
            self._calls.append(_call(event, len(self._calls)))
            self._finish = "tool_calls"
            return {"tool_calls": [{"index": len(self._calls) - 1, **self._calls[-1]}]}
        return None

    def chunk(self, delta: Json, finish: str | None = None) -> Json:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return self._head | {"object": "chat.completion.chunk", "choices": [choice]}

    def last_chunks(self, *, usage: bool) -> list[Json]:
        if self.error:
            return [{"error": {"message": self.error, "type": "server_error"}}]
        counted = [self.chunk({}) | {"choices": [], "usage": self._usage()}] if usage else []
        return [self.chunk({}, self._finish), *counted]

    def whole(self) -> Json:
        message: Json = {"role": "assistant", "content": "".join(self._text)}
        if self._thinking:
            message["reasoning_content"] = "".join(self._thinking)
        if self._calls:
            message["tool_calls"] = self._calls
        choice = {"index": 0, "message": message, "finish_reason": self._finish}
        return self._head | {
            "object": "chat.completion",
            "choices": [choice],
            "usage": self._usage(),
        }

    def _usage(self) -> Json:
        pieces = len(self._text) + len(self._thinking)
        return {"prompt_tokens": 0, "completion_tokens": pieces, "total_tokens": pieces}


def _call(event: Event, index: int) -> Json:
    arguments = as_result({} if event.args is None else event.args)
    function = {"name": event.name, "arguments": arguments}
    return {"id": event.id or f"call_{index}", "type": "function", "function": function}
