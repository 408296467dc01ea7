"""Feishu and Lark: an app's bot, which can edit, and a group's webhook, which cannot."""

import hmac
import json
import time
from base64 import b64encode
from typing import ClassVar

import httpx

from playground.channels.spec import CHANNELS
from playground.core.phrase import Phrase
from playground.delivery.chat import Body, ChatError, Gone, NoAnswer, NotReached
from playground.delivery.services.base import (
    COPY_AGAIN,
    INVITE,
    KEYWORD,
    WRONG_SIGNATURE,
    Field,
    Service,
)

_MESSAGES = "/open-apis/im/v1/messages"
_ID_TYPES = {"oc_": "chat_id", "ou_": "open_id", "on_": "union_id"}
_RATE_CODES = (99991400, 230020, 11232)


class _Expired(NotReached):
    """The access token is too old."""


class _Frozen(ChatError):
    """The message has had its edits, or is too old for one."""


_ERRORS = {230011: Gone, 230110: Gone, 230072: _Frozen, 230075: _Frozen, 99991663: _Expired}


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
    previews = ("edit",)
    advice: ClassVar = {
        "230002": INVITE,
        "230006": Phrase("Give the app a bot, and publish it."),
        "99991672": Phrase("Give the app the im:message permission, and publish it."),
        **dict.fromkeys(("10003", "10014"), Phrase("Check the app id and the app secret.")),
    }
    _access = ""

    def headers(self) -> dict[str, str]:
        access = {"Authorization": f"Bearer {self._access}"} if self._access else {}
        return {"Content-Type": "application/json; charset=utf-8", **access}

    async def send(self, body: Body) -> str:
        to = self.address["to"]
        kind = "email" if "@" in to else _ID_TYPES[to[:3]]
        answer = await self._call(
            "POST", "", {"receive_id": to, **_post(body)}, receive_id_type=kind
        )
        return self.new_id(answer, "data", "message_id")

    async def edit(self, message_id: str, body: Body) -> None:
        try:
            await self._call("PUT", f"/{message_id}", _post(body))
        except _Frozen as error:
            await self.delete(message_id)  # it is then sent anew, and stands only once
            raise Gone(error.message) from None

    async def delete(self, message_id: str) -> None:
        await self._call("DELETE", f"/{message_id}", None)

    async def _call(self, method: str, path: str, body: Body | None, **query: str) -> Body:
        self._access = self._access or await self._log_in()
        try:
            return await self.request(method, _MESSAGES + path, body, **query)
        except _Expired:
            self._access = ""
            raise

    async def _log_in(self) -> str:
        app = {"app_id": self.address["app_id"], "app_secret": self._token}
        try:
            answer = await self.request(
                "POST", "/open-apis/auth/v3/tenant_access_token/internal", app
            )
        except NoAnswer as error:
            raise NotReached(error.message) from None  # the message itself has not left
        self._hidden.append(access := self.new_id(answer, "tenant_access_token"))
        return access


class FeishuWebhook(_Feishu):
    name = app = "feishu-webhook"
    label = CHANNELS[app].title
    hint = Phrase("Add a robot to a group and copy its URL. It cannot edit, so it has no preview.")
    webhook = "/open-apis/bot/v2/hook/"
    secret_env, signing_env = "FEISHU_WEBHOOK_URL", "FEISHU_WEBHOOK_SECRET"
    advice: ClassVar = {"19021": WRONG_SIGNATURE, "19024": KEYWORD, "19001": COPY_AGAIN}

    async def send(self, body: Body) -> None:
        """As a card, since a webhook's rich text takes no Markdown."""
        card = {
            "schema": "2.0",
            "body": {"elements": [{"tag": "markdown", "content": body["text"]}]},
        }
        message: Body = {"msg_type": "interactive", "card": card}
        if self._secret:
            now_s = str(int(time.time()))
            # Unlike DingTalk's, the signed text is the key, and the message is empty.
            sign = b64encode(hmac.digest(f"{now_s}\n{self._secret}".encode(), b"", "sha256"))
            self._hidden.append(sign.decode())
            message |= {"timestamp": now_s, "sign": sign.decode()}
        await self.request("POST", "", message)


def _post(body: Body) -> Body:
    content = {"zh_cn": {"content": [[{"tag": "md", "text": body["text"]}]]}}
    return {"msg_type": "post", "content": json.dumps(content, ensure_ascii=False)}
