"""What the player needs of a chat, and the ways in which a request to one can fail."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from playground.channels.entities import telegram_entities
from playground.channels.sizes import outgoing, spans_fit
from playground.channels.spec import Channel
from playground.channels.writing import split, written
from playground.core.phrase import Phrase
from playground.markdown.spans import Span, text_of
from playground.settings import Settings
from playground.wire.values import well_formed

Body = dict[str, Any]


class ChatError(Exception):
    """A request failed. The message is a Phrase for the user, and holds no secret."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class NotReached(ChatError):
    """The request had no effect, so it is safe to repeat."""


class NoAnswer(ChatError):
    """The request may or may not have taken effect."""


class Gone(ChatError):
    """The message was deleted, or its stream has expired."""


class BadMarkup(ChatError):
    """The same text may pass without formatting."""


class Unable(ChatError):
    def __init__(self) -> None:
        super().__init__(Phrase("This channel cannot change a message once it is sent."))


class RateLimited(ChatError):
    def __init__(self, wait_s: float | None) -> None:
        super().__init__(Phrase("The service keeps refusing with its rate limit. Try again later."))
        self.wait_s = wait_s


class Chat(ABC):
    """One conversation, for the length of one reply. A message's id is the chat's own affair."""

    channel: Channel  # whose markup and size a body has
    pause_s = 0.0  # how long the last answer asked the next request to wait
    only_accepts = False  # an answer does not say that the message has arrived

    def spans(self, markdown: str, *, plain: bool = False) -> list[Span]:
        markdown = well_formed(markdown)  # no service takes half an emoji
        return [Span(markdown)] if plain else outgoing(markdown, self.channel)

    def parts(self, spans: Sequence[Span]) -> list[tuple[str, Body]]:
        """The text and body of one message, or of more if the markup outgrows the limit."""
        text = text_of(spans)
        if text and text == text.strip() and spans_fit(spans, self.channel):
            return [(text, self.body(spans))]
        parts = split(spans, lambda part: spans_fit(part, self.channel))
        return [(text_of(part), self.body(part)) for part in parts]

    def body(self, spans: Sequence[Span]) -> Body:
        markup = self.channel.markup
        if markup.form == "entities":
            entities = telegram_entities(spans, mentions=markup.mentions)
            return {"text": text_of(spans), "entities": entities}
        return {"text": written(spans, markup)}

    def follow(self, settings: Settings) -> None:
        """Takes the settings that say how text is written."""
        wanted = settings.channel_limits.markup
        self.channel = self.channel.reading(wanted.reading, mentions=wanted.mentions)

    @abstractmethod
    async def send(self, body: Body) -> Any:
        """Returns the new message's id."""

    async def edit(self, message_id: Any, body: Body) -> None:
        raise Unable

    async def delete(self, message_id: Any) -> None:
        raise Unable

    async def typing(self) -> None:
        raise Unable

    async def draft(self, number: int, body: Body) -> None:
        raise Unable

    async def start_stream(self, text: str) -> Any:
        raise Unable

    async def append_stream(self, message_id: Any, text: str) -> None:
        raise Unable

    async def stop_stream(self, message_id: Any) -> None:
        raise Unable


def within(settings: Settings, *, previews: Sequence[str], typing: bool) -> Settings:
    """With only the abilities that a chat has. The first of `previews` stands in for others."""
    changes: dict[str, object] = {"typing": False} if settings.typing and not typing else {}
    if settings.channel_limits.preview not in (*previews, "none"):
        changes["limits.preview"] = previews[0] if previews else "none"
    return settings.updated(changes) if changes else settings


def asked_wait_s(*candidates: Any) -> float | None:
    """The first of `candidates` that is a length of time."""
    for candidate in candidates:
        with suppress(TypeError, ValueError):
            if 0 <= float(candidate) < math.inf:
                return float(candidate)
    return None
