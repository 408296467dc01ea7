"""Whether a message fits, measured on what is really sent. Rules and real chats both ask here."""

import json
import re
from collections.abc import Sequence

from playground.channels.entities import MOST_ENTITIES, telegram_entities
from playground.channels.rendering import message_spans
from playground.channels.spec import Channel
from playground.channels.streaming import stream_text
from playground.channels.writing import written
from playground.markdown.spans import Span, text_of

_BLOCK = re.compile(r"^```.*?^```|[^\n]+", re.DOTALL | re.MULTILINE)
_TABLE = re.compile(r"^(?:> )?\| ?[-:]{3} ?\|", re.MULTILINE)
_MARKS = b"*_~`[<|#>@$"  # nothing is styled without one of these
_SIGNS = _MARKS + b'\n\t\\&="()!'
_MOST_GROWTH = 8  # that one of the signs can cause, outside tables and addresses


def outgoing(markdown: str, channel: Channel) -> list[Span]:
    markup = channel.markup
    return [Span(markdown)] if markup.reading == "own" else message_spans(markdown, markup)


def fits_as_sent(markdown: str, channel: Channel) -> bool:
    """The Markdown itself must fit too, since a bot may send that."""
    if not channel.max_size or not channel.fits(markdown):
        return not channel.max_size
    if _surely_fits(markdown, channel):
        return True
    if channel.is_stream:
        return channel.fits(stream_text(markdown, channel.markup))
    return spans_fit(outgoing(markdown, channel), channel)


def spans_fit(spans: Sequence[Span], channel: Channel) -> bool:
    markup = channel.markup
    if markup.form == "entities":
        entities = telegram_entities(spans, mentions=markup.mentions)
        return channel.fits(text_of(spans)) and len(entities) <= MOST_ENTITIES
    text = written(spans, markup)
    for most, pattern in ((channel.max_blocks, _BLOCK), (channel.max_tables, _TABLE)):
        if most and len(pattern.findall(text)) > most:
            return False
    for _ in range(channel.json_layers):
        text = json.dumps(text, ensure_ascii=False)[1:-1]
    return channel.fits(text)


def _surely_fits(markdown: str, channel: Channel) -> bool:
    """Spares nearly every bubble its rendering."""
    data = markdown.encode(errors="replace")
    signs = len(data) - len(data.translate(None, _SIGNS))
    if b"|" in data or 0 < channel.max_blocks < signs + 2:
        return False
    if channel.markup.form == "entities":
        marks = len(data) - len(data.translate(None, _MARKS))
        if marks + data.count(b"\n") > MOST_ENTITIES:
            return False
    size = channel.size(markdown) * (2 if b"://" in data else 1)  # an address may be its own label
    return size + _MOST_GROWTH * (signs + 2) <= channel.max_size
