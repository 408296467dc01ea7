"""Stands in for Discord's REST API, and accepts connections to its gateway."""

import json
import re
from collections.abc import Callable
from typing import ClassVar

from aiohttp import web

from playground.core.phrase import Phrase
from playground.formats.past.paths import every
from playground.settings import Settings
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, StandIn, nested, params_of
from playground.watch.stand_ins.discord import objects
from playground.watch.stand_ins.discord.gateway import GatewayConnection
from playground.watch.stand_ins.discord.objects import BOT, CHANNEL_ID, DM_ID
from playground.wire.values import Json, as_dict, as_dicts

_TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAx.made-up.token"  # SDKs read the bot's id from its first part
_MOST_EMBED_CHARS = 4096
_INVALID_BODY = 50035
_ID = re.compile(r"(?<=/)\d+(?=/|\Z)")
# These change nothing that a reader sees of the reply.
_WITHOUT_ANSWER = re.compile(r"/reactions/|/pins/|/thread-members/|/ack\Z")


class DiscordStandIn(StandIn):
    name = "discord"
    hosts = ("discord.com", "discordapp.com", "gateway.discord.gg")
    tokens: ClassVar = dict.fromkeys(("DISCORD_TOKEN", "DISCORD_BOT_TOKEN"), _TOKEN)
    addresses: ClassVar = {"DISCORD_API_URL": "/api"}
    how_to_listen = Phrase("It must connect to the gateway, since interactions are not served.")

    def __init__(self, settings: Settings, user_id: int, now: Callable[[], int]) -> None:
        # Discord takes the text as it is, so it is read as Discord's own markup.
        super().__init__(settings.updated({"markup.convert": False}), user_id, now)
        self._reader = objects.user(str(user_id), "Reader")
        direct = {"id": DM_ID, "type": 1, "recipients": [self._reader]}
        self._channels: dict[str, Json] = {CHANNEL_ID: objects.CHANNEL, DM_ID: direct}
        self._messages: dict[str, Json] = {}
        self._connection: GatewayConnection | None = None
        self._methods: dict[str, Callable[..., object]] = {
            "POST /channels/ID/messages": self._send,
            "GET /channels/ID/messages": lambda _, channel: self._history(channel),
            "GET /channels/ID/messages/ID": lambda _, channel, message: self._known(message),
            "PATCH /channels/ID/messages/ID": self._edit,
            "DELETE /channels/ID/messages/ID": self._delete,
            "POST /channels/ID/typing": lambda _, channel: self.log.add("typing"),
            "POST /channels/ID/threads": self._start_thread,
            "POST /channels/ID/messages/ID/threads": self._start_thread,
            "GET /channels/ID": self._channel,
            "PATCH /channels/ID": self._channel,
        }

    def routes(self) -> list[web.RouteDef]:
        rest = web.route("*", r"/api/v{version:[6-9]|1\d}{path:/.*}", self._handle)
        return [rest, *(web.get(path, self._connect) for path in ("/", "/gateway", "/gateway/"))]

    async def say(self, text: str) -> None:
        """Mentions the bot in the server if it listens there, or else sends a direct message."""
        if not (connection := self._connection):
            return
        if connection.hears_guild:
            message = objects.message(CHANNEL_ID, self._reader, f"<@{objects.BOT_ID}> {text}")
            message |= {"guild_id": objects.GUILD_ID, "member": objects.MEMBER, "mentions": [BOT]}
        else:
            message = objects.message(DM_ID, self._reader, text) | {"channel_type": 1}
        self._messages[message["id"]] = message
        await connection.tell("MESSAGE_CREATE", message)

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        connection = GatewayConnection(request, self._socket_url(request, "/gateway"), self._reader)
        if not connection.socket.can_prepare(request):
            raise web.HTTPNotFound
        try:
            async for _ in connection.identified():
                self._connection, self.is_called, self.is_listening = connection, True, True
        finally:
            if self._connection is connection:
                self._connection, self.is_listening = None, False
        return connection.socket

    async def _handle(self, request: web.Request) -> web.Response:
        self.is_called, path = True, request.match_info["path"]
        method = f"{request.method} {_ID.sub('ID', path)}"
        try:
            params = {} if method.endswith("/commands") else await params_of(request)
            params = as_dict(nested(params.get("payload_json"))) or params
            result = self._result(method, params, _ID.findall(path), request)
        except Refusal as refusal:
            return _refused(refusal)
        headers = self._rate_headers() if request.method != "GET" and "/messages" in path else {}
        return web.Response(status=204) if result is None else _json(result, 200, headers)

    def _result(self, method: str, params: Params, ids: list[str], request: web.Request) -> object:
        if method in self._methods:
            with self.log.calling(method, self._now(), params.get("content")):
                if ids[0] not in self._channels:
                    raise Refusal("refused", "Unknown Channel", 404, code=10003)
                return self._methods[method](params, *ids)
        starts = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {
            "url": self._socket_url(request, "/gateway"),
            "shards": 1,
            "session_start_limit": starts,
        }
        answers: dict[str, object] = {
            "GET /gateway": gateway,
            "GET /gateway/bot": gateway,
            "GET /users/@me": BOT,
            "GET /users/ID": BOT if ids == [objects.BOT_ID] else self._reader,
            "POST /users/@me/channels": self._channels[DM_ID],
            "GET /applications/@me": objects.application(self._reader),
            "GET /oauth2/applications/@me": objects.application(self._reader),
            "GET /guilds/ID": objects.guild(self._reader),
            "GET /guilds/ID/channels": [objects.CHANNEL],
            "GET /guilds/ID/members/ID": objects.MEMBER | {"user": self._reader},
        }
        if method.endswith("/commands"):
            return []
        if method not in answers and not _WITHOUT_ANSWER.search(method):
            self._note_unknown(re.sub(r"(/(?:webhooks|interactions)/ID/)[^/]+", r"\1TOKEN", method))
            raise Refusal("refused", "404: Not Found", 404)
        return answers.get(method)

    def _rate_headers(self) -> dict[str, str]:
        """Returns the rate limit headers, which SDKs use to pace their requests."""
        wait_ms = self.log.budget.free_at_ms - self._now() if self.log.is_limited("send") else 0
        limits = {
            "Bucket": "messages",
            "Limit": self.settings.channel_limits.rate_calls,
            "Remaining": int(wait_ms <= 0),
            "Reset-After": max(wait_ms, 1) / 1000,
        }
        return {f"X-RateLimit-{name}": str(value) for name, value in limits.items()}

    def _send(self, params: Params, channel: str) -> Json:
        nonce = params.get("nonce")
        same = [it for it in self._messages.values() if nonce and it.get("nonce") == nonce]
        if same and params.get("enforce_nonce"):
            return same[0]
        reference = as_dict(params.get("message_reference"))
        is_missing = reference and str(reference.get("message_id")) not in self._messages
        if is_missing and reference.get("fail_if_not_exists", True):
            raise Refusal("refused", "message_reference: Unknown message", code=_INVALID_BODY)
        message: Json = objects.message(channel, BOT, "") | {"nonce": nonce} | _content(params)
        self.log.add("send", message["id"], self._text(message, params))
        self._messages[message["id"]] = message
        return message

    def _edit(self, params: Params, _channel: str, message_id: str) -> Json:
        if self._known(message_id)["author"] != BOT:
            raise Refusal(
                "refused", "Cannot edit a message authored by another user", 403, code=50005
            )
        message = self._messages[message_id] | _content(params)
        self.log.add("edit", message_id, self._text(message, params))
        self._messages[message_id] = message
        return message

    def _delete(self, _params: Params, _channel: str, message_id: str) -> None:
        self.log.add("delete", self._known(message_id)["id"])
        del self._messages[message_id]

    def _start_thread(self, params: Params, _channel: str, message_id: str = "") -> Json:
        thread = objects.thread(message_id or objects.new_id(), str(params.get("name")))
        return self._channels.setdefault(thread["id"], thread)

    def _channel(self, _params: Params, channel: str) -> Json:
        return self._channels[channel]

    def _history(self, channel: str) -> list[Json]:
        return [it for it in self._messages.values() if it["channel_id"] == channel][::-1][:50]

    def _known(self, message_id: str) -> Json:
        if message_id not in self._messages:
            raise Refusal("refused", "Unknown Message", 404, code=10008)
        return self._messages[message_id]

    def _text(self, message: Json, params: Params) -> str:
        """Returns the message's text, including the text of its embeds and components."""
        limits, content = self.settings.channel_limits, message["content"]
        described = [str(each) for each in every(message, "embeds.*.description")]
        if not limits.fits(content):
            raise Refusal(
                "too_long",
                f"content: Must be {limits.max_size} or fewer in length.",
                code=_INVALID_BODY,
            )
        if any(len(each) > _MOST_EMBED_CHARS for each in described):
            raise Refusal(
                "too_long",
                f"embeds: Must be {_MOST_EMBED_CHARS} or fewer in length.",
                code=_INVALID_BODY,
            )
        others = [
            *every(params, "components.*.content"),
            *every(params, "components.*.components.*.content"),
        ]
        text = "\n\n".join(filter(None, [content, *described, *map(str, others)]))
        if not (
            text or message["embeds"] or every(params, "attachments|components|sticker_ids|poll")
        ):
            raise Refusal("refused", "Cannot send an empty message", code=50006)
        return text


def _content(params: Params) -> Json:
    """Those parts of a message that the call sets."""
    parts = {
        "content": str(params.get("content") or "").strip(),
        "embeds": as_dicts(params.get("embeds")),
    }
    return {key: value for key, value in parts.items() if key in params}


def _refused(refusal: Refusal) -> web.Response:
    body: Json = {"message": refusal.reason, "code": refusal.code}
    if refusal.wait_s:
        body = {
            "message": "You are being rate limited.",
            "retry_after": refusal.wait_s,
            "global": False,
        }
    elif refusal.code == _INVALID_BODY:
        field, _, cause = refusal.reason.partition(": ")
        code = "BASE_TYPE_MAX_LENGTH" if refusal.kind == "too_long" else "REPLIES_UNKNOWN_MESSAGE"
        errors = {field: {"_errors": [{"code": code, "message": cause}]}}
        body |= {"message": "Invalid Form Body", "errors": errors}
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    return _json(body, refusal.status, refusal.headers | {"Via": "1.1 google"})


def _json(body: object, status: int, headers: dict[str, str]) -> web.Response:
    """Not web.json_response(): discord.py reads no JSON whose type names a charset."""
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, headers=headers, content_type="application/json")
