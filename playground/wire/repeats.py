"""Text that a server sends more than once: all of it in every piece, or again at the end."""

from typing import NamedTuple

from playground.wire.reply import ReplyBuilder
from playground.wire.think_tags import Kind

# Real text can grow by chance ("1", "10", "100"), but not this often and this far.
_SURE_GROWTHS, _SURE_CHARS = 3, 24
_LIKELY_GROWTHS, _LIKELY_BYTES = 2, 8
_RESENT_BYTES = 16


class _Held(NamedTuple):
    t: int
    kind: Kind
    text: str
    known: int  # the length of the previous piece


class Repeats:
    """Removes repeated text. A possible repeat is held back until later pieces settle it."""

    def __init__(self, reply: ReplyBuilder) -> None:
        self._reply = reply
        self.is_often_cumulative = False
        self._is_cumulative: bool | None = None
        self._held: list[_Held] = []
        self._last: dict[Kind, str] = {"message": "", "thinking": ""}
        self._growths = 0
        self._said: list[str] = []
        self._said_chars = 0
        self._resent: _Held | None = None

    def feed(self, kind: Kind, piece: str) -> None:
        if not piece:
            return
        t, last = self._reply.t, self._last[kind]
        self._last[kind] = piece
        is_doubled = piece == last and not (self._growths or self.is_often_cumulative)
        if self._is_cumulative is None and (is_doubled or not piece.startswith(last)):
            self._decide(cumulative=False)
        if self._is_cumulative:
            self._pass(t, kind, piece.removeprefix(last))
        elif self._is_cumulative is False:
            self._append(t, kind, piece)
        elif last or self._held:
            self._held.append(_Held(t, kind, piece, len(last)))
            self._growths += 0 < len(last) < len(piece)
            if self._growths >= _SURE_GROWTHS and len(piece) >= _SURE_CHARS and _varies(piece):
                self._decide(cumulative=True)
        else:
            self._pass(t, kind, piece)

    def whole(self, text: str) -> None:
        """Takes the complete answer, and passes on only the part that was not already streamed."""
        self.flush()
        if text.startswith(said := "".join(self._said)):
            self._pass(self._reply.t, "message", text.removeprefix(said))

    def flush(self, *, expect_cumulative: bool = False) -> None:
        """Resolves the held pieces when no more will follow."""
        self._resent = None
        if self._held:
            last = self._held[-1].text
            is_likely = self._growths >= _LIKELY_GROWTHS and _size(last) >= _LIKELY_BYTES
            self._decide(cumulative=expect_cumulative or (is_likely and _varies(last)))

    def _decide(self, *, cumulative: bool) -> None:
        held, self._held, self._is_cumulative = self._held, [], cumulative
        for t, kind, text, known in held:
            self._pass(t, kind, text[known:] if cumulative else text)

    def _append(self, t: int, kind: Kind, piece: str) -> None:
        if resent := self._resent:  # the reply goes on, so it was the model that repeated itself
            self._resent = None
            self._pass(resent.t, resent.kind, resent.text)
        if kind == "message" and len(piece) == self._said_chars and self._is_resent(piece):
            self._resent = _Held(t, kind, piece, 0)
        else:
            self._pass(t, kind, piece)

    def _is_resent(self, piece: str) -> bool:
        is_long = len(self._said) > 2 or (len(self._said) == 2 and _size(piece) >= _RESENT_BYTES)
        return is_long and piece == "".join(self._said) and _varies(piece)

    def _pass(self, t: int, kind: Kind, text: str) -> None:
        if kind == "thinking":
            self._reply.thinking(text, t)
        elif text:
            self._said.append(text)
            self._said_chars += len(text)
            self._reply.text(text, t)


def _varies(text: str) -> bool:
    """False for one part written several times, such as "hahaha"."""
    return text not in (text + text)[1:-1]


def _size(text: str) -> int:
    """Returns the size in bytes, since a Chinese character says as much as several letters."""
    return len(text.encode(errors="replace"))
