"""Holds Telegram's formatted text (plain text with entities), and converts it to Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from playground.channels.entities import MOST_ENTITIES
from playground.channels.rendering import shown_text
from playground.channels.spec import CHANNELS, Markup
from playground.channels.writing import written
from playground.markdown.spans import Span, Style

_PLAIN = Markup(shows=())
_ESCAPED = Markup(shows=(), escapes={char: f"&#{ord(char)};" for char in "*_~`\\$<&|#["})
_STYLES = {
    "blockquote": "quote",  # outermost first
    "expandable_blockquote": "quote",
    "pre": "pre",
    "text_link": "link",
    "bold": "bold",
    "italic": "italic",
    "strikethrough": "strike",
    "code": "code",
}
_BULLET = re.compile(r"^( *)•(?= )", re.MULTILINE)  # Telegram has no lists, so bots type them
_INDENT = re.compile(r"^ ++(?!- |\d+\. )", re.MULTILINE)  # which Markdown would drop
_SIGN = re.compile(r"[*_~`\\$<|#\[]")


class Entity(NamedTuple):
    start: int  # in code points
    end: int
    type: str
    value: str = ""  # a link's address, or a block's language


class Formatted(NamedTuple):
    text: str
    entities: tuple[Entity, ...] = ()

    def trimmed(self) -> "Formatted":
        """Trims the text as Telegram does, so texts that it treats as the same compare equal."""
        end = len(self.text.rstrip())
        start = len(self.text) - len(self.text.lstrip())
        # The indent of a first line of code stays.
        start = min([start, *(each.start for each in self.entities if each.end > start)])
        moved = (
            each._replace(start=max(each.start - start, 0), end=min(each.end, end) - start)
            for each in self.entities
        )
        kept = sorted({each for each in moved if each.end > each.start})
        return Formatted(self.text[start:end], tuple(kept[:MOST_ENTITIES]))

    def markdown(self) -> str:
        """Converts to Markdown, escaping signs only if they would otherwise show differently."""
        spans = list(_blocks_apart(self._spans()))
        plain = written(spans, _PLAIN).strip("\n")
        if not _SIGN.search(self.text):
            return plain
        drawn = shown_text(plain, CHANNELS["telegram"].markup)
        is_same = _SIGN.findall(drawn) == _SIGN.findall(self.text)
        return plain if is_same else written(spans, _ESCAPED).strip("\n")

    def _spans(self) -> Iterator[Span]:
        order = list(_STYLES)
        shown = sorted(
            (each for each in self.entities if each.type in _STYLES),
            key=lambda each: (each.start - each.end, order.index(each.type)),
        )
        listed = _BULLET.sub(r"\1-", self.text) if self.entities else self.text
        listed = _INDENT.sub(lambda indent: "\u00a0" * len(indent[0]), listed)
        edges = sorted({0, len(self.text), *(edge for each in shown for edge in each[:2])})
        for start, end in pairwise(edges):
            over = (each for each in shown if each.start <= start < each.end)
            styles = list(dict.fromkeys(Style(_STYLES[each.type], each.value) for each in over))
            styles.sort(key=lambda style: (style.kind != "quote", style.kind == "code"))
            if any(style.kind == "pre" for style in styles):
                styles = [style for style in styles if style.kind in ("quote", "pre")]
            is_code = any(style.kind in ("pre", "code") for style in styles)
            yield Span((self.text if is_code else listed)[start:end], tuple(styles))


def _blocks_apart(spans: Iterable[Span]) -> Iterator[Span]:
    """Puts code blocks and quotes on their own lines, which Markdown requires."""

    def blocks(span: Span) -> tuple[Style, ...]:
        return tuple(style for style in span.styles if style.kind in ("quote", "pre"))

    for span, after in pairwise([*spans, Span("\n")]):
        if blocks(span) == blocks(after):
            yield span
            continue
        yield span._replace(text=span.text.removesuffix("\n"))
        shared = tuple(style for style in blocks(span) if style in blocks(after))
        if not after.text.startswith("\n") or blocks(after):
            yield Span("\n", shared)
        elif span.text.endswith("\n") and not blocks(span):
            yield Span("\n")
