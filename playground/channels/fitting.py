"""Changes a paragraph's spans so that the app's own parser reads them as they are meant."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise

from playground.channels.own_markup import SPACED_MARKS
from playground.channels.spec import Form, Markup
from playground.channels.writing import is_risky, written
from playground.markdown.inline_rules import CJK
from playground.markdown.literals import ADDRESS
from playground.markdown.spans import Span, Style, Styles, spans_of, text_of

_EMPHASES = ("bold", "italic", "strike")
_SIGNS = "*_~\\"
_INERT = re.compile(r"(?<=[A-Za-z0-9])_(?=[A-Za-z0-9])|(?<!\S)\*(?!\S)")
# A word, or a sum with spaces around its signs.
_WORDS = re.compile(r"[!-~]+(?: [-+*/=] [!-~]+){0,40}(?<![.,;:!?])|[!-~]+")
_LEADING, _TRAILING = re.compile(r"[^\w\s]*"), re.compile(r"[^\w\s]{0,20}\Z")
_CHINESE_STOPS = re.compile("[，。：；！？、]*")
# Telegram refuses a whole message for a link to a host such as localhost.
_PUBLIC = re.compile(r"(?i)https?://(?:[^\s/@]+@)?[\w-]+(?:\.[\w-]+)+\.?(?::\d{1,5})?(?:[/?#]|\Z)")


def fitted(spans: list[Span], markup: Markup) -> list[Span]:
    if markup.reading == "meant" and "bold" in markup.shows:
        for step in _STEPS[markup.form]:
            spans = [span for span in step(spans, markup) if span.text]
    return spans


def _has(span: Span, *kinds: str) -> bool:
    return any(style.kind in kinds for style in span.styles)


def _without(span: Span, *kinds: str) -> Span:
    return Span(span.text, tuple(style for style in span.styles if style.kind not in kinds))


def _restyled(span: Span, words: re.Pattern[str], style: Callable[[str], Styles]) -> Iterator[Span]:
    at = 0
    for word in words.finditer(span.text) if not _has(span, "code", "math") else ():
        yield Span(span.text[at : word.start()], span.styles)
        yield Span(word[0], style(word[0]))
        at = word.end()
    yield Span(span.text[at:], span.styles)


def _public_links(spans: list[Span], markup: Markup) -> Iterator[Span]:
    for links, run in groupby(spans, lambda it: [s.value for s in it.styles if s.kind == "link"]):
        label = list(run)
        if links and not _PUBLIC.match(links[0]):
            label = [_without(span, "link") for span in label]
            if text_of(label) != links[0]:
                label.append(_without(Span(f" ({links[0]})", label[-1].styles), "code"))
        yield from label


def _safe_addresses(spans: list[Span], markup: Markup) -> Iterator[Span]:
    """Turns a bare address into a link if the app would miss it, or include markup in it."""

    def styles(span: Span, address: str) -> Styles:
        if markup.form == "spaced" and "link" not in markup.shows:
            return _without(span, *_EMPHASES).styles
        if markup.form == "spaced":
            needs_link = _has(span, *_EMPHASES)
        else:
            needs_link = not markup.finds_links or is_risky(address)
        return (*span.styles, Style("link", address)) if needs_link else span.styles

    for span in spans:
        if "://" in span.text and not _has(span, "link"):
            yield from _restyled(span, ADDRESS, partial(styles, span))
        else:
            yield span


def _literal_signs(spans: list[Span], markup: Markup) -> Iterator[Span]:
    """Styles a sum or name as code if the app would drop its symbols and has no escape."""

    def styles(span: Span, word: str) -> Styles:
        is_linked = markup.form == "spaced" and "://" in word
        has_sign = any(sign in _INERT.sub("", word) for sign in _SIGNS)
        return (*span.styles, Style("code")) if has_sign and not is_linked else span.styles

    loses = not markup.backslash and "code" in markup.shows and _loses_signs(spans, markup)
    for span in spans:
        yield from _restyled(span, _WORDS, partial(styles, span)) if loses else [span]


def _loses_signs(spans: list[Span], markup: Markup) -> bool:
    prose = _INERT.sub("", text_of([span for span in spans if not span.is_code]))
    if not any(sign in prose for sign in _SIGNS):
        return False
    if markup.form != "spaced":
        sent = written(list(_clear_edges(spans, markup)), markup)
        read = text_of(spans_of(sent, markup.shows, strict=True))
        return any(map(is_risky, ADDRESS.findall(prose))) or _count(read) != _count(text_of(spans))
    masked = [Span("x" if it.is_code else ADDRESS.sub("x", it.text), it.styles) for it in spans]
    masked = [_without(span, "link") for span in masked]
    read = written([span for span in _spaced_edges(masked, markup) if span.text], markup)
    for _ in _EMPHASES:
        read = SPACED_MARKS.sub(r" \2 ", read)
    return _count(read) != _count(text_of(masked))


def _count(text: str) -> list[int]:
    return [text.count(sign) for sign in _SIGNS]


def _changes(before: Span, after: Span, *kinds: str) -> tuple[list[str], list[str]]:
    """The kinds of style that end between two spans, and those that begin."""
    ours, theirs = (
        [each.kind for each in it.styles if each.kind in kinds] for it in (before, after)
    )
    return [it for it in ours if it not in theirs], [it for it in theirs if it not in ours]


def _clear_edges(spans: list[Span], markup: Markup) -> Iterator[Span]:
    """CommonMark sees no bold in `**提示：**明天`, so the colon is left outside it."""
    for before, span, after in zip([Span(""), *spans], spans, [*spans[1:], Span("")], strict=False):
        opening = _changes(before, span, *_EMPHASES)[1] if before.text[-1:].isalnum() else []
        closing = _changes(span, after, *_EMPHASES)[0] if after.text[:1].isalnum() else []
        if _has(span, "code", "link", "math") or not (opening or closing):
            yield _without(span, *opening, *closing) if opening or closing else span
            continue
        start = leading.end() if opening and (leading := _LEADING.match(span.text)) else 0
        trailing = closing and _TRAILING.search(span.text, max(start, len(span.text) - 20))
        end = trailing.start() if trailing else len(span.text)
        pieces = (
            _without(Span(span.text[:start], span.styles), *opening),
            Span(span.text[start:end], span.styles),
            _without(Span(span.text[end:], span.styles), *closing),
        )
        yield from (piece for piece in pieces if piece.text)


def _spaced_edges(spans: list[Span], markup: Markup) -> Iterator[Span]:
    """Adds spaces around styled Chinese text, since the app's markers need a word boundary."""
    spans = list(_outside_words(spans))
    for index, (span, after) in enumerate(pairwise([*spans, Span(" ")])):
        span = spans[index]  # its leading punctuation may have moved to the previous span
        closing, opening = _changes(span, after, *_EMPHASES, "code")
        stops = _CHINESE_STOPS.match(after.text)
        if closing and not opening and not span.is_code and stops and stops[0]:
            span = Span(span.text + stops[0], span.styles)
            after = spans[index + 1] = Span(after.text[stops.end() :], after.styles)
        yield span
        outer = after.text[:1] * bool(closing) + span.text[-1:] * bool(opening)
        touches = (span.text[-1:] + after.text[:1]).split() == [span.text[-1:] + after.text[:1]]
        if touches and (CJK.search(outer) or any(map(str.isalnum, outer))):
            yield Span(" ", tuple(each for each in span.styles if each in after.styles))


def _outside_words(spans: list[Span]) -> Iterator[Span]:
    """Removes emphasis from part of a word, since adding a space would split the word."""

    def joins(before: Span, after: Span) -> bool:
        edge = before.text[-1:] + after.text[:1]
        return len(edge) == 2 and edge.isalnum() and not CJK.search(edge)

    for before, span, after in zip([Span(""), *spans], spans, [*spans[1:], Span("")], strict=False):
        opening = _changes(before, span, *_EMPHASES)[1] if joins(before, span) else []
        closing = _changes(span, after, *_EMPHASES)[0] if joins(span, after) else []
        yield _without(span, *opening, *closing) if opening or closing else span


_STEPS: dict[Form, tuple[Callable[[list[Span], Markup], Iterator[Span]], ...]] = {
    "commonmark": (_safe_addresses, _literal_signs, _clear_edges),
    "discord": (),
    "spaced": (_safe_addresses, _literal_signs, _spaced_edges),
    "entities": (_public_links,),
}
