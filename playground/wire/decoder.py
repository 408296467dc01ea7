"""Decodes one response body into events as its bytes arrive."""

from collections.abc import Iterable

from playground.core import Event
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.wire.dialects import DIALECTS
from playground.wire.framing import Frame, Framer
from playground.wire.reader import EventReader
from playground.wire.values import MAX_BYTES, LimitError

APIS = tuple(api for api, dialect in DIALECTS.items() if dialect.can_be_asked)


class Decoder:
    """Gives the same events wherever the bytes are split, and never raises for what it is fed.

    Whatever goes wrong, the text so far is kept and `flow_error` and `message_end` follow.
    There is one `message_end`, and after it all input is ignored.
    Text can turn out later not to be the answer; `corrected` then puts the events right.
    """

    def __init__(self, api: str | None = None) -> None:
        if api and api not in APIS:
            raise InputError(
                Phrase("unknown API {api}; use one of {choices}", api=api, choices=", ".join(APIS))
            )
        self._framer = Framer()
        self._reader = EventReader(api)
        self._size = 0
        self._is_foreign = False

    @property
    def api(self) -> str:
        """Empty until the dialect is known."""
        return self._reader.api

    @property
    def model(self) -> str:
        return self._reader.model

    @property
    def finished(self) -> bool:
        """Whether the server itself ended the reply, with its end marker or its own error."""
        return self._reader.finished

    @property
    def ended(self) -> bool:
        """Whether `message_end` was given, for any reason. The connection can then be closed."""
        return self._reader.reply.ended

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._reader.reply.notes)

    def feed(self, data: bytes, t: int) -> list[Event]:
        if self.ended:
            return []
        self._advance(t)
        room = MAX_BYTES - self._size
        self._size += len(data)
        self._read(self._framer.feed(data[:room]))
        if self._size > MAX_BYTES:
            self._reader.fail(Phrase("The stream passed {size} MB.", size=MAX_BYTES >> 20))
        return self._reader.take()

    def close(self, t: int, error: str | None = None) -> list[Event]:
        """Ends the stream and returns its last events. Pass `error` if it was abandoned."""
        if self.ended:
            return []
        self._advance(t)
        self._read(self._framer.close())
        if error:
            self._reader.fail(error)
        elif self._is_foreign and not self._reader.recognised and not self._reader.reply.chars:
            self._reader.fail(Phrase("The answer is not a model's stream. Check the URL."))
        else:
            self._reader.close()
        return self._reader.take()

    def _advance(self, t: int) -> None:
        self._reader.reply.t = max(t, self._reader.reply.t)

    def _read(self, frames: Iterable[Frame]) -> None:
        reader = self._reader
        for frame in frames:
            if frame.kind == "payload":
                self._is_foreign = True  # unless a dialect recognises it
                try:
                    reader.read(frame.value)
                except LimitError as error:
                    reader.fail(Phrase("Stopped: {cause}.", cause=error.message))
            elif frame.kind == "done":
                reader.done()
            elif frame.kind == "foreign":
                self._foreign(frame.value)
            elif frame.kind == "broken":
                self._broken(frame.value)
            if self.ended:
                return

    def _foreign(self, line: str) -> None:
        self._is_foreign = True
        # Stray words are a proxy's keep-alive; stray JSON is text that would be lost.
        if self._reader.recognised and ('"' in line or "{" in line):
            self._broken(Phrase("a line is not part of any event"))

    def _broken(self, cause: str) -> None:
        self._reader.fail(Phrase("The server sent a broken event: {cause}.", cause=cause))
