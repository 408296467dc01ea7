"""Checks whether a message fits a channel's limits once it is converted for sending."""

import json
import re
from collections.abc import Sequence
from operator import add

from playground.channels.entities import MOST_ENTITIES, telegram_entities
from playground.channels.rendering import message_spans
from playground.channels.spec import Channel
from playground.channels.streaming import stream_text
from playground.channels.writing import written
from playground.core.text_cache import kept_by_text
from playground.markdown.flat_blocks import sections
from playground.markdown.mending import FENCED
from playground.markdown.spans import Span, text_of

_BLOCK = re.compile(r"^```.*?^```|[^\n]+", re.DOTALL | re.MULTILINE)
_TABLE = re.compile(r"^(?:> )?\| ?[-:]{3} ?\|", re.MULTILINE)
_MARKS = b"*_~`[<|#>@$\n"  # no stretch is formatted without one of these
_SIGNS = _MARKS + b'\t\\&="()!'
_MOST_GROWTH = 8  # the most that one of `_SIGNS` can add, outside tables and addresses
_CELL_GROWTH = 64  # the most that a cell gains from padding, or from its column's name in a list
_CACHE_BYTES = 5_000_000
_CAREFUL_MEASURES = 8  # exact measurements of a growing section before estimating

_Load = tuple[int, ...]  # a size, and the counts of formatted stretches, blocks and tables
_NO_LOAD: _Load = (0, 0, 0, 0)


def outgoing(markdown: str, channel: Channel) -> list[Span]:
    markup = channel.markup
    spans = [Span(markdown)] if markup.reading == "own" else message_spans(markdown, markup)
    if markup.form == "entities" and "\t" in markdown:  # Telegram would make one space of a tab
        return [Span(span.text.replace("\t", "    "), span.styles) for span in spans]
    return spans


def fits_as_sent(markdown: str, channel: Channel) -> bool:
    """Returns whether the text fits both converted and as Markdown, which a bot may send."""
    if not channel.max_size or not channel.fits(markdown):
        return not channel.max_size
    is_sure = "|" not in markdown and _share(_most_load(markdown, channel), channel) <= 1
    return is_sure or _share(_load(markdown, channel), channel) <= 1


def spans_fit(spans: Sequence[Span], channel: Channel) -> bool:
    return _share(_load_of_spans(spans, channel), channel) <= 1


class GrowingSize:
    """`fits_as_sent` for a message that grows, without rendering all of it at every edit.

    Each finished section is measured once. The last is measured when what was added could have
    used up the room that was left. Text that is dense with signs always could, so after some
    tries it is measured halfway to where the message would be full.
    """

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._finished, self._measured = (0, _NO_LOAD), (0, _NO_LOAD)  # a length, with its load
        self._measures = 0

    def fits(self, markdown: str) -> bool:
        channel = self._channel
        if not channel.max_size or not channel.fits(markdown):
            return not channel.max_size
        if self._has_room(markdown) or (self._finish(markdown) and self._has_room(markdown)):
            return True
        length, load = self._measured
        used = _share(load, channel)
        if self._measures > _CAREFUL_MEASURES and 2 * used * len(markdown) < (1 + used) * length:
            return True
        start, load = self._finished
        self._measures += 1
        self._measured = len(markdown), (load := _sum(load, _load(markdown[start:], channel)))
        return _share(load, channel) <= 1 or fits_as_sent(markdown, channel)

    def _has_room(self, markdown: str) -> bool:
        length, load = self._measured
        return _share(_sum(load, _most_load(markdown[length:], self._channel)), self._channel) <= 1

    def _finish(self, markdown: str) -> bool:
        """Measures the sections that have ended since the last call. Returns whether any had."""
        start, load = before = self._finished
        for section in [*sections(markdown[start + bool(start) :])][:-1]:
            if text := section.strip("\n"):
                start = markdown.index(text, start) + len(text)
                # With its gap, so that the whole message finds this rendering in the cache.
                load = _sum(load, _load(section[1:], self._channel), (_MOST_GROWTH, 0, 0, 0))
        if start > before[0]:
            self._finished = self._measured = start, load
            self._measures = 0
        return start > before[0]


def _sum(load: _Load, *more: _Load) -> _Load:
    for each in more:
        load = tuple(map(add, load, each))
    return load


def _share(load: _Load, channel: Channel) -> float:
    """Returns the largest fraction that `load` uses of any of the channel's limits."""
    caps = channel.max_size, MOST_ENTITIES, channel.max_blocks, channel.max_tables
    return max([count / cap for count, cap in zip(load, caps, strict=True) if cap])


@kept_by_text(_CACHE_BYTES)
def _load(markdown: str, channel: Channel, /) -> _Load:
    if channel.is_stream:
        return channel.size(stream_text(markdown, channel.markup)), 0, 0, 0
    return _load_of_spans(outgoing(markdown, channel), channel)


def _load_of_spans(spans: Sequence[Span], channel: Channel) -> _Load:
    markup = channel.markup
    if markup.form == "entities":
        stretches = len(telegram_entities(spans, mentions=markup.mentions))
        return channel.size(text_of(spans)), stretches, 0, 0
    text = written(spans, markup)
    blocks = len(_BLOCK.findall(text)) if channel.max_blocks else 0
    tables = len(_TABLE.findall(text)) if channel.max_tables else 0
    for _ in range(channel.json_layers):
        text = json.dumps(text, ensure_ascii=False)[1:-1]
    return channel.size(text), 0, blocks, tables


def _most_load(markdown: str, channel: Channel) -> _Load:
    """Estimates an upper bound by counting markup signs, so most bubbles need no rendering."""
    signs, cells, stretches = _count(markdown, _SIGNS) + 2, markdown.count("|"), 0
    if channel.markup.form == "entities":
        stretches = _count(markdown, _MARKS)
        if 2 * stretches > MOST_ENTITIES and "```" in markdown:
            stretches = _count(FENCED.sub("`", markdown), _MARKS)
    size = channel.size(markdown) * (2 if "://" in markdown else 1)  # it may be its own label
    return size + _MOST_GROWTH * signs + _CELL_GROWTH * cells, stretches, signs, cells


def _count(text: str, signs: bytes) -> int:
    data = text.encode(errors="replace")
    return len(data) - len(data.translate(None, signs))
