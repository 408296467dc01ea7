"""A DingTalk group's custom robot, or the session webhook that an app's robot is handed."""

import hmac
import time
from base64 import b64encode
from collections.abc import Sequence
from typing import ClassVar

import httpx

from playground.channels.spec import CHANNELS
from playground.core.phrase import Phrase
from playground.delivery.chat import Body
from playground.delivery.errors import Banned, RateLimited
from playground.delivery.services.base import COPY_AGAIN, KEYWORD, WRONG_SIGNATURE
from playground.delivery.services.robot import Robot
from playground.markdown.spans import Span, text_of

_TITLE_CHARS = 30
_BARRED_S = 600
_BARRED = Phrase("DingTalk has barred the robot for 10 minutes: it sent over 20 messages a minute.")


class DingTalk(Robot):
    name = app = "dingtalk"
    label = CHANNELS[app].title
    hint = Phrase(
        "Add a custom robot to a group and secure it by signature. It cannot edit, "
        "and more than 20 messages a minute bar it for 10 minutes."
    )
    base_url, webhook = "https://oapi.dingtalk.com", "/robot/send?access_token="
    secret_env, signing_env = "DINGTALK_WEBHOOK_URL", "DINGTALK_SECRET"
    rate_codes = (130101, 410100)
    advice: ClassVar = {
        **dict.fromkeys(("keyword", "关键词"), KEYWORD),
        **dict.fromkeys(("sign", "timestamp", "签名"), WRONG_SIGNATURE),
        "token": COPY_AGAIN,
    }

    def rate_limited(self, response: httpx.Response, own_wait: object = None) -> RateLimited:
        is_its_own = response.status_code != 429  # a 429 comes from a gateway, not from DingTalk
        return Banned(_BARRED_S, _BARRED) if is_its_own else super().rate_limited(response)

    def body(self, spans: Sequence[Span]) -> Body:
        """Adds the title that DingTalk shows in its chat list and in notifications."""
        return {"title": " ".join(text_of(spans).split())[:_TITLE_CHARS], **super().body(spans)}

    async def send(self, body: Body) -> None:
        signature = {}
        if self._secret:
            now_ms = str(round(time.time() * 1000))
            signed = f"{now_ms}\n{self._secret}".encode()
            sign = b64encode(hmac.digest(self._secret.encode(), signed, "sha256")).decode()
            self._hidden.append(sign)  # the signature stays valid for an hour
            signature = {"timestamp": now_ms, "sign": sign}
        await self.request("POST", "", {"msgtype": "markdown", "markdown": body}, **signature)
