"""What the parser knows beyond CommonMark: formulas, simple HTML, spoilers and Slack's links."""

import html
import re
from collections.abc import Callable
from functools import lru_cache

from markdown_it.rules_inline import StateInline

from playground.markdown.latex import FORMULA, as_text, script
from playground.markdown.literals import in_addresses, literal_signs

Rule = Callable[[StateInline, bool], bool]
CJK = re.compile("[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef“”‘’…]")
_MAX_LABEL = 1000
_MAX_LABEL_BRACKETS = 8
_TEXT = re.compile(r"[^\n!$&*<\[\\\]_`|~]+")
_SLACK_LINK = re.compile(r"<((?:https?://|mailto:|tel:)[^\s<>|]{1,1000}+)\|([^<>\n]{1,300}+)>")
_SPOILER = re.compile(
    r"(?<![A-Za-z0-9)|])\|\|([^\s|][^|\n]{0,1000}+)(?<!\s)\|\|(?![A-Za-z0-9^_|²₂])"
)
_NORM = re.compile(r"[A-Za-zα-ω]{1,2}(?: ?[-+_^*(),\d]+ ?[A-Za-zα-ω]{0,2}){0,8}+")
# Maps each supported HTML element to its output tag. Others, such as List<T>, stay as text.
_ELEMENTS = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em"), "em"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    **dict.fromkeys(("code", "kbd"), "code"),
    **dict.fromkeys(("u", "ins", "mark", "small", "font", "span"), "span"),
    "a": "a",
    "tg-spoiler": "spoiler",
    "sup": "^",
    "sub": "_",
}
_ELEMENT = re.compile(
    rf"(?is)<({'|'.join(_ELEMENTS)})( [\w-]{{1,20}}=[^<>\n]{{1,1000}}+)?>(.{{1,2000}}?)</\1>"
)
_ONLY_SPOKEN_OF = re.compile(r"\s*(?:and|or|to|和|与|及|\.\.\.|…|,|、|)\s*")
_BREAK = re.compile(r"(?i)<br ?/?>(?! ?(?:tag|element|标签|元素))[ \t]*\n?")
_HREF = re.compile(r"""(?i)href=["']?([^\s"'<>]+)""")


def text(state: StateInline, silent: bool) -> bool:
    """Consumes plain text. Unlike the library's rule, it stops at a spoiler's bars."""
    found = _TEXT.match(state.src, state.pos, state.posMax)
    return found is not None and _takes(state, silent, found.end())


def _takes(state: StateInline, silent: bool, end: int) -> bool:
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True


def literal_sign(state: StateInline, silent: bool) -> bool:
    is_literal = state.src[state.pos] in "*_~\\" and state.pos in literal_signs(state.src)
    return is_literal and _takes(state, silent, state.pos + 1)


def address_sign(state: StateInline, silent: bool) -> bool:
    is_literal = state.src[state.pos] in "*_~" and state.pos in _address_places(state.src)
    return is_literal and _takes(state, silent, state.pos + 1)


@lru_cache(maxsize=4)
def _address_places(source: str) -> frozenset[int]:
    return frozenset(in_addresses(source))


def formula(state: StateInline, silent: bool) -> bool:
    """Parses a formula into a token with its readable text, or else with its source."""
    found = state.src[state.pos] in "$\\" and FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        token = state.push("text_formula", "math", 0)
        token.content, token.markup = as_text(found[0]) or found[0], found[0]
    state.pos = found.end()
    return True


def element(state: StateInline, silent: bool) -> bool:
    if found := _BREAK.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("hardbreak", "br", 0)
        state.pos = found.end()
        return True
    found = _ELEMENT.match(state.src, state.pos, state.posMax)
    if not found or _ONLY_SPOKEN_OF.fullmatch(found[3]):
        return False
    tag, attributes = _ELEMENTS[found[1].lower()], found[2] or ""
    address = html.unescape(href[1]) if (href := _HREF.search(attributes)) else ""
    if tag == "a" and not state.md.validateLink(address):
        return False
    if silent:
        pass
    elif tag == "code":
        state.push("code_inline", "code", 0).content = html.unescape(found[3])
    elif tag in "^_":
        state.pending += script(tag, html.unescape(found[3]))
    else:
        _wrap(state, "spoiler" if "spoiler" in attributes else tag, *found.span(3), address)
    state.pos = found.end()
    return True


def slack_link(state: StateInline, silent: bool) -> bool:
    if not (found := _SLACK_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        _wrap(state, "a", *found.span(2), found[1].replace("&amp;", "&"))
    state.pos = found.end()
    return True


def spoiler(state: StateInline, silent: bool) -> bool:
    found = _SPOILER.match(state.src, state.pos, state.posMax)
    if not found or _NORM.fullmatch(found[1]):
        return False
    if not silent:
        _wrap(state, "spoiler", *found.span(1))
    state.pos = found.end()
    return True


def _wrap(state: StateInline, tag: str, start: int, end: int, address: str = "") -> None:
    state.push("element_open", tag, 1).attrs = {"href": address} if tag == "a" else {}
    outer_end, state.pos, state.posMax = state.posMax, start, end
    state.md.inline.tokenize(state)
    state.posMax = outer_end
    state.push("element_close", tag, -1)


def if_near(opener: str, rule: Rule) -> Rule:
    """Runs `rule` only where a link is possible, since it looks far ahead from each "["."""

    def guarded(state: StateInline, silent: bool) -> bool:
        if not state.src.startswith(opener, state.pos):
            return False
        end = state.src.find("](", state.pos, state.pos + _MAX_LABEL)
        near = end > 0 and state.src.count("[", state.pos, end) <= _MAX_LABEL_BRACKETS
        return near and rule(state, silent)

    return guarded


def noting_brackets(rule: Rule) -> Rule:
    """Marks a link whose address stood in angle brackets."""

    def noting(state: StateInline, silent: bool) -> bool:
        known = len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and state.src.endswith((">", ">)"), 0, state.pos):
            next(each for each in state.tokens[known:] if each.tag == "a").meta["quiet"] = True
        return True

    return noting


def relaxed(rule: Rule) -> Rule:
    """Lets emphasis close without a space after it, as in `**加粗。**后面` or `**Note:**text`."""

    def relaxing(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before = state.src[start - 1] if start else " "
        after = state.src[state.pos] if state.pos < state.posMax else " "
        for delimiter in state.delimiters[known:] if state.src[start] != "_" else ():
            if CJK.search(before + after):
                delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
            elif delimiter.length == 2 and before in ":.!?)":
                delimiter.close = True
        return True

    return relaxing
