"""Detects the dialect of one reply's payloads, and converts them into events."""

from playground.core import Event
from playground.core.phrase import Phrase
from playground.wire.dialects import DIALECTS, Dialect, dialect_of
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, LimitError

STOPPED_SHORT = Phrase("The stream stopped before the reply was complete.")


class EventReader:
    """Reads one reply. `api` is the expected dialect, which the first known payload overrides."""

    def __init__(self, api: str | None = None) -> None:
        self.reply = ReplyBuilder()
        self.api = api or ""
        self.finished = False
        self.recognised = False
        self._dialect: Dialect | None = DIALECTS[api](self.reply) if api else None

    @property
    def model(self) -> str:
        return self._dialect.model if self._dialect else ""

    @property
    def came_whole(self) -> bool:
        return bool(self._dialect and self._dialect.came_whole)

    @property
    def complete(self) -> bool:
        """Whether the body may end here."""
        return self.reply.ended or bool(self._dialect and self._dialect.stopped)

    def read(self, payload: Json) -> None:
        """Raises LimitError once the reply is too long."""
        if self.reply.ended:
            return
        if not self.recognised and (dialect := dialect_of(payload)):
            self.recognised = True
            if dialect.api != self.api:
                self.api, self._dialect = dialect.api, dialect(self.reply)
        if self._dialect:
            self._dialect.read(payload)
        if error := error_in(payload):
            self.fail(error)
        self.finished = self.reply.ended

    def opens_next(self, payload: Json) -> bool:
        """Whether `payload` begins another reply in the same file."""
        if not (self.recognised or self.reply.ended) or not (dialect := dialect_of(payload)):
            return False
        if self._dialect and dialect.api == self.api:
            return self._dialect.opens_next(payload)
        return self.complete

    def done(self) -> None:
        """Handles the `[DONE]` marker."""
        if not self.reply.ended:
            self.finished = True
            if self._flush():
                self.reply.end()

    def fail(self, error: object) -> None:
        if self._flush():
            self.reply.fail(error)

    def close(self) -> None:
        """Handles the end of the body, failing the reply if it is incomplete."""
        if self.complete:
            self.done()
        else:
            self.fail(STOPPED_SHORT)

    def take(self) -> list[Event]:
        return self.reply.take()

    def _flush(self) -> bool:
        try:
            if self._dialect:
                self._dialect.flush()
            self.reply.tags.flush()
        except LimitError as error:
            self.reply.fail(error.message)
        return not self.reply.ended


def error_in(payload: Json) -> object:
    """The error that `payload` reports, in any of the shapes that servers give it."""
    if error := payload.get("error"):
        return error
    flat = "error" in (payload.get("type"), payload.get("object"))
    return payload if flat or payload.get("success") is False else None
