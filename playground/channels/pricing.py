"""What a message costs: a price for each, or for each segment of an SMS."""

import re
from functools import lru_cache

from playground.channels.spec import Channel, Markup

_EXTENDED = "\f^{}\\[~]|€"  # these take two places in GSM-7
_NOT_GSM = re.compile("[^\n\r\f -_a-~£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà€]")


def segments(text: str) -> int:
    """Counts the SMS segments that `text` needs.

    One character outside GSM-7 makes the whole text UCS-2. A character is never split between two
    segments.
    """
    if _NOT_GSM.search(text):
        alone, joined, widths = 70, 67, [1 + (char > "\uffff") for char in text]
    else:
        alone, joined, widths = 160, 153, [1 + (char in _EXTENDED) for char in text]
    if sum(widths) <= alone:
        return 1
    count = room = 0
    for width in widths:
        if width > room:
            count, room = count + 1, joined
        room -= width
    return count


def money(amount: float) -> str:
    """Formats an amount with no currency symbol, keeping fractions of a cent."""
    whole, _, fraction = f"{amount:,.{4 if amount >= 0.001 else 6}f}".partition(".")
    return f"{whole}.{fraction.rstrip('0'):0<2}"


def charged(markdown: str, channel: Channel) -> int:
    """How many times the price is paid for one message."""
    return _segments_as_sent(markdown, channel.markup) if channel.segments else 1


@lru_cache(maxsize=512)
def _segments_as_sent(markdown: str, markup: Markup) -> int:
    # Imported here, so that simulating other channels does not load a Markdown parser.
    from playground.channels.rendering import message_spans
    from playground.channels.writing import written

    return segments(written(message_spans(markdown, markup), markup))
