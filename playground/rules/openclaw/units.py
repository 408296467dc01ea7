"""Text as JavaScript has it, so that `len` and slices count what OpenClaw counts."""

import re

SPACE = (
    " \t\n\r\v\f\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
ASTRAL = re.compile("[\U00010000-\U0010ffff]")
VISIBLE = re.compile(f"[^{SPACE}]")
_LAST_SPACE = re.compile(f".*[{SPACE}]", re.DOTALL)


def to_units(text: str) -> str:
    """`text` with each character beyond U+FFFF as its two surrogates."""
    return ASTRAL.sub(_surrogates, text)


def from_units(units: str) -> str:
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def splits_pair(units: str, at: int) -> bool:
    return "\udc00" <= units[at : at + 1] <= "\udfff"


def hard_cut(units: str, start: int, at: int) -> int:
    """`at`, or the nearest place after `start` that leaves a surrogate pair whole."""
    at = max(at, start + 1)
    if not splits_pair(units, at):
        return at
    return at - 1 if at - 1 > start else at + 1


def inside_a_word(units: str, low: int, end: int) -> int:
    """Returns the last offset in (`low`, `end`] between two visible characters, or else `end`."""
    for at in range(min(end, len(units) - 1), low, -1):
        if not (units[at] in SPACE or units[at - 1] in SPACE or splits_pair(units, at)):
            return at
    return end


def last_space(units: str, low: int, high: int) -> int:
    match = _LAST_SPACE.match(units, low, high)
    return match.end() - 1 if match else -1


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
