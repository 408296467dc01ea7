"""The Pygments lexer for a code block, in the window and on an exported page."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_MAX_LINE = 500  # some lexers take quadratic time on one long line
_FENCE_LANGUAGE = re.compile(r"(?:```|~~~) ?([\w+#-]{1,40})")


def languages_in(text: str) -> list[str]:
    return list(dict.fromkeys(name.lower() for name in _FENCE_LANGUAGE.findall(text)))


def lexer_for(code: str, language: str) -> "Lexer | None":
    """Returns the lexer for `language`, or None if the code should stay uncoloured."""
    if not language or max(map(len, code.split("\n"))) > _MAX_LINE:
        return None
    return _named(language)


@lru_cache(maxsize=64)
def _named(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Asking for an unknown name would search every installed package for plug-ins.
    if not any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False)):
        return None
    return get_lexer_by_name(language, stripnl=False, startinline=True)
