"""Defines `Service`, the base class that makes a chat service's requests and reports errors."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple
from urllib.parse import parse_qsl

import httpx

from playground.channels.spec import CHANNELS
from playground.core.phrase import Phrase
from playground.delivery.chat import Body, Chat, within
from playground.delivery.errors import (
    ChatError,
    RateLimited,
    asked_wait_s,
)
from playground.delivery.services.http_link import HttpClient
from playground.secrets import find_secret, redact
from playground.settings import Settings
from playground.wire.values import as_dict

NAMED: list[type["Service"]] = []
WRONG_TOKEN = Phrase("Check the token.")
INVITE = Phrase("Check the channel id, and add the bot to the channel.")
COPY_AGAIN = Phrase("Copy the webhook's URL again.")
WRONG_SIGNATURE = Phrase("Check the signing secret, and this computer's clock.")
KEYWORD = Phrase("The bot takes only messages with its keyword. Secure it by signature instead.")


class Field(NamedTuple):
    """A part of an address: a flag of `send`, a row of the dialog and a keyword of `connect`."""

    label: str
    pattern: str
    example: str
    required: bool = True


class Service(Chat):
    name: ClassVar[str]
    label: ClassVar[str]
    hint: ClassVar[str]  # how to set it up
    app: ClassVar[str]  # the value of the `channel` setting
    base_url: ClassVar[str] = ""
    webhook: ClassVar[str] = ""  # if the secret is a webhook URL, the path that precedes its key
    secret_label: ClassVar[str] = Phrase("Webhook URL")
    secret_env: ClassVar[str]
    signing_env: ClassVar[str] = ""  # the variable for a signing secret, if the service has one
    fields: ClassVar[dict[str, Field]] = {}
    previews: ClassVar[tuple[str, ...]] = ()  # the values of `limits.preview` that it has
    advice: ClassVar[dict[str, str]] = {}  # keyed by a lower-case substring of the service's error

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            NAMED.append(cls)

    def __init__(
        self, web: HttpClient, channel: str, address: Mapping[str, str], token: str, secret: str
    ) -> None:
        self.channel, self.address = CHANNELS[channel], dict(address)
        self._web, self._token, self._secret = web, token, secret
        self._hidden = [*_secret_parts(token), secret]

    @classmethod
    def fitted(cls, settings: Settings, address: Mapping[str, str]) -> Settings:
        return within(
            on_channel(settings, cls.app), previews=cls.previews, typing=cls.can_type(address)
        )

    @classmethod
    def can_type(cls, address: Mapping[str, str]) -> bool:
        return False

    @classmethod
    def secret_name(cls, variable: str = "") -> str:
        """Returns the name under which the secret is stored in the keyring."""
        return f"chat:{variable or cls.secret_env}"

    @classmethod
    def kept_signing_secret(cls) -> str:
        variable = cls.signing_env
        return (variable and find_secret(cls.secret_name(variable), variable)) or ""

    def headers(self) -> dict[str, str]:
        return {}

    @abstractmethod
    def check(self, response: httpx.Response, answer: Body) -> None:
        """Raise the ChatError that the service's answer stands for, if any."""

    async def request(self, method: str, path: str, body: Body | None, **query: str) -> Body:
        response = await self._web.request(method, path, body, self.headers(), query)
        try:
            answer = as_dict(response.json())
        except ValueError:
            answer = {}
        self.check(response, answer)
        return answer

    def refusal(self, response: httpx.Response, reason: object, code: object = None) -> str:
        said = " ".join(str(reason or f"HTTP {response.status_code}").split())
        said = f"{code}: {said}" if code else said
        advice = next(
            (advice for piece, advice in self.advice.items() if piece in said.lower()),
            Phrase("Check the token, the chat and the base URL."),
        )
        shown = redact(said, *self._hidden)[:200]
        return Phrase("The service refused ({reason}). {advice}", reason=shown, advice=advice)

    def rate_limited(self, response: httpx.Response, own_wait: object = None) -> RateLimited:
        """Returns a RateLimited error, preferring the service's `own_wait` to Retry-After."""
        return RateLimited(asked_wait_s(own_wait, response.headers.get("Retry-After")))

    def new_id(self, answer: Body, *path: str | int) -> str:
        if message_id := dig(answer, *path):
            return str(message_id)
        raise ChatError(Phrase("The answer names no message. Check the base URL."))


def on_channel(settings: Settings, channel: str) -> Settings:
    return settings if settings.channel == channel else settings.updated({"channel": channel})


def dig(value: Any, *path: str | int) -> Any:
    """What lies at `path` in a JSON value, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _secret_parts(token: str) -> list[str]:
    """Returns the token and its secret parts, since an error may quote only the key in it."""
    path, _, query = token.partition("?")
    keys = [value for name, value in parse_qsl(query) if name != "thread_id"]
    return [token, *(keys or [path.rstrip("/").rpartition("/")[2].rpartition(":")[2]])]
