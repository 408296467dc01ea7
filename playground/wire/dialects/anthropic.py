"""Anthropic Messages."""

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts, as_index, as_text

_TYPES = ("content_block_start", "content_block_delta", "content_block_stop", "message_start")


class Anthropic(Dialect):
    api = "anthropic-messages"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._has_blocks = False
        self._call_keys: dict[int | None, object] = {}  # by block

    @staticmethod
    def claims(payload: Json) -> bool:
        kind = payload.get("type")
        return kind in _TYPES or (kind == "message" and "stop_reason" in payload)

    def opens_next(self, payload: Json) -> bool:
        opening = payload["type"] in ("message_start", "message")
        return opening and (self._has_blocks or self.reply.ended)

    def read(self, payload: Json) -> None:
        index, delta = as_index(payload.get("index")), as_dict(payload.get("delta"))
        match payload.get("type"):
            case "content_block_delta":
                self.reply.text(delta.get("text"))
                self.reply.thinking(delta.get("thinking"))
                if call := self.reply.calls.get(self._call_keys.get(index, "")):
                    call.fragments.append(as_text(delta.get("partial_json")))
            case "content_block_start":
                self._open(index, as_dict(payload.get("content_block")))
            case "content_block_stop":
                self._close(index)
            case "message_start":
                self.read_message(as_dict(payload.get("message")))
            case "message_delta" if delta.get("stop_reason"):
                self.stop(delta["stop_reason"])
            case "message_stop":
                self.reply.end()
            case "message":
                self.read_message(payload)
                self.stop(payload.get("stop_reason"))
                self.reply.end()

    def read_message(self, message: Json) -> None:
        self.name_model(message.get("model"))
        for index, block in enumerate(as_dicts(message.get("content"))):
            self._open(index, block)
            self._close(index)

    def _open(self, index: int | None, block: Json) -> None:
        self._has_blocks = True
        reply, kind = self.reply, as_text(block.get("type"))
        if kind == "text":
            reply.text(block.get("text"))
            return
        # End the text here, not when its block stops: citations split a passage into many blocks.
        reply.end_text()
        if kind == "thinking":
            reply.thinking(block.get("thinking"))
        elif kind.endswith("tool_use"):
            # The server's own tools end with their result, which names them by id.
            key = ("block", index) if kind == "tool_use" else ("id", as_text(block.get("id")))
            self._call_keys[index] = key
            reply.start_call(key, block.get("name"), block.get("id"), block.get("input"))
        elif kind.endswith("tool_result"):
            reply.end_call(("id", as_text(block.get("tool_use_id"))), _readable(block))

    def _close(self, index: int | None) -> None:
        self.reply.end_thinking()
        self.reply.end_call(("block", index))
        self._call_keys.pop(index, None)


def _readable(result: Json) -> object:
    """Returns a tool result's content without the long encrypted fields of search results."""
    content = result.get("content")
    if not isinstance(content, list):
        return content
    return [
        {key: value for key, value in entry.items() if key != "encrypted_content"}
        for entry in as_dicts(content)
    ]
