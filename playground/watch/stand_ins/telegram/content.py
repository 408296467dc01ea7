"""Reads a message's content from the parameters of a Bot API call."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import accumulate
from typing import Any, NamedTuple

from playground.channels.formatted import Entity, Formatted
from playground.channels.tables import is_too_large
from playground.core.texts import utf16_length
from playground.markdown.flat_blocks import pieces_in
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, nested
from playground.watch.stand_ins.telegram.parse_modes import PARSE_MODES, BrokenMarkup, is_address
from playground.wire.values import Json, as_dict

_FILE = {"file_id": "file", "file_unique_id": "file"}
_PICTURE = _FILE | {"width": 1, "height": 1}
FILES: dict[str, object] = {  # each kind of file, as it appears in a response
    "photo": [_PICTURE],
    "document": _FILE,
    **dict.fromkeys(("audio", "voice"), _FILE | {"duration": 1}),
    **dict.fromkeys(("video", "animation"), _PICTURE | {"duration": 1}),
    "sticker": _PICTURE | {"type": "regular", "is_animated": False, "is_video": False},
}
_ENTITY_TYPES = re.compile(
    r"mention|hashtag|cashtag|bot_command|url|email|phone_number|bank_card_number|bold|italic"
    r"|underline|strikethrough|spoiler|(?:expandable_)?blockquote|code|pre|text_link|text_mention"
    r"|custom_emoji|date_time"
)
_INVISIBLE = re.compile(r"[\s\u180e\u200b-\u200f\u202e\u2800\ufeff\ufffc]*")
_MOST_RAW_BYTES = 32_768
_BLOCK_END = re.compile(r"</(?:p|h[1-6]|li|tr|pre|blockquote)>|<br ?/?>")


class Content(NamedTuple):
    """A message's content. An edit to an equal Content is what Telegram calls "not modified"."""

    shown: Formatted
    kind: str = "text"  # or "rich", "poll" or a kind of file, whose text is its caption
    buttons: Any = None

    def markdown(self) -> str:
        return self.shown.text if self.kind == "rich" else self.shown.markdown()

    def check_blocks(self, most: int) -> None:
        pieces = list(pieces_in(self.shown.text))
        if 0 < most < sum(max(len(piece.rows), 1) for piece in pieces):
            raise Refusal("too_long", f"rich message must have at most {most} blocks")
        if any(piece.kind == "table" and is_too_large(piece) for piece in pieces):
            raise Refusal("too_long", "table in a rich message has too many columns")

    def as_answer(self) -> Json:
        text = self.shown.text
        if self.kind == "rich":
            return {"rich_message": {"blocks": [{"type": "paragraph", "text": text}]}}
        entities = [_entity_answer(each, text) for each in self.shown.entities]
        if self.kind in FILES:
            answer = {self.kind: FILES[self.kind], "caption": text, "caption_entities": entities}
        else:
            answer = {"text": text, "entities": entities}
        return {key: value for key, value in answer.items() if value}


def plain(text: str) -> Content:
    return Content(Formatted(text))


def content_of(params: Params, kind: str = "text", *, may_be_empty: bool = False) -> Content:
    buttons = as_dict(nested(params.get("reply_markup"))).get("inline_keyboard") or None
    if (rich := nested(params.get("rich_message"))) is not None:
        content = Content(Formatted(given := _rich_text(rich).strip()), "rich", buttons)
    else:
        text, entities = ("text", "entities") if kind == "text" else ("caption", "caption_entities")
        given, mode = str(params.get(text, "")), str(params.get("parse_mode") or "none").lower()
        shown = _parsed(given, mode, nested(params.get(entities)))
        content = Content(shown.trimmed(), kind, buttons)
    if kind == "text" and not may_be_empty and _INVISIBLE.fullmatch(content.shown.text):
        raise Refusal("refused", "text must be non-empty" if given else "message text is empty")
    return content


def _parsed(text: str, mode: str, entities: object) -> Formatted:
    try:
        if len(text.encode()) > _MOST_RAW_BYTES:
            raise Refusal("too_long", "text is too long")
    except UnicodeEncodeError:
        raise Refusal("refused", "text must be encoded in UTF-8") from None
    if mode == "none":
        return _with_entities(text, entities or [])
    if mode not in PARSE_MODES:
        raise Refusal("broken_markup", "unsupported parse_mode")
    try:
        return PARSE_MODES[mode](text.replace("\r", ""))
    except BrokenMarkup as error:
        raise Refusal("broken_markup", f"can't parse entities: {error}") from None


def _with_entities(text: str, given: object) -> Formatted:
    """Applies entities whose offsets count UTF-16 units, including carriage returns we drop."""
    if not isinstance(given, list):
        raise Refusal("broken_markup", "expected an Array of MessageEntity")
    units = accumulate((1 + (char > "\uffff") for char in text), initial=0)
    indexes = accumulate((char != "\r" for char in text), initial=0)
    places = dict(zip(units, indexes, strict=True)) if given else {}
    return Formatted(text.replace("\r", ""), tuple(_entity(each, places) for each in given))


def _entity(given: Any, places: dict[int, int]) -> Entity:
    try:
        offset, length, kind = int(given["offset"]), int(given["length"]), str(given["type"])
    except (TypeError, KeyError, ValueError, OverflowError):
        cause = 'can\'t parse MessageEntity: it needs "type", "offset" and "length"'
        raise Refusal("broken_markup", cause) from None
    if not _ENTITY_TYPES.fullmatch(kind):
        raise Refusal("broken_markup", "can't parse MessageEntity: Unsupported type specified")
    if length < 0 or offset not in places or offset + length not in places:
        where = (
            "after the end of the text"
            if offset + length > max(places)
            else "in a middle of a UTF-16 symbol"
        )
        raise Refusal("broken_markup", f"entity beginning at UTF-16 offset {offset} ends {where}")
    value = str(given.get("url" if kind == "text_link" else "language") or "")
    if kind == "text_link" and not is_address(value):
        raise Refusal("broken_markup", f"entity URL '{value[:200]}' is invalid: Wrong HTTP URL")
    return Entity(places[offset], places[offset + length], kind, value)


def _entity_answer(entity: Entity, text: str) -> Json:
    start, end, kind, value = entity
    answer = {
        "type": kind,
        "offset": utf16_length(text[:start]),
        "length": utf16_length(text[start:end]),
    }
    return answer | ({"url" if kind == "text_link" else "language": value} if value else {})


def _rich_text(rich: object) -> str:
    """Returns a rich message's Markdown, or only the words if it is given as HTML or blocks."""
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
