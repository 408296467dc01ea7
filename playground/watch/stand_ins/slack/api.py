"""Slack over HTTP, and the socket on which a bot gets its events."""

import time
import uuid
from collections.abc import Callable
from itertools import count
from typing import ClassVar

from aiohttp import web

from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, StandIn, nested, params_of
from playground.watch.stand_ins.slack.content import blocks_text, markdown_of, streamed_text
from playground.wire.values import Json, as_dicts

_TEAM, _APP, _BOT, _BOT_USER = "T0WATCH", "A0WATCH", "B0WATCH", "U0WATCH"
# Methods that start like this change nothing that a reader sees of the reply.
_ALWAYS_OK = ("api.", "reactions.", "views.", "assistant.", "agents.", "users.set", "pins.")


class SlackStandIn(StandIn):
    name = "slack"
    hosts = ("slack.com", "www.slack.com")
    tokens: ClassVar = {
        "SLACK_BOT_TOKEN": "xoxb-made-up",
        "SLACK_APP_TOKEN": "xapp-made-up",
        "SLACK_SIGNING_SECRET": "made-up",
    }
    addresses: ClassVar = {"SLACK_API_URL": "/api/"}
    how_to_listen = Phrase("It must use Socket Mode, since events over HTTP are not served.")

    def __init__(self, settings: Settings, user_id: int, now: Callable[[], int]) -> None:
        super().__init__(settings.updated({"markup.convert": True}), user_id, now)
        self._user, self._channel = f"U{user_id}", f"D{user_id}"
        self._socket: web.WebSocketResponse | None = None
        self._serials = count(1)
        self._messages: dict[str, Json] = {}  # by their ts
        self._streaming: set[str] = set()
        self._methods: dict[str, Callable[[Params], Json]] = {
            "chat.postMessage": self._post,
            "chat.postEphemeral": self._post,
            "chat.update": self._update,
            "chat.delete": self._delete,
            "chat.startStream": self._start_stream,
            "chat.appendStream": self._append,
            "chat.stopStream": self._stop_stream,
            "assistant.threads.setStatus": self._set_status,
            "agents.sessions.setStatus": self._set_status,
        }

    def routes(self) -> list[web.RouteDef]:
        api = (
            web.route(verb, r"/api/{method:\w+\.[\w.]+}", self._handle) for verb in ("GET", "POST")
        )
        return [*api, web.get("/slack/socket", self._connect)]

    async def say(self, text: str) -> None:
        ts = self._new_ts()
        self._messages[ts] = event = {
            "type": "message",
            "channel": self._channel,
            "channel_type": "im",
            "team": _TEAM,
            "user": self._user,
            "text": text,
            "ts": ts,
            "event_ts": ts,
            "client_msg_id": str(uuid.uuid4()),
        }
        payload = {
            "type": "event_callback",
            "team_id": _TEAM,
            "api_app_id": _APP,
            "event": event,
            "event_id": f"Ev{ts}",
            "event_time": int(time.time()),
            "authorizations": [{"team_id": _TEAM, "user_id": _BOT_USER, "is_bot": True}],
        }
        envelope = {"type": "events_api", "envelope_id": str(uuid.uuid4()), "payload": payload}
        if self._socket is not None:
            await self._socket.send_json(envelope | {"accepts_response_payload": False})

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json(
            {"type": "hello", "num_connections": 1, "connection_info": {"app_id": _APP}}
        )
        self._socket, self.is_listening = socket, True
        try:
            async for _ in socket:  # acknowledgements
                pass
        finally:
            if self._socket is socket:
                self._socket, self.is_listening = None, False
        return socket

    async def _handle(self, request: web.Request) -> web.Response:
        self.is_called = True
        try:
            result = self._result(request.match_info["method"], await params_of(request), request)
        except Refusal as refusal:
            if refusal.status >= 500:
                return web.Response(status=refusal.status, text=refusal.reason)
            body = {"ok": False, "error": "ratelimited" if refusal.wait_s else refusal.reason}
            return web.json_response(
                body, status=429 if refusal.wait_s else 200, headers=refusal.headers
            )
        return web.json_response({"ok": True, **result})

    def _result(self, method: str, params: Params, request: web.Request) -> Json:
        if method in self._methods:
            texts = (params.get(key) for key in ("markdown_text", "text", "chunks", "blocks"))
            with self.log.calling(method, self._now(), next(filter(None, texts), "")):
                if params.get("channel", params.get("channel_id")) not in (
                    self._channel,
                    self._user,
                ):
                    raise Refusal("refused", "channel_not_found")
                return {"channel": self._channel} | self._methods[method](params)
        answers = self._answers(params, self._socket_url(request, "/slack/socket"))
        if method not in answers and not method.startswith(_ALWAYS_OK):
            self._note_unknown(method)
            raise Refusal("refused", "unknown_method")
        return answers.get(method, {})

    def _answers(self, params: Params, socket_url: str) -> dict[str, Json]:
        is_bot = params.get("user") == _BOT_USER
        name = "watched_bot" if is_bot else "Reader"
        user = {
            "id": _BOT_USER if is_bot else self._user,
            "name": name,
            "real_name": name,
            "is_bot": is_bot,
        }
        user["profile"] = {"display_name": name, "real_name": name}
        channel = {"id": self._channel, "is_im": True, "user": self._user}
        ids = {"team_id": _TEAM, "user_id": _BOT_USER, "bot_id": _BOT, "app_id": _APP}
        return {
            "auth.test": {"url": "https://slack.com/", "team": "Watch", "user": "watched_bot"}
            | ids,
            "apps.connections.open": {"url": socket_url + "?ticket=1"},
            "bots.info": {"bot": ids | {"id": _BOT, "name": "watched_bot"}},
            "team.info": {"team": {"id": _TEAM, "name": "Watch"}},
            "users.info": {"user": user},
            "users.list": {"members": [user]},
            **{f"conversations.{verb}": {"channel": channel} for verb in ("info", "open")},
            **{
                name: {"channels": [channel]}
                for name in ("conversations.list", "users.conversations")
            },
            "conversations.members": {"members": [self._user, _BOT_USER]},
            "conversations.history": {"messages": [*self._messages.values()][::-1][:100]},
            "conversations.replies": {"messages": self._thread(params.get("ts"))},
        }

    def _thread(self, ts: object) -> list[Json]:
        return [it for it in self._messages.values() if ts in (it["ts"], it.get("thread_ts"))]

    def _new_ts(self) -> str:
        return f"{int(time.time())}.{next(self._serials):06d}"

    def _post(self, params: Params) -> Json:
        return self._create(params, markdown_of(params), "send")

    def _create(self, params: Params, markdown: str, budget: str) -> Json:
        self.log.add("send", ts := self._new_ts(), markdown, budget)
        message = {"type": "message", "user": _BOT_USER, "bot_id": _BOT, "ts": ts}
        message |= {key: str(params[key]) for key in ("text", "thread_ts") if key in params}
        self._messages[ts] = message
        return {"ts": ts, "message": message}

    def _update(self, params: Params) -> Json:
        ts, text = self._own(params, "cant_update_message"), str(params.get("text", ""))
        if ts in self._streaming:
            raise Refusal("refused", "streaming_state_conflict")
        # Count characters, as Slack documents. The channel's file counts bytes to be safe.
        if 0 < self.settings.channel_limits.max_size < len(text):
            raise Refusal("too_long", "msg_too_long")
        self.log.add("edit", ts, markdown_of(params))
        self._messages[ts]["text"] = text
        return {"ts": ts, "text": text, "message": self._messages[ts]}

    def _delete(self, params: Params) -> Json:
        self.log.add("delete", ts := self._own(params, "cant_delete_message"))
        del self._messages[ts]
        return {"ts": ts}

    def _start_stream(self, params: Params) -> Json:
        if str(params.get("thread_ts")) not in self._messages:
            raise Refusal("refused", "invalid_thread_ts")
        answer = self._create(params, streamed_text(params), "start")
        self._streaming.add(answer["ts"])
        return answer

    def _append(self, params: Params) -> Json:
        self.log.add("append", ts := self._stream(params), streamed_text(params))
        return {"ts": ts}

    def _stop_stream(self, params: Params) -> Json:
        ts, below = self._stream(params), blocks_text(as_dicts(nested(params.get("blocks"))))
        self.log.add("stop", ts, streamed_text(params) + (below and f"\n\n{below}"))
        self._streaming.remove(ts)
        return {"ts": ts, "message": self._messages[ts]}

    def _set_status(self, params: Params) -> Json:
        if params.get("status") not in (None, "", "active"):
            self.log.add("typing")
        return {}

    def _own(self, params: Params, refusal: str) -> str:
        if (ts := str(params.get("ts"))) not in self._messages:
            raise Refusal("refused", "message_not_found")
        if self._messages[ts]["user"] != _BOT_USER:
            raise Refusal("refused", refusal)
        return ts

    def _stream(self, params: Params) -> str:
        if (ts := self._own(params, "message_not_owned_by_app")) not in self._streaming:
            raise Refusal("refused", "message_not_in_streaming_state")
        return ts
