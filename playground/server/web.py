"""Provides the routes' shared helpers: origin checks, JSON requests and server-sent events."""

import ipaddress
import json
import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from playground.core.errors import InputError
from playground.core.phrase import Phrase

_PORTS = {"http": ":80", "https": ":443"}  # default ports, which an origin omits


def only_own_origin(
    names: Collection[str], *, any_address: bool, origins: Collection[str]
) -> Middleware:
    """Returns middleware that rejects hosts not in `names`, and foreign pages not in `origins`."""

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # Check Host to stop DNS rebinding, which would make a foreign page same-origin.
        if name not in names and not (any_address and _is_address(name)):
            return error(403, "Unknown Host. To allow a name, serve with --allow-host NAME.")
        origin = request.headers.get("Origin", f"http://{host}").lower()
        if origin in origins and "Origin" in request.headers:
            return _preflight(request) if request.method == "OPTIONS" else await handler(request)
        # An <img> sends no Origin, and could stop a request.
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        if foreign or origin != f"http://{host}":
            advice = "To allow one, serve with --allow-origin ORIGIN."
            return error(403, f"Web pages on another origin cannot use this server. {advice}")
        return await handler(request)

    return guard


def _preflight(request: web.Request) -> web.Response:
    asked = request.headers.get("Access-Control-Request-Headers", "")
    allowed = {"Methods": "GET, POST, PUT, DELETE", "Headers": asked}
    headers = {f"Access-Control-Allow-{name}": value for name, value in allowed.items()}
    return web.Response(status=204, headers=headers)


def readable_by(
    origins: Collection[str],
) -> Callable[[web.Request, web.StreamResponse], Awaitable[None]]:
    """Returns an `on_response_prepare` hook for CORS. Middleware is too late for a stream."""

    async def share(request: web.Request, response: web.StreamResponse) -> None:
        if (origin := request.headers.get("Origin", "")).lower() in origins:
            response.headers["Access-Control-Allow-Origin"] = origin
            response.headers["Access-Control-Allow-Credentials"] = "true"
            response.headers["Vary"] = "Origin"

    return share


def origin_of(page: str) -> str:
    """What a browser sends as `Origin` for the page at this address."""
    page = page.strip()
    with suppress(ValueError):
        url = urlsplit(page if "://" in page else f"http://{page}")
        if url.scheme in _PORTS and url.port != 0 and re.fullmatch(r"[\w.:\[\]-]+", url.netloc):
            return f"{url.scheme}://{url.netloc.lower()}".removesuffix(_PORTS[url.scheme])
    raise InputError(
        Phrase("--allow-origin takes the address of one page, such as http://localhost:3100")
    )


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def error(status: int, message: str, code: str | None = None) -> web.Response:
    """Returns an OpenAI-style error. It forbids retries, which would replay the same failure."""
    kind = "server_error" if status >= 500 else "invalid_request_error"
    body = {"error": {"message": message, "type": kind, "param": None, "code": code}}
    return web.json_response(body, status=status, headers={"x-should-retry": "false"})


async def json_object(request: web.Request) -> dict[str, Any] | None:
    try:
        body = json.loads(await request.read())
    except (ValueError, RecursionError):
        return None
    return body if isinstance(body, dict) else None


async def event_stream(request: web.Request) -> web.StreamResponse:
    headers = {"Content-Type": "text/event-stream; charset=utf-8", "Cache-Control": "no-cache"}
    response = web.StreamResponse(headers=headers)
    response.force_close()
    with suppress(ConnectionError):  # the client has left, as the first write will find too
        await response.prepare(request)
    return response


def frame(payload: object) -> bytes:
    # Escaped to ASCII: clients that split lines at U+2028 would tear the event.
    return f"data: {json.dumps(payload)}\n\n".encode()
