"""Converts the content of a Slack API call into Markdown that looks the same."""

import re
from collections.abc import Iterator
from html import unescape

from playground.channels.own_markup import as_markdown
from playground.channels.spec import CHANNELS
from playground.formats.past.paths import every, text_at
from playground.watch.refusals import Refusal
from playground.watch.stand_ins.base import Params, nested
from playground.wire.values import Json, as_dicts

_MOST_POSTED_CHARS = 40_000  # Slack drops the rest
_MOST_MARKDOWN_CHARS = 12_000
_MOST_SECTION_CHARS = 3000
_MOST_BLOCKS = 50
_CODE = re.compile(r"[ \t]*```(?:[\w+#-]*\n)?(.*?)\n?```\n?", re.DOTALL)
_LINK = re.compile(r"<(https?://[^|<>\s]+)(?:\|([^<>\n]*))?>")
_ESCAPE = re.compile(r"&(?:amp|lt|gt);")
_MARKS = {"code": "`", "bold": "**", "italic": "*", "strike": "~~"}


def markdown_of(params: Params) -> str:
    """Returns a message's content as Markdown. With blocks, `text` is only for notifications."""
    blocks = as_dicts(nested(params.get("blocks")))
    if params.get("markdown_text") and (blocks or params.get("text")):
        raise Refusal("refused", "markdown_text_conflict")
    text = "\n\n".join(filter(None, [streamed_text(params), blocks_text(blocks)]))
    text = text or _from_mrkdwn(str(params.get("text", ""))[:_MOST_POSTED_CHARS])
    extras = every(nested(params.get("attachments")), "*.text")
    if not (text or blocks or params.get("attachments")):
        raise Refusal("refused", "no_text")
    return "\n\n".join(filter(None, [text, *(_from_mrkdwn(str(each)) for each in extras)]))


def streamed_text(params: Params) -> str:
    chunks = as_dicts(nested(params.get("chunks")))
    pieces = (text_at(each, "text") for each in chunks if each.get("type") == "markdown_text")
    text = str(params.get("markdown_text", "")) + "".join(pieces)
    if len(text) > _MOST_MARKDOWN_CHARS:
        raise Refusal("too_long", "msg_too_long")
    return text


def blocks_text(blocks: list[Json]) -> str:
    sizes = {kind: [0] for kind in ("section", "markdown")}
    for block in blocks:
        sizes.get(text_at(block, "type"), []).append(len(text_at(block, "text.text|text")))
    if len(blocks) > _MOST_BLOCKS or max(sizes["section"]) > _MOST_SECTION_CHARS:
        raise Refusal("too_long", "invalid_blocks")
    if sum(sizes["markdown"]) > _MOST_MARKDOWN_CHARS:
        raise Refusal("too_long", "msg_blocks_too_long")
    return "\n\n".join(filter(None, (text for block in blocks for text in _texts(block))))


def _texts(block: Json) -> Iterator[str]:
    kind = block.get("type")
    if kind == "markdown":
        yield text_at(block, "text")
    elif kind == "table":
        rows = [
            "| " + " | ".join(map(_inline, as_dicts(row))) + " |" for row in every(block, "rows.*")
        ]
        yield "\n".join([*rows[:1], "|---" * len(every(block, "rows.0.*")) + "|", *rows[1:]])
    elif kind == "rich_text":
        yield from map(_rich, as_dicts(block.get("elements")))
    elif kind != "actions":
        parts = [*every(block, "text.text"), *every(block, "fields.*.text|elements.*.text")]
        yield from (_from_mrkdwn(each) for each in parts if isinstance(each, str))


def _rich(part: Json) -> str:
    if part.get("type") == "rich_text_list":
        return "\n".join(f"- {_inline(item)}" for item in as_dicts(part.get("elements")))
    if part.get("type") == "rich_text_preformatted":
        return "```\n{}\n```".format("".join(map(str, every(part, "elements.*.text"))))
    return _inline(part)


def _inline(part: Json) -> str:
    if inner := as_dicts(part.get("elements")):
        return "".join(map(_inline, inner))
    text = text_at(part, "text|url")
    mark = next((mark for style, mark in _MARKS.items() if any(every(part, f"style.{style}"))), "")
    text = text if mark == "`" else re.sub(r"[\\*_~`|#]", r"\\\g<0>", text)
    return f"[{text}]({part['url']})" if "url" in part else mark + text + mark


def _from_mrkdwn(text: str) -> str:
    """Converts Slack's mrkdwn, in which a code block may begin and end in the middle of a line."""
    pieces = _CODE.split(_ESCAPE.sub(lambda escape: unescape(escape[0]), text))
    pieces[1::2] = [f"```\n{code}\n```" for code in pieces[1::2]]
    pieces[::2] = [_prose(each.removesuffix("\n")) for each in pieces[::2]]
    return "\n".join(pieces).strip("\n")


def _prose(text: str) -> str:
    markdown = as_markdown(text, CHANNELS["slack"].markup)
    return _LINK.sub(lambda link: f"[{link[2]}]({link[1]})" if link[2] else link[1], markdown)
