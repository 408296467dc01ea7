"""What the watcher needs from the stand-in for a chat service."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar

from aiohttp import web

from playground.core.phrase import Phrase
from playground.server.web import json_object
from playground.settings import Settings
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.log import Log
from playground.wire.values import json_or_text

Params = Mapping[str, Any]
_MOST_UNKNOWN = 20


class StandIn(ABC):
    name: ClassVar[str]  # the name of the channel whose file has the limits
    hosts: ClassVar[tuple[str, ...]]  # the host names that the proxy answers for
    tokens: ClassVar[Mapping[str, str]]  # made-up tokens, by environment variable
    addresses: ClassVar[Mapping[str, str]]  # paths on our port, by the variables that SDKs read
    # The calls whose rate limits the service documents.
    documented_rates: ClassVar[tuple[str, ...]] = ()
    how_to_listen: ClassVar[Phrase]

    def __init__(self, settings: Settings, user_id: int, now: Callable[[], int]) -> None:
        self.settings, self._user_id, self._now = settings, user_id, now
        self.url = ""  # the watcher's own URL
        self.log = Log(settings)
        self.is_called = self.is_listening = False
        self.unknown: list[str] = []  # methods that are not served here

    @abstractmethod
    def routes(self) -> list[web.RouteDef]: ...

    @abstractmethod
    async def say(self, text: str) -> None:
        """Brings a message from the user to a bot that `is_listening`."""

    def withdraw(self) -> None:  # noqa: B027
        """Stops offering the user's message, so that a restarted bot does not get it again."""

    def _socket_url(self, request: web.Request, path: str) -> str:
        """Returns a WebSocket URL on our own port, since many SDKs bypass the proxy for sockets."""
        is_proxied = request.url.host in self.hosts
        return (self.url.replace("http", "ws", 1) if is_proxied else f"ws://{request.host}") + path

    def _note_unknown(self, method: str) -> None:
        if method[:80] not in self.unknown and len(self.unknown) < _MOST_UNKNOWN:
            self.unknown.append(method[:80])


async def params_of(request: web.Request) -> Params:
    """Returns the parameters from the query and the JSON or form body, leaving out files."""
    body: Params | None = None
    if request.content_type == "application/json":
        body = await json_object(request) if await request.read() else {}
    else:
        with suppress(ValueError, LookupError, AssertionError):
            form = await request.post()
            body = {name: value for name, value in form.items() if isinstance(value, str)}
    if body is None:
        raise Refusal("refused", "can't parse the body of the request")
    return {**request.query, **{name: value for name, value in body.items() if value is not None}}


def nested(value: object) -> Any:
    """Parses a string as JSON if possible, since forms carry lists and objects as JSON text."""
    return json_or_text(value) if isinstance(value, str) else value


def number_in(params: Params, name: str) -> int:
    with suppress(TypeError, ValueError, OverflowError):
        return int(float(params.get(name, 0)))
    return 0
