"""JeecgBoot's typed event stream: send, receive by request id, and stop."""

import asyncio
import uuid
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from http.cookiejar import CookieJar

from aiohttp import web
from cachetools import FIFOCache

from playground.core import Recording
from playground.models import Question, Turn
from playground.server.chat_page import ChatPage, envelope
from playground.server.job import Emit, ReplyJob
from playground.server.playback import on_time, with_arguments
from playground.server.web import event_stream, json_object

_MAX_JOBS = 1000
_MAX_HISTORIES = 200


class TypedEvents:
    """Serves the typed stream. `appId` picks a recording, or a relay to a real model."""

    def __init__(
        self, apps: Mapping[str, Recording | Question], speed: float, idle_s: float
    ) -> None:
        self._apps, self._speed, self._idle_s = apps, speed, idle_s
        self._jobs: dict[str, ReplyJob] = {}
        self._histories = FIFOCache[tuple[str, str, str], tuple[Turn, ...]](_MAX_HISTORIES)
        self._cookies = CookieJar()
        self._page = ChatPage(apps)

    def routes(self) -> list[web.RouteDef]:
        return [
            route
            for base in ("/airag/chat", "/jeecg-boot/airag/chat")
            for route in (
                web.post(f"{base}/send", self._send),
                web.get(base + "/receive/{id}", self._receive),
                web.get(base + "/stop/{id}", self._stop, allow_head=False),
                *self._page.routes(base),
            )
        ]

    async def close(self, app: web.Application) -> None:
        await asyncio.gather(*(job.release() for job in tuple(self._jobs.values())))

    async def _send(self, request: web.Request) -> web.StreamResponse:
        body = await json_object(request) or {}
        prompt = body.get("content")
        if not isinstance(prompt, str) or not prompt.strip():
            return envelope(400, "The body must be a JSON object with a text in content.")
        name = self._page.app(str(body.get("appId") or ""))
        if name not in self._apps:
            return self._page.unknown_app(404)
        if sum(not job.ended for job in self._jobs.values()) >= _MAX_JOBS:
            return envelope(429, "Too many requests are running.")
        conversation, topic = (
            str(body.get(field) or uuid.uuid4().hex) for field in ("conversationId", "topicId")
        )
        source = self._apps[name]
        if isinstance(source, Recording):
            produce = partial(self._replay, source)
        else:
            produce = partial(self._relay, source, prompt, (name, conversation, topic))
        answered = self._page.note(name, conversation, topic, prompt)
        job = ReplyJob(produce, conversation, topic, self._idle_s, self._jobs, answered)
        return await _follow(request, job)

    async def _replay(self, recording: Recording, emit: Emit) -> None:
        async for event in on_time(with_arguments(recording.events), self._speed):
            emit([event])

    async def _relay(
        self, relay: Question, prompt: str, thread: tuple[str, str, str], emit: Emit
    ) -> None:
        from playground.models.client import ModelReply

        history = self._histories.get(thread, ())
        reply = ModelReply(Question(relay.profile, prompt, history, relay.key), emit, self._cookies)
        try:
            await reply.run()
        finally:
            self._histories[thread] = (*history, reply.turn)

    async def _receive(self, request: web.Request) -> web.StreamResponse:
        job = self._jobs.get(request.match_info["id"])
        if job is None:
            return envelope(404, "This request is unknown, or has been released.")
        return await _follow(request, job)

    async def _stop(self, request: web.Request) -> web.Response:
        job = self._jobs.get(request.match_info["id"])
        if job is None:
            return envelope(200, "This request is unknown, or has been released.")
        job.stop()
        return envelope(200, "Stopped.", success=True)


async def _follow(request: web.Request, job: ReplyJob) -> web.StreamResponse:
    response = await event_stream(request)
    with suppress(ConnectionError):
        async for frames in job.frames():
            await response.write(frames)
        await response.write_eof()
    return response
