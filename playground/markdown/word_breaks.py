"""Finds last-resort places to cut: between words, and between grapheme clusters."""

import re

import regex

from playground.markdown.structure import Structure

# Searched backwards. A no-break space is no break, and a closing quote stays with its comma.
BEFORE_SPACE = regex.compile(
    r"(?r)\S(?=[^\S\u00a0\u2007\u202f])|[，、；](?=[^”’）」』])|[,;](?=\p{Han})"
)
_GRAPHEME = regex.compile(r"\X")
_LONGEST_CLUSTER = 128
_FLAG_HALVES = "".join(map(chr, range(0x1F1E6, 0x1F200)))
_MARKER = re.compile(
    r"(?:[>\-+*•#]|\s|[(（]?(?:\d{1,9}|[A-Za-z]|[一二三四五六七八九十]{1,3})[.)）、])+"
)
_LONGEST_MARKER = 16


def ends_list_marker(found: Structure, end: int) -> bool:
    line = found.line_at(end - 1)
    if line is None or end - line.first > _LONGEST_MARKER:
        return False
    return _MARKER.fullmatch(found.text, line.first, end) is not None


def last_cluster(text: str) -> int:
    """The length of the last grapheme cluster, or 1 if there is no other."""
    # Only the end is looked at, since the search is quadratic in a row of flags. Those are pairs.
    before = text[:-_LONGEST_CLUSTER]
    halves = len(before) - len(before.rstrip(_FLAG_HALVES))
    clusters = _GRAPHEME.findall(text[len(before) - halves % 2 :])
    return len(clusters[-1]) if len(clusters) > 1 else 1
