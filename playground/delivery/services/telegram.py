"""Telegram's Bot API: messages with entities, rich messages, and drafts of either."""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import httpx

from playground.channels.spec import CHANNELS, Channel, Method
from playground.core.phrase import Phrase
from playground.delivery.chat import Body, within
from playground.delivery.errors import (
    BadMarkup,
    ChatError,
    EditsDisabled,
    Gone,
    NotReached,
)
from playground.delivery.services.base import WRONG_TOKEN, Field, Service, dig, on_channel
from playground.markdown.spans import Span
from playground.settings import Settings

_START = Phrase("Check the chat id, and write to the bot first.")
_RICH, _GROUP = "telegram-rich", "telegram-group"
_GENERAL = 1  # a forum's General topic, whose id Telegram rejects in a request


class Telegram(Service):
    name = app = "telegram"
    label: ClassVar[str] = Phrase("Telegram")
    hint = Phrase("Make a bot with @BotFather and write to it once, so that it may answer.")
    base_url = "https://api.telegram.org"
    secret_label, secret_env = Phrase("Bot token"), "TELEGRAM_BOT_TOKEN"
    fields: ClassVar = {
        "to": Field(Phrase("Chat id"), r"-?\d+|@\w+", "123456789"),
        "thread": Field(Phrase("Topic id"), r"\d+", "42", False),
    }
    advice: ClassVar = {"unauthorized": WRONG_TOKEN, "chat not found": _START, "forbidden": _START}
    can_delete = True

    @classmethod
    def fitted(cls, settings: Settings, address: Mapping[str, str]) -> Settings:
        follows = cls is Telegram and settings.channel in CHANNELS.ways(cls.app)
        channel = settings.channel if follows else cls.app
        if not address["to"].startswith(("-", "@")):
            return within(on_channel(settings, channel), previews=("edit", "draft"), typing=True)
        if channel == _RICH:
            rate = ("rate_model", "rate_calls", "rate_ms")
            unset = [key for key in rate if settings.get(f"limits.{key}") is None]
            settings = settings.updated(
                {f"limits.{k}": getattr(CHANNELS[_GROUP], k) for k in unset}
            )
        settings = on_channel(settings, _RICH if channel == _RICH else _GROUP)
        return within(settings, previews=("edit",), typing=True)

    def body(self, spans: Sequence[Span]) -> Body:
        body = super().body(spans)
        if self.channel.name != _RICH:
            return body
        direction = {"is_rtl": True} if _is_right_to_left(spans) else {}
        # Without entity detection, an @name notifies nobody.
        is_quiet = not self.channel.markup.mentions
        rich = {"markdown": body["text"], "skip_entity_detection": is_quiet, **direction}
        return {"rich_message": rich}

    @property
    def plain_channel(self) -> Channel:
        markup = self.channel.markup
        return CHANNELS[Telegram.app].reading(markup.reading, mentions=markup.mentions)

    async def send(self, body: Body) -> str:
        answer = await self._call("send", self._topic | _unfurling_nothing(body))
        return self.new_id(answer, "result", "message_id")

    async def edit(self, message_id: str, body: Body) -> None:
        await self._call("edit", {"message_id": int(message_id), **_unfurling_nothing(body)})

    async def delete(self, message_id: str) -> None:
        await self._call("delete", {"message_id": int(message_id)})

    async def typing(self) -> None:
        await self._call("typing", self._topic | {"action": "typing"})

    async def draft(self, number: int, body: Body) -> None:
        await self._call("draft", self._topic | {"draft_id": self._first_draft + number, **body})

    @cached_property
    def _first_draft(self) -> int:
        """A draft id is random, because it must be non-zero and differ between replies."""
        return random.randrange(1, 2**30)

    @property
    def _topic(self) -> Body:
        topic = int(self.address["thread"] or _GENERAL)
        return {} if topic == _GENERAL else {"message_thread_id": topic}

    async def _call(self, op: Method, body: Body) -> Body:
        to = self.address["to"]
        body = {"chat_id": to if to.startswith("@") else int(to), **body}
        return await self.request("POST", f"/bot{self._token}/{self.channel.methods[op]}", body)

    def check(self, response: httpx.Response, answer: Body) -> None:
        reason = str(answer.get("description", "")).lower()
        if answer.get("ok") or "message is not modified" in reason:
            return
        if 429 in (response.status_code, answer.get("error_code")):
            raise self.rate_limited(response, dig(answer, "parameters", "retry_after"))
        refusal = self.refusal(response, answer.get("description"))
        if moved_to := dig(answer, "parameters", "migrate_to_chat_id"):  # now a supergroup
            self.address["to"] = str(moved_to)
            raise NotReached(refusal, 0)
        if re.search("message to .*not found|message_id_invalid", reason):
            raise Gone(refusal)
        if "message can't be edited" in reason:
            raise EditsDisabled(refusal)
        is_markup = response.status_code != 401 and re.search("entit|url|rich|parse", reason)
        raise BadMarkup(refusal) if is_markup else ChatError(refusal)


class TelegramDrafts(Telegram):
    name = app = "telegram-draft"
    label = CHANNELS[app].title
    hint = Phrase("A preview grows as a draft, in a private chat only. In a group it is edited.")


class TelegramRich(Telegram):
    name = app = _RICH
    label = CHANNELS[app].title
    hint = Phrase("Rich messages have headings and tables. The reader needs a recent Telegram.")


def _is_right_to_left(spans: Sequence[Span]) -> bool:
    """Returns whether most letters are right-to-left. The first may be part of an English name."""
    prose = "".join(span.text for span in spans if not span.is_code)
    kinds = Counter(map(unicodedata.bidirectional, prose))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def _unfurling_nothing(body: Body) -> Body:
    return {**body, "link_preview_options": {"is_disabled": True}} if "text" in body else body
