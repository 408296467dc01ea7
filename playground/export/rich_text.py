"""Renders part of a message as HTML, treating the model's text as untrusted."""

from functools import lru_cache
from html import escape

from playground.channels.rendering import spans_in
from playground.channels.spec import Markup
from playground.export.lexers import lexer_for
from playground.markdown.flat_blocks import Piece
from playground.markdown.spans import Style, nested

_TAGS = {"bold": "strong", "italic": "em", "strike": "s", "code": "code"}
# Each class has its light and dark colour, and the Pygments token kinds that it takes.
_SYNTAX = {
    "remark": ("#6a737d", "#8b98a5", "Comment"),
    "keyword": ("#c2185b", "#ff8aa8", "Keyword", "Operator.Word", "Generic.Deleted"),
    "string": ("#17753a", "#8fdba4", "Literal.String", "Generic.Inserted"),
    "number": ("#0b5fc4", "#79c0ff", "Literal.Number", "Name.Tag"),
    "function": ("#6f42c1", "#d2a8ff", "Name.Builtin", "Name.Function", "Name.Decorator"),
    "name": ("#a04a00", "#ffb86b", "Name.Class", "Name.Attribute", "Name.Variable"),
}


def syntax_rules(dark: bool) -> str:
    return "".join(f".{name}{{color:{entry[dark]}}}" for name, entry in _SYNTAX.items())


def html_of(piece: Piece, markup: Markup) -> str:
    """Returns the HTML of a table, or of another block's content. Whitespace is significant."""
    if piece.kind == "table":
        return _table(piece, markup)
    if piece.kind == "code" and "colours" in markup.shows:
        return _highlighted(piece.source, piece.detail.lower())
    if piece.kind in ("code", "plain"):
        return escape(piece.source.expandtabs(4))
    return nested(spans_in(piece, markup), lambda span: escape(span.text), _tagged)


def _tagged(style: Style, html: str) -> str:
    if style.kind == "link":
        address = escape(style.value)
        return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{html}</a>'
    if style.kind in ("spoiler", "math"):
        return f'<span class="{style.kind}">{html}</span>'
    return f"<{_TAGS[style.kind]}>{html}</{_TAGS[style.kind]}>"


def _table(piece: Piece, markup: Markup) -> str:
    rows = []
    for index, row in enumerate(piece.rows):
        tag = "td" if index else "th"
        cells = zip(row, piece.detail.split(), strict=True)
        rows.append("".join(f'<{tag} align="{to}">{_cell(it, markup)}</{tag}>' for it, to in cells))
    return "<table><tr>{}</tr></table>".format("</tr><tr>".join(rows))


@lru_cache(maxsize=1024)
def _cell(source: str, markup: Markup) -> str:
    return html_of(Piece("text", source), markup)


def _highlighted(code: str, language: str) -> str:
    code = code.expandtabs(4)
    lexer = lexer_for(code, language)
    if not lexer:
        return escape(code)
    spans = []
    for kind, text in lexer.get_tokens(code + "\n"):
        name = _syntax_class(kind)
        spans.append(f'<span class="{name}">{escape(text)}</span>' if name else escape(text))
    # Lexers need a line end after the last line; the bubble must not show it.
    before, _, after = "".join(spans).rpartition("\n")
    return before + after


@lru_cache(maxsize=512)
def _syntax_class(kind: tuple[str, ...]) -> str:
    dotted = ".".join(kind)
    return next((name for name, entry in _SYNTAX.items() if dotted.startswith(entry[2:])), "")
