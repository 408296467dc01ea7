"""Finds the stars, underscores, tildes and backslashes that are meant as text, not markup.

They occur in sums, masked numbers, addresses, paths and names, where CommonMark would remove them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from playground.markdown.latex import FORMULA

_IN_ADDRESS = r"[A-Za-z0-9_\-./:?#@!$&'+,;=%~]"
ADDRESS = re.compile(
    rf"https?://(?:{_IN_ADDRESS}|\*(?=[A-Za-z0-9/.])|\({_IN_ADDRESS}{{0,200}}+\)"
    r"|(?<=[/=#_])[^\W\x00-\x7f]++){1,2000}(?<![.,;:!?'~])"
)
CODE_SPAN = re.compile(r"(?<![`\\])(`{1,8})(?!`)[^\0]{1,1000}?(?<!`)\1(?!`)")
_IN_PATH = r'[^\s*<>|"`]'
_DUNDERS = (
    "init|main|name|file|str|repr|call|new|del|len|iter|next|enter|exit|dict|class|doc|all|slots"
    "|eq|ne|[lg][te]|hash|add|sub|mul|(?:get|set|del)(?:item|attr)?|contains|bool|version|future"
    "|pycache|proto|tests|mocks|module|post_init|a(?:enter|exit|iter|next)|FILE|LINE|func|DIR"
)
# Words in which every sign is text.
_WHOLE = re.compile(
    rf"(?<!\w)[A-Za-z]:\\(?!\\)(?:[^\\\n*<>|\"`]{{1,40}}\\){{0,30}}{_IN_PATH}{{0,300}}"
    rf"|(?<!{_IN_PATH}){_IN_PATH}{{0,300}}?(?<!\\)\\[A-Za-z0-9](?:\\\*|{_IN_PATH}){{0,300}}"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[A-Za-z0-9-]{1,64}+\.[A-Za-z.]{2,64}+(?!_)"
    rf"|__(?:{_DUNDERS})__|(?<=[\w)][./])__\w{{1,40}}__|__\w{{1,40}}__(?=\(|[./][A-Za-z_])"
    r"|(?<![\w*])(?:\*args|\*\*kwargs)\b(?!\*)"
    r"|\(\*+\)|/\*\*/|\*\*/\*|(?<![^\s/\\\"'(，、（])\*(?=\.[A-Za-z]|/\d)|\d~~\d|¯\\_\(ツ\)_/¯"
    r"|(?:(?<=\bchar )|(?<=\bvoid )|(?<=\bint )|(?<=\bdouble ))\*{1,2}(?=\w++[^*])"
    r"|(?<=\d)\*++(?=[\d(])|(?<=\d )\*(?=\d[\d.]*+(?!\w| \w))|(?<=\w)\*++(?=@)|_(?={)"
)
# Every match of `_WHOLE` needs one of these signs, which are much quicker to search for.
_BESIDE_EMPHASIS = re.compile(
    r"[\\@_~]|[(/\d]\*|\*[./\d]|\*(?:args|kwargs)|(?:char|void|int|double) \*"
)
_RUN = re.compile(r"\\.|(\*+|_+)")
_OPERAND_BEFORE, _OPERAND_AFTER = re.compile(r"[A-Za-z0-9)\]]"), re.compile(r"[A-Za-z0-9(-]")
_BOLD_LETTERS = re.compile(r"\*\*[A-Za-z]{1,30}\*\*(?!\d)")
_HAN = "\u3400-\u9fff"
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁"
    "卢姚沈钟姜崔谭陆范汪廖石贾夏韦傅邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严戴莫孔汤"
)
_MASKED_NAME = re.compile(
    rf"(?:(?<![{_HAN}])|(?<=[和与及是给为由叫户客人名者员]))[{_SURNAMES}]\*"
    rf"|[{_HAN}]\*+(?:先生|女士|小姐|同学|老师)"
)
_CLAUSE_END = re.compile(r"[。，；！？\n]|[.,;] ")
_CHINESE_SUM = re.compile(
    r"[=＝+×÷≈]|等于|乘以|[长宽高底价量率额数积径米元]\*[长宽高数单税折利汇天人半]|\*\d[^*]*\*\d"
)
_NEAR = 60  # how far to look around a star
_MOST_OPEN = 20
_MOST_AHEAD = 6


@lru_cache(maxsize=16)
def literal_signs(source: str) -> frozenset[int]:
    """Returns the offsets of the symbols in a paragraph that are text, not markup.

    The set may also hold the offsets of other characters in the same words.
    """
    text = CODE_SPAN.sub(_blanked, source) if "`" in source else source
    text = FORMULA.sub(_blanked, text)
    words = _WHOLE.finditer(text) if _BESIDE_EMPHASIS.search(text) else ()
    places = {at for word in words for at in range(*word.span())}
    places.update(in_addresses(text))
    opened: list[re.Match[str]] = []
    for run in _RUN.finditer(text):
        if not run[1] or run.start() in places:
            continue
        opener = next((each for each in reversed(opened) if _pairs(each[0], run[0])), None)
        if opener and _closes(text, opener, run):
            opened.remove(opener)
        elif _opens_nothing(text, run):
            places.update(range(*run.span()))
        elif text[run.end() : run.end() + 1].strip():
            is_in_word = run[0][0] == "_" and text[max(run.start() - 1, 0)].isalnum()
            opened = opened if is_in_word else [*opened[-_MOST_OPEN:], run]
    return frozenset(places)


def in_addresses(text: str) -> Iterator[int]:
    for address in ADDRESS.finditer(text):
        before = text[max(address.start() - _NEAR, 0) : address.start()]
        is_emphasised = re.search(r"(?<![^\s(])_", before)
        size = len(address[0].rstrip("_.") if is_emphasised else address[0])
        yield from range(address.start(), address.start() + size)


def _blanked(match: re.Match[str]) -> str:
    return "`" * len(match[0])


def _pairs(opener: str, run: str) -> bool:
    sizes = len(opener), len(run)
    return opener[0] == run[0] and (opener == run or 3 in sizes or sizes == (2, 4))


def _is_between_operands(text: str, run: re.Match[str]) -> bool:
    start, end = run.span()
    return bool(
        start and _OPERAND_BEFORE.match(text, start - 1) and _OPERAND_AFTER.match(text, end)
    )


def _closes(text: str, opener: re.Match[str], run: re.Match[str]) -> bool:
    if text[run.start() - 1].isspace():
        return False
    if not _is_between_operands(text, run):
        return True
    if run[0][0] == "_":
        return False
    # As in "**a = x**n + 1**", a later run may be the one that closes.
    for later in islice(_RUN.finditer(text, run.end(), run.end() + _NEAR), _MOST_AHEAD):
        if later[0] == run[0] and not _is_between_operands(text, later):
            return (
                text[later.start() - 1].isspace() or text[later.end() : later.end() + 1].isalnum()
            )
    is_short = " " not in text[max(opener.end(), run.start() - _NEAR) : run.start()]
    return len(run[0]) > 1 or is_short


def _opens_nothing(text: str, run: re.Match[str]) -> bool:
    start, end = run.span()
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if len(run[0]) > 3:  # a mask, or a blank to fill in
        return True
    if run[0][0] == "_":
        return start > 1 and before in "/\\." and text[start - 2].isalnum() and after.isalnum()
    if _is_between_operands(text, run):
        return not _BOLD_LETTERS.match(text, start)
    if before == "/" and len(run[0]) == 1 and start > 1 and text[start - 2].isalnum():
        return True
    if start and _MASKED_NAME.match(text, start - 1):
        return True
    if len(run[0]) > 1 or not (before.isalnum() or before in ")）%") or not before:
        return False
    left = _CLAUSE_END.split(text[max(start - _NEAR, 0) : start])[-1]
    clause = left + _CLAUSE_END.split(text[start : start + _NEAR])[0]
    return bool(_CHINESE_SUM.search(clause))
