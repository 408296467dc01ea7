"""What a call to the Bot API asks a message to say."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from typing import Any, NamedTuple

from playground.channels.formatted import BrokenMarkup, Formatted, with_entities
from playground.watch.parse_modes import PARSE_MODES
from playground.watch.telegram_refusals import Refusal

Params = Mapping[str, Any]

_MOST_RAW_BYTES = 32_768
_BLOCK_END = re.compile(r"</(?:p|h[1-6]|li|tr|pre|blockquote)>|<br ?/?>")


class Content(NamedTuple):
    """Equal where Telegram would call an edit "not modified"."""

    shown: Formatted
    is_rich: bool = False
    buttons: Any = None

    def markdown(self) -> str:
        return self.shown.text if self.is_rich else self.shown.markdown()


def content_of(params: Params, field: str = "text") -> Content:
    markup = nested(params.get("reply_markup"))
    buttons = (markup.get("inline_keyboard") or None) if isinstance(markup, dict) else None
    if (rich := nested(params.get("rich_message"))) is not None:
        return Content(Formatted(_rich_text(rich).strip()), True, buttons)
    text = str(params.get(field, "")).replace("\r", "")
    try:
        if len(text.encode()) > _MOST_RAW_BYTES:
            raise Refusal("too_long", "text is too long")
    except UnicodeEncodeError:
        raise Refusal("refused", "text must be encoded in UTF-8") from None
    entities = params.get("entities" if field == "text" else f"{field}_entities")
    mode = str(params.get("parse_mode") or "none").lower()
    try:
        if mode == "none":
            shown = with_entities(text, nested(entities)) if entities else Formatted(text)
        elif mode in PARSE_MODES:
            shown = PARSE_MODES[mode](text)
        else:
            raise Refusal("broken_markup", "unsupported parse_mode")
    except BrokenMarkup as error:
        raise Refusal("broken_markup", f"can't parse entities: {error}") from None
    return Content(shown.trimmed(), False, buttons)


def nested(value: object) -> Any:
    """A form carries lists and objects as JSON text."""
    with suppress(ValueError, RecursionError):
        return json.loads(value) if isinstance(value, str) else value
    return value


def _rich_text(rich: object) -> str:
    """Of the forms that are not Markdown, only the words are kept."""
    match rich:
        case {"markdown": str(markdown)}:
            return markdown
        case {"html": str(html)}:
            return unescape(re.sub(r"<[^<>]*>", "", _BLOCK_END.sub("\n\n", html)))
        case {"blocks": list(blocks)}:
            return "\n\n".join("".join(_words(block)) for block in blocks)
    raise Refusal("refused", "rich_message needs markdown, html or blocks")


def _words(part: object, key: str = "") -> Iterator[str]:
    if isinstance(part, dict):
        for name, value in part.items():
            yield from _words(value, name)
    elif isinstance(part, list):
        for each in part:
            yield from _words(each, key)
            yield "" if key == "text" else "\n"
    elif key in ("text", "expression"):
        yield str(part)
