"""Makes one HTTP request to a model server, without leaking the API key to another host."""

import json
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http.cookiejar import CookieJar
from typing import Any

import httpx

from playground.core.errors import InputError
from playground.core.hosts import is_loopback
from playground.core.phrase import Phrase
from playground.models import advice, requests
from playground.models.conversation import Question

NETWORK_ERRORS = (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError)
_CONNECT_S = 20
_READ_BYTES = 64 * 1024
_REDIRECTS = 3
# A compressed body may expand to `_FREE_BYTES` plus `_MAX_RATIO` times its own size.
_FREE_BYTES, _MAX_RATIO = 4 * 2**20, 100


class BadResponse(InputError):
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
    """POSTs `body`, or GETs if it is None, and yields the open response.

    Raises BadResponse if the status is not a success.
    """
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


async def body_pieces(response: httpx.Response) -> AsyncIterator[bytes]:
    """Yields the decompressed body. httpx's aiter_bytes() has no limit and could use gigabytes."""
    encoding = response.headers.get("content-encoding", "").strip().lower()
    # Refuse encodings whose output we cannot limit. Like a browser, ignore others such as "utf-8".
    if "," in encoding or encoding in ("br", "zstd"):
        raise InputError(advice.BAD_COMPRESSION)
    packed = encoding in ("gzip", "x-gzip", "deflate")
    unpacker, room = zlib.decompressobj(32 + zlib.MAX_WBITS), _FREE_BYTES
    async for piece in response.aiter_raw():
        if not packed:
            yield piece
            continue
        room += len(piece) * _MAX_RATIO
        try:
            piece = unpacker.decompress(piece, room + 1)
        except zlib.error:
            raise InputError(advice.BAD_COMPRESSION) from None
        room -= len(piece)
        if room < 0:
            yield piece[:_READ_BYTES]  # any text that came before the padding
            raise InputError(advice.BAD_COMPRESSION)
        for start in range(0, len(piece), _READ_BYTES):
            yield piece[start : start + _READ_BYTES]
        if unpacker.eof:
            return


async def refusal(question: Question, response: httpx.Response) -> BadResponse:
    data = b""
    with suppress(httpx.HTTPError, InputError):  # the status alone still says enough
        async for piece in body_pieces(response):
            data += piece
            if len(data) >= _READ_BYTES:
                break
    body = data[:_READ_BYTES].decode(errors="replace")
    return BadResponse(advice.for_refusal(question, response, body), body)
