"""Tracks the state of each of a lane's messages in the real chat.

A message remembers what has reached the chat, so `show` can be called again after any failure, and
does only what is still missing.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any

from playground.channels.streaming import stream_text
from playground.channels.writing import last_break
from playground.delivery.chat import Body, Chat
from playground.delivery.errors import (
    BadMarkup,
    ChatError,
    EditsDisabled,
    Expired,
    Gone,
    NoAnswer,
    TemporaryError,
    Unconfirmed,
    UsedUp,
)
from playground.delivery.report import Doubt, Outcome
from playground.delivery.shared_budget import CallQueue
from playground.markdown.mending import FENCED
from playground.wire.values import well_formed

_LONGEST_FENCE_LINE = 100
_KEY_BYTES = 12  # Discord takes 25 characters


@dataclass
class _MessagePart:
    id: Any
    body: Body | None  # None while it is not known what the chat shows
    late: list[Body] = field(default_factory=list)  # edits that may yet take effect
    is_frozen: bool = False

    @property
    def is_unsure(self) -> bool:
        return self.is_frozen or self.body is None or any(it != self.body for it in self.late)


class PostedMessage:
    """A message that is sent and then edited. It is split if its markup exceeds the size limit."""

    def __init__(self, chat: Chat, turns: CallQueue, *, grows: bool) -> None:
        self._chat, self._turns, self._grows = chat, turns, grows
        self._parts: list[_MessagePart] = []
        self._markdown = ""
        self._unconfirmed: Body | None = None  # a send that may be in the chat, with no known id
        self._replaced: list[Any] = []  # ids of messages to delete once their text has been resent
        self._has_gap = False
        self.repeats = 0  # how many duplicates the chat may hold

    @property
    def next_method(self) -> str:
        return "edit" if self._parts else "send"

    @property
    def doubt(self) -> Doubt | None:
        if self._unconfirmed or self._has_gap or any(part.is_unsure for part in self._parts):
            return "unsure"
        return "doubled" if self.repeats else None

    async def show(self, markdown: str) -> Outcome:
        self._markdown, spans = markdown, self._chat.spans(markdown)
        parts, is_changed = self._chat.parts(spans) if spans else [], False
        try:
            for index, (_, body) in enumerate(parts):
                is_changed |= await self._show_part(index, body)
        except BadMarkup:
            if self._chat.is_plain:
                raise
            self._chat = self._chat.plain()
            return await self.show(markdown)
        if parts and len(self._parts) > len(parts):
            self._replace(len(parts))
            is_changed = True
        await self._delete_replaced()
        self._has_gap = False
        if any(part.is_frozen for part in self._parts):
            return "refused"
        return "done" if is_changed else "unchanged"

    async def seal(self) -> None:
        """Finalises the message, and sends it again if a late edit could overwrite its text."""
        for index, part in enumerate(self._parts):
            if part.is_frozen or (part.is_unsure and self._chat.can_delete):
                self._replace(index)
                break
        if self._has_gap:
            await self.show(self._markdown)
        await self.stop()

    async def stop(self) -> bool:
        """Stops every part that still shows as being written. Returns whether there was one."""
        unfinished = [part.id for part in self._parts if self._chat.is_open(part.id)]
        for message_id in unfinished:
            await _stop(self._chat, self._turns, message_id)
        return bool(unfinished)

    async def draft(self, number: int, markdown: str) -> Outcome:
        parts = self._chat.parts(self._chat.spans(markdown))
        if not parts:
            return "unchanged"
        async with self._turns.request("draft"):
            await self._chat.draft(number, parts[-1][1])
        return "done"

    async def delete(self) -> Outcome:
        # Repeating the send is the only way to learn its id.
        if self._unconfirmed and self._chat.has_keys:
            self._parts.append(await self._send(self._unconfirmed))
        outcome: Outcome = "done" if self._parts else "unchanged"
        while self._parts:
            await _delete(self._chat, self._turns, self._parts[-1].id)
            self._parts.pop()
        await self._delete_replaced()
        self._has_gap = False
        return outcome

    async def _show_part(self, index: int, body: Body) -> bool:
        """Sends or edits one part so that it shows `body`. Returns whether the chat changed."""
        is_changed = False
        while True:
            if index == len(self._parts):
                self._parts.append(await self._send(body))
                is_changed = True
            part = self._parts[index]
            if part.body == body or part.is_frozen:
                return is_changed
            try:
                await self._edit(part, body)
                return True
            except EditsDisabled:
                part.is_frozen = True
            except UsedUp:
                self._replace(index)
            except Gone:
                del self._parts[index]
                self._has_gap = True

    async def _send(self, body: Body) -> _MessagePart:
        chat, earlier = self._chat, self._unconfirmed
        if chat.has_keys:  # the service keeps the first text that came with a key
            body = earlier or body | {"key": token_hex(_KEY_BYTES)}
        try:
            async with self._turns.request("send"):
                self._unconfirmed = body
                message_id = await (chat.send_growing if self._grows else chat.send)(body)
        except ChatError as error:
            self._unconfirmed = body if isinstance(error, Unconfirmed) else earlier
            raise
        self._unconfirmed = None
        self.repeats += bool(earlier) and not chat.has_keys
        return _MessagePart(message_id, {name: it for name, it in body.items() if name != "key"})

    async def _edit(self, part: _MessagePart, body: Body) -> None:
        shown = part.body
        try:
            async with self._turns.request("edit"):
                part.body = None
                await self._chat.edit(part.id, body)
        except ChatError as error:
            part.body = None if isinstance(error, Unconfirmed) else shown
            if isinstance(error, NoAnswer) and not self._chat.numbers_edits(part.id):
                part.late.append(body)
            raise
        part.body = body

    def _replace(self, index: int) -> None:
        """Marks this part and all later ones to be sent again, so that they stay in order."""
        self._replaced += [part.id for part in self._parts[index:]]
        del self._parts[index:]
        self._has_gap = True

    async def _delete_replaced(self) -> None:
        while self._replaced:
            try:
                await _delete(self._chat, self._turns, self._replaced[-1])
            except TemporaryError:
                raise
            except ChatError:
                self.repeats += 1
            self._replaced.pop()


async def _delete(chat: Chat, turns: CallQueue, message_id: Any) -> None:
    with suppress(Gone):
        async with turns.request("delete"):
            await chat.delete(message_id)


async def _stop(chat: Chat, turns: CallQueue, message_id: Any) -> None:
    with suppress(Gone):
        async with turns.request("stop"):
            await chat.stop_stream(message_id)


class StreamedMessage:
    """A Slack stream. When it is full or has expired, the rest goes into a new one."""

    def __init__(self, chat: Chat, turns: CallQueue) -> None:
        self._chat, self._turns = chat, turns
        self._id: Any = None
        self._ids: list[Any] = []
        self._sent = 0  # characters of the Markdown, over all its streams
        self._start = 0  # where the open stream begins
        self.repeats = 0
        self._limits, self._used = chat.channel.growing, 0

    @property
    def next_method(self) -> str:
        return "start" if self._id is None else "append"

    @property
    def doubt(self) -> Doubt | None:
        return "doubled" if self.repeats else None

    async def show(self, markdown: str) -> Outcome:
        markdown, limits = well_formed(markdown), self._limits
        outcome: Outcome = "unchanged"
        while markdown[self._sent : (end := len(markdown))].strip():
            if self._used + limits.size(self._text(markdown, end)) > limits.max_size:
                # A message gets this long only under limits that the user has set.
                await self.stop()
            while not limits.fits(rest := self._text(markdown, end)):
                fitting = (end - self._sent) * limits.max_size // limits.size(rest)
                end = self._sent + last_break(markdown[self._sent : self._sent + fitting + 1])
            try:
                await self._add(rest)
            except Unconfirmed:
                self.repeats += 1
                raise
            except Gone as error:
                if self._id is None:
                    raise
                self._id, self._used = None, 0
                self._sent = self._sent if isinstance(error, Expired) else self._start
                continue
            self._sent, outcome = end, "done"
            self._used += limits.size(rest)
        return outcome

    async def _add(self, text: str) -> None:
        async with self._turns.request(self.next_method):
            if self._id is None:
                self._id, self._start = await self._chat.start_stream(text), self._sent
                self._ids.append(self._id)
            else:
                await self._chat.append_stream(self._id, text)

    def _text(self, markdown: str, end: int) -> str:
        """Returns the unsent text. A new stream that starts in a code block reopens the fence."""
        fences = FENCED.finditer(markdown) if self._id is None else ()
        cut = next((each[0] for each in fences if each.start() < self._sent < each.end()), "")
        head = cut[: cut.find("\n", 0, _LONGEST_FENCE_LINE) + 1]
        return head + stream_text(markdown, self._limits.markup, self._sent, end)

    async def stop(self) -> bool:
        """Stops the open stream, and returns whether there was one."""
        if message_id := self._id:
            await _stop(self._chat, self._turns, message_id)
        self._id, self._used = None, 0
        return message_id is not None

    async def seal(self) -> None:
        """Does nothing, because the lane ends a stream with an explicit "stop" call."""

    async def delete(self) -> Outcome:
        await self.stop()
        while self._ids:
            await _delete(self._chat, self._turns, self._ids[-1])
            self._ids.pop()
        return "done"
