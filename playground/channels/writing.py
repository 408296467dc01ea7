"""Writes styled spans in an app's own markup, and splits them to fit its messages."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import regex

from playground.channels.spec import Markup
from playground.core.texts import between
from playground.markdown.latex import body_of
from playground.markdown.literals import ADDRESS
from playground.markdown.spans import Span, Style, nested, text_of

GAP = "\u200b"  # a zero-width space, which keeps two characters from being read as one sign
# A lone underscore inside a word needs no backslash.
_INERT = r"(?<=[A-Za-z0-9])_(?=[A-Za-z0-9])|(?<= )\*(?= )"
_SIGNS = r"[*_`]|\\(?![A-Za-z0-9\s])|~(?=~)|(?<=~)~|\|(?=\|)|(?<=\|)\||(?m:^)#(?=#* )|\](?=\()"
_BESIDE_FORMULAS = r"|\$|=(?==)|(?<==)="
_RISKY_ADDRESS = re.compile(r"[*~]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")


def written(spans: Sequence[Span], markup: Markup) -> str:
    if markup.reading == "own":
        return without_mentions(text_of(spans), markup)
    if markup.form == "commonmark":  # where "!" before a link makes a picture of it
        spans = [
            span._replace(text=span.text + GAP * _is_before_link(span, after))
            for span, after in pairwise([*spans, Span("")])
        ]
    return nested(spans, partial(_escaped, markup), partial(_marked, markup))


def _is_before_link(span: Span, after: Span) -> bool:
    begun = (style for style in after.styles if style not in span.styles)
    return span.text.endswith("!") and any(style.kind == "link" for style in begun)


def without_mentions(text: str, markup: Markup) -> str:
    """Disables forbidden mentions by inserting a zero-width space."""
    patterns = (markup.everyone, "" if markup.mentions else markup.mention)
    pattern = "|".join(filter(None, patterns))
    return re.sub(pattern, lambda at: at[0][0] + GAP + at[0][1:], text) if pattern else text


def is_risky(address: str) -> bool:
    """Returns whether Markdown could read part of `address` as emphasis."""
    return bool(_RISKY_ADDRESS.search(address))


def _escaped(markup: Markup, span: Span) -> str:
    kinds = {style.kind for style in span.styles}
    if kinds & {"code", "pre"}:
        return _replaced(markup, span.text) if markup.escapes_code else span.text
    # A backslash would break a bare address.
    inert = _INERT if "link" in kinds else f"{ADDRESS.pattern}|{_INERT}"
    signs = f"({inert})|{_SIGNS}{_BESIDE_FORMULAS * ('math' in markup.shows)}"

    def as_text(text: str) -> str:
        if markup.backslash:
            text = re.sub(signs, lambda sign: sign[1] or "\\" + sign[0], text)
        return without_mentions(_replaced(markup, text), markup)

    if markup.mentions and markup.mention:
        return between(re.compile(markup.mention), span.text, as_text)
    return as_text(span.text)


def _replaced(markup: Markup, text: str) -> str:
    return "".join([markup.escapes.get(char, char) for char in text]) if markup.escapes else text


def _marked(markup: Markup, style: Style, text: str) -> str:
    match style.kind:
        case "pre":
            return f"```{style.value}\n{re.sub('`(?=``|$)', '`' + GAP, text)}\n```"
        case "lines" if markup.backslash:  # Markdown drops the spaces at the start of a line
            return re.sub(r"(?m)^[ \t]+", lambda it: "\u00a0" * len(it[0].expandtabs(4)), text)
        case "code" if "`" in text:
            return f"`` {text} ``" if markup.form != "spaced" else text
        case "math":
            return _formula(style.value)
        case "quote":
            return "> " + text.replace("\n", "\n> ")
        case "cell":
            return re.sub(r"(?<!\\)\|", r"\\|", text).replace("\n", " ")
        case "heading":
            return f"{style.value} {text}"
        case "link":
            return _link(markup, style, text)
    signs = {"bold": markup.bold, "italic": markup.italic, "strike": markup.strike}
    sign = (signs | {"code": "`", "spoiler": "||"}).get(style.kind, "")
    core = text if style.kind == "code" else text.strip()
    return text.replace(core, sign + core + sign, 1) if core else text


def _formula(source: str) -> str:
    """Returns the formula between dollar signs, the only delimiters that the app supports."""
    if source.startswith("$") and not source.startswith("$ "):
        return source
    if source.startswith(("\\[", "\\begin")):
        return f"$${body_of(source)}$$"
    return f"${body_of(source).strip()}$"


def _link(markup: Markup, style: Style, label: str) -> str:
    address = _escaped(markup, Span(style.value, (Style("code"),)))
    is_quiet = style.is_quiet and markup.form == "discord"
    if label == _escaped(markup, Span(style.value, (style,))):
        if is_quiet or markup.link.startswith("<"):
            return f"<{address}>"
        if markup.form == "discord" or (markup.finds_links and not is_risky(address)):
            return address
    if markup.link.endswith(")"):
        address = address.replace("(", "%28").replace(")", "%29")
    parts = {"label": label, "address": f"<{address}>" if is_quiet else address}
    return re.sub("label|address", lambda name: parts[name[0]], markup.link)


def split(spans: Sequence[Span], fits: Callable[[list[Span]], bool]) -> Iterator[list[Span]]:
    """Splits the spans into non-blank parts that fit, at a line end or space if possible."""
    text = text_of(spans)
    start = 0
    while text[start:].strip():
        end = len(text)
        if not fits(_slice(spans, start, end)):
            low = start + 1
            while low + 1 < end:
                middle = (low + end) // 2
                low, end = (middle, end) if fits(_slice(spans, start, middle)) else (low, middle)
            end = start + last_break(text[start : low + 1])
            while end > start + 1 and not fits(_slice(spans, start, end)):
                end -= 1  # shorter text can need one more escape
        if text[start:end].strip():
            yield _slice(spans, start, end)
        start = end


def last_break(text: str) -> int:
    """Where to cut `text`, which is one character too long."""
    for separator in ("\n\n", "\n", "。", " "):
        if (at := text.rfind(separator, len(text) // 2, -1)) >= 0:
            return at + len(separator)
    return len(text) - len(regex.findall(r"\X", text)[-1]) or len(text) - 1


def _slice(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """The spans between two offsets, less the blank lines at either edge."""
    text = text_of(spans)[start:end]
    start, end = end - len(text.lstrip("\n")), start + len(text.rstrip())
    part, at = [], 0
    for span in spans:
        if piece := span.text[max(start - at, 0) : max(end - at, 0)]:
            part.append(Span(piece, span.styles))
        at += len(span.text)
    return part
