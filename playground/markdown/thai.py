"""Finds sentence ends in Thai, which has no full stop.

A space can end a sentence, but spaces also surround names and numbers.
"""

import re

LETTERS = "\u0e01-\u0e4e"
LETTER = re.compile(f"[{LETTERS}]")
_LONG_RUN = 40  # letters without a space; names and list items are shorter
_ENDING = re.compile(
    rf"(?:ครับ|ค่ะ|(?<!ไ)คะ|จ้ะ|จ้า(?<!เจ้า)|ครับผม|[{LETTERS}]{{{_LONG_RUN}}})(?<![ๆฯ])\Z"
)
_LEADS_ON = re.compile(r"(?:เช่น|ได้แก่|คือ|ว่า|และ|หรือ|ของ|กับ|ชื่อ|ที่)\Z")
_CONNECTIVES = ("และ", "หรือ", "ซึ่ง", "ที่", "เพื่อ", "โดย", "เช่น", "ได้แก่", "คือ", "จึง", "ก็", "ๆ", "ฯ")
_AHEAD = max(map(len, _CONNECTIVES))


def ends_at_space(text: str, at: int) -> tuple[bool, int]:
    """Whether the space at `at` ends a sentence, and how much text it takes to know."""
    before = text[max(at - _LONG_RUN, 0) : at]
    ending = _ENDING.search(before)
    if not ending or _LEADS_ON.search(before):
        return False, at + 1
    is_polite, following = len(ending[0]) < _LONG_RUN, text[at + 1 : at + 1 + _AHEAD]
    for size in range(1, len(following) + 1):
        word = following[:size]
        if word in _CONNECTIVES and not is_polite:
            return False, at + 1 + size
        if is_polite or not any(each.startswith(word) for each in _CONNECTIVES):
            # After a polite ending anything may follow, but an emoji belongs to what it ends.
            return word[0].isalnum() if is_polite else bool(LETTER.match(word)), at + 1 + size
    return False, len(text) + 1
