"""The one reading of Markdown that panes, pages and real chats share. Model text stays inert."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

__all__ = ["MAX_NESTING", "markdown_parser"]

MAX_NESTING = 40  # the parser leaves out whatever lies deeper

_Rule = Callable[[StateInline, bool], bool]
_CJK = re.compile("[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef“”‘’…]")
_MATH = re.compile(
    r"\$\$[^$`]{1,2000}\$\$"
    r"|\$(?=[^\s\d$])[^$`\n]{1,200}(?<=\S)\$(?!\d)"
    r"|\\\((?:[^\\`]|\\[^()]){1,400}\\\)"
    r"|\\\[(?:[^\\`]|\\[^\[\]]){1,2000}\\\]"
)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


@cache
def markdown_parser() -> MarkdownIt:
    """No HTML, no images, only http(s) links. It is shared, so do not add rules to it."""
    parser = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": MAX_NESTING})
    # Chat apps know neither link definitions nor underlined headings, and both would hide text.
    parser.enable(["table", "strikethrough"]).disable(["image", "reference", "lheading"])
    parser.inline.ruler.before("escape", "math", _math)
    parser.inline.ruler.at("emphasis", _beside_cjk(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _beside_cjk(strikethrough.tokenize))
    return parser


def _math(state: StateInline, silent: bool) -> bool:
    """A formula stays as it was typed, with its backslashes and stars."""
    formula = _MATH.match(state.src, state.pos, state.posMax)
    if not formula:
        return False
    if not silent:
        for index, line in enumerate(formula[0].split("\n")):
            if index:
                state.push("softbreak", "br", 0)
            state.pending += line
    state.pos = formula.end()
    return True


def _beside_cjk(rule: _Rule) -> _Rule:
    """CommonMark wants a space after the stars in `**加粗。**后面`, but Chinese has no spaces."""

    def relaxed(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before = state.src[start - 1] if start else " "
        after = state.src[state.pos] if state.pos < state.posMax else " "
        if state.src[start] != "_" and _CJK.search(before + after):
            for delimiter in state.delimiters[known:]:
                delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
        return True

    return relaxed
