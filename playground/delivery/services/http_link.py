"""One reply's connection to a service.

It uses httpx's transport and not its client, which logs each URL, and a URL may hold the token.
"""

import asyncio
import ssl
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module

import httpx

from playground.core.hosts import proxy_for
from playground.core.phrase import Phrase
from playground.delivery.chat import Body
from playground.delivery.errors import (
    ChatError,
    NoAnswer,
    NotReached,
    server_error,
)


@cache
def _trust() -> ssl.SSLContext:
    """Returns one shared SSL context, since loading the certificates is slow."""
    return httpx.create_ssl_context()


@cache
def warm_up() -> None:
    """Loads what would otherwise make the first message late."""
    with suppress(ImportError, OSError):  # the first request then says what is wrong
        httpx.AsyncHTTPTransport(verify=_trust())
        import_module("anyio._backends._asyncio")


class HttpClient:
    def __init__(self, url: str, answer_s: float) -> None:
        self._url, self._answer_s = httpx.URL(url), answer_s
        self._urls: dict[str, httpx.URL] = {}  # by path
        self._transport: httpx.AsyncHTTPTransport | None = None

    async def request(
        self, method: str, path: str, body: Body | None, headers: Body, query: Mapping[str, str]
    ) -> httpx.Response:
        if path not in self._urls:
            self._urls[path] = self._url.copy_with(path=self._url.path.rstrip("/") + path)
        url, host = self._urls[path], self._url.host
        # Connecting gives up first, because it is then certain that nothing was sent.
        limits = {"timeout": {"connect": self._answer_s * 2 / 3}}
        request = httpx.Request(
            method,
            url.copy_merge_params(query) if query else url,
            json=body,
            headers={"User-Agent": "stream-playground", **headers},
            extensions=limits,
        )
        try:
            async with asyncio.timeout(self._answer_s):
                response = await self._opened().handle_async_request(request)
                await response.aread()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
            # Not chained: httpx's errors may carry the request, and with it the secret.
            raise NotReached(
                Phrase("Cannot reach {host}. Check the base URL and the network.", host=host)
            ) from None
        except (httpx.HTTPError, OSError):
            raise NoAnswer(Phrase("{host} did not answer.", host=host)) from None
        if response.is_server_error:
            status = response.status_code
            message = Phrase("{host} failed with HTTP {status}.", host=host, status=status)
            raise server_error(status, message, response.headers.get("Retry-After"))
        return response

    async def aclose(self) -> None:
        if self._transport:
            await self._transport.aclose()

    def _opened(self) -> httpx.AsyncHTTPTransport:
        try:
            self._transport = self._transport or httpx.AsyncHTTPTransport(
                verify=_trust(), proxy=proxy_for(str(self._url))
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise ChatError(
                Phrase(
                    "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE: one of them cannot be used."
                )
            ) from None
        return self._transport
