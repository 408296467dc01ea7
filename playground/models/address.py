"""Works out an API's endpoint URLs from whatever URL the user pasted."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlencode, urlsplit

from playground.core.errors import InputError
from playground.core.phrase import Phrase

_CHAT_PATHS = {
    "openai-completions": "/chat/completions",
    "openai-responses": "/responses",
    "anthropic-messages": "/messages",
    "gemini": "/models/{model}:streamGenerateContent",
    "ollama": "/api/chat",
    "jeecgboot": "/airag/chat/send",
    "dify": "/chat-messages",
    "coze": "/v3/chat",
}
_ENDPOINT = re.compile(
    r"/(chat/completions|responses|messages|api/(chat|generate|tags)|airag/chat(/send)?"
    r"|chat-messages|v3/chat|models(/(?P<model>[^/:]+):\w+)?)$"
)
_VERSION = re.compile(r"/v\d+(alpha|beta)?$")
_SECRET_NAME = re.compile(r"(key|token|secret|password|authorization|signature|^sig|^code)$", re.I)


def _is_nearby(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host


@dataclass(frozen=True, slots=True, repr=False)
class Address:
    api: str
    parts: SplitResult

    @classmethod
    def of(cls, url: str, api: str) -> Self:
        url = url.strip()
        try:
            if "://" not in url:
                nearby = _is_nearby(urlsplit(f"//{url}").hostname or "")
                url = f"{'http' if nearby else 'https'}://{url}"
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or re.search(r"[\s\x00-\x1f]", url):
            # The URL itself is not repeated: it may hold a key.
            raise InputError(
                Phrase("The URL is not a web address such as http://localhost:8080/v1.")
            )
        return cls(api, parts)

    @property
    def host(self) -> str:
        return self.parts.hostname or ""

    @property
    def origin(self) -> str:
        return f"{self.parts.scheme}://{self.parts.netloc.rpartition('@')[2].lower()}"

    @property
    def is_azure(self) -> bool:
        return self.host.endswith((".azure.com", ".azure.cn", ".azure.us", ".azure-api.net")) or (
            "/openai/deployments/" in self.parts.path
        )

    @property
    def secrets(self) -> list[str]:
        """Keys and passwords that sit in the URL itself."""
        found = [value for name, value in parse_qsl(self.parts.query) if _SECRET_NAME.search(name)]
        if login := self.parts.password or self.parts.username:
            found += [login, unquote(login)]
        return found

    @property
    def model(self) -> str:
        """The model that a full Gemini URL names."""
        endpoint = _ENDPOINT.search(self.parts.path.rstrip("/"))
        return (endpoint and endpoint["model"]) or ""

    def chat(self, model: str) -> str:
        name = quote(model.removeprefix("models/"), safe="")
        query = {"alt": "sse"} if self.api == "gemini" else {}
        return self._url(self._base + _CHAT_PATHS[self.api].format(model=name), query)

    def models(self, query: dict[str, str]) -> str:
        base = self._base.partition("/deployments/")[0]
        return self._url(base + ("/api/tags" if self.api == "ollama" else "/models"), query)

    def request(self, action: str, request_id: str) -> str:
        """JeecgBoot's route to `receive` or `stop` a running request."""
        return self._url(f"{self._base}/airag/chat/{action}/{quote(request_id, safe='')}", {})

    @property
    def _base(self) -> str:
        path = self.parts.path.rstrip("/")
        base = _ENDPOINT.sub("", path)
        if self.api == "ollama":
            return base if path.endswith("/api/chat") else re.sub("/(api|v1)$", "", base)
        if self.api == "coze":
            return _VERSION.sub("", base)
        if base != path or _VERSION.search(base):
            return base.removesuffix("/v1") if self.api == "jeecgboot" else base
        if self.api == "anthropic-messages":
            return f"{base}/v1"
        if self.api == "gemini":
            return f"{base}/v1beta"
        if base or self.api == "jeecgboot":
            return base
        return "/openai/v1" if self.is_azure else "/v1"

    def _url(self, path: str, query: dict[str, str]) -> str:
        typed = dict(parse_qsl(self.parts.query, keep_blank_values=True))
        return self.parts._replace(path=path, query=urlencode(typed | query), fragment="").geturl()


def shown(url: str) -> str:
    """`url` without the parts that may hold a key."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
