"""Settings and their values, in the user's words."""

from playground.settings import KEYS
from playground.ui.translate import tr, word


def key_title(name: str) -> str:
    return word(KEYS[name].title)


def value_title(name: str, value: object) -> str:
    if title := KEYS[name].titles.get(value):
        return word(title)
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return tr("auto") if value is None else str(value)
