"""Converts text in an app's own markup to Markdown that looks the same."""

import re

from playground.channels.spec import Markup
from playground.core.texts import between
from playground.markdown.literals import ADDRESS, CODE_SPAN
from playground.markdown.mending import FENCED, mended

# Matches emphasis as Slack and WhatsApp read it: at word boundaries, and within one line.
SPACED_MARKS = re.compile(r"(?<![^\W_])([*_~])(?=\S)([^\n]{0,1000}?\S)\1(?![^\W_])")
_KEPT = re.compile(rf"{CODE_SPAN.pattern}|{ADDRESS.pattern}|<https?://[^\n>]{{1,1000}}>")
_SIGN = re.compile(r"[\\*_~#|\[`<&]|(?m:^)[-=]{3}")
# Markdown would drop the indentation, or read a list or a quote.
_LINE_START = re.compile(r"(?m)^(?:[ \t](?=[ \t]*\S)|[-+>]|\d(?=\d*[.)]))")
_TABLE_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*-)[-|: ]+$")
_MARKDOWN = {"*": "**", "_": "*", "~": "~~"}


def as_markdown(text: str, markup: Markup) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if markup.form == "spaced":
        return between(FENCED, text, _from_spaced)
    if markup.form == "entities" or not markup.shows:  # it shows every sign
        return _LINE_START.sub(_as_entity, _as_text(text))
    if "table" not in markup.shows:  # without its rule, a table stays lines of bars
        text = between(
            FENCED, text, lambda prose: _TABLE_RULE.sub(lambda it: _as_text(it[0]), prose)
        )
    return mended(text, strict=True)


def _from_spaced(text: str) -> str:
    masked = _KEPT.sub(lambda kept: "x" * len(kept[0]), text)
    parts: list[str] = []
    at = 0
    for marked in SPACED_MARKS.finditer(masked):
        sign, inner = _MARKDOWN[marked[1]], text[slice(*marked.span(2))]
        parts += (
            between(_KEPT, text[at : marked.start()], _as_text),
            sign,
            _from_spaced(inner),
            sign,
        )
        at = marked.end()
    return "".join([*parts, between(_KEPT, text[at:], _as_text)])


def _as_text(text: str) -> str:
    return _SIGN.sub(r"\\\g<0>", text)


def _as_entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
