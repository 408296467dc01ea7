"""The one reading of Markdown that panes, pages and real chats share. Model text stays inert."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, image, link, strikethrough
from markdown_it.token import Token

__all__ = ["markdown_parser"]

_MAX_NESTING = 40
_MAX_LABEL = 1000
_MAX_LABEL_BRACKETS = 8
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
    """No HTML, and only http(s) addresses. It is shared, so do not add rules to it."""
    parser = _Parser("commonmark", {"html": False, "breaks": True, "maxNesting": _MAX_NESTING})
    # Chat apps know neither link definitions nor underlined headings, and both would hide text.
    parser.enable(["table", "strikethrough"]).disable(["reference", "lheading"])
    parser.core.ruler.after("block", "keep_text", _keep_text)
    parser.inline.ruler.before("escape", "math", _math)
    parser.inline.ruler.at("link", _if_near("[", link))
    parser.inline.ruler.at("image", _if_near("![", image))
    parser.inline.ruler.at("emphasis", _beside_cjk(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _beside_cjk(strikethrough.tokenize))
    parser.parse("a")  # its first use builds tables, which a second thread must not see half done
    return parser


def _keep_text(state: StateCore) -> None:
    """The parser drops what is nested too deep, and cells beyond the header's. Show the source."""
    lines, kept, start = state.src.split("\n"), [], 0
    for end, last in enumerate(state.tokens, 1):
        if last.level == 0 and last.nesting <= 0:
            block, start = state.tokens[start:end], end
            if any(_drops_text(token, lines) for token in block):
                source = "\n".join(lines[slice(*block[0].map or (0, 0))]) + "\n"
                block = [Token("code_block", "code", 0, map=block[0].map, content=source)]
            kept += block
    state.tokens = kept


def _drops_text(token: Token, lines: list[str]) -> bool:
    if token.type != "table_open" or not token.map:
        return token.level >= _MAX_NESTING - 1
    rule, *rows = (
        len(escapedSplit(line.strip("> \t|"))) for line in lines[token.map[0] + 1 : token.map[1]]
    )
    return any(cells > rule for cells in rows)


def _if_near(opener: str, rule: _Rule) -> _Rule:
    """The parser looks far ahead from each "[", so it is asked only where a link can be."""

    def guarded(state: StateInline, silent: bool) -> bool:
        if not state.src.startswith(opener, state.pos):
            return False
        end = state.src.find("](", state.pos, state.pos + _MAX_LABEL)
        near = end > 0 and state.src.count("[", state.pos, end) <= _MAX_LABEL_BRACKETS
        return near and rule(state, silent)

    return guarded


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
