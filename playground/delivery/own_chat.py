"""Wraps a user's own object as a `Chat`. docs/python.md lists the methods it may have."""

import asyncio
import inspect
from collections.abc import Hashable, Sequence
from contextlib import nullcontext
from typing import Any

from playground.channels.spec import CHANNELS
from playground.core.errors import InputError
from playground.delivery.chat import Body, Chat, within
from playground.delivery.errors import Unsupported
from playground.delivery.own_errors import is_unchanged, meaning
from playground.markdown.spans import Span, text_of
from playground.settings import Settings
from playground.wire.values import well_formed

_ARGUMENTS = {
    "send": ("text",),
    "edit": ("id", "text"),
    "delete": ("id",),
    "typing": (),
    "draft": ("text",),
}


class OwnChat(Chat):
    def __init__(self, own: Any) -> None:
        self._own = own
        self._methods = {name: it for name in _ARGUMENTS if callable(it := getattr(own, name, 0))}
        if "send" not in self._methods:
            raise InputError("the chat must come from connect(), or have a method send(text)")
        self.can_delete = "delete" in self._methods
        name = getattr(own, "markup", None)
        self._is_rendered = isinstance(name, str)
        if isinstance(name, str) and name not in CHANNELS:
            raise InputError(f"the chat's markup must be one of {', '.join(CHANNELS)}")
        self.channel = CHANNELS[name if isinstance(name, str) else "none"]
        for method in self._methods:
            self._check_arguments(method)

    def _check_arguments(self, method: str) -> None:
        names = _ARGUMENTS[method]
        has_entities = self.channel.markup.form == "entities" and "text" in names
        more: Body = {"entities": []} if has_entities else {}
        try:
            inspect.signature(self._methods[method]).bind(*names, **more)
        except TypeError:
            raise InputError(f"the chat needs {method}({', '.join([*names, *more])})") from None
        except ValueError:  # a built-in has no signature
            return

    @property
    def budget_key(self) -> Hashable:
        chat_id = getattr(self._own, "chat_id", None)
        return (id(type(self._own)), chat_id) if isinstance(chat_id, int | str) else id(self._own)

    thread_key = budget_key

    def fitted(self, settings: Settings) -> Settings:
        is_other_app = settings.channel not in CHANNELS.ways(self.channel.name)
        if settings.tables and self._is_rendered and is_other_app:
            settings = settings.for_channel(self.channel.name)
        if settings.preview.mode == "progress" and "delete" not in self._methods:
            # The progress message could never be deleted from this chat.
            settings = settings.updated({"preview.mode": "off"})
        previews = [name for name in ("edit", "draft") if name in self._methods]
        return within(settings, previews=previews, typing="typing" in self._methods)

    def open(self, settings: Settings, answer_s: float) -> nullcontext[Chat]:
        """Returns this chat with no timeout, as some libraries wait out rate limits in a call."""
        return nullcontext(self)

    def spans(self, markdown: str) -> list[Span]:
        return super().spans(markdown) if self._is_rendered else [Span(well_formed(markdown))]

    def parts(self, spans: Sequence[Span]) -> list[tuple[str, Body]]:
        return super().parts(spans) if self._is_rendered else [(text_of(spans), self.body(spans))]

    def body(self, spans: Sequence[Span]) -> Body:
        return super().body(spans) if self._is_rendered else {"text": text_of(spans)}

    async def send(self, body: Body) -> Any:
        return await self._call("send", **body)

    async def edit(self, message_id: Any, body: Body) -> None:
        await self._call("edit", message_id, **body)

    async def delete(self, message_id: Any) -> None:
        await self._call("delete", message_id)

    async def typing(self) -> None:
        await self._call("typing")

    async def draft(self, number: int, body: Body) -> None:
        await self._call("draft", **body)

    async def _call(self, name: str, *arguments: Any, **body: Any) -> Any:
        if not (method := self._methods.get(name)):
            raise Unsupported
        if "text" in body:
            arguments += (body.pop("text"),)
        try:
            if inspect.iscoroutinefunction(method):
                return await method(*arguments, **body)
            # It may block, and the other replies must go on meanwhile.
            result = await asyncio.to_thread(method, *arguments, **body)
            return await result if inspect.isawaitable(result) else result
        except Exception as error:
            if name == "edit" and is_unchanged(error):
                return None
            raise meaning(name, error) from None
