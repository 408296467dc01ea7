"""Discord, through a webhook or as a bot."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from typing import ClassVar

import httpx

from playground.core.phrase import Phrase
from playground.delivery.chat import Body
from playground.delivery.errors import (
    ChatError,
    Gone,
    asked_wait_s,
)
from playground.delivery.services.base import COPY_AGAIN, INVITE, WRONG_TOKEN, Field, Service

_UNKNOWN_MESSAGE = 10008
_SUPPRESS_EMBEDS = 4


class _Discord(Service):
    app = "discord"
    previews, can_delete = ("edit",), True
    advice: ClassVar = {
        "unauthorized": WRONG_TOKEN,
        "forum": Phrase("A webhook in a forum needs a thread: give the id of one of its posts."),
        "webhook": COPY_AGAIN,
        "missing": INVITE,
        "unknown channel": INVITE,
    }

    def headers(self) -> dict[str, str]:
        return {"User-Agent": _agent()}

    async def edit(self, message_id: str, body: Body) -> None:
        await self._call("PATCH", f"/messages/{message_id}", self._content(body))

    async def delete(self, message_id: str) -> None:
        await self._call("DELETE", f"/messages/{message_id}", None)

    def _content(self, body: Body) -> Body:
        # Edits need this too: without it they fall back to mentioning everyone named.
        allowed = ["users"] if self.channel.markup.mentions else []
        mentions = {"allowed_mentions": {"parse": allowed}}
        return {"content": body["text"], "flags": _SUPPRESS_EMBEDS, **mentions}

    async def _call(self, method: str, path: str, body: Body | None, **query: str) -> Body:
        channel = f"/channels/{self.address['to']}" if "to" in self.address else ""
        if thread := self.address.get("thread"):
            query["thread_id"] = thread
        return await self.request(method, channel + path, body, **query)

    def check(self, response: httpx.Response, answer: Body) -> None:
        headers = response.headers
        if response.status_code == 429:
            raise self.rate_limited(response, answer.get("retry_after"))
        if headers.get("X-RateLimit-Remaining") == "0":
            self.pause_s = asked_wait_s(headers.get("X-RateLimit-Reset-After")) or 0
        if not response.is_success:
            refusal = self.refusal(response, answer.get("message"))
            raise (Gone if answer.get("code") == _UNKNOWN_MESSAGE else ChatError)(refusal)


class DiscordWebhook(_Discord):
    name, label = "discord-webhook", Phrase("Discord webhook")
    hint = Phrase(
        "Copy the URL from the channel's settings, under Integrations. "
        "In a forum, it needs a thread: the id of one of the posts."
    )
    webhook, secret_env = "/webhooks/", "DISCORD_WEBHOOK_URL"
    fields: ClassVar = {"thread": Field(Phrase("Thread"), r"\d+", "112233445566778899", False)}

    async def send(self, body: Body) -> str:
        return self.new_id(await self._call("POST", "", self._content(body), wait="true"), "id")


class DiscordBot(_Discord):
    name, label = "discord-bot", Phrase("Discord bot")
    hint = Phrase("The bot must be allowed to send messages in the channel.")
    base_url = "https://discord.com/api/v10"
    secret_label, secret_env = Phrase("Bot token"), "DISCORD_BOT_TOKEN"
    fields: ClassVar = {"to": Field(Phrase("Channel id"), r"\d+", "112233445566778899")}
    has_keys = True

    @classmethod
    def can_type(cls, address: Mapping[str, str]) -> bool:
        return True

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bot {self._token}", **super().headers()}

    async def send(self, body: Body) -> str:
        message = self._content(body) | {"nonce": body["key"], "enforce_nonce": True}
        return self.new_id(await self._call("POST", "/messages", message), "id")

    async def typing(self) -> None:
        await self._call("POST", "/typing", None)


@cache
def _agent() -> str:
    return f"DiscordBot (stream-playground, {version('stream-playground')})"
