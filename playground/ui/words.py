"""Text in the user's language."""

from PySide6.QtCore import QCoreApplication

from playground.phrase import Phrase

CONTEXT = "playground"


def tr(template: str, /, **values: object) -> str:
    """Translate a literal `template`, then fill in its `{named}` values."""
    text = QCoreApplication.translate(CONTEXT, template)
    if not values:
        return text
    return text.format(**{k: word(v) if isinstance(v, Phrase) else v for k, v in values.items()})


def word(text: str) -> str:
    """Translate a Phrase, from a table or a lower layer. Any other text stays as it is."""
    return tr(text.template, **text.values) if isinstance(text, Phrase) else text
