"""What the group robots of DingTalk and WeCom share: a failure comes inside an HTTP 200."""

from typing import ClassVar

import httpx

from playground.delivery.chat import Body
from playground.delivery.errors import (
    ChatError,
    Unconfirmed,
)
from playground.delivery.services.base import Service

_BUSY = -1


class Robot(Service):
    rate_codes: ClassVar[tuple[int, ...]]

    def check(self, response: httpx.Response, answer: Body) -> None:
        code = answer.get("errcode")
        if code == 0:
            return
        if response.status_code == 429 or code in self.rate_codes:
            raise self.rate_limited(response)
        refusal = self.refusal(response, answer.get("errmsg"), code)
        raise Unconfirmed(refusal) if code == _BUSY else ChatError(refusal)
