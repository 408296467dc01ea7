"""A reply that the tap has passed on becomes a recording. This runs in a worker process."""

import json
import uuid
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from playground.core import Event, Recording
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats import save
from playground.models.key_filter import KeyFilter
from playground.secrets import redact
from playground.watch.prompts import last_said
from playground.wire import Decoder
from playground.wire.values import MAX_BYTES

_TITLE_CHARS = 60


@dataclass(slots=True)
class Tapped:
    when: datetime
    encoding: str
    secrets: list[str] = field(repr=False)  # to be kept out of the file, should the model echo one
    request: bytes = field(repr=False)  # empty unless prompts are saved
    pieces: list[tuple[int, bytes]] = field(default_factory=list)  # with their times
    size: int = 0
    ended_ms: int = 0


def save_reply(tapped: Tapped, folder: Path) -> bool:
    """Saves the reply to `folder`. Returns False if there is no reply, as for embeddings."""
    decoder, events = Decoder(), list[Event]()
    for at_ms, data in _unpacked(tapped):
        events += decoder.feed(data, at_ms)
    events += decoder.close(tapped.ended_ms)
    if not any(each.type in ("message", "thinking", "tool_start") for each in events):
        return False
    prompt = ""
    with suppress(ValueError, RecursionError):
        prompt = redact(last_said(json.loads(tapped.request)), *tapped.secrets)
    recording = Recording(
        tuple(KeyFilter(tapped.secrets).feed(events)),
        title=" ".join(prompt.split())[:_TITLE_CHARS] or f"{tapped.when:%Y-%m-%d %H:%M:%S}",
        prompt=prompt,
        model=redact(decoder.model, *tapped.secrets),
        api=decoder.api,
        notes=tuple(redact(note, *tapped.secrets) for note in decoder.notes),
    )
    save(recording, folder / f"{tapped.when:%Y%m%d-%H%M%S-%f}-{uuid.uuid4().hex[:4]}.jsonl")
    return True


def _unpacked(tapped: Tapped) -> Iterator[tuple[int, bytes]]:
    if tapped.encoding in ("", "identity", "utf-8"):
        yield from tapped.pieces
        return
    unpacker, room = zlib.decompressobj(32 + zlib.MAX_WBITS), MAX_BYTES + 1
    try:
        for at_ms, piece in tapped.pieces:
            if room > 0:
                yield at_ms, (data := unpacker.decompress(piece, room))
                room -= len(data)
    except zlib.error:
        raise InputError(
            Phrase("its compression cannot be read; have the bot send Accept-Encoding: gzip")
        ) from None
