"""WhatsApp's Cloud API, which tells of a failed delivery only later and only to a webhook."""

from collections.abc import Mapping
from typing import ClassVar

import httpx

from playground.core.phrase import Phrase
from playground.delivery.chat import Body
from playground.delivery.errors import (
    ChatError,
    NotReached,
)
from playground.delivery.services.base import WRONG_TOKEN, Field, Service, dig

_RATE_CODES = (4, 80007, 130429, 131056)
_PASSING_CODES = (2, 131016)  # the service is down for a while


class WhatsApp(Service):
    name = app = "whatsapp"
    label = Phrase("WhatsApp")
    hint = Phrase(
        "WhatsApp cannot edit, so it gets whole messages. "
        "The reader must have written to the sender in the last 24 hours."
    )
    base_url = "https://graph.facebook.com/v23.0"
    secret_label, secret_env = Phrase("Access token"), "WHATSAPP_ACCESS_TOKEN"
    fields: ClassVar = {
        "to": Field(Phrase("Phone number"), r"\+?\d[\d ()-]*", "+1 555 010 0123"),
        "sender": Field(Phrase("Sender's phone number id"), r"\d+", "106540352242922"),
        "incoming": Field(
            Phrase("Id of the reader's message, to show typing"), r"[!-~]+", "wamid.HBgL", False
        ),
    }
    only_accepts = True
    advice: ClassVar = {
        "access token": WRONG_TOKEN,
        "131047": Phrase("Write to the business number first; it may then answer for 24 hours."),
        "131030": Phrase("Add this phone number to the test number's recipients."),
    }

    @classmethod
    def can_type(cls, address: Mapping[str, str]) -> bool:
        return bool(address["incoming"])

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self._token}"}

    async def send(self, body: Body) -> str:
        to = "".join(char for char in self.address["to"] if char == "+" or char.isdigit())
        text = {"type": "text", "text": {"body": body["text"]}}
        answer = await self._call({"recipient_type": "individual", "to": to, **text})
        return self.new_id(answer, "messages", 0, "id")

    async def typing(self) -> None:
        read = {"status": "read", "message_id": self.address["incoming"]}
        await self._call({**read, "typing_indicator": {"type": "text"}})

    async def _call(self, body: Body) -> Body:
        body = {"messaging_product": "whatsapp", **body}
        return await self.request("POST", f"/{self.address['sender']}/messages", body)

    def check(self, response: httpx.Response, answer: Body) -> None:
        code = dig(answer, "error", "code")
        if response.status_code == 429 or code in _RATE_CODES:
            raise self.rate_limited(response)
        if not response.is_success:
            kind = NotReached if code in _PASSING_CODES else ChatError
            raise kind(self.refusal(response, dig(answer, "error", "message")))
