"""Defines `Chat`, the interface through which `Player` sends, edits and deletes messages."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from playground.channels.entities import telegram_entities
from playground.channels.sizes import outgoing, spans_fit
from playground.channels.spec import Channel
from playground.channels.writing import split, written
from playground.delivery.errors import Unsupported
from playground.markdown.spans import Span, text_of
from playground.settings import Settings
from playground.wire.values import well_formed

Body = dict[str, Any]


class Chat(ABC):
    """One conversation, used for a single reply. Each subclass chooses its own message ids."""

    channel: Channel  # supplies the markup and the size limit of a message
    pause_s = 0.0  # how long the service's last response asked us to wait before the next request
    only_accepts = False  # a successful response does not mean that the message was delivered
    has_keys = False  # a send's body has an idempotency "key", so repeating it is safe
    can_delete = False
    is_plain = False

    def spans(self, markdown: str) -> list[Span]:
        spans = outgoing(well_formed(markdown), self.channel)  # no service takes half an emoji
        return [Span(text_of(spans))] if self.is_plain else spans

    def plain(self) -> "Chat":
        """Returns a copy of the chat that sends plain text, for when formatting was refused."""
        chat, channel = copy(self), self.plain_channel
        # Links and strikethrough carry meaning beyond their text, so they are spelled out.
        shows = tuple(each for each in channel.markup.shows if each not in ("link", "strike"))
        chat.channel = replace(channel, markup=replace(channel.markup, shows=shows))
        chat.is_plain = True
        return chat

    @property
    def plain_channel(self) -> Channel:
        return self.channel

    def parts(self, spans: Sequence[Span]) -> list[tuple[str, Body]]:
        """Returns each message's text and body, splitting if the markup exceeds the size limit."""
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
        """Applies the markup and mention options from `settings`."""
        wanted = settings.channel_limits.markup
        self.channel = self.channel.reading(wanted.reading, mentions=wanted.mentions)

    @abstractmethod
    async def send(self, body: Body) -> Any:
        """Returns the new message's id."""

    async def send_growing(self, body: Body) -> Any:
        """Sends a preview that will be edited later, and returns its id."""
        return await self.send(body)

    def numbers_edits(self, message_id: Any) -> bool:
        """Whether the service refuses an edit that comes after a newer one."""
        return False

    def is_open(self, message_id: Any) -> bool:
        """Whether the message shows as being written until `stop_stream`."""
        return False

    async def leave(self) -> None:
        """Clears any "working" status that would still show after the reply."""
        return

    async def edit(self, message_id: Any, body: Body) -> None:
        raise Unsupported

    async def delete(self, message_id: Any) -> None:
        raise Unsupported

    async def typing(self) -> None:
        raise Unsupported

    async def draft(self, number: int, body: Body) -> None:
        raise Unsupported

    async def start_stream(self, text: str) -> Any:
        raise Unsupported

    async def append_stream(self, message_id: Any, text: str) -> None:
        raise Unsupported

    async def stop_stream(self, message_id: Any) -> None:
        raise Unsupported


def within(settings: Settings, *, previews: Sequence[str], typing: bool) -> Settings:
    """Returns `settings` without the features that a chat lacks.

    A kind of preview that is not in `previews` is replaced by the first one that is.
    """
    changes: dict[str, object] = {"typing": False} if settings.typing and not typing else {}
    if settings.channel_limits.preview not in (*previews, "none"):
        changes["limits.preview"] = previews[0] if previews else "none"
    return settings.updated(changes) if changes else settings
