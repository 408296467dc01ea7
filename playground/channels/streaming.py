"""Prepares Markdown for an app's streaming API, where sent text cannot be changed."""

import re
from collections.abc import Iterator

from playground.channels.spec import Markup
from playground.channels.writing import GAP
from playground.markdown.latex import FORMULA, as_text
from playground.markdown.literals import ADDRESS, CODE_SPAN, literal_signs
from playground.markdown.mending import FENCED

_PARAGRAPH = re.compile(r"(?:[^\n]|\n(?![ \t]*\n))++")
_SIGN = re.compile(rf"{CODE_SPAN.pattern}|<https?://[^\s>]*>|\]\([^\s)]*\)|{ADDRESS.pattern}")
_OPEN = re.compile(
    r"(?:\$\$|\\\[|\\begin\{)[^`]{0,500}\Z|(?:\$(?![\d,.]+[ ,.;)])|\\\(|`)[^\n]{0,200}\Z"
    r"|(?<![!-~])(?!\*\*(?!k)[^\W\d_][^\s*_~\\<$]*\Z)"  # plain bold need not wait
    r"[!-~]{0,300}?[*_~\\<$]\S{0,40}\Z"
)
_ANY_SIGN = re.compile(r"[*_~\\$<]")
_MAY_OPEN = re.compile(r"[$\\`]|[*_~<]\S{0,40}\Z")
_LONGEST_OPEN = 510
_Change = tuple[int, int, str]


def stream_text(markdown: str, markup: Markup, start: int = 0, end: int | None = None) -> str:
    """Returns the text to send for `markdown[start:end]`."""
    parts: list[str] = []
    end = len(markdown) if end is None else end
    for first, last, text in _changes(markdown, markup):
        if start <= first and last <= end:
            parts += markdown[start:first], text
            start = last
    return "".join([*parts, markdown[start:end]])


def settled_end(markdown: str) -> int:
    """Returns how much of `markdown` is safe to append to a stream.

    A final word or formula is held back if later characters could change what its signs mean.
    """
    if not _MAY_OPEN.search(markdown, max(len(markdown) - _LONGEST_OPEN, 0)):
        return len(markdown)
    start = max((fence.end() for fence in FENCED.finditer(markdown)), default=0)
    tail = markdown[(start := max(start, len(markdown) - 4 * _LONGEST_OPEN)) :]
    for closed in (CODE_SPAN, FORMULA):
        tail = closed.sub(lambda found: " " * len(found[0]), tail)
    unsure = _OPEN.search(tail, max(len(tail) - _LONGEST_OPEN, 0))
    return start + (unsure.start() if unsure else len(tail))


def _changes(markdown: str, markup: Markup) -> Iterator[_Change]:
    prose = FENCED.sub(lambda fence: "\n" * len(fence[0]), markdown)
    for paragraph in _PARAGRAPH.finditer(prose):
        at = paragraph.start()
        changes = (
            sorted(_in_paragraph(paragraph[0], markup)) if _ANY_SIGN.search(paragraph[0]) else ()
        )
        yield from ((at + first, at + last, text) for first, last, text in changes)


def _in_paragraph(text: str, markup: Markup) -> Iterator[_Change]:
    bare = _SIGN.sub(lambda kept: " " * len(kept[0]), text)
    for mention in re.finditer("<(?=!)" if markup.mentions else "<(?=[!@#])", bare):
        yield mention.end(), mention.end(), GAP
    if markup.reading != "meant" or not re.search(r"[*_~\\$]", bare):
        return
    for formula in FORMULA.finditer(bare):
        if readable := not re.search("<[!@#]", formula[0]) and as_text(formula[0]):
            yield *formula.span(), re.sub(r"[*_]", r"\\\g<0>", readable).replace("<!", "< !")
    for at in literal_signs(text):
        if bare[at] in "*_~" or (bare[at] == "\\" and not bare[at + 1 : at + 2].isalnum()):
            yield at, at + 1, "\\" + bare[at]
