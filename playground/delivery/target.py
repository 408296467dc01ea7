"""Where to send: a checked address on a service, and that address with its secrets."""

import os
import re
from collections.abc import AsyncIterator, Hashable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import urlsplit

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.delivery.services import SERVICES, Service
from playground.delivery.services.http_link import HttpClient, warm_up
from playground.settings import CHANNELS, Settings

_BAD_BASE_URL = Phrase("The base URL must be an http:// or https:// address with no token in it")
_TOKEN = re.compile(r"[\w.:+=~-]+", re.ASCII)


def connect(
    service: str,
    *,
    token: str | None = None,
    to: str | int | None = None,
    base_url: str | None = None,
    secret: str | None = None,
    **fields: str | int | None,
) -> "Connection":
    """A chat for `relay`. Nothing is opened or sent yet, and there is nothing to close.

    `token` is the bot's token or the webhook's URL, and `secret` signs a webhook's requests.
    The service, `fields` and the variables that stand in for a missing token or secret are
    those of `stream-playground send`.
    """
    given = {name: str(value) for name, value in {"to": to, **fields}.items() if value is not None}
    target, kind = Target(service, base_url=str(base_url or ""), **given), SERVICES[service]
    return target.connect(
        token or os.environ.get(kind.secret_env, ""), secret or os.environ.get(kind.signing_env, "")
    )


@dataclass(init=False)
class Target:
    """An address without secrets. Errors never quote a value, in case it is a misplaced secret."""

    service: str
    base_url: str  # empty for the service's own
    fields: dict[str, str]

    def __init__(self, service: str, to: str = "", base_url: str = "", **fields: str) -> None:
        if service not in SERVICES:
            raise InputError(f"the service must be one of {', '.join(SERVICES)}")
        given, known = {"to": to, **fields}, SERVICES[service].fields
        for name, value in given.items():
            if value and name not in known:
                raise InputError(f"{name} does not apply to {service}")
        self.service, self.base_url = service, base_url.strip()
        self.fields = {name: given.get(name, "").strip() for name in known}
        for name, each in known.items():
            value = self.fields[name]
            if (value or each.required) and not re.fullmatch(each.pattern, value, re.ASCII):
                raise InputError(
                    Phrase(
                        "{field} is needed in this form: {example}",
                        field=each.label,
                        example=each.example,
                    )
                )
        holds_secret = re.search(r"[?#@]|/bot\d|/webhooks/\d|/hook/\w", self.base_url)
        if self.base_url and (holds_secret or not _host(self.base_url)):
            raise InputError(_BAD_BASE_URL)

    def fitted(self, settings: Settings) -> Settings:
        """`settings` on this target's channel, with only the abilities that the target has."""
        service = SERVICES[self.service]
        if settings.tables:
            own = settings.for_channel(service.app)  # its table may name a way to send
            is_same_app = settings.channel in CHANNELS.ways(service.app)
            channel = service.fitted(settings if is_same_app else own, self.fields).channel
            settings = settings.for_channel(channel)
        return service.fitted(settings, self.fields)

    def connect(self, token: str, secret: str = "") -> "Connection":
        service, token = SERVICES[self.service], token.strip()
        if not token:
            raise InputError(
                Phrase(
                    "{secret} is missing: set {variable}, or type it",
                    secret=service.secret_label,
                    variable=service.secret_env,
                )
            )
        if secret and not service.signing_env:
            raise InputError(f"secret does not apply to {self.service}")
        if token in self.base_url:
            raise InputError(_BAD_BASE_URL)
        url = self._url(token)
        warm_up()
        return Connection(self, url, token, secret.strip())

    def _url(self, token: str) -> str:
        service = SERVICES[self.service]
        base = (self.base_url or service.base_url).rstrip("/")
        if not service.webhook:
            if _TOKEN.fullmatch(token):
                return base
            raise InputError(
                Phrase("{secret} has a character that no token has", secret=service.secret_label)
            )
        if _host(token) and not self.base_url:
            return token
        if _host(token) and (start := token.find(service.webhook.partition("?")[0])) >= 0:
            return base + token[start:]
        if base and _TOKEN.fullmatch(token):  # the user gave only the key at the end of the URL
            return base + service.webhook + token
        raise InputError(Phrase("The webhook URL must have {path} in it", path=service.webhook))


@dataclass(frozen=True)
class Connection:
    """A target with its secrets. Each reply opens it anew, so any number may use it at once."""

    target: Target
    _url: str = field(repr=False)  # what each request's path is added to; a webhook's is secret
    _token: str = field(repr=False)
    _secret: str = field(repr=False)

    @property
    def budget_key(self) -> Hashable:
        """Identifies the chat for rate limiting. All the threads of a chat share one key."""
        return sha256(f"{self._url} {self._token}".encode()).digest(), self.target.fields.get("to")

    @property
    def thread_key(self) -> Hashable:
        return self.budget_key, self.target.fields.get("thread")

    def describe(self) -> Phrase:
        """The target in words, for the user to confirm."""
        hook, fields = re.search(r"/webhooks/(\d+)/", self._url), self.target.fields
        address = (hook[1] if hook else fields.get("to"), fields.get("thread"))
        words = {"service": SERVICES[self.target.service].label, "host": _host(self._url)}
        if named := " / ".join(filter(None, address)):
            return Phrase("{service} {address} through {host}", address=named, **words)
        return Phrase("{service} through {host}", **words)

    def fitted(self, settings: Settings) -> Settings:
        return self.target.fitted(settings)

    @asynccontextmanager
    async def open(self, settings: Settings, answer_s: float) -> AsyncIterator[Service]:
        kind = SERVICES[self.target.service]
        async with aclosing(HttpClient(self._url, answer_s)) as web:
            yield kind(web, settings.channel, self.target.fields, self._token, self._secret)


def _host(url: str) -> str:
    """The host and port of an http(s) URL; empty for anything else."""
    try:
        parts = urlsplit(url)
        port = f":{parts.port}" if parts.port else ""
        if re.fullmatch(r"[\d.]+", parts.hostname or ""):
            ip_address(parts.hostname or "")
    except ValueError:
        return ""
    usable = parts.scheme in ("http", "https") and re.fullmatch("[!-~]+", url)
    return parts.hostname + port if usable and parts.hostname else ""
