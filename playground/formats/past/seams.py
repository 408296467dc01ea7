"""Puts a reply together again from the messages that a bot cut it into."""

import re
from collections.abc import Sequence
from itertools import pairwise

_FENCE = re.compile(r"^ {0,3}```+([^`\n]*)$", re.MULTILINE)
_ROW = re.compile(r"\s*\|")
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)、])\s")
_BLOCK = re.compile(rf"{_ITEM.pattern}|\s*(?:#|\||>|```|\*\*)")
_OPEN_END = re.compile(r"[^\W_]\Z|[,，、]\Z")
_SENTENCE_END = re.compile(r"[.!?](?:\s|\Z)|[。！？，]")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]")
_LONG_LINE_BYTES = 40  # a shorter line without a full stop may be a greeting or a title


def joined(messages: Sequence[str]) -> tuple[str, list[int]]:
    """The reply, and where each message ends in it."""
    pieces, ends = [messages[0]], [len(messages[0])]
    fence = _open_fence(messages[0], None)
    for before, message in pairwise(messages):
        size = ends[-1]
        if fence is None and _reopens_code(before, message):
            kept = pieces[-1].rpartition("\n")[0]
            ends[-1] = size = size - len(pieces[-1]) + len(kept)
            pieces[-1], piece = kept, "\n" + message.partition("\n")[2]
        else:
            piece = (_seam(before, message) if fence is None else "\n") + message
        fence = _open_fence(message, fence)
        pieces.append(piece)
        ends.append(size + len(piece))
    return "".join(pieces), ends


def _open_fence(text: str, language: str | None) -> str | None:
    for fence in _FENCE.finditer(text):
        language = fence[1] if language is None else None
    return language


def _reopens_code(before: str, after: str) -> bool:
    """A bot closes a block of code that it cuts, and opens it again in the next message."""
    fences, again = _FENCE.findall(before), _FENCE.match(after)
    return bool(again and len(fences) > 1 and before.endswith("\n```") and again[1] == fences[-2])


def _seam(before: str, after: str) -> str:
    """Chat apps trim each message, so the white space between two has to be inferred."""
    last = before.rpartition("\n")[2]
    if any(kind.match(last) and kind.match(after) for kind in (_ROW, _ITEM)):
        return "\n"
    if not _OPEN_END.search(last[-1:]) or _BLOCK.match(after) or "://" in last.split()[-1]:
        return "\n\n"
    is_unspaced = _UNSPACED.match(last[-1]) or _UNSPACED.match(after)
    # Some bots never write full stops, so a missing one matters only if other sentences have them.
    is_prose = not _BLOCK.match(last) and _SENTENCE_END.search(f"{before}\n{after}")
    is_long = len(last.encode(errors="replace")) >= _LONG_LINE_BYTES
    goes_on = after[0].islower() or not last[-1].isalnum() or is_long or _SENTENCE_END.search(last)
    if (is_prose and goes_on) or (is_long and after[0].islower()):
        return "" if is_unspaced else " "
    return "\n\n"
