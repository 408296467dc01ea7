"""Passes a bot's model traffic on unchanged, and keeps a copy of each reply.

Here bytes are only timed and held. Reading and saving them is another process's work, so that
neither a strange stream nor a slow disk can hold up the bot.
"""

import re
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

import aiohttp
from aiohttp import web
from yarl import URL

from playground.core.errors import InputError
from playground.core.hosts import is_loopback, proxy_for
from playground.core.phrase import Phrase
from playground.models.address import Address
from playground.server.service import application, listening
from playground.server.web import error
from playground.watch import tapped
from playground.wire.values import MAX_BYTES
from playground.workers import Worker, WorkerLost

# These describe one connection, and not the message.
_HOP_HEADERS = {
    "connection", "expect", "host", "keep-alive", "proxy-authenticate", "proxy-authorization",
    "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade",
}  # fmt: skip
_AUTO_HEADERS = ("Accept", "Accept-Encoding", "Content-Type", "User-Agent")
_SECRET_NAME = re.compile(r"auth|key|token(?!s)|secret|password|signature|cookie", re.IGNORECASE)
_SHORTEST_SECRET = 8
_VERSION = re.compile(r"/v\d\w*$")
_CONNECT_S = 20
_MOST_WAITING_BYTES = 256 * 2**20


class Saver:
    """Saves replies in a worker process.

    If a reply is lost, `complain` is called from any thread, unless the cause has not changed.
    """

    def __init__(self, folder: Path, complain: Callable[[str], None]) -> None:
        self._folder, self._complain = folder, complain
        self._worker = Worker(tapped.__name__)
        self._thread = ThreadPoolExecutor(1)
        self._given_bytes = self._done_bytes = 0
        self._last_cause = ""
        self.given = self.saved = 0

    def add(self, reply: tapped.Tapped) -> None:
        self.given += 1
        if self._given_bytes - self._done_bytes < _MOST_WAITING_BYTES:
            self._given_bytes += reply.size + len(reply.request)
            self._thread.submit(self._save, reply)
        else:
            self._tell("replies come faster than they can be written")

    def _tell(self, message: str) -> None:
        if (cause := message.rpartition(": ")[2]) != self._last_cause:
            self._last_cause = cause
            self._complain(message)

    def _save(self, reply: tapped.Tapped) -> None:
        try:
            self.saved += self._worker.submit(tapped.save_reply, reply, self._folder).result()
        except InputError as fault:
            self._tell(fault.message)
            if isinstance(fault, WorkerLost):
                self._worker.close()
                self._worker = Worker(tapped.__name__)
        finally:
            self._done_bytes += reply.size + len(reply.request)

    def close(self) -> None:
        """Returns once all is saved."""
        try:
            self._thread.shutdown()
        finally:
            self._worker.close()


class Tap:
    def __init__(self, url: str, keep: Callable[[tapped.Tapped], None], *, prompts: bool) -> None:
        self.address = address = Address.of(url, "openai-completions")
        if "@" in address.parts.netloc or address.parts.query:
            raise InputError(
                Phrase("The URL must have no login or query: the bot's own are passed on.")
            )
        base = address.parts.path.rstrip("/").removesuffix("/chat/completions")
        root = _VERSION.sub("", base)
        self._root, self._version = str(URL(address.origin + root)).rstrip("/"), base[len(root) :]
        self._keep, self._prompts = keep, prompts

    @asynccontextmanager
    async def serving(
        self, host: str = "127.0.0.1", port: int = 0, allowed_hosts: Iterable[str] = ()
    ) -> AsyncIterator[str]:
        """Serves the tap, and yields the base URL for the bot to use in place of the model's."""
        is_local = is_loopback(self.address.host)
        if is_local and port == URL(self._root).port:
            raise InputError(Phrase("--url is the tap's own address; give the model's"))
        app = application(host, allowed_hosts)
        app.router.add_route("*", "/{path:.*}", self._forward)
        self._client = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(connect=_CONNECT_S),
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=_AUTO_HEADERS,
            auto_decompress=False,
            proxy=_http_proxy_for(self._root),
        )
        async with self._client, listening(app, host, port, auto_decompress=False) as url:
            yield url + self._version

    async def _forward(self, request: web.Request) -> web.StreamResponse:
        path = request.rel_url.raw_path
        if ".." in re.split(r"[/\\]", unquote(path)):
            return error(400, "The path must stay under the model's base URL.")
        began, when, body = time.monotonic(), datetime.now(), await request.read()
        query = request.raw_path.partition("?")[2]
        try:
            answer = await self._client.request(
                request.method,
                URL(f"{self._root}{path}{'?' * bool(query)}{query}", encoded=True),
                headers=_passed(request.headers),
                data=body or None,
                allow_redirects=False,
            )
        except (aiohttp.ClientError, TimeoutError) as fault:
            # Avoid error(), which forbids retries. Omit the exception's text: it may hold a key.
            message = f"The tap cannot reach {self.address.origin} ({type(fault).__name__})."
            return web.json_response({"error": {"message": message}}, status=502)
        reply = tapped.Tapped(
            when,
            answer.headers.get("Content-Encoding", "").strip().lower(),
            _secrets(request),
            body if self._prompts else b"",
        )
        response = web.StreamResponse(
            status=answer.status, reason=answer.reason, headers=_passed(answer.headers)
        )
        try:
            await response.prepare(request)
            async for piece in answer.content.iter_any():
                if reply.size <= MAX_BYTES:
                    reply.pieces.append((round((time.monotonic() - began) * 1000), piece))
                    reply.size += len(piece)
                await response.write(piece)
            await response.write_eof()
        except (aiohttp.ClientError, ConnectionError):
            if request.transport:  # a clean end would pass a broken stream off as whole
                request.transport.close()
        finally:
            answer.release()
            reply.ended_ms = round((time.monotonic() - began) * 1000)
            if request.method == "POST" and answer.status == 200:
                self._keep(reply)
        return response


def _passed(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers.items() if name.lower() not in _HOP_HEADERS]


def _secrets(request: web.Request) -> list[str]:
    named = (*request.headers.items(), *request.query.items())
    words = (word for name, value in named if _SECRET_NAME.search(name) for word in value.split())
    return [word for word in words if len(word) >= _SHORTEST_SECRET]


def _http_proxy_for(url: str) -> str | None:
    """Returns the HTTP proxy for `url`, if any.

    aiohttp's trust_env is avoided, since it looks again for each request and adds .netrc logins.
    """
    proxy = proxy_for(url)
    # aiohttp does not support SOCKS proxies.
    return proxy if proxy and proxy.startswith(("http://", "https://")) else None
