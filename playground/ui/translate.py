"""Text in the user's language."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication

from playground.core.phrase import Phrase
from playground.ui.language import current_language

CONTEXT = "playground"
_GAP = "\uffff"  # a Unicode noncharacter, which marks where a space may be needed
_BESIDE_VALUE = re.compile(r"(?<=\}) | (?=\{)")
_WIDE = "[“”\u3000-\u9fff\uff00-\uff65]"
_NEEDLESS_GAP = re.compile(f"(?<={_WIDE}){_GAP}(?={_WIDE})|(?<=[。！？：）]){_GAP}")


def tr(template: str, /, **values: object) -> str:
    """Translate a literal `template`, then fill in its `{named}` values."""
    text = QCoreApplication.translate(CONTEXT, template)
    if not values:
        return text
    worded = {k: translate(v) if isinstance(v, Phrase) else v for k, v in values.items()}
    if text == template:
        return text.format(**worded)
    return _spaced(_BESIDE_VALUE.sub(_GAP, text).format(**worded))


def translate(text: str) -> str:
    """Translate a Phrase, from a table or a lower layer. Any other text stays as it is."""
    if not isinstance(text, Phrase):
        return text
    if text.chinese and current_language() == "zh_CN":
        return text.chinese
    return tr(text.template, **text.values)


def remark(text: str) -> str:
    """Translates a recording's note or error, which is a plain string if read from a file."""
    if isinstance(text, Phrase) or not (text.isascii() and text.isprintable()):
        return translate(text)
    return QCoreApplication.translate(CONTEXT, text)


def sentences(parts: Iterable[str]) -> str:
    """Translate whole sentences and run them together."""
    return _spaced(_GAP.join(translate(part) for part in parts if part))


def _spaced(text: str) -> str:
    """Turns each `_GAP` into a space, except where Chinese text needs none."""
    return _NEEDLESS_GAP.sub("", text).replace(_GAP, " ")


def title_line(title: str) -> str:
    """A reply's title on one line."""
    return " ".join(translate(title)[:120].split()) or tr("Untitled")
