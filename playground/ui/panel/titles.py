"""Settings and their values, in the user's words."""

from playground.settings import KEYS
from playground.ui.translate import tr, translate


def key_title(name: str) -> str:
    return translate(KEYS[name].title)


def value_title(name: str, value: object) -> str:
    if title := KEYS[name].titles.get(value):
        return translate(title)
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return tr("auto") if value is None else str(value)
