"""Builds the Markdown parser that every view and chat shares. Raw HTML is never passed on."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import autolink, emphasis, image, link, strikethrough
from markdown_it.token import Token

from playground.markdown import inline_rules as rules

__all__ = ["markdown_parser"]

_MAX_NESTING = 40
_ADDRESS = re.compile(r"(?i)https?://|mailto:|tel:|data:image/")


class _MarkdownParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))

    def normalizeLink(self, url: str) -> str:
        """Keeps the address as written, apart from spaces. The library would percent-encode it."""
        return url.replace(" ", "%20")

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def markdown_parser(*, strict: bool = False) -> MarkdownIt:
    """Returns the shared parser. Do not add rules to it.

    It reads what the model evidently meant or, if `strict`, stays close to CommonMark.
    """
    parser = _MarkdownParser(
        "commonmark", {"html": False, "breaks": True, "maxNesting": _MAX_NESTING}
    )
    # Chat apps know neither link definitions nor underlined headings, and both would hide text.
    parser.enable(["table", "strikethrough"]).disable(["reference", "lheading"])
    parser.core.ruler.after("block", "keep_text", _keep_text)
    inline = parser.inline.ruler
    inline.at("link", rules.noting_brackets(rules.if_near("[", link)))
    inline.at("image", rules.if_near("![", image))
    inline.at("autolink", rules.noting_brackets(autolink))
    inline.at("emphasis", rules.relaxed(emphasis.tokenize))
    inline.at("strikethrough", rules.relaxed(strikethrough.tokenize))
    own = (rules.address_sign,) if strict else (rules.formula, rules.literal_sign, rules.element)
    for rule in (*own, rules.slack_link, rules.spoiler):
        inline.before("escape", rule.__name__, rule)
    inline.at("text", rules.text)
    parser.parse("a")  # its first use builds tables, which a second thread must not see half done
    return parser


def _keep_text(state: StateCore) -> None:
    """Shows a block as source if the parser would drop deep nesting or surplus table cells."""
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
