"""Renders Markdown as a chat app shows it, for the window, exported pages and real chats."""

from collections.abc import Container, Iterator

from playground.channels.fitting import fitted
from playground.channels.own_markup import as_markdown
from playground.channels.spec import Markup
from playground.channels.tables import is_too_large, without_table
from playground.core.text_cache import kept_by_text
from playground.markdown.flat_blocks import Piece, bounded, pieces_in, runs, sections
from playground.markdown.mending import mended
from playground.markdown.spans import Span, Style, Styles, spans_of, text_of

_ALIGNMENTS = {"left": "---", "center": ":-:", "right": "--:"}
_CACHE_BYTES = 20_000_000
_QUOTE, _BOLD = (Style("quote"),), (Style("bold"),)
_DRAWN_BY_THE_APP = frozenset(("list", "rule", "table"))
_Written = tuple[tuple[Piece, tuple[Span, ...]], ...]


def prepared(text: str, markup: Markup) -> str:
    """The Markdown that a message's text stands for."""
    if markup.reading == "own":
        return as_markdown(text, markup)
    return mended(text, strict=markup.reading == "strict")


@kept_by_text(_CACHE_BYTES, len)
def drawn(markdown: str, markup: Markup, /) -> tuple[Piece, ...]:
    """Renders a message as small pieces, so that only the changed ones need redrawing."""
    parts = parts_of(prepared(markdown, markup))
    return tuple(piece for part in parts for piece in _drawn(part, markup)) or (Piece("plain", ""),)


def parts_of(markdown: str) -> Iterator[str]:
    return (part for section in sections(markdown) for part in bounded(section))


def drawn_part(part: str, markup: Markup, /) -> tuple[Piece, ...]:
    return tuple(run for piece in _shown(part, markup, markup.shows) for run in runs(piece))


@kept_by_text(_CACHE_BYTES, len)
def _drawn(part: str, markup: Markup, /) -> tuple[Piece, ...]:
    return drawn_part(part, markup)


def spans_in(piece: Piece, markup: Markup, around: Styles = ()) -> list[Span]:
    """Returns the spans of a paragraph or heading. A heading without a level is just bold."""
    is_bold = piece.kind == "heading" and "bold" in markup.shows
    within = around + (_BOLD if is_bold and not piece.detail else ())
    return [*_spans(piece.source, markup, within, is_bold)]


@kept_by_text(_CACHE_BYTES // 4, len)
def _spans(source: str, markup: Markup, within: Styles, is_bold: bool, /) -> list[Span]:
    shows = set(markup.shows) - {"bold"} if is_bold else markup.shows
    return fitted(spans_of(source, shows, within, strict=markup.reading != "meant"), markup)


def message_spans(markdown: str, markup: Markup, *, as_seen: bool = False) -> list[Span]:
    """Returns a whole message as styled text, with lists, rules and tables written as text.

    They are written as the app receives them or, with `as_seen`, roughly as it draws them.
    """
    spans: list[Span] = []
    above, as_seen = None, as_seen and not _DRAWN_BY_THE_APP.isdisjoint(markup.shows)
    for part in sections(prepared(markdown, markup)):
        for piece, typed in _written(part, markup, as_seen):
            if above:
                in_quote = piece.nesting and above.nesting and piece.gap != "\n\n"
                # Without a blank line, dashes underline the line above and a table absorbs the next
                # line.
                apart = len(piece.gap) > 1 or {piece.kind, above.kind} & {"rule", "table"}
                spans.append(Span("\n\n" if apart else "\n", _QUOTE if in_quote else ()))
            spans += typed
            above = piece
    return [span for span in spans if span.text]


def shown_spans(markdown: str, markup: Markup) -> list[Span]:
    return message_spans(markdown, markup, as_seen=True)


@kept_by_text(_CACHE_BYTES // 4)
def shown_text(markdown: str, markup: Markup, /) -> str:
    return text_of(shown_spans(markdown, markup))


@kept_by_text(_CACHE_BYTES, lambda written: sum(1 + len(spans) for _, spans in written))
def _written(section: str, markup: Markup, as_seen: bool, /) -> _Written:
    """Renders one section. It is cached so that an edit parses only the last section."""
    pieces = _shown(section, markup, set(markup.shows) - {"list"}, "•" if as_seen else "")
    return tuple((piece, tuple(_typed(piece, markup, as_seen))) for piece in pieces)


def _typed(piece: Piece, markup: Markup, as_seen: bool) -> Iterator[Span]:
    quote = _QUOTE if piece.nesting else ()
    if piece.kind == "code":
        yield Span(piece.source, (*quote, Style("pre", piece.detail)))
    elif piece.kind == "plain":
        yield Span(piece.source, quote + ((Style("lines"),) if piece.detail else ()))
    elif piece.kind == "rule":
        yield Span(markup.rule if as_seen else "---", quote)
    elif piece.kind == "table" and as_seen:
        for index, row in enumerate(piece.rows):
            for column, cell in enumerate(row):
                yield Span("\t" if column else "\n" * bool(index), quote)
                yield from spans_in(Piece("text", cell), markup, quote)
    elif piece.kind == "table":
        head, *rows = piece.rows
        rule = [_ALIGNMENTS[each] for each in piece.detail.split()]
        for index, row in enumerate((head, rule, *rows)):
            yield Span("\n|" if index else "|", quote)
            for cell in row:
                yield from spans_in(Piece("text", f" {cell} "), markup, (*quote, Style("cell")))
                yield Span("|", quote)
    else:
        heading = (Style("heading", "#" * int(piece.detail)),) if piece.detail else ()
        yield from spans_in(piece, markup, quote + heading)


def _shown(
    section: str, markup: Markup, shows: Container[str], bullet: str = ""
) -> Iterator[Piece]:
    """Yields the section's pieces, replacing any that the app cannot show with the nearest."""
    for piece in _with_tables(section, markup):
        if piece.kind == "heading" and int(piece.detail or 0) > markup.headings:
            piece = piece._replace(detail="")
        elif piece.kind == "rule" and "rule" not in shows:
            piece = piece._replace(kind="plain", source=markup.rule)
        elif piece.kind == "code" and "pre" not in shows:
            piece = piece._replace(kind="plain", detail="code")
        elif piece.kind == "code" and "language" not in shows:
            piece = piece._replace(detail="")
        for each in [piece] if "list" in shows else _unlisted(piece, bullet or markup.bullet):
            yield each if "quote" in shows or ">" not in each.nesting else _unquoted(each)


def _with_tables(section: str, markup: Markup) -> Iterator[Piece]:
    for piece in pieces_in(section):
        if piece.kind == "table" and ("table" not in markup.shows or is_too_large(piece)):
            yield from without_table(piece, markup)
        else:
            yield piece


def _unquoted(piece: Piece) -> Piece:
    source = "> " + piece.source.replace("\n", "\n> ") if piece.kind != "table" else piece.source
    return piece._replace(source=source, nesting=piece.nesting.replace(">", ""))


def _unlisted(piece: Piece, bullet: str) -> Iterator[Piece]:
    """Writes a list item's indent and marker as text. Only a paragraph shares the marker's line."""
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
