"""Converts styled spans to Telegram's entities, which locate each style in plain text."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from playground.core.texts import utf16_length
from playground.markdown.spans import Span, Style

_ENTITIES = {
    "bold": "bold",
    "italic": "italic",
    "strike": "strikethrough",
    "code": "code",
    "pre": "pre",
    "link": "text_link",
    "quote": "blockquote",
    "spoiler": "spoiler",
}
MOST_ENTITIES = 100  # later ones are ignored, which would drop the addresses of links
_USERNAME = re.compile(r"((?<![A-Za-z0-9_/])@[A-Za-z0-9_]{3,})")


def telegram_entities(spans: Sequence[Span], *, mentions: bool = False) -> list[dict[str, Any]]:
    """The formatting of `text_of(spans)`. Offsets count UTF-16 units."""
    entities: list[dict[str, Any]] = []
    running: dict[Style, dict[str, Any]] = {}
    offset = 0
    for span in _as_telegram_nests(spans, mentions):
        length = utf16_length(span.text)
        if not span.styles:
            running, offset = {}, offset + length
            continue
        running = {style: running[style] for style in span.styles if style in running}
        for style in span.styles:
            if style not in running:
                running[style] = {"type": _ENTITIES[style.kind], "offset": offset, "length": 0}
                if style.value:
                    running[style]["url" if style.kind == "link" else "language"] = style.value
                entities.append(running[style])
            running[style]["length"] += length
        offset += length
    return entities


def _as_telegram_nests(spans: Sequence[Span], mentions: bool) -> Iterator[Span]:
    """Restyles spans for Telegram, where code can be nested only in a quote.

    Unless `mentions` is true, an @name becomes code so that it notifies nobody.
    """
    for span in spans:
        text, styles = span
        if len(styles) < 2 and "@" not in text:  # as nearly always
            yield span
            continue
        kinds = {style.kind for style in styles}
        quote = tuple(style for style in styles if style.kind == "quote")
        prose = tuple(style for style in styles if style.kind != "code")
        if "link" in kinds or ("spoiler" in kinds and "code" in kinds):
            yield Span(text, prose)
        elif kinds & {"code", "pre"}:
            yield Span(text, (*quote, styles[-1]))
        else:
            for index, piece in enumerate([text] if mentions else _USERNAME.split(text)):
                if piece:
                    yield Span(piece, (*quote, Style("code")) if index % 2 else prose)
