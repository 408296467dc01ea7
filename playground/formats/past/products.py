"""Reads the roles and markup of particular products' exports, where a JSON path is not enough."""

import html
import re
from typing import Any

from playground.channels.formatted import Entity, Formatted
from playground.core import Event
from playground.formats.past.paths import every, first, text_at
from playground.formats.written import ReplyPart
from playground.wire.directives import DIRECTIVES
from playground.wire.internals import (
    COMMON,
    WIDGET,
    Internals,
    InternalsFilter,
    tagged,
    widget_text,
)
from playground.wire.values import Json, as_dict, as_text, well_formed

_TEXT_TYPES = ("", "text", "output_text", "input_text", "refusal")
_TOOL_TYPES = ("tool_use", "server_tool_use", "toolCall", "tool-call")

_WIDGET = re.compile(f"( ?)({WIDGET})")
_TELEGRAM_MARKS = {"bold": "**", "italic": "*", "strikethrough": "~~", "code": "`"}
_CLAUDE_THINKING = Internals("<", tagged("antThinking"))
# Thinking is left in, to be kept as thinking.
_DIRECTIVES = DIRECTIVES._replace(kinds=tuple(it for it in DIRECTIVES.kinds if it not in COMMON))
_FAILED_TURN = "[assistant turn failed before producing content]"
_SLACK_SAID = ("", "bot_message", "thread_broadcast", "file_share", "me_message")
_SLACK_LINK = re.compile(r"<((?:https?|mailto):[^|<>]+)(?:\|([^<>]*))?>")
_CODE = re.compile(r"(```.*?```|`[^`\n]+`)", re.DOTALL)
_SINGLE_MARK = re.compile(r"(?<![\w*~])([*~])(?![\s*~])([^*~\n]+)(?<!\s)\1(?![\w*~])")
_DETAILS = re.compile(
    r'<details type="(reasoning|tool_calls|code_interpreter)"([^>]*+)>\s*+'
    r"(?:<summary>[^<]*+</summary>)?(.*?)(?:</details>\n*|\Z)",
    re.DOTALL,
)


def parts_of(content: Any) -> list[ReplyPart]:
    """Converts a string or an API's list of typed parts, leaving out pictures and files."""
    parts = []
    for part in content if isinstance(content, list) else [content]:
        kind = as_text(as_dict(part).get("type"))
        if isinstance(part, str):
            parts.append(ReplyPart("text", part))
        elif kind in ("thinking", "reasoning") or as_dict(part).get("thought"):
            parts.append(ReplyPart("thinking", text_at(part, "thinking|text")))
        elif kind in _TOOL_TYPES:
            parts.append(ReplyPart("tool", text_at(part, "name|toolName")))
        elif kind in _TEXT_TYPES:
            parts.append(ReplyPart("text", text_at(part, "text|refusal")))
    return parts


def chatgpt_role(_chat: Json, node: Json) -> str:
    is_hidden = first(node, "message.metadata.is_visually_hidden_from_conversation")
    if is_hidden or text_at(node, "message.recipient") not in ("all", ""):
        return ""
    return text_at(node, "message.author.role")


def chatgpt_parts(node: Json) -> list[ReplyPart]:
    texts = (part.text for part in parts_of(every(node, "message.content.parts.*")))
    return [ReplyPart("text", _WIDGET.sub(_as_markdown, "\n".join(filter(None, texts))))]


def _as_markdown(widget: re.Match[str]) -> str:
    text = widget_text(widget[2])
    return widget[1] + text if text or len(widget[2]) == 1 else ""


def claude_parts(message: Json) -> list[ReplyPart]:
    return _without(_CLAUDE_THINKING, parts_of(first(message, "content|text")))


def openclaw_parts(entry: Json) -> list[ReplyPart]:
    """Returns the parts as OpenClaw delivered them: with `message` tool text, and no directives."""
    content, parts = first(entry, "message.content"), []
    for each in content if isinstance(content, list) else [content]:
        is_sent = (text_at(each, "name"), text_at(each, "arguments.action")) == ("message", "send")
        parts += parts_of([text_at(each, "arguments.message"), each] if is_sent else [each])
    if text_at(entry, "message.role") != "assistant":
        return parts
    return _without(_DIRECTIVES, [part for part in parts if part.text != _FAILED_TURN])


def _without(internals: Internals, parts: list[ReplyPart]) -> list[ReplyPart]:
    def kept(text: str) -> str:
        events = InternalsFilter(internals).passed(
            [Event(0, "message", text), Event(0, "text_end")]
        )
        rest = "".join(event.text for event in events)
        return text if rest == text else rest.strip()

    return [ReplyPart("text", kept(part.text)) if part.kind == "text" else part for part in parts]


def is_from_slack(record: Json) -> bool:
    return record.get("type") == "message" and bool(
        re.fullmatch(r"\d+\.\d{6}", text_at(record, "ts"))
    )


def slack_role(_chat: Json, message: Json) -> str:
    if text_at(message, "subtype") not in _SLACK_SAID:
        return ""
    return "assistant" if first(message, "bot_id") else "user"


def slack_as_sent(message: Json) -> str:
    return html.unescape(_slack_text(message))


def _slack_text(message: Json) -> str:
    """Where a message has sections, its `text` is only for the notification."""
    blocks = (it for it in every(message, "blocks.*") if text_at(it, "type") == "section")
    return "\n\n".join(text_at(it, "text.text") for it in blocks).strip() or text_at(
        message, "text"
    )


def slack_parts(message: Json) -> list[ReplyPart]:
    text = _SLACK_LINK.sub(
        lambda link: f"[{link[2]}]({link[1]})" if link[2] else link[1], _slack_text(message)
    )
    return [ReplyPart("text", html.unescape(_with_double_marks(text)))]


def whatsapp_role(_chat: Json, message: Json) -> str:
    return "assistant" if message.get("whatsapp_sender") == "Meta AI" else "user"


def whatsapp_parts(message: Json) -> list[ReplyPart]:
    return [ReplyPart("text", _with_double_marks(text_at(message, "text")))]


def _with_double_marks(text: str) -> str:
    """Converts Slack's and WhatsApp's `*bold*` and `~struck~` to Markdown's doubled marks."""
    pieces = _CODE.split(text)
    pieces[::2] = [_SINGLE_MARK.sub(r"\1\1\2\1\1", piece) for piece in pieces[::2]]
    return "".join(pieces)


def telegram_role(chat: Json, message: Json) -> str:
    if message.get("type") == "service":
        return ""
    is_partner = message.get("from_id") == f"user{chat.get('id')}"
    return "assistant" if is_partner and chat.get("type") == "bot_chat" else "user"


def telegram_parts(message: Json) -> list[ReplyPart]:
    """Returns the message's text, with Telegram's entities converted back to Markdown."""
    text, pieces = message.get("text"), [""]
    after_block = False
    for entity in text if isinstance(text, list) else [text]:
        is_block = as_dict(entity).get("type") in ("pre", "blockquote")
        if piece := as_text(entity) or _marked(as_dict(entity)):
            is_apart = pieces[-1][-1:] in ("", "\n") or piece.startswith("\n")
            pieces.append(piece if is_apart or not (is_block or after_block) else "\n" + piece)
            after_block = is_block
    return [ReplyPart("text", "".join(pieces))]


def telegram_as_sent(message: Json) -> str:
    """Returns Markdown that renders as Telegram did, including markup the bot left unconverted."""
    given, text, entities = message.get("text"), "", []
    for piece in well_formed(given if isinstance(given, list) else [given]):
        start, text = len(text), text + (as_text(piece) or text_at(piece, "text"))
        if (kind := text_at(piece, "type")) not in ("", "plain"):
            entities.append(Entity(start, len(text), kind, text_at(piece, "href|language")))
    return Formatted(text, tuple(entities)).trimmed().markdown()


def _marked(entity: Json) -> str:
    kind, text = as_text(entity.get("type")), as_text(entity.get("text"))
    if not (inner := text.strip()):
        return text
    if kind == "pre":
        code = text.strip("\n")
        return f"```{as_text(entity.get('language'))}\n{code}\n```"
    if kind == "blockquote":
        return "> " + text.replace("\n", "\n> ")
    if kind == "text_link":
        return text.replace(inner, f"[{inner}]({as_text(entity.get('href'))})", 1)
    mark = _TELEGRAM_MARKS.get(kind, "")
    return text.replace(inner, mark + inner + mark, 1)


def discord_role(_chat: Json, message: Json) -> str:
    kind = str(message.get("type", "Default"))
    if not (kind in ("Default", "Reply") or kind.isdecimal()):
        return ""  # a notice, with filler text
    return "assistant" if first(message, "author.isBot") else "user"


def open_webui_parts(message: Json) -> list[ReplyPart]:
    """Splits out the thinking and tool calls that Open WebUI stores as HTML inside the text."""
    if not isinstance(content := message.get("content"), str):
        return parts_of(content)
    parts, at = [], 0
    for details in _DETAILS.finditer(content):
        parts.append(ReplyPart("text", content[at : details.start()]))
        if details[1] == "reasoning":
            thought = re.sub(r"(?m)^> ?", "", details[3].strip())
            parts.append(ReplyPart("thinking", html.unescape(thought)))
        else:
            name = re.search(r' name="([^"]*)"', details[2])
            parts.append(ReplyPart("tool", html.unescape(name[1]) if name else details[1]))
        at = details.end()
    return [*(part for part in parts if part.text.strip()), ReplyPart("text", content[at:])]
