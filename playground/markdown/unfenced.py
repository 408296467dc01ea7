"""Finds code that the model forgot to fence."""

import re
from collections.abc import Iterator

_NAME = r"[A-Za-z_][\w.]*+"
_COMMENT = r"(?:\s++(?:#|//).*)?"
# Matches lines that can only be code.
_SURE = re.compile(
    r"(?m)^(?!.{400})[ \t]*+(?:"
    rf"(?:async )?def \w++\(.*:|class \w++(?:\(.*\))?:|import {_NAME}(?: as \w++|(?:, {_NAME})*)"
    rf"|from {_NAME} import [\w(*].*|#include ?[<\"].*|#!/.*|#define \w.*|<!DOCTYPE .*|<html.*>"
    r"|(?:if|elif|for|while|with|except) (?=.{0,200}?[(\[=<>_]).*:(?=[ \t\r]*\n[ \t]{2})"
    r"|(?:[a-z_}\"@][^\n{]*+)?\{|\}[)\];,]*+"
    r"|(?:[a-z_][\w.:<>\[\]*&,]*+ ){0,3}[*&]?[A-Za-z_][\w.:\[\]>-]*+"
    r"(?:\(| ?[-+*/%|&]?= | << | >> ).*;"
    rf"|{_NAME}(?:, {_NAME})* = (?=[\w.]*?[._][A-Za-z]\w*+[(\[])[ -~]*+(?<![.?!])"
    rf"|(?:{_NAME} = )?{_NAME}\([ -~]*[,(](?=[ \t\r]*\n[ \t]{{4}})"
    rf"){_COMMENT}[ \t\r]*$"
)
_LIKELY = re.compile(
    rf"(?!.{{400}})[ \t]*+(?:(?://|/\*|#(?!#+ )).*|@\w.*|</?[a-z].*>|[)\]}}].*"
    rf"|[a-z_][ -~]*;{_COMMENT}"
    rf"|(?:{_NAME}(?:\[.*\])?,? ?){{1,8}}+(?:[-+*/%]|//)?= .*|{_NAME}\(.*[(),;]{_COMMENT}"
    r"|(?:else|try|finally|public|private|protected|default|case .*|(?:if|elif|for|while) .*):"
    r"|(?:return|break|continue|pass|else|if ?\(|for ?\(|while ?\().*(?<![.?!]))\s*"
)
_INDENTED = re.compile(r"(?: {2}|\t)")
_HEADING = re.compile(r"# ")
# A quick check: every match of `_SURE` has one.
_HINT = re.compile(r"[=;{}(<]|import |class |#[!di]")


def looks_like_code(line: str) -> bool:
    return bool(_LIKELY.fullmatch(line) or _SURE.match(line))


def may_have_code(text: str) -> bool:
    return bool(_INDENTED.match(text) or (_HINT.search(text) and _SURE.search(text)))


def code_runs(lines: list[str]) -> Iterator[range]:
    """Yields ranges of lines that hold a certain line of code and its code-like neighbours."""
    at = floor = 0
    while at < len(lines):
        # A message starts with an indent only if it continues code that was cut.
        goes_on = not at and _INDENTED.match(lines[0]) and looks_like_code(lines[0])
        if not (goes_on or _SURE.match("\n".join(lines[at : at + 2]))):
            at += 1
            continue
        depth = _indent(lines[at])
        start = _reach(lines, at, range(at - 1, floor - 1, -1), depth)
        end = _reach(lines, at, range(at + 1, len(lines)), min(depth, _indent(lines[start]))) + 1
        while _HEADING.match(lines[start]) and not lines[start + 1].strip() and start < at:
            start = next(each for each in range(start + 1, end) if lines[each].strip())
        while end > at + 1 and (_HEADING.match(lines[end - 1]) or not lines[end - 1].strip()):
            end -= 1
        if end - start > 1 or goes_on or len(lines) == 1:
            yield range(start, end)
        at = floor = end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t"))


def _reach(lines: list[str], at: int, onward: range, depth: int) -> int:
    """Returns the last line that still belongs to the code, going through `onward`."""
    for index in onward:
        line = lines[index]
        if not line.strip():
            continue
        is_body = _INDENTED.match(line) and (_indent(line) > depth or depth >= 4)
        if not (is_body or looks_like_code(line)):
            break
        at = index
    return at
