"""Thinking that a server left inside the answer, between <think> and </think>."""

from typing import Literal

from playground.wire.reply import Reply

_OPEN, _CLOSE = "<think>", "</think>"


class ThinkTags:
    """The tags count only at the start of a reply, and may be split over any number of pieces."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._state: Literal["start", "thinking", "answer"] = "start"
        self._space: list[str] = []  # before the opening tag; it belongs to the answer
        self._held = ""  # may be the beginning of a tag
        self._sent_apart = False

    def thinking(self, piece: str) -> None:
        """Thinking from a field of its own. Some servers send it inline as well."""
        self._sent_apart |= bool(piece)
        self._reply.thinking(piece)

    def content(self, piece: str) -> None:
        if self._state == "answer":
            self._answer(piece)
            return
        text, self._held = self._held + piece, ""
        if self._state == "thinking":
            self._inside(text)
            return
        rest = text.lstrip()
        self._space.append(text[: len(text) - len(rest)])
        if rest.startswith(_OPEN):
            self._state = "thinking"
            self._inside(rest.removeprefix(_OPEN))
        elif _OPEN.startswith(rest):
            self._held = rest
        else:
            self._state = "answer"
            self._answer(rest)

    def flush(self) -> None:
        held, self._held = self._held, ""
        if self._state == "thinking":
            self._inline(held)
            held = ""
        self._answer(held)

    def _inside(self, text: str) -> None:
        thought, closed, answer = text.partition(_CLOSE)
        tag_at = thought.rfind("<")
        if not closed and tag_at >= 0 and _CLOSE.startswith(thought[tag_at:]):
            thought, self._held = thought[:tag_at], thought[tag_at:]
        self._inline(thought)
        if closed:
            self._state = "answer"
            self._reply.end_thinking()
            self._answer(answer)

    def _inline(self, thought: str) -> None:
        if not self._sent_apart:
            self._reply.thinking(thought)

    def _answer(self, text: str) -> None:
        if self._space:
            text, self._space = "".join(self._space) + text, []
        self._reply.text(text)
