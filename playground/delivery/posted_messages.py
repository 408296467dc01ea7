"""One bubble of the lane as it stands in the real chat.

Each remembers what has reached the chat, so `show` can be called again after any failure, and
does only what is still missing.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playground.channels.streaming import stream_text
from playground.channels.writing import last_break
from playground.core.texts import common_length
from playground.delivery.chat import BadMarkup, Body, Chat, Gone, NoAnswer
from playground.delivery.report import Outcome
from playground.delivery.shared_budget import Turns
from playground.markdown.mending import FENCED
from playground.markdown.spans import Span, text_of
from playground.wire.values import well_formed

_LONGEST_FENCE_LINE = 100


@dataclass
class _Part:
    id: Any
    body: Body | None  # None while it is not known what the chat shows


class PostedMessage:
    """Sent whole and then edited. It takes several messages if its markup outgrows the limit."""

    def __init__(self, chat: Chat, turns: Turns) -> None:
        self._chat, self._turns = chat, turns
        self._parts: list[_Part] = []
        self._plain = False
        # A send with no answer may be there, but has no id. What follows it goes on in a new
        # message. This is all the text up to there, without its white space.
        self._left_behind = ""

    @property
    def next_method(self) -> str:
        return "edit" if self._parts else "send"

    async def show(self, markdown: str) -> Outcome:
        passed, rest = _after(self._left_behind, self._chat.spans(markdown, plain=self._plain))
        parts = self._chat.parts(rest) if rest else []
        outcome: Outcome = "unchanged"
        for index, (text, body) in enumerate(parts):
            passed += text
            try:
                made = await self._show_part(index, body)
            except BadMarkup:
                if self._plain:
                    raise
                self._plain = True
                return await self.show(markdown)
            if made == "unconfirmed":
                self._left_behind = "".join(passed.split())
                self._parts = self._parts[index + 1 :]
                if index + 1 < len(parts):
                    await self.show(markdown)
                return made
            outcome = "done" if made == "done" else outcome
        if parts and await self.delete(keep=len(parts)) == "done":
            return "done"
        return outcome

    async def draft(self, number: int, markdown: str) -> Outcome:
        parts = self._chat.parts(self._chat.spans(markdown))
        if not parts:
            return "unchanged"
        await self._turns.take("draft")
        await self._chat.draft(number, parts[-1][1])
        return "done"

    async def delete(self, keep: int = 0) -> Outcome:
        outcome: Outcome = "unchanged"
        while len(self._parts) > keep:
            await self._turns.take("delete")
            with suppress(Gone):
                await self._chat.delete(self._parts[-1].id)
            outcome = "done"
            self._parts.pop()
        return outcome

    async def _show_part(self, index: int, body: Body) -> Outcome:
        if index < len(self._parts):
            part = self._parts[index]
            if part.body == body:
                return "unchanged"
            await self._turns.take("edit")
            part.body = None
            with suppress(Gone):
                await self._chat.edit(part.id, body)
                part.body = body
                return "done"
        await self._turns.take("send")
        try:
            self._parts[index : index + 1] = [_Part(await self._chat.send(body), body)]
        except NoAnswer:
            return "unconfirmed"
        return "done"


def _after(letters: str, spans: Sequence[Span]) -> tuple[str, Sequence[Span]]:
    """As much of `letters` as `spans` begin with, and the spans that follow."""
    if not letters:
        return "", spans
    text = text_of(spans)
    places = [at for at, char in enumerate(text) if not char.isspace()]
    same = common_length(letters, 0, "".join(text.split()), 0)
    cut, rest = [*places, len(text)][same], []
    for span in spans:
        if piece := span.text[max(cut, 0) :]:
            rest.append(Span(piece, span.styles))
        cut -= len(span.text)
    return letters[:same], rest


class StreamedMessage:
    """A Slack stream. When it is full or has expired, the rest goes into a new one."""

    def __init__(self, chat: Chat, turns: Turns) -> None:
        self._chat, self._turns = chat, turns
        self._id: Any = None
        self._ids: list[Any] = []
        self._sent = 0  # characters of the Markdown, over all its streams
        self._limits, self._used = chat.channel.growing, 0

    @property
    def next_method(self) -> str:
        return "start" if self._id is None else "append"

    async def show(self, markdown: str) -> Outcome:
        markdown, limits = well_formed(markdown), self._limits
        outcome: Outcome = "unchanged"
        while markdown[self._sent : (end := len(markdown))].strip():
            if self._used + limits.size(self._text(markdown, end)) > limits.max_size:
                await self.stop()  # only limits of the user's own let a message get so far
            while not limits.fits(rest := self._text(markdown, end)):
                fitting = (end - self._sent) * limits.max_size // limits.size(rest)
                end = self._sent + last_break(markdown[self._sent : self._sent + fitting + 1])
            await self._turns.take(self.next_method)
            try:
                if self._id is None:
                    self._id = await self._chat.start_stream(rest)
                    self._ids.append(self._id)
                else:
                    await self._chat.append_stream(self._id, rest)
                outcome = "unconfirmed" if outcome == "unconfirmed" else "done"
            except NoAnswer:
                outcome = "unconfirmed"  # counted as sent, since repeating it could double it
            except Gone:
                if self._id is None:
                    raise
                self._id, self._used = None, 0
                continue
            self._sent = end
            self._used += limits.size(rest)
        return outcome

    def _text(self, markdown: str, end: int) -> str:
        """What is not sent yet. A new stream that starts within a fence opens it again."""
        fences = FENCED.finditer(markdown) if self._id is None else ()
        cut = next((each[0] for each in fences if each.start() < self._sent < each.end()), "")
        head = cut[: cut.find("\n", 0, _LONGEST_FENCE_LINE) + 1]
        return head + stream_text(markdown, self._limits.markup, self._sent, end)

    async def stop(self) -> bool:
        """Whether a stream was open."""
        if message_id := self._id:
            await self._turns.take("stop")
            with suppress(Gone):
                await self._chat.stop_stream(message_id)
        self._id, self._used = None, 0
        return message_id is not None

    async def delete(self) -> Outcome:
        await self.stop()
        while self._ids:
            await self._turns.take("delete")
            with suppress(Gone):
                await self._chat.delete(self._ids[-1])
            self._ids.pop()
        return "done"
