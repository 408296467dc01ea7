"""Whether a stop ends a sentence, and where."""

import re
from typing import NamedTuple

from playground.markdown import thai
from playground.markdown.abbreviations import Doubt, doubt_of_full_stop, lexicon
from playground.markdown.structure import ProtectedSpan
from playground.markdown.trailers import trailers

_WAVES = "～〜~"
_UNSPACED_STOPS = "。！？｡．؟۔।॥։።။។៕" + _WAVES  # these need no space after them
STOPS = ".!?…⋯‼⁇⁈⁉" + _UNSPACED_STOPS.removesuffix("~")
_CLOSERS = "”’»」』】》〉）)]"
_DIRECTION_MARKS = "\u200e\u200f\u061c\u202c\u2069"
_IN_TAIL = frozenset(STOPS + _CLOSERS + _DIRECTION_MARKS + "\"'“«*_~|<")
_LONGEST_TAIL = 32
CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_CLOSING_TAG = re.compile(r"<(?:/([A-Za-z1-6-]{0,12}))?")
_NEXT_WORD = re.compile(r"[ \t]{0,8}[\"“„«*_]{0,3}([^\W\d_]{0,16})")
_NUMERALS = "一二三四五六七八九十百千万"
_RANGE_START = re.compile(rf"(?:\d\D{{0,2}}|[{_NUMERALS}]|[周週期][日天])\Z")


class Stop(NamedTuple):
    end: int  # the offset after the punctuation, closing marks and trailers
    needs: int  # the length of text needed to decide; it may exceed what has arrived
    ends_sentence: bool
    trailer_likely: int = 0  # the length of text that shows a trailer may follow, or 0
    trailer: range = range(0)  # the offsets of the emoji, faces or citations that do follow


def judge(text: str, at: int, spans: tuple[ProtectedSpan, ...]) -> Stop:
    """Decides whether the punctuation at `text[at]` ends a sentence. `spans` are open there."""
    marks_end, needs = _tail_end(text, at, at + 1, spans)
    if needs > len(text):
        return Stop(marks_end, needs, False)
    tail = text[at:marks_end]
    if any(span.awaits in ("》", "〉") for span in spans):
        return Stop(marks_end, needs, False)  # in a title
    is_verbatim = any(span.kind == "code" or span.closer in ("$$", "\\)", "\\]") for span in spans)
    end, likely, trailer = marks_end, 0, range(0)
    if not is_verbatim:
        last, ahead, likely = trailers(text, marks_end)
        likely = likely and max(likely, needs)
        needs = max(needs, ahead)
        if last > marks_end:
            trailer = range(marks_end, last)
            end, ahead = _tail_end(text, at, last, spans)
            needs = max(needs, ahead)
    if needs > len(text):
        return Stop(end, needs, False, likely)
    ends, ahead = _ends_sentence(text, at, tail, end)
    return Stop(end, max(needs, ahead), ends, likely, trailer)


def _tail_end(text: str, at: int, end: int, spans: tuple[ProtectedSpan, ...]) -> tuple[int, int]:
    """Returns the end of any further stops and closing marks, and the text length needed."""
    last, needs = min(len(text), end + _LONGEST_TAIL), 0
    while end < last and (char := text[end]) in _IN_TAIL:
        if char in "\"'":
            # With no space to go by, only a count tells a closing quote from an opening one.
            line = text[max(at - 400, 0) : end].rpartition("\n")[2]
            if text[at] in _UNSPACED_STOPS and line.count(char) % 2 == 0:
                break
        elif char == "<":
            tag = _CLOSING_TAG.match(text, end)
            assert tag
            needs = tag.end() + 1
            if not tag[1] or text[tag.end() : needs] != ">":
                break
            end = tag.end()
        elif char in "*_~|“«":
            closes = any((span.awaits or span.closer)[:1] == char for span in spans)
            if not closes and not (char == "~" and text[at] in _UNSPACED_STOPS):
                break
        end += 1
    return end, max(needs, end + 1)


def _ends_sentence(text: str, at: int, tail: str, end: int) -> tuple[bool, int]:
    """Returns whether the sentence ends, and the text length needed (0 if `text[end]` decides)."""
    following, has_trailer = text[end], end > at + len(tail)
    tail = tail.rstrip(_DIRECTION_MARKS)
    if tail == "។" and following == "ល":  # ។ល។ is "and so on"
        return text[end + 1 : end + 2] != "។", end + 2
    if following in "，、；：,;":
        return False, 0
    if tail[0] in _UNSPACED_STOPS:
        return _ends_unspaced(text, at, tail, following), 0
    if following in "\r\n":
        return False, 0
    if not following.isspace() or following == "\u00a0":
        if "…" in tail or "⋯" in tail or ".." in tail:
            return _ends_at_ellipsis(text, at, tail, following), 0
        # Chinese is often typed with half-width marks and no space after them.
        if at and CJK.match(following) and CJK.match(text, at - 1):
            return True, 0
        if not (has_trailer and following.isupper()):
            return False, 0
    doubt = _doubt(text, at, tail)
    if doubt == "never":
        return False, 0
    return _next_word_allows(text, end, doubt)


def _ends_unspaced(text: str, at: int, tail: str, following: str) -> bool:
    before = text[max(at - 3, 0) : at]
    if tail[-1] in "」』" and following in "とっ":  # 「…。」と言った
        return False
    if tail == "។" and before.endswith("។ល"):
        return False
    if tail == "．":  # it may be in a number, or follow a list number or an initial
        if before[-1:].isdigit():
            return not following.isdigit() and not _starts_line(text, at)
        is_initial = before[-1:].isupper() and not before[-2:-1].isupper()
        return not is_initial and not _starts_line(text, at)
    if tail[0] in _WAVES and not following.isspace():  # in a range or a drawn-out word
        is_range = _RANGE_START.search(before) or following.isdigit()
        if following in _NUMERALS and before[-2:-1] in tuple(_NUMERALS):
            is_range = True
        return not is_range and following not in "いっん" and not before[-1:].isascii()
    return tail[0] not in _WAVES or before[-1:].isalpha()


def _starts_line(text: str, at: int) -> bool:
    """Whether only a number stands before the stop."""
    return text[max(at - 8, 0) : at].rpartition("\n")[2].lstrip(" *#").isnumeric()


def _ends_at_ellipsis(text: str, at: int, tail: str, following: str) -> bool:
    """Returns whether an ellipsis with no space after it ends a sentence.

    Only the double-length Chinese ellipsis does, and not in a stammer or before 等 ("and so on").
    """
    before = text[at - 1 : at]
    is_long = tail.startswith(("……", "⋯⋯", "......"))
    follows_chinese = CJK.match(before) or before in ("”", "」", "）")
    return bool(is_long and follows_chinese) and following not in before + "等"


def _doubt(text: str, at: int, tail: str) -> Doubt:
    if tail[0] != ".":
        name = text[max(at - 12, 0) : at].rpartition(" ")[2]
        if tail == "!" and name.istitle() and name in lexicon().exclaimed:
            return "capital"
        return "none" if tail[-1] in "!?‼⁇⁈⁉" else "capital"  # as in: "Why?" she asked
    if tail == "." and at and (thai.LETTER.match(text, at - 1) or text.endswith("डॉ", 0, at)):
        return "never"  # an abbreviation
    if tail.startswith(".."):
        return "never" if text[at - 1 : at] == "[" else "capital"
    if text.endswith(". .", 0, at + 1):  # a spaced ellipsis; a fourth dot is the sentence's own
        return "capital" if text.endswith(". . . .", 0, at + 1) else "never"
    doubt = doubt_of_full_stop(text, at)
    if doubt in ("none", "digit") and tail[-1] in ")]\"'”’»“":
        return "capital"  # as in: the train (a slow one.) leaves at six
    return doubt


def _next_word_allows(text: str, end: int, doubt: Doubt) -> tuple[bool, int]:
    ahead = _NEXT_WORD.match(text, end)
    assert ahead
    start, word = ahead.start(1), ahead[1]
    letter = text[start : start + 1]
    if doubt == "none":  # but a spaced ellipsis goes on
        return text[end + 1 : end + 2] != ".", end + 2
    if letter in ("¿", "¡"):
        return True, start + 1
    if letter in (".", ",", ";", ":") or (letter.islower() and doubt != "digit"):
        return False, start + 1
    if letter.isdigit() or doubt in ("digit", "capital", "number"):
        return not letter.isdigit() or doubt in ("capital", "ordinal"), start + 1
    is_abbreviated = (
        len(word) <= (3 if doubt == "letter" else 2) and text[ahead.end() : ahead.end() + 1] == "."
    )
    if doubt == "opener":
        ends = word in lexicon().openers and not is_abbreviated
    else:
        ends = not is_abbreviated if doubt == "letter" else word not in lexicon().months
    return ends, ahead.end() + 1
