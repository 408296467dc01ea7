"""Rewrites a message's blocks as the Markdown that the model meant."""

import html
import re
from collections.abc import Callable
from textwrap import dedent, indent

from playground.core.texts import between
from playground.markdown.flat_blocks import JOINER
from playground.markdown.latex import FORMULA
from playground.markdown.lazy_numbers import ITEM, ListNumbering
from playground.markdown.unfenced import code_runs, may_have_code

FENCED = re.compile(
    r"(?ms)^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?(?P<sign>`{3,}+(?=[^`\n]*$)|~{3,}+)"
    r".*?(?:\n[ \t>]*+(?P=sign)[`~]*+[ \t]*$|\Z)"
)
_DISPLAYED = re.compile(r"(?m)^[ \t]*+(?:[-*+] |\d{1,9}\. )?(?=\$\$|\\\[|\\begin\{)")
_PRE = re.compile(
    r'(?ims)^<pre>\s*+(?:<code(?: class="(?:language-)?([\w+#-]{1,24})")?>)?\n?(.{0,20000}?)'
    r"\s*+(?:</code>\s*+)?</pre>[ \t]*+\n?"
)
_BLOCK = re.compile(
    r"(?ims)^[ \t]*+<(p|h[1-6]|[uo]l|blockquote|details|summary)(?: [\w-]+=[^<>\n]{1,200}+| open)?>"
    r"(.{0,5000}?)</\1>[ \t]*+"
)
_LIST_ITEM = re.compile(r"(?is)\s*+<li>\s*+(.{0,2000}?)</li>\s*+")
_SECOND_ONE = re.compile(r"(?m)^[ \t]*+1[.)] ")
_ANY_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)]) ")
_NOT_INDENTED = re.compile(r"(?m)^ {0,3}\S")
_MOST_NESTED = 4


def mended(markdown: str, *, strict: bool = False) -> str:
    """Repairs the Markdown. If `strict`, it only renumbers 1. 1. 1. lists, as CommonMark does."""
    text = markdown.replace("\r\n", "\n").replace("\r", "\n").replace(JOINER, " ")
    if not strict:
        for has_any, mend in _STEPS:
            if has_any(text):
                text = between(FENCED, text, mend)
    return _counted(text) if len(_SECOND_ONE.findall(text)) > 1 else text


def _with_joined_formulas(text: str) -> str:
    """Hides the line ends in display formulas, whose lines may be blank or look like items."""
    parts: list[str] = []
    at = 0
    for lead in _DISPLAYED.finditer(text):
        if lead.start() >= at and (formula := FORMULA.match(text, lead.end())):
            parts += text[at : lead.end()], re.sub(r"\n[ \t]*", JOINER, formula[0])
            at = formula.end()
    return "".join([*parts, text[at:]])


def _with_fenced_pre(text: str) -> str:
    return _PRE.sub(lambda pre: _fence(html.unescape(pre[2]), pre[1] or "") + "\n", text)


def _with_fenced_code(text: str) -> str:
    lines = text.split("\n")
    for run in reversed([*code_runs(lines)]):
        code = "\n".join(lines[run.start : run.stop])
        margin = code[: len(code) - len(code.lstrip(" "))] if run.start else ""
        above = (lines[at] for at in reversed(range(run.start)) if lines[at][:1].strip())
        if margin and _ANY_ITEM.match(next(above, "")):
            lines[run.start : run.stop] = [indent(_fence(dedent(code)), margin)]
        elif not run.start or lines[run.start - 1].strip() or _NOT_INDENTED.search(code):
            lines[run.start : run.stop] = [_fence(code)]  # else CommonMark sees the code too
    return "\n".join(lines)


def _fence(code: str, language: str = "") -> str:
    sign = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", code))])
    return f"{sign}{language}\n{code}\n{sign}"


def _without_html_blocks(text: str) -> str:
    for _ in range(_MOST_NESTED):
        text = _BLOCK.sub(_as_markdown, text)
    return text


def _as_markdown(block: re.Match[str]) -> str:
    name, inner = block[1].lower(), block[2].strip()
    if name in ("ul", "ol"):
        marker = "-" if name == "ul" else "1."
        inner = _LIST_ITEM.sub(lambda item: f"{marker} {item[1]}\n", inner).strip()
    elif name == "blockquote":
        inner = "> " + inner.replace("\n", "\n> ")
    elif name not in ("p", "details"):
        inner = f"{'#' * int(name[1] if name != 'summary' else 6)} {' '.join(inner.split())}"
    return f"\n{inner}\n\n"


def _counted(text: str) -> str:
    counting, lines = ListNumbering(), text.split("\n")
    bare = FENCED.sub(lambda fence: fence[0].partition("\n")[0] + "\n" * fence[0].count("\n"), text)
    for index, line in enumerate(bare.split("\n")):
        if not (words := line.lstrip()):
            continue
        indent, item = len(line) - len(words), ITEM.match(words)
        if lazy := counting.line(index, indent, item):
            lines[index] = f"{line[:indent]}{lazy.number}{words[1:]}"
    return "\n".join(lines)


_STEPS: tuple[tuple[Callable[[str], object], Callable[[str], str]], ...] = (
    (lambda text: "$$" in text or "\\[" in text or "\\begin" in text, _with_joined_formulas),
    (lambda text: "<pre>" in text, _with_fenced_pre),
    (may_have_code, _with_fenced_code),
    (lambda text: "</" in text, _without_html_blocks),
)
