"""The Bot API over HTTP: start-up calls and long polling here, and the rest in `chat.py`."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar

from aiohttp import web

from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, StandIn, number_in, params_of
from playground.watch.stand_ins.telegram.chat import BOT, TelegramChat
from playground.wire.values import Json

TOKEN = "123456:made-up-token-0000000000000000000000"  # some libraries check its shape
_LONGEST_POLL_S = 50
_REPEAT_S = 3  # how long Telegram holds a poll that only repeats the previous one
_ABILITIES = (
    "can_join_groups",
    "can_read_all_group_messages",
    "supports_inline_queries",
    "can_connect_to_business",
    "has_main_web_app",
    "has_topics_enabled",
    "allows_users_to_create_topics",
)
_GIFTS = (
    "unlimited_gifts",
    "limited_gifts",
    "unique_gifts",
    "premium_subscription",
    "gifts_from_channels",
)
_CHAT_DETAILS = {
    "accent_color_id": 0,
    "max_reaction_count": 11,
    "accepted_gift_types": dict.fromkeys(_GIFTS, False),
}
_ANSWERS: dict[str, object] = {
    "getme": BOT | dict.fromkeys(_ABILITIES, False),
    "getwebhookinfo": {"url": "", "has_custom_certificate": False, "pending_update_count": 0},
    "getmycommands": [],
    "getmyname": {"name": BOT["first_name"]},
    "getmydescription": {"description": ""},
    "getmyshortdescription": {"short_description": ""},
    "getchatmenubutton": {"type": "default"},
    "getfile": {"file_id": "file", "file_unique_id": "file", "file_size": 0, "file_path": "file"},
}
# Methods that start like this change nothing that a reader sees of the reply.
_ALWAYS_TRUE = ("set", "deletewebhook", "deletemy", "answer", "pin", "unpin", "close", "logout")


class TelegramStandIn(StandIn):
    name = "telegram"
    hosts = ("api.telegram.org",)
    tokens: ClassVar = dict.fromkeys(
        ("TELEGRAM_BOT_TOKEN", "TELEGRAM_TOKEN", "TELOXIDE_TOKEN"), TOKEN
    )
    addresses: ClassVar = {"TELEGRAM_API_BASE_URL": "", "TELOXIDE_API_URL": ""}
    documented_rates = ("draft", "typing")
    how_to_listen = Phrase("It must use long polling, since webhooks are not served.")

    def __init__(self, settings: Settings, user_id: int, now: Callable[[], int]) -> None:
        super().__init__(settings.updated({"markup.convert": True}), user_id, now)
        # Some bots remember the last update that they saw, even from an earlier run.
        self._update_id = int(time.time())
        self._chat = TelegramChat(self.settings, user_id, first_id=self._update_id)
        self._message: Json | None = None
        self._update: Json | None = None
        self._said = asyncio.Event()
        self._last_poll = (-1, 0)  # its offset and time

    def routes(self) -> list[web.RouteDef]:
        paths = ("/bot{token}/{method}", "/bot{token}/test/{method}")
        return [web.route(verb, path, self._handle) for verb in ("GET", "POST") for path in paths]

    async def say(self, text: str) -> None:
        self._chat.date = int(time.time())
        self._message, self._update = self._chat.say(text), None
        self._said.set()

    def withdraw(self) -> None:
        self._message = self._update = None

    async def _handle(self, request: web.Request) -> web.Response:
        self.is_called = True
        try:
            result = await self._result(request.match_info["method"], await params_of(request))
        except Refusal as refusal:
            return web.json_response(
                body_of(refusal), status=refusal.status, headers=refusal.headers
            )
        return web.json_response({"ok": True, "result": result})

    async def _result(self, name: str, params: Params) -> object:
        method, self._chat.date = name.lower(), int(time.time())
        if method in self._chat.methods:
            return self._chat.call(self.log, name, params, self._now())
        if method == "getupdates":
            return await self._updates(number_in(params, "offset"), number_in(params, "timeout"))
        answers = _ANSWERS | {
            "getchat": self._chat.chat | _CHAT_DETAILS,
            "getchatmember": {"status": "member", "user": self._chat.user},
        }
        if method in answers:
            return answers[method]
        if method.startswith(_ALWAYS_TRUE):
            return True
        self._note_unknown(name)
        raise Refusal("refused", "Not Found", 404)

    async def _updates(self, offset: int, timeout_s: int) -> list[Json]:
        if offset < 0:  # the bot is discarding updates that came while it was down
            return []
        self.is_listening = True
        (last_offset, last_ms), self._last_poll = self._last_poll, (offset, self._now())
        if not timeout_s and offset == last_offset and self._now() - last_ms < 1000 * _REPEAT_S:
            timeout_s = _REPEAT_S
        with suppress(TimeoutError):
            async with asyncio.timeout(min(timeout_s, _LONGEST_POLL_S)):
                while True:
                    if self._message and not self._update:
                        self._update_id = max(self._update_id + 1, offset)
                        self._update = {"update_id": self._update_id, "message": self._message}
                    if self._update and offset <= self._update_id:
                        return [self._update]
                    self._said.clear()
                    await self._said.wait()
        return []


def body_of(refusal: Refusal) -> Json:
    reason, wait_s = refusal.reason, refusal.wait_s
    body: Json = {"ok": False, "error_code": refusal.status, "description": reason}
    if refusal.status == 400:
        body["description"] = f"Bad Request: {reason}"
    elif wait_s:
        body["description"] = f"Too Many Requests: retry after {wait_s}"
        body["parameters"] = {"retry_after": wait_s}
    return body
