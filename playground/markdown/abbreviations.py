"""Judges from the word before a full stop whether the stop can end a sentence.

It knows English, German, Spanish and Russian abbreviations. A stream has no declared language, so
all four lists apply at once.
"""

import re
from functools import cache
from typing import Literal, NamedTuple

# The condition that the next word must meet for the full stop to end a sentence.
Doubt = Literal[
    "none",  # any word
    "digit",  # not a number
    "capital",  # not in lower case
    "number",  # neither a number nor in lower case
    "letter",  # as for "number", and not an abbreviated letter, as in "z. B."
    "ordinal",  # not in lower case, and no month
    "opener",  # a word that typically opens a sentence
    "never",
]

_WINDOW = 24
# Matches reversed text. The groups are the last word, the separator and the word before.
_WORDS_BACKWARDS = re.compile(
    r"([^\W\d_]+(?:-?\.[^\W\d_]+)*(?![\w.'’/°-])|\d+(?![\w.]))(?:( \.?)(\w+))?"
)
# A list written along one line: "Steps: 1. Mix. 2. Bake."
_ENUMERATOR = re.compile(
    r"(?:(?:\n|[•⁃]|([^\W\d_]*)[;.!?] |[；。])[ *_]*\d{1,2}|(?:: |：)[ *_]*1)\Z"
)
_ROMAN = re.compile(r"[IVX]{2,5}|[ivx]{2,5}")
_LONGEST_ITEM = 160


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These lead into the next word, so they never end a sentence.
_LEADING = _words(
    "mr mrs ms mx dr prof rev hon gen col capt lt sgt sen gov pres messrs mme mlle "
    "e.g i.e eg ie vs cf viz approx incl excl esp resp a.k.a w.r.t "
    "z.b d.h bzw ca vgl sra srta dra p.ej т.е т.к напр"
)
# The yasbd library's lists lack these abbreviations, or treat them as more certain than they are.
_DOUBTFUL = _words(
    "etc inc ltd co corp jr sr st mt ave blvd rd dept univ est al ed eds ref refs bros ft "
    "jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri "
    "bzgl einschl exkl gem geg kath ev mind zzt jh tsd mwst v allg eigtl ehem "
    "ud uds vd vds ee uu avda sres sras sta sto apdo depto admón aprox excmo dto "
    "ок пгт пос просп наб оз дер корп р д"
)
_BEFORE_NUMBER = _words("no nos fig figs eq eqs vol ch sec art p pp ver v tel ext min max mar")
# These abbreviations come after their subject, so a capital after them starts a sentence.
_TRAILING = _words("руб коп долл шт экз ед др т.д т.п")
# yasbd lists these as abbreviations, but they are far more often ordinary words.
_ORDINARY = _words("ago ass do may pen ring so spec ufer damm weg бар кит кат пол")
_TITLES = _words("abs cap dir lit ma mag rep revs vid")  # titles only if capitalised
# After these a capital letter is a name for something, not somebody's initial.
_LABELS = _words(
    "and answer appendix block case class grade group is item line model option or paragraph "
    "part phase plan point section sentence side step than type vitamin"
)
# In German, a number with a stop after one of these is an ordinal.
_BEFORE_ORDINAL = re.compile(
    r"[aiv]o?m|zu[mr]|beim|ins|ab|seit|d(?:e[mnrs]|ie|as)"
    r"|(?:[dkms]?ein|ihr|unser|jed|dies)(?:e[mnrs]?)?"
)
_MORE_OPENERS = _words(
    "A After All Also An And As At Because Before But Each For Her Here His If In Its Let My No "
    "Not Now On Once Our Please So Some Their To Use While With Yes Your "
    "Aber Am Auch Bei Bitte Da Dabei Daher Damit Dazu Dort Für Hier Im Mit Nach Nun Und Wenn "
    "Con En Es Esto No Para Por Se Si Su А В Для Если Здесь И К На Но По После При С Также Этот"
)


class Lexicon(NamedTuple):
    doubts: dict[str, Doubt]  # by abbreviation, in lower case
    openers: frozenset[str]
    months: frozenset[str]  # German, with other words that follow an ordinal
    exclaimed: frozenset[str]  # names such as Yahoo!


@cache
def lexicon() -> Lexicon:
    """Loads the word lists on first use, since loading takes longer than a simulation."""
    from yasbd.rules.de import DeRules
    from yasbd.rules.en import EnRules
    from yasbd.rules.es import EsRules
    from yasbd.rules.ru import RuRules

    doubts: dict[str, Doubt] = {}
    openers = set(_MORE_OPENERS)
    for rules in (EnRules, DeRules, EsRules, RuRules):
        openers |= rules.COMMON_SENT_STARTERS
        leading = rules.TITLE_ABBRVS | rules.INLINE_ONLY_ABBRVS | rules.CORP_ENTITY_ABBRVS
        if rules in (DeRules, RuRules):  # "vgl. Abbildung 2", "см. Приложение"
            leading |= rules.REFERENCE_ABBRVS - EnRules.REFERENCE_ABBRVS
        for word in rules.REFERENCE_ABBRVS | rules.DATE_ABBRVS:
            doubts.setdefault(word, "digit")
        doubts |= dict.fromkeys(map(str.lower, leading), "opener")
    doubts |= dict.fromkeys(_ORDINARY | _TITLES, "digit")
    doubts |= dict.fromkeys(_DOUBTFUL, "opener")
    doubts |= dict.fromkeys(_BEFORE_NUMBER | _TRAILING, "number")
    doubts |= dict.fromkeys(_LEADING, "never")
    months = frozenset(
        word.title() for word in DeRules.DATE_WORDS if not word.endswith(("tag", "woch"))
    )
    months |= {"Jahrhundert", "Jahrhunderts", "Klasse", "Platz", "Auflage", "Stock"}
    return Lexicon(doubts, frozenset(openers), months, frozenset(EnRules.NAMES_WITH_EXCLAMATION))


def doubt_of_full_stop(text: str, at: int) -> Doubt:
    before = text[max(at - _WINDOW, 0) : at]
    if len(before) > 7 and before[-8:].isalpha():  # longer than any abbreviation
        return "number" if before.endswith("str") else "none"  # "str." is a German street
    found = _WORDS_BACKWARDS.match(before[::-1])
    if not found:
        return "digit" if before.endswith("°") else "none"  # N°. 5
    word, earlier = found[1][::-1], (found[3] or "")[::-1]
    if _is_list_marker(text, at - len(word), word):
        return "never"
    if word.isdigit():
        return _of_number(word, earlier, "\n" + before if at < _WINDOW else before)
    doubts, key = lexicon().doubts, word.lower()
    if len(earlier) == 1 and found[2] == " ." and earlier.isalpha():  # "z. B.", "p. ej."
        spaced = f"{earlier.lower()}.{key}"
        if spaced in doubts or len(word) == 1:
            key = spaced
    if "." in key and max(map(len, key.split("."))) <= 2 and doubts.get(key, "digit") == "digit":
        return "opener"
    if len(key) == 1:
        if word.isupper():
            return "letter" if earlier.lower() in _LABELS else "opener"
        is_listed = key in (_DOUBTFUL if word.isascii() else doubts)
        return "opener" if is_listed else "letter"
    doubt = doubts.get(key)
    if word[0].isupper() and doubt in (None, "digit"):
        if key in _TITLES:
            return "opener"
        if "." not in word and (_ROMAN.fullmatch(word) or (len(word) <= 5 and word.istitle())):
            return "number"
    return doubt or "none"


def _is_list_marker(text: str, start: int, word: str) -> bool:
    """Returns whether `word` starts its line, or is the successor of the marker that does."""
    if len(word) > 1 and not _ROMAN.fullmatch(word):
        return False
    line = text[max(start - _LONGEST_ITEM, 0) : start].rpartition("\n")[2]
    if not line.strip(" *_#>-"):
        return True
    is_counted = word.isdigit() or word.islower()  # capitals in a row are initials
    return len(word) == 1 and is_counted and line.lstrip().startswith(f"{chr(ord(word) - 1)}.")


def _of_number(number: str, earlier: str, before: str) -> Doubt:
    listed = _ENUMERATOR.search(before)
    if listed and not (listed[1] and listed[1].lower() in lexicon().doubts):
        return "never"
    if len(number) > 3:
        return "none"
    is_ordinal = _BEFORE_ORDINAL.fullmatch(earlier.lower()) and f"I am {number}" not in before
    return "opener" if is_ordinal or f". und {number}" in before else "ordinal"
