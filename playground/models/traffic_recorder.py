"""Keeps a turn's requests and raw frames for the Events view, without its secrets."""

import json
from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

import httpx

from playground.core.traffic import HttpRequest, Traffic
from playground.models.address import shown
from playground.secrets import HIDDEN, redact, spellings

_PLAIN_HEADERS = (
    *("host", "accept", "accept-encoding", "connection", "user-agent"),
    *("content-type", "content-length", "anthropic-version"),
)
_PLAIN_QUERY = ("alt", "api-version")


class TrafficRecorder:
    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._requests: list[HttpRequest] = []
        self._frames: list[str] = []  # the raw text behind each event
        self._unused = bytearray()

    def sent(self, request: httpx.Request) -> None:
        query = [(n, v if n in _PLAIN_QUERY else HIDDEN) for n, v in request.url.params.items()]
        url = shown(str(request.url)) + (f"?{urlencode(query, safe='[]')}" if query else "")
        lines = [f"{request.method} {url}"]
        for name, value in request.headers.items():
            lines.append(f"{name}: {value if name in _PLAIN_HEADERS else HIDDEN}")
        if body := request.read():
            lines += ["", json.dumps(json.loads(body), ensure_ascii=False, indent=2)]
        self._requests.append(
            HttpRequest(len(self._frames), redact("\n".join(lines), *self._secrets))
        )
        self._unused.clear()

    def received(self, line: bytes) -> None:
        self._unused += line

    def take(self) -> str:
        """Returns the text received since the last call."""
        text = self._unused.decode(errors="replace").strip()
        self._unused.clear()
        return text

    def note(self, frames: Iterable[str]) -> None:
        """Records the raw frame behind each event, in the order of the events."""
        self._frames += frames

    def traffic(self, *, with_frames: bool) -> Traffic:
        frames = self._frames if with_frames else []
        for form in spellings(*self._secrets):
            frames = [frame.replace(form, HIDDEN) for frame in frames]
        return Traffic.of(frames, self._requests)
