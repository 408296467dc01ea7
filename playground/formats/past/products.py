"""What a path cannot say about an export: who speaks, and how the text is marked up."""

import html
import re
from typing import Any

from playground.formats.past.paths import every, first, text_at
from playground.formats.written import Part
from playground.wire.internals import WIDGET, widget_text
from playground.wire.values import Json, as_dict, as_text

_TEXT_TYPES = ("", "text", "output_text", "input_text", "refusal")
_TOOL_TYPES = ("tool_use", "server_tool_use", "toolCall", "tool-call")

_WIDGET = re.compile(f"( ?)({WIDGET})")
_TELEGRAM_MARKS = {"bold": "**", "italic": "*", "strikethrough": "~~", "code": "`"}
_DETAILS = re.compile(
    r'<details type="(reasoning|tool_calls|code_interpreter)"([^>]*+)>\s*+'
    r"(?:<summary>[^<]*+</summary>)?(.*?)(?:</details>\n*|\Z)",
    re.DOTALL,
)


def parts_of(content: Any) -> list[Part]:
    """A string, or the list of typed parts that most APIs have. Pictures and files are left out."""
    parts = []
    for part in content if isinstance(content, list) else [content]:
        kind = as_text(as_dict(part).get("type"))
        if isinstance(part, str):
            parts.append(Part("text", part))
        elif kind in ("thinking", "reasoning") or as_dict(part).get("thought"):
            parts.append(Part("thinking", text_at(part, "thinking|text")))
        elif kind in _TOOL_TYPES:
            parts.append(Part("tool", text_at(part, "name|toolName")))
        elif kind in _TEXT_TYPES:
            parts.append(Part("text", text_at(part, "text|refusal")))
    return parts


def chatgpt_role(_chat: Json, node: Json) -> str:
    is_hidden = first(node, "message.metadata.is_visually_hidden_from_conversation")
    if is_hidden or text_at(node, "message.recipient") not in ("all", ""):
        return ""
    return text_at(node, "message.author.role")


def chatgpt_parts(node: Json) -> list[Part]:
    texts = (part.text for part in parts_of(every(node, "message.content.parts.*")))
    return [Part("text", _WIDGET.sub(_as_markdown, "\n".join(filter(None, texts))))]


def _as_markdown(widget: re.Match[str]) -> str:
    text = widget_text(widget[2])
    return widget[1] + text if text or len(widget[2]) == 1 else ""


def telegram_role(chat: Json, message: Json) -> str:
    if message.get("type") == "service":
        return ""
    is_partner = message.get("from_id") == f"user{chat.get('id')}"
    return "assistant" if is_partner and chat.get("type") == "bot_chat" else "user"


def telegram_parts(message: Json) -> list[Part]:
    """The export has entities where the bot wrote Markdown."""
    text, pieces = message.get("text"), [""]
    after_block = False
    for entity in text if isinstance(text, list) else [text]:
        is_block = as_dict(entity).get("type") in ("pre", "blockquote")
        if piece := as_text(entity) or _marked(as_dict(entity)):
            is_apart = pieces[-1][-1:] in ("", "\n") or piece.startswith("\n")
            pieces.append(piece if is_apart or not (is_block or after_block) else "\n" + piece)
            after_block = is_block
    return [Part("text", "".join(pieces))]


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


def open_webui_parts(message: Json) -> list[Part]:
    """Thinking and tool calls are HTML inside the text."""
    if not isinstance(content := message.get("content"), str):
        return parts_of(content)
    parts, at = [], 0
    for details in _DETAILS.finditer(content):
        parts.append(Part("text", content[at : details.start()]))
        if details[1] == "reasoning":
            thought = re.sub(r"(?m)^> ?", "", details[3].strip())
            parts.append(Part("thinking", html.unescape(thought)))
        else:
            name = re.search(r' name="([^"]*)"', details[2])
            parts.append(Part("tool", html.unescape(name[1]) if name else details[1]))
        at = details.end()
    return [*(part for part in parts if part.text.strip()), Part("text", content[at:])]
