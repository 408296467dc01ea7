"""Feishu and Lark: an app's bot, which can edit, and a group's webhook, which cannot."""

import hmac
import json
import time
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

import httpx

from playground.channels.spec import CHANNELS
from playground.core.phrase import Phrase
from playground.delivery.chat import Body, within
from playground.delivery.errors import (
    ChatError,
    EditsDisabled,
    Gone,
    NotReached,
    Rejected,
    Unconfirmed,
    UsedUp,
)
from playground.delivery.services.base import (
    COPY_AGAIN,
    INVITE,
    KEYWORD,
    WRONG_SIGNATURE,
    Field,
    Service,
    on_channel,
)
from playground.delivery.services.http_link import HttpClient
from playground.settings import Settings

_MESSAGES = "/open-apis/im/v1/messages"
_CARDS = "/open-apis/cardkit/v1/cards"
_CARD, _ELEMENT = "feishu-card", "answer"
_ID_TYPES = {"oc_": "chat_id", "ou_": "open_id", "on_": "union_id"}
_RATE_CODES = (99991400, 230020, 11232)


class _OldToken(NotReached):
    """The access token has expired."""


_ERRORS: dict[object, type[ChatError]] = {
    **dict.fromkeys((230011, 230110), Gone),
    **dict.fromkeys((230072, 230075, 200850, 300309), UsedUp),  # the last two codes apply to cards
    **dict.fromkeys((230073, 230074), EditsDisabled),
    **dict.fromkeys((99991663, 99991664, 99991665, 99991666, 99991668), _OldToken),
    230028: Rejected,
}


@dataclass
class _StreamingCard:
    id: str
    sequence: int = 0  # of its last change; Feishu refuses one with a lower number
    is_open: bool = True


class _Feishu(Service):
    app = "feishu"
    base_url = "https://open.feishu.cn"

    def check(self, response: httpx.Response, answer: Body) -> None:
        code, said = answer.get("code", answer.get("StatusCode")), str(answer.get("msg") or "")
        if code == 0:
            return
        if response.status_code == 429 or code in _RATE_CODES or "too many" in said.lower():
            raise self.rate_limited(response, response.headers.get("x-ogw-ratelimit-reset"))
        kind = _ERRORS.get(code, ChatError) if isinstance(code, int) else ChatError
        raise kind(self.refusal(response, said, code))


class FeishuBot(_Feishu):
    name, label = "feishu", CHANNELS["feishu"].title
    hint = Phrase(
        "The app needs a bot and the im:message permission. "
        "For Lark, the base URL is https://open.larksuite.com."
    )
    secret_label, secret_env = Phrase("App secret"), "FEISHU_APP_SECRET"
    fields: ClassVar = {
        "to": Field(Phrase("Chat id"), r"o[cun]_\w+|[^\s@]+@[^\s@]+", "oc_a0553eda9014c201"),
        "app_id": Field(Phrase("App id"), r"cli_\w+", "cli_a1b2c3d4e5f6"),
    }
    previews, can_delete, has_keys = ("edit",), True, True
    advice: ClassVar = {
        "230002": INVITE,
        "230006": Phrase("Give the app a bot, and publish it."),
        "230028": Phrase("Feishu's audit refused the text. A phone number or an e-mail can do it."),
        "99991672": Phrase("Give the app the im:message permission, and publish it."),
        **dict.fromkeys(("10003", "10014"), Phrase("Check the app id and the app secret.")),
    }
    _access = ""

    @classmethod
    def fitted(cls, settings: Settings, address: Mapping[str, str]) -> Settings:
        channel = _CARD if settings.channel == _CARD else cls.app
        return within(on_channel(settings, channel), previews=cls.previews, typing=False)

    def __init__(
        self, web: HttpClient, channel: str, address: Mapping[str, str], token: str, secret: str
    ) -> None:
        super().__init__(web, channel, address, token, secret)
        # Cards are keyed by the send's key until they are sent, and then by message id.
        self._cards: dict[str, _StreamingCard] = {}

    def headers(self) -> dict[str, str]:
        access = {"Authorization": f"Bearer {self._access}"} if self._access else {}
        return {"Content-Type": "application/json; charset=utf-8", **access}

    async def send(self, body: Body) -> str:
        return await self._create(_post(body), body["key"])

    async def send_growing(self, body: Body) -> str:
        if self.channel.name != _CARD:
            return await self.send(body)
        if (key := body["key"]) not in self._cards:
            self._cards[key] = await self._new_card(body)
        content = {"type": "card", "data": {"card_id": self._cards[key].id}}
        message_id = await self._create({"msg_type": "interactive", "content": _json(content)}, key)
        self._cards[message_id] = self._cards.pop(key)
        return message_id

    def numbers_edits(self, message_id: str) -> bool:
        return message_id in self._cards

    def is_open(self, message_id: str) -> bool:
        return message_id in self._cards and self._cards[message_id].is_open

    async def edit(self, message_id: str, body: Body) -> None:
        if card := self._cards.get(message_id):
            await self._change(card, "PUT", f"elements/{_ELEMENT}/content", content=body["text"])
        else:
            await self._call("PUT", f"{_MESSAGES}/{message_id}", _post(body))

    async def stop_stream(self, message_id: str) -> None:
        card, closed = self._cards[message_id], _json({"config": {"streaming_mode": False}})
        with suppress(UsedUp):  # it has closed by itself
            await self._change(card, "PATCH", "settings", settings=closed)
        card.is_open = False

    async def delete(self, message_id: str) -> None:
        await self._call("DELETE", f"{_MESSAGES}/{message_id}", None)

    async def _create(self, message: Body, key: str) -> str:
        to = self.address["to"]
        kind = "email" if "@" in to else _ID_TYPES[to[:3]]
        message = {"receive_id": to, **message, "uuid": key}
        answer = await self._call("POST", _MESSAGES, message, receive_id_type=kind)
        return self.new_id(answer, "data", "message_id")

    async def _new_card(self, body: Body) -> _StreamingCard:
        config = {"streaming_mode": True, "summary": {"content": ""}}
        data = _json(_card(body, element_id=_ELEMENT) | {"config": config})
        try:
            answer = await self._call("POST", _CARDS, {"type": "card_json", "data": data})
        except Unconfirmed as error:
            raise NotReached(error.message) from None  # nobody sees a card until it is sent
        return _StreamingCard(self.new_id(answer, "data", "card_id"))

    async def _change(self, card: _StreamingCard, method: str, path: str, **body: str) -> None:
        card.sequence += 1
        await self._call(method, f"{_CARDS}/{card.id}/{path}", {**body, "sequence": card.sequence})

    async def _call(self, method: str, path: str, body: Body | None, **query: str) -> Body:
        self._access = self._access or await self._log_in()
        try:
            return await self.request(method, path, body, **query)
        except _OldToken:
            self._access = ""
            raise

    async def _log_in(self) -> str:
        app = {"app_id": self.address["app_id"], "app_secret": self._token}
        try:
            answer = await self.request(
                "POST", "/open-apis/auth/v3/tenant_access_token/internal", app
            )
        except Unconfirmed as error:
            raise NotReached(error.message) from None  # the message itself has not left
        self._hidden.append(access := self.new_id(answer, "tenant_access_token"))
        return access


class FeishuCards(FeishuBot):
    name = app = _CARD
    label = CHANNELS[app].title
    hint = Phrase("A preview grows in a streaming card. The app also needs cardkit:card:write.")


class FeishuWebhook(_Feishu):
    name = app = "feishu-webhook"
    label = CHANNELS[app].title
    hint = Phrase("Add a robot to a group and copy its URL. It cannot edit, so it has no preview.")
    webhook = "/open-apis/bot/v2/hook/"
    secret_env, signing_env = "FEISHU_WEBHOOK_URL", "FEISHU_WEBHOOK_SECRET"
    advice: ClassVar = {"19021": WRONG_SIGNATURE, "19024": KEYWORD, "19001": COPY_AGAIN}

    async def send(self, body: Body) -> None:
        """Sends the message as a card, since a webhook's rich text does not support Markdown."""
        message: Body = {"msg_type": "interactive", "card": _card(body)}
        if self._secret:
            now_s = str(int(time.time()))
            # Unlike DingTalk's, the signed text is the key, and the message is empty.
            sign = b64encode(hmac.digest(f"{now_s}\n{self._secret}".encode(), b"", "sha256"))
            self._hidden.append(sign.decode())
            message |= {"timestamp": now_s, "sign": sign.decode()}
        await self.request("POST", "", message)


def _post(body: Body) -> Body:
    content = {"zh_cn": {"content": [[{"tag": "md", "text": body["text"]}]]}}
    return {"msg_type": "post", "content": _json(content)}


def _card(body: Body, **element: str) -> Body:
    elements = [{"tag": "markdown", **element, "content": body["text"]}]
    return {"schema": "2.0", "body": {"elements": elements}}


def _json(value: Body) -> str:
    return json.dumps(value, ensure_ascii=False)
