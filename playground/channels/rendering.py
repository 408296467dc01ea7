"""Markdown as one app shows it. Panes, pages and real chats are all written from this."""

import unicodedata
from collections.abc import Container, Iterator
from threading import Lock

from cachetools import LRUCache, cached

from playground.channels.spec import Markup
from playground.markdown.flat_blocks import MAX_LINE, Piece, bounded, pieces_in, runs, sections
from playground.markdown.spans import Span, Style, Styles, spans_of, text_of

_ALIGNED_WIDTH = 80  # a wider table wraps on any phone, so padding would only add length
_TABLE_COLUMNS = 20  # some apps refuse more
_ALIGNMENTS = {"left": "---", "center": ":-:", "right": "--:"}
_CACHE_BYTES = 20_000_000
_QUOTE = (Style("quote"),)
_Written = tuple[tuple[Piece, tuple[Span, ...]], ...]


def _size(pieces: tuple[Piece, ...]) -> int:
    """At most four bytes a character, once in the key and once in the pieces."""
    return sum(8 * len(piece.source) + 200 for piece in pieces) + 200


@cached(LRUCache(_CACHE_BYTES, getsizeof=_size), key=lambda *arguments: arguments)
def drawn(markdown: str, markup: Markup, /) -> tuple[Piece, ...]:
    """In small pieces, so that moving a cut or growing a preview draws only those that changed."""
    parts = parts_of(markdown)
    return tuple(piece for part in parts for piece in _drawn(part, markup)) or (Piece("plain", ""),)


def parts_of(markdown: str) -> Iterator[str]:
    return (part for section in sections(markdown) for part in bounded(section))


def drawn_part(part: str, markup: Markup, /) -> tuple[Piece, ...]:
    return tuple(run for piece in _shown(part, markup, markup.shows) for run in runs(piece))


@cached(LRUCache(_CACHE_BYTES, getsizeof=_size), key=lambda *arguments: arguments)
def _drawn(part: str, markup: Markup, /) -> tuple[Piece, ...]:
    return drawn_part(part, markup)


def spans_in(piece: Piece, markup: Markup, around: Styles = ()) -> list[Span]:
    """Of a paragraph or a heading. A heading without a level is merely bold."""
    if piece.kind != "heading" or "bold" not in markup.shows:
        return spans_of(piece.source, markup.shows, around)
    bold = () if piece.detail else (Style("bold"),)
    return spans_of(piece.source, set(markup.shows) - {"bold"}, around + bold)


def message_spans(markdown: str, markup: Markup) -> list[Span]:
    """A whole message as styled text, in which the signs of lists, rules and tables are typed."""
    spans: list[Span] = []
    above = None
    for piece, typed in (each for part in sections(markdown) for each in _written(part, markup)):
        quote = _QUOTE if piece.nesting else ()
        if above:
            in_quote = above.nesting and piece.gap != "\n\n"
            # Or dashes would underline the line above, and a table would take in the next.
            apart = len(piece.gap) > 1 or {piece.kind, above.kind} & {"rule", "table"}
            spans.append(Span("\n\n" if apart else "\n", quote if in_quote else ()))
        spans += typed
        above = piece
    return [span for span in spans if span.text]


def forget_texts() -> None:
    for kept in (drawn, _drawn, _written):
        kept.cache_clear()


def _written_size(written: _Written) -> int:
    return sum(12 * len(piece.source) + 200 * len(spans) + 200 for piece, spans in written) + 200


@cached(LRUCache(_CACHE_BYTES, _written_size), key=lambda *arguments: arguments, lock=Lock())
def _written(section: str, markup: Markup, /) -> _Written:
    """Kept, so that an edit of a real preview parses only its last section."""
    pieces = _shown(section, markup, set(markup.shows) - {"list"})
    return tuple((it, tuple(_typed(it, markup, _QUOTE if it.nesting else ()))) for it in pieces)


def _typed(piece: Piece, markup: Markup, quote: Styles) -> Iterator[Span]:
    if piece.kind == "code":
        yield Span(piece.source, (*quote, Style("pre", piece.detail)))
    elif piece.kind in ("plain", "rule"):
        yield Span("---" if piece.kind == "rule" else piece.source, quote)
    elif piece.kind == "table":
        head, *rows = piece.rows
        rule = [_ALIGNMENTS[each] for each in piece.detail.split()]
        for index, row in enumerate((head, rule, *rows)):
            yield Span("\n|" if index else "|", quote)
            for cell in row:
                yield from spans_of(f" {cell} ", markup.shows, (*quote, Style("cell")))
                yield Span("|", quote)
    else:
        heading = (Style("heading", "#" * int(piece.detail)),) if piece.detail else ()
        yield from spans_in(piece, markup, quote + heading)


def _shown(section: str, markup: Markup, shows: Container[str]) -> Iterator[Piece]:
    """What the app cannot show becomes the nearest thing that it can."""
    for piece in pieces_in(section):
        if piece.kind == "table" and ("table" not in shows or _is_too_wide(piece)):
            source = _typed_table(piece, aligned="pre" in shows)
            piece = piece._replace(kind="code", source=source, detail="")
        elif piece.kind == "heading" and int(piece.detail) > markup.headings:
            piece = piece._replace(detail="")
        elif piece.kind == "rule" and "rule" not in shows:
            piece = piece._replace(kind="plain", source=markup.rule)
        if piece.kind == "code" and not ("pre" in shows and "language" in shows):
            piece = piece._replace(kind="code" if "pre" in shows else "plain", detail="")
        for each in [piece] if "list" in shows else _unlisted(piece, markup.bullet):
            yield each if "quote" in shows or ">" not in each.nesting else _unquoted(each)


def _unquoted(piece: Piece) -> Piece:
    source = "> " + piece.source.replace("\n", "\n> ") if piece.kind != "table" else piece.source
    return piece._replace(source=source, nesting=piece.nesting.replace(">", ""))


def _unlisted(piece: Piece, bullet: str) -> Iterator[Piece]:
    """With its indent and marker typed out. Only a paragraph can share the marker's line."""
    marker = bullet if piece.marker in ("•", "◦") else piece.marker
    lists = (piece.nesting.rstrip(">") if marker else piece.nesting).rpartition(">")[2]
    lead = "   " * (len(lists) - bool(marker)) + (marker and f"{marker} ")
    bare = piece._replace(nesting=piece.nesting.replace("-", ""), marker="")
    if piece.kind == "text":
        yield bare._replace(source=lead + piece.source)
    elif marker:
        yield Piece("plain", lead, nesting=bare.nesting, gap=piece.gap)
        yield from [bare._replace(gap="\n")] if piece.source else []
    else:
        yield bare


def _is_too_wide(table: Piece) -> bool:
    lines = table.source.split("\n")
    return lines[0].count("\t") >= _TABLE_COLUMNS or max(map(len, lines)) > MAX_LINE


def _typed_table(table: Piece, *, aligned: bool) -> str:
    rows = [[text_of(spans_of(cell, ())) for cell in row] for row in table.rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    if not aligned or sum(widths) > _ALIGNED_WIDTH:
        widths = [0] * len(widths)
    rows.insert(1, ["-" * (width or 3) for width in widths])
    return "\n".join(
        " | ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
