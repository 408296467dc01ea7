"""Fits a reply into the few messages that some channels allow."""

from dataclasses import replace
from itertools import islice

from playground.lanes.reading_speed import is_cjk
from playground.markdown.structure import NEVER, Structure
from playground.rules.native.chunker import Chunker, Cut
from playground.settings import Channel

TIGHT = 0.9
_FULLNESS = (0.5, TIGHT, 0.99, 1.0)  # a better break is given up only when the room is needed
_ENGLISH = "\n\n(The reply was too long for this chat, and is cut here.)"
_CHINESE = "\n\n（回复过长，已在此处截断。）"
_SHORTEST = " …"
_SAMPLE = 2000
_ESCAPES = 8  # what the notice may gain as it is sent


def leaves_room(channel: Channel, messages: int, size: int) -> bool:
    """Returns whether `messages` messages of total `size` leave room for the rest of the reply.

    At least one more message must be allowed, and their unused space must not exceed the size of
    one message.
    """
    cap = channel.max_messages
    return not cap or (messages < cap and size >= (messages - 1) * channel.max_size)


def notice(found: Structure, channel: Channel, end: int) -> str:
    """Returns a notice, in the reply's language, that the text after `end` is left out."""
    sample = found.text[max(end - _SAMPLE, 0) : end]
    words = _CHINESE if is_cjk(sample) else _ENGLISH
    return words if _has_room_for_words(channel) else _SHORTEST * (channel.max_size > 2 * _ESCAPES)


def before_notice(channel: Channel) -> Channel:
    if _has_room_for_words(channel) and channel.max_size:
        return replace(channel, max_size=channel.max_size - len(_ENGLISH) - _ESCAPES)
    room = channel.size(_SHORTEST) * (channel.max_size > 2 * _ESCAPES)
    return replace(channel, max_size=channel.max_size - room)


def _has_room_for_words(channel: Channel) -> bool:
    return not 0 < channel.max_size < 2 * len(_ENGLISH) + _ESCAPES


def packed(found: Structure, channel: Channel, after: int, count: int) -> tuple[list[Cut], str]:
    """Packs the text from `after` into at most `count` messages, with a notice if it is cut."""
    is_hopeless = 0 < 2 * count * channel.max_size < len(found.text[after:].strip())
    for fullness in (TIGHT,) if is_hopeless else _FULLNESS:
        if len(cuts := _cuts(found, channel, after, count + 1, fullness)) <= count:
            return cuts, ""
    cuts = _cuts(found, channel, after, count - 1, TIGHT)
    cuts += _cuts(found, before_notice(channel), cuts[-1].draft.end if cuts else after, 1, TIGHT)
    return cuts, notice(found, channel, cuts[-1].draft.end)


def _cuts(found: Structure, channel: Channel, after: int, most: int, fullness: float) -> list[Cut]:
    size = channel.max_size or NEVER // 2
    chunker = Chunker(found, channel, size // 2, size, fullness=fullness * (fullness >= TIGHT))
    return list(islice(chunker.cuts(after, len(found.text)), most))
