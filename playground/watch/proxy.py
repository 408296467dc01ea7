"""The watcher's port, which is also an HTTPS proxy that answers for some host names itself."""

import asyncio
import re
import ssl
import tempfile
from asyncio import StreamReader, StreamWriter
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import trustme
from aiohttp import web

from playground.server.service import cannot_listen, listening

_LOOPBACK = ("127.0.0.1", "localhost")
_TARGET = re.compile(rb"(?:CONNECT |[A-Z]+ http://)\[?([\w.:-]{1,253}?)\]?(?::(\d{1,5}))?[ /]")
_TLS_MARK = b"\x16"
_MOST_HOSTS = 100


class Proxy:
    """Answers for `hosts` itself, tunnels to the hosts in `allowed`, and blocks all others."""

    def __init__(self, hosts: Collection[str]) -> None:
        self._hosts = hosts
        self._authority = trustme.CA(organization_name="Stream Playground, for one run")
        self._writers: set[StreamWriter] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._port = self._plain_port = self._tls_port = 0
        self.ca_file = Path()
        self.allowed: Collection[str] = ()
        self.blocked: list[str] = []
        self.answered: set[str] = set()  # the hosts for which a bot has opened a tunnel to us

    @asynccontextmanager
    async def serving(self, app: web.Application, host: str, port: int) -> AsyncIterator[str]:
        """Serves `app` on two inner ports, with and without TLS, and proxies to them."""
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert(*self._hosts, *_LOOPBACK).configure_cert(tls)
        async with AsyncExitStack() as stack:
            self.ca_file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "ca.pem")
            self.let_through(())
            inner = [listening(app, "127.0.0.1", 0, tls=each) for each in (None, tls)]
            urls = [await stack.enter_async_context(each) for each in inner]
            self._plain_port, self._tls_port = (urlsplit(url).port or 0 for url in urls)
            try:
                server = await asyncio.start_server(self.accept, host, port)
            except (OSError, UnicodeError) as error:
                raise cannot_listen(host, port, error) from None
            stack.push_async_callback(self._hang_up)
            stack.enter_context(closing(server))
            self._port = server.sockets[0].getsockname()[1]
            yield f"http://{f'[{host}]' if ':' in host else host}:{self._port}"

    def let_through(self, hosts: Collection[str]) -> None:
        """Allows tunnels to `hosts`.

        If there are any, the usual certificate authorities are added to the bot's CA file, so that
        it can verify those hosts.
        """
        self.allowed, pem = hosts, self._authority.cert_pem.bytes()
        if hosts:
            import httpx

            usual = httpx.create_ssl_context().get_ca_certs(binary_form=True)
            pem += "".join(map(ssl.DER_cert_to_PEM_cert, usual)).encode()
        self.ca_file.write_bytes(pem)

    def accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._writers.add(writer)
        self._tasks.add(task := asyncio.create_task(self._serve(reader, writer)))
        task.add_done_callback(self._tasks.discard)

    async def _hang_up(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for writer in self._writers:
            writer.close()

    async def _serve(self, reader: StreamReader, writer: StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.LimitOverrunError):
            try:
                await self._route(await reader.readuntil(b"\r\n\r\n"), reader, writer)
            finally:
                self._writers.discard(writer)

    async def _route(self, head: bytes, reader: StreamReader, writer: StreamWriter) -> None:
        target, is_tunnel = _TARGET.match(head), head.startswith(b"CONNECT ")
        host = target[1].decode().lower().rstrip(".") if target else ""
        port = int(target[2] or 80) if target else 0
        is_ours = host in self._hosts or (host in _LOOPBACK and port == self._port)
        if not is_tunnel and (is_ours or not target):
            await _join(reader, writer, "127.0.0.1", self._plain_port, head)
        elif is_ours:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            self.answered.add(host)
            start = await reader.readexactly(1)
            inner = self._tls_port if start == _TLS_MARK else self._plain_port
            await _join(reader, writer, "127.0.0.1", inner, start)
        elif is_tunnel and host in self.allowed and port < 2**16:
            await _join(reader, writer, host, port, b"", greeting=b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            if host and host not in self.blocked and len(self.blocked) < _MOST_HOSTS:
                self.blocked.append(host)
            writer.write(b"HTTP/1.1 403 Not let through\r\nContent-Length: 0\r\n\r\n")


async def _join(
    reader: StreamReader,
    writer: StreamWriter,
    host: str,
    port: int,
    start: bytes,
    greeting: bytes = b"",
) -> None:
    """Copies bytes both ways between the client and `host` until either side closes."""
    try:
        far_reader, far_writer = await asyncio.open_connection(host, port)
    except OSError:
        writer.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
        return
    with closing(far_writer):
        writer.write(greeting)
        far_writer.write(start)
        await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))


async def _copy(reader: StreamReader, writer: StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
