"""Parses inline Markdown into styled spans, which can be cut anywhere and sent to any app."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it.token import Token

from playground.markdown.parser import markdown_parser


class Style(NamedTuple):
    kind: str  # one of `_KINDS`, or "pre", "quote", "heading", "cell" or "lines" of bare code
    value: str = ""  # a link's address, a fence's language, a heading's marker, a formula's source
    is_quiet: bool = False  # a link in angle brackets, for which Discord shows no preview


Styles = tuple[Style, ...]  # outermost first


class Span(NamedTuple):
    text: str
    styles: Styles = ()

    @property
    def is_code(self) -> bool:
        return any(style.kind in ("code", "pre", "lines") for style in self.styles)


_KINDS = {"strong": "bold", "em": "italic", "s": "strike", "code": "code", "a": "link"}
_KINDS |= {"spoiler": "spoiler", "math": "math"}
_SIGN = re.compile(r"[\n\\`*_~\[<&$|]")
_MAX_OPEN_BRACKETS = 50  # each "[" makes the parser look ahead for its link
_MAX_VALUE = 1000  # a longer address or formula is written out, so that it can be cut like any text
_CONTACT = re.compile("(?i)mailto:|tel:")


def spans_of(
    source: str, shows: Container[str], around: Styles = (), *, strict: bool = False
) -> list[Span]:
    """Parses `source`, styling only the kinds in `shows`.

    Without "link", an address follows its label. An image is never fetched or sent, so it becomes a
    link with its description as the label.
    """
    if not _SIGN.search(source) or source.count("[") - source.count("]") > _MAX_OPEN_BRACKETS:
        return [Span(source, around)]
    spans: list[Span] = []
    # For each open tag: the styles within it, its first span, and its attributes.
    opened: list[tuple[Styles, int, Mapping[str, object]]] = [(around, 0, {})]
    for token in _images_as_links(markdown_parser(strict=strict).parseInline(source)[0]):
        styles, kind = opened[-1][0], _KINDS.get(token.tag, "")
        value = token.markup if kind == "math" else str(token.attrs.get("href", ""))
        is_new = kind in shows and all(kind != each.kind for each in styles)
        is_new &= len(value) <= _MAX_VALUE and (kind != "link" or value[:4].lower() == "http")
        within = (*styles, Style(kind, value, "quiet" in token.meta)) if is_new else styles
        if token.nesting > 0:
            opened.append((within, len(spans), token.attrs))
        elif token.nesting < 0:
            _, start, link = opened.pop()
            if kind == "strike" and kind not in shows:  # else deleted text would read as valid
                spans[start:] = [Span("~~", styles), *spans[start:], Span("~~", styles)]
            if link:
                spans[start:] = _link(spans[start:], link, opened[-1][0])
        elif kind == "math" and is_new:
            spans.append(Span(token.content, within))
        else:
            for index, line in enumerate(
                ("\n" if token.tag == "br" else token.content).split("\n")
            ):
                if index:  # no chat app carries emphasis over a line end
                    kept = tuple(each for each in styles if each.kind in ("quote", "link", "cell"))
                    spans.append(Span("\n", kept))
                if line:
                    spans.append(Span(line, within))
    return spans


def _images_as_links(parent: Token) -> Iterator[Token]:
    for token in parent.children or ():
        if token.type == "image":
            yield Token("link_open", "a", 1, {**token.attrs, "href": token.attrs["src"]})
            yield from _images_as_links(token)
            yield Token("link_close", "a", -1)
        else:
            yield token


def _link(label: list[Span], link: Mapping[str, object], around: Styles) -> list[Span]:
    address, words = str(link["href"]), text_of(label)
    title = [Span(f" ({link['title']})", around)] if link.get("title") else []
    if address[:5].lower() == "data:":  # a picture's own bytes
        return [Span("🖼 " if label else "🖼", around), *label, *title]
    is_linked = bool(label) and ("link", address) in (style[:2] for style in label[0].styles)
    if contact := _CONTACT.match(address):  # apps link a bare number or address by themselves
        words, address = _CONTACT.sub("", words, 1), address[contact.end() :]
    if words == address or not words.strip():
        label = [Span(address, label[0].styles if label else around)]
    elif not is_linked:
        label.append(Span(f" ({address})", around))
    return label + title


def text_of(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def nested(
    spans: Sequence[Span],
    escape: Callable[[Span], str],
    wrap: Callable[[Style, str], str],
    depth: int = 0,
) -> str:
    """Writes the spans as markup, calling `wrap` on each styled run and `escape` on text."""
    written = []
    for styles, run in groupby(spans, lambda span: span.styles[depth : depth + 1]):
        group = list(run)
        if styles:
            written.append(wrap(styles[0], nested(group, escape, wrap, depth + 1)))
        else:
            written.append(escape(Span(text_of(group), group[0].styles)))
    return "".join(written)
