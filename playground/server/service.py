"""Builds the replay server's web application and serves it on a port."""

import os
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from itertools import count
from ssl import SSLContext

from aiohttp import web

from playground.core import Recording
from playground.core.errors import InputError
from playground.core.hosts import is_loopback
from playground.core.phrase import Phrase
from playground.models import Question
from playground.server.completions import Completions
from playground.server.typed import TypedEvents
from playground.server.web import only_own_origin, origin_of, readable_by

_MAX_BODY_BYTES = 16 * 2**20  # a bot sends its whole history each time


def named(recordings: Iterable[tuple[str, Recording]]) -> dict[str, Recording]:
    """Returns the recordings by unique name. A second "reply" becomes "reply-2"."""
    found: dict[str, Recording] = {}
    for name, recording in recordings:
        choices = (name if number == 1 else f"{name}-{number}" for number in count(1))
        found[next(choice for choice in choices if choice not in found)] = recording
    return found


@asynccontextmanager
async def serving(
    recordings: Mapping[str, Recording],
    relays: Mapping[str, Question] | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = 0,
    allowed_hosts: Iterable[str] = (),
    allowed_origins: Iterable[str] = (),
    speed: float = 1,
    idle_s: float = 120,
) -> AsyncIterator[str]:
    """Serves inside the block, and gives the URL. Port 0 takes any free one."""
    app = application(host, allowed_hosts, allowed_origins)
    relays = relays or {}
    # A relay comes first, to be the default app, and wins over a recording of the same name.
    typed = TypedEvents({**relays, **recordings, **relays}, speed, idle_s)
    app.add_routes([*Completions(recordings, speed).routes(), *typed.routes()])
    app.on_shutdown.append(typed.close)
    async with listening(app, host, port) as url:
        yield url


def application(
    host: str, allowed_hosts: Iterable[str] = (), allowed_origins: Iterable[str] = ()
) -> web.Application:
    """Returns an application that checks host, origin and body size, and has no routes yet."""
    names = {name.lower() for name in ("localhost", "127.0.0.1", "::1", host, *allowed_hosts)}
    origins = set(map(origin_of, allowed_origins))
    guard = only_own_origin(names, any_address=not is_loopback(host), origins=origins)
    app = web.Application(middlewares=[guard], client_max_size=_MAX_BODY_BYTES)
    app.on_response_prepare.append(readable_by(origins))
    return app


@asynccontextmanager
async def listening(
    app: web.Application,
    host: str,
    port: int,
    *,
    auto_decompress: bool = True,
    tls: SSLContext | None = None,
) -> AsyncIterator[str]:
    runner = web.AppRunner(
        app,
        access_log=None,
        handler_cancellation=True,
        shutdown_timeout=0.2,
        auto_decompress=auto_decompress,
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, ssl_context=tls).start()
        except (OSError, UnicodeError) as error:
            raise cannot_listen(host, port, error) from None
        yield f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


def cannot_listen(host: str, port: int, error: Exception) -> InputError:
    number = getattr(error, "errno", None) or 0
    return InputError(
        Phrase(
            "cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host",
            host=host,
            port=port,
            cause=os.strerror(number) if number > 0 else str(error),
        )
    )
