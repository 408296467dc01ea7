"""Estimates reading time, for the reader boundary and for the reader's wait metric."""

from typing import Any

import regex

from playground.settings.streaming import ReaderSettings

CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Hangul}]+")


def cjk_count(text: str) -> int:
    return 0 if text.isascii() else sum(map(len, CJK.findall(text)))


def reading_ms(chars: Any, cjk: Any, reader: ReaderSettings) -> Any:
    """Returns the time to read `chars` characters, `cjk` of them CJK. Both may be arrays."""
    return (chars - cjk) * (1000 / reader.chars_per_s) + cjk * (1000 / reader.cjk_speed)


def is_cjk(text: str) -> bool:
    """Returns whether `text` is CJK enough for a notice in Chinese to suit its reader."""
    return 5 * cjk_count(text) > len(text)
