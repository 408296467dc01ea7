"""What is wrong in a message as the app displays it. Each function gives an example, or ""."""

import re
from collections.abc import Iterator, Sequence

from playground.analysis.letters import LETTERED_MARKUP, LETTERS
from playground.channels.tables import PHONE_COLUMNS, width
from playground.markdown.latex import FORMULA
from playground.markdown.literals import ADDRESS, literal_signs
from playground.markdown.mending import FENCED
from playground.markdown.spans import Span, text_of
from playground.markdown.unfenced import code_runs, may_have_code

_EMPHASIS = re.compile(
    r"(?<!\*)(?:\*\*(?=[^\s*])|(?<=\S)\*\*(?!\*))|~~[^\s~][^~\n]{0,200}+~~"
    r"|(?<![\w*])\*[^\W\d](?:[^*\n]{0,200}\S)?\*(?![\w*])"
)
_SIGNS = re.compile(
    r"\\(?:frac|sqrt|text|math[a-z]{2,4}|boxed|begin|end|over[a-z]+)\{|(?m:^\$\$|^\\[\[\]]$)"
    r"|(?<![\w:.])\\(?:times|cdot|div|leq?|geq?|neq|approx|pm|rightarrow|sum|pi|infty|alpha)\b"
    r"|</(?:[biusap]|em|strong|span|div|font|su[bp]|t[rdh]|table|li|h[1-6]|center)>|<br ?/?>"
    r"|\| ?:?-{3,}+:? ?\||\]\(https?://|(?m:^#{2,6} )|```"
)
_TABLE_RULE = re.compile(r"(?m)^(?=.*[|+┼┬╋])(?=.*[-─━=]{3})[-|+:= ─━┌┬┐├┼┤┣╋┫]+$")
_PARAGRAPH = re.compile(r"(?:[^\n]|\n(?![ \t]*(?:\n|[-*+|#] |\d+\. )))++")
_PLAIN_BOLD = re.compile(r"(?<![!-~])\*\*([^*\s][^*\n]*+)\*\*(?![A-Za-z0-9(*])")
_FRAGILE = re.compile(r"[*_~\\]")
_SIGN_IN_WORD = re.compile(r"[^\W_]?([*_~\\]+)(?=([^\W_]?))")
_TARGET = re.compile(r"\]\([^\s)]*\)|<[^<>\n]*>")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_LONGEST_EXAMPLE = 40


def prose_of(spans: Sequence[Span]) -> str:
    """Returns the text with "x" for code and typeset formulas, where any symbol is valid."""
    kinds = ("code", "pre", "lines", "math")
    return "".join(["x" if any(s.kind in kinds for s in it.styles) else it.text for it in spans])


def raw_markup(spans: Sequence[Span], source: str) -> str:
    prose = prose_of(spans)
    stars = (it for it in _EMPHASIS.finditer(prose) if it.start() not in literal_signs(prose))
    for found in (*FORMULA.finditer(prose), *_SIGNS.finditer(prose), *stars):
        sign = found[0][0]
        is_meant = (sign != "\\" and "\\" + sign in source) or (sign == "<" and "&lt;" in source)
        if not is_meant:
            return found[0][:_LONGEST_EXAMPLE]
    return ""


def wide_table(spans: Sequence[Span], source: str) -> str:
    """Returns the width of a fixed-width table that is too wide for a phone, or ""."""
    for span in spans:
        if span.is_code and _TABLE_RULE.search(span.text):
            rows = [row for row in span.text.split("\n") if "|" in row or "│" in row]
            if len(rows) > 1 and (columns := max(map(width, rows))) > PHONE_COLUMNS:
                return str(columns)
    return ""


def changed_text(spans: Sequence[Span], source: str) -> str:
    """Returns an example of text that kept its letters but lost symbols or indentation."""
    links = [style.value for span in spans for style in span.styles if style.kind != "pre"]
    shown = "\n".join([text_of(spans), *links]).replace("\u00a0", " ").replace("\u200b", "")
    unspaced = "".join(shown.split())
    for written, example in _fragile(source):
        if written[0] == "\n":
            is_kept = re.search(rf"(?m)^[ \t>]+{re.escape(written[1:])}", shown) is not None
        else:
            is_kept = "".join(written.split()) in unspaced
        if not is_kept and _letters(example) in _letters(shown):
            return example[:_LONGEST_EXAMPLE]
    return ""


def changed_number(spans: Sequence[Span], source: str) -> str:
    """Returns a number that the message lost, if it also shows one the model never wrote."""
    shown = _NUMBER.findall(LETTERED_MARKUP.sub(" ", text_of(spans)))
    if set(shown) <= set(_NUMBER.findall(source)):
        return ""
    written = _NUMBER.findall(LETTERED_MARKUP.sub(" ", FORMULA.sub(" ", source)))
    kept = set(_NUMBER.findall(text_of(spans)))
    return next((number for number in written if number not in kept), "")


def _letters(text: str) -> str:
    return "".join(LETTERS.findall(text))


def _fragile(source: str) -> Iterator[tuple[str, str]]:
    """Yields the text that Markdown may damage, each piece with an example to quote.

    A leading line feed marks a line of code that must stay indented.
    """
    for fence in FENCED.finditer(source):
        yield from _code(fence[0].split("\n")[1:-1])
    prose = FENCED.sub("", source)
    if may_have_code(prose):
        lines = prose.split("\n")
        for run in reversed([*code_runs(lines)]):
            yield from _code(lines[run.start : run.stop])
            del lines[run.start : run.stop]
        prose = "\n".join(lines)
    for paragraph in _PARAGRAPH.findall(_TARGET.sub(" ", prose)):
        if "://" in paragraph:
            bare = (each.rstrip("_*.") for each in ADDRESS.findall(paragraph))
            yield from ((address, address) for address in bare if "&" not in address)
        if _FRAGILE.search(_PLAIN_BOLD.sub(r"\1", paragraph)):
            yield from _signs_in_words(paragraph)


def _code(lines: list[str]) -> Iterator[tuple[str, str]]:
    indents = [len(line) - len(line.lstrip(" \t>")) for line in lines]
    margin = min(
        (size for size, line in zip(indents, lines, strict=True) if line[size:]), default=0
    )
    for size, line in zip(indents, lines, strict=True):
        if code := line[size:].rstrip():
            yield "\n" * (size > margin) + code, code


def _signs_in_words(paragraph: str) -> Iterator[tuple[str, str]]:
    literal = literal_signs(paragraph)
    for found in _SIGN_IN_WORD.finditer(paragraph) if literal else ():
        if literal.issuperset(range(*found.span(1))):
            before = re.split(r"[^!-~]", paragraph[max(found.start() - 20, 0) : found.start()])[-1]
            after = re.split(r"[^!-~]", paragraph[found.end() : found.end() + 20])[0]
            yield found[0] + found[2], before + found[0] + (after or found[2])
