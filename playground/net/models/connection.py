"""One HTTP exchange with a model server, and the rules that keep its key at home."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http.cookiejar import CookieJar
from typing import Any

import httpx

from playground.errors import InputError
from playground.net.models import advice, requests
from playground.net.models.address import is_loopback
from playground.net.models.conversation import Question
from playground.phrase import Phrase

NETWORK_ERRORS = (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError)
_CONNECT_S = 20
_ERROR_BYTES = 64 * 1024
_REDIRECTS = 3


class Refused(InputError):
    """The server answered with something other than what was asked for."""

    def __init__(self, message: str, body: str) -> None:
        super().__init__(message)
        self.body = body


def http_client(question: Question, cookies: CookieJar | None = None) -> httpx.AsyncClient:
    local = is_loopback(question.profile.address.host)
    try:
        return httpx.AsyncClient(
            headers=requests.headers(question),
            cookies=cookies,
            timeout=httpx.Timeout(None, connect=_CONNECT_S),
            # A proxy cannot reach this machine's own servers. Giving a transport turns it off.
            transport=httpx.AsyncHTTPTransport() if local else None,
        )
    except (ValueError, OSError, httpx.InvalidURL):
        raise InputError(
            Phrase("Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE: one of them cannot be used.")
        ) from None


@asynccontextmanager
async def exchange(
    http: httpx.AsyncClient, question: Question, url: str, body: dict[str, Any] | None = None
) -> AsyncIterator[httpx.Response]:
    """The open response to a POST of `body`, or to a GET. Raises Refused for a failure."""
    if body is None:
        request = http.build_request("GET", url)
    else:
        # Escaped to ASCII, so that half an emoji in an earlier turn cannot fail to encode.
        headers = {"Content-Type": "application/json"}
        request = http.build_request("POST", url, content=json.dumps(body), headers=headers)
    response = await http.send(request, stream=True)
    try:
        for _ in range(_REDIRECTS):
            onward = response.next_request
            # httpx would drop Authorization on the way to another host, but not x-api-key.
            if onward is None or _target(onward) != _target(request):
                break
            await response.aclose()
            response = await http.send(onward, stream=True)
        if not response.is_success:
            raise await refusal(question, response)
        yield response
    finally:
        await response.aclose()


def _target(request: httpx.Request) -> tuple[str, str, bytes]:
    return request.method, request.url.scheme, request.url.netloc


async def refusal(question: Question, response: httpx.Response) -> Refused:
    data = b""
    with suppress(httpx.HTTPError):  # the status alone still says enough
        async for piece in response.aiter_bytes():
            data += piece
            if len(data) >= _ERROR_BYTES:
                break
    body = data[:_ERROR_BYTES].decode(errors="replace")
    return Refused(advice.for_refusal(question, response, body), body)
