"""Thinking that a server left inside the answer: between tags, or in harmony's channels."""

import re
from typing import Literal, Protocol

from playground.wire.code_context import CodeContext

Kind = Literal["message", "thinking"]

THINKING_NAMES = ("think", "thinking", "thought", "seed:think", "antthinking")  # in any case
_OPENING = {f"<{name}>": f"</{name}>" for name in THINKING_NAMES}
_ENDS = ("<|end|>", "<|return|>", "<|call|>")
_HEADS = ("<|start|>", "<|channel|>")
_BODY = "<|message|>"
_MARKERS = (*_OPENING, *_OPENING.values(), "<final>", "</final>", *_ENDS, *_HEADS, _BODY)
_MARKER = re.compile("|".join(map(re.escape, _MARKERS)), re.IGNORECASE | re.ASCII)
_UNFINISHED = {marker[:size] for marker in _MARKERS for size in range(1, len(marker))}
_LONGEST_HEADER = 200

# A tag is only being mentioned if it follows a word and a space, or an opening quote.
_MENTION = re.compile(r"""(?:\w |[ (]["']|[“‘「(（])\Z""")


class Sink(Protocol):
    def piece(self, t: int, kind: Kind, text: str) -> None: ...
    def end_thinking(self) -> None: ...
    def was_thinking(self) -> None: ...


class ThinkTags:
    """Separates inline thinking from the answer, even if a marker is split across pieces.

    Pieces that are held back keep their original times.
    """

    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._state: Literal["answer", "tagged", "header", "aside"] = "answer"
        self._closing = ""  # the tag that ends the state "tagged"
        self._header = ""  # harmony's, between two messages
        # Pieces that end in what may be the start of a marker.
        self._held: list[tuple[int, str]] = []
        # Leading whitespace, held because a marker may still come before the answer.
        self._space: list[tuple[int, str]] = []
        self._context = CodeContext()
        self._t = 0
        self._is_blank = True  # this stretch has no answer yet
        self._may_be_thinking = True  # nothing says that this stretch began as an answer
        self._sent_apart = self._sent_inline = self._in_final = self._is_harmony = False

    @property
    def is_busy(self) -> bool:
        return bool(self._held) or self._state != "answer"

    @property
    def _is_prose(self) -> bool:
        return not (self._context.is_code or _MENTION.search(self._context.tail[-2:]))

    def thinking(self, t: int, piece: str) -> None:
        """Thinking from a field of its own. Some servers send it inline as well."""
        self._sent_apart, self._may_be_thinking = True, False
        self._sink.piece(t, "thinking", piece)

    def content(self, t: int, piece: str) -> None:
        if not self._held and "<" not in piece:
            self._give(t, piece)
            return
        pieces, self._held = [*self._held, (t, piece)], []
        text, at = "".join(each for _, each in pieces), 0
        for marker in _MARKER.finditer(text):
            self._give_between(pieces, at, marker.start())
            self._t, at = t, marker.end()
            self._context.read()
            if not self._obeys(marker[0].lower()):
                self._give_between(pieces, marker.start(), at)
        end, last = len(text), text.rfind("<", at)
        if last >= 0 and text[last:].lower() in _UNFINISHED:
            while end > last:
                t, piece = pieces.pop()
                self._held.insert(0, (t, text[max(at, end - len(piece)) : end]))
                end -= len(piece)
        self._give_between(pieces, at, end)

    def flush(self) -> None:
        """The stretch of text is over, so nothing that waits can become a marker."""
        held, self._held = self._held, []
        for t, piece in held:
            self._give(t, piece)
        if self._state == "header":
            self._drop_header()
        self._give_space()
        if self._state != "tagged":
            self._state, self._context = "answer", CodeContext()
            self._is_blank = self._may_be_thinking = True

    def _give_between(self, pieces: list[tuple[int, str]], start: int, end: int) -> None:
        for t, piece in pieces:
            if part := piece[max(start, 0) : max(end, 0)]:
                self._give(t, part)
            start, end = start - len(piece), end - len(piece)

    def _give(self, t: int, text: str) -> None:
        self._t = t
        if self._state == "header":
            self._header += text
            if len(self._header) > _LONGEST_HEADER:
                self._drop_header()
            return
        self._context.unread.append(text)
        if self._state != "answer":
            is_gap = self._state == "aside" and self._in_final and text.isspace()
            if not (self._sent_apart or is_gap):
                self._sink.piece(t, "thinking", text)
        elif self._is_blank and text.isspace():
            self._space.append((t, text))
        else:
            if self._space and not self._sent_inline:
                text, self._space = "".join(each for _, each in self._space) + text, []
            self._give_space()
            self._is_blank = False
            self._sink.piece(t, "message", text)

    def _give_space(self) -> None:
        space, self._space = self._space, []
        for t, piece in space:
            self._sink.piece(t, "message", piece)

    def _obeys(self, marker: str) -> bool:
        """Acts on `marker` and returns True, or returns False if it is ordinary text here."""
        if self._state == "tagged":
            if marker != self._closing or self._context.opens_code:
                return False
            self._begin_answer()
            return True
        if marker.startswith("<|"):
            return self._obeys_harmony(marker)
        if self._state == "header":
            return False
        is_first = self._is_blank or self._state == "aside"
        if marker in _OPENING:
            self._may_be_thinking = False
            again = self._sent_inline and self._is_prose and self._context.tail.endswith("\n")
            if not (is_first or again):
                return False
            self._state, self._closing, self._sent_inline = "tagged", _OPENING[marker], True
        elif marker == "</final>":
            if not (self._in_final and self._is_prose):
                return False
            self._state = "aside"
        elif marker == "<final>":
            if not (is_first or (self._sent_inline and self._is_prose)):
                return False
            if not self._in_final:
                self._take_back()
            self._in_final = True
            self._begin_answer()
        elif self._is_blank or (self._may_be_thinking and self._is_prose):
            self._take_back()  # the opening tag was in the prompt
            self._begin_answer()
        else:
            return False
        return True

    def _obeys_harmony(self, marker: str) -> bool:
        if self._state != "header":
            closes = self._is_harmony and marker in _ENDS and not self._context.opens_code
            if marker == _BODY or not (closes or self._is_prose):
                return False
            self._state, self._header = "header", ""
        if marker != _BODY:
            self._header += marker
            return True
        if not self._is_harmony:
            self._take_back()  # the first header was in the prompt
        self._is_harmony = True
        self._state, self._context = "aside", CodeContext()
        if self._header.rpartition("<|channel|>")[2].strip().startswith("final"):
            self._begin_answer()
        return True

    def _drop_header(self) -> None:
        """Ends a header with no message. It is text if too long, or outside a harmony stream."""
        self._state = "answer"
        if not self._is_harmony or len(self._header) > _LONGEST_HEADER:
            self._give(self._t, self._header)

    def _take_back(self) -> None:
        self._space.clear()
        if not self._is_blank:
            self._sink.was_thinking()
        self._is_blank = self._sent_inline = True

    def _begin_answer(self) -> None:
        self._state, self._context, self._may_be_thinking = "answer", CodeContext(), False
        self._sink.end_thinking()
