"""What may follow a stop and still belong to its sentence: emoji, text faces and citations."""

import re
from bisect import bisect_left
from functools import cache

import regex

_LONGEST = 400
_MOST = 24
# Matches up to two spaces, then any character that quickly rules out a trailer (the usual case).
_AHEAD = re.compile(
    r"([ \u3000]{0,2})"
    r"(?:[A-NPRSVWYZa-ce-lnp-wyz1-9À-ɏЀ-ӿ\u4e00-\u9fff\r\n*\"“]|[OQTU][^\W_wAW])?"
)
_EMOJI = (
    r"[\p{Extended_Pictographic}\p{Regional_Indicator}♡☆★♪♫✧--[©®™↔▶▪◾]]"
    r"[\p{Emoji_Modifier}\u200d\ufe0f\U000e0020-\U000e007f]{0,8}"
    r"|:[a-z+][a-z\d_+-]{1,30}:|<a?:\w{2,32}:\d{1,20}>"  # Slack's and Discord's
    r"|\[\p{Han}{1,3}\](?![(:：])"  # WeChat's
    r"|[ㅋㅎㅠㅜ]{2,12}"
)
_CITATION = (
    r"(?:\[\[\d{1,3}\]\]|\[(?:\^[\w-]{1,20}|(?:citation:|doc|source ?)?\d[\d, –-]{0,24})\])"
    r"(?:\([^\s()]{1,300}\))?"
    r"|\[(?:[a-z]|citation needed|[^\[\]\d\n]{0,24}\d[^\[\]\n]{0,16})\](?!\()"
    r"|[【［〔]\d[^【】［］〔〕\n]{0,40}[】］〕]|⁽?[⁰¹²³⁴-⁹]{1,4}⁾?"
    r"|<sup>[^<\n]{1,24}</sup>|\(\[[^\[\]\n]{1,60}\]\([^\s()]{1,300}\)\)"
)
_WESTERN_FACE = (
    r"(?:>?[:;=]'?-?(?:[()]{1,3}|[DPpO3/|])|[xX]D{1,3}|<3{1,3}|\^[_.ω-]{0,3}\^;?|>[_.]?<|Q[AwW]Q"
    r"|[-Too0O@;=]_{1,3}[-Too0O@;=]|[0OU]w[0OU])(?![A-Za-z\d])"
)
_ARM = r"[\p{So}\p{Sm}\p{Sk}\p{Mn}\uff61-\uff9f＼／︵︶ヽヾノ٩۶وงლᕕᕗᕦᕤ୧୨ԅΣψφε--[<>|+=`~～^]]"
_KAOMOJI = (
    rf"(?:{_ARM}{{1,4}}|¯\\?\\_|[\\oOdm])?[(（ʕ](?P<face>[^()（）\n]{{1,20}})[)）ʔ]"
    rf"(?:_/¯|~\*|[{_ARM}/ゞっつづシ彡]{{1,8}}|[obmv](?![A-Za-z]))?"
)
# Between brackets, a face has no word or number, and has something that a note would not.
_FACE = (
    r"[笑泣哭汗ツシ]|(?!.*(?:[A-Za-z]{2}|\p{Cyrillic}{2}|\p{Han}{2}|\p{Hiragana}{2}|[124-9]))"
    r"(?=.*[[^\x00-\x7f\p{Han}]^_*;<>@]).{2,}"
)


@cache
def _patterns() -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """Compiled on first use, since that takes longer than a simulation."""
    trailer = "|".join((_CITATION, _KAOMOJI, _WESTERN_FACE, _EMOJI))
    return regex.compile(trailer, regex.V1), regex.compile(_FACE, regex.V1)


def trailers(text: str, start: int) -> tuple[int, int, int]:
    """Finds the emoji, faces and citations that follow `start`.

    Returns where they end, how many characters are needed to be sure of that, and how many show
    that one is likely. With no trailers, the end is `start`. The last value is 0 if what follows
    starts like a word.
    """
    end, needs, likely = start, 0, 0
    for _ in range(_MOST):
        ahead = _AHEAD.match(text, end)
        assert ahead
        first = ahead.end(1)
        needs = max(needs, first + 1, ahead.end())
        if ahead.end() > first or first == len(text):
            break
        if end == start and not (text[first].isascii() and text[first].isalpha()):
            likely = first + 1
        last, certain = _trailer_at(text, first)
        needs = max(needs, certain)
        if last == first or needs > len(text):
            break
        end = last
    return end, needs, likely


def _trailer_at(text: str, start: int) -> tuple[int, int]:
    """Where a trailer at `start` ends (`start` if there is none), and how much text that takes."""
    trailer, face = _patterns()

    def is_ruled_out(end: int) -> bool:
        return not trailer.fullmatch(text, start, end, partial=True)

    # The verdict is certain at the first character with which no trailer could go on.
    ends = range(start + 1, min(len(text), start + _LONGEST) + 1)
    needs = start + 1 + bisect_left(ends, True, key=is_ruled_out)
    found = trailer.match(text, start, needs)
    if not found or (found["face"] and not face.fullmatch(found["face"])):
        return start, needs
    return found.end(), needs
