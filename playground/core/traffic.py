"""Stores the raw HTTP traffic of a recording, compressed until it is viewed."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

_MAX_FRAME_CHARS = 50_000  # for one event
_MAX_CHARS = 32_000_000
_BETWEEN = "\0"  # a safe separator, since JSON cannot hold it unescaped


class HttpRequest(NamedTuple):
    before: int  # the number of events received before it was sent
    text: str  # without secrets


@dataclass(frozen=True, slots=True, repr=False)
class Traffic:
    """Raw requests and response frames, for display only. They are never simulated or saved."""

    requests: tuple[HttpRequest, ...] = ()
    packed: bytes = b""

    @classmethod
    def of(cls, frames: Iterable[str], requests: Iterable[HttpRequest] = ()) -> Self:
        """Compresses `frames`, which has one text for each event.

        Each text holds the event's frame, after any earlier frames that produced no event.
        """
        kept, room = [], _MAX_CHARS
        for text in frames:
            if len(text) > _MAX_FRAME_CHARS:
                text = f"{text[: _MAX_FRAME_CHARS // 2]}\n…\n{text[-_MAX_FRAME_CHARS // 2 :]}"
            if (room := room - len(text)) < 0:
                break
            kept.append(text.replace(_BETWEEN, "\ufffd"))
        data = _BETWEEN.join(kept).encode(errors="replace")
        return cls(tuple(requests), zlib.compress(data, 1) if any(kept) else b"")

    def frames(self) -> list[str]:
        """Returns the raw text of each event, or "" for an event that this program added.

        The list may be shorter than the recording.
        """
        return zlib.decompress(self.packed).decode().split(_BETWEEN) if self.packed else []
