"""Coze's v3 chat. The framer wraps each payload with the name from its `event:` line."""

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_text, json_or_text


class Coze(Dialect):
    api = "coze"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._streamed: set[str] = set()  # the messages that `completed` only repeats
        self._call_count = 0

    @staticmethod
    def claims(payload: Json) -> bool:
        event = as_text(payload.get("event"))
        return event.startswith(("conversation.chat.", "conversation.message."))

    def opens_next(self, payload: Json) -> bool:
        return payload.get("event") == "conversation.chat.created"

    def read(self, payload: Json) -> None:
        reply, data = self.reply, as_dict(payload.get("data"))
        self.learn_ids(data, conversation_id="conversation_id")
        match as_text(payload.get("event")).removeprefix("conversation."):
            case "message.delta" if data.get("type") == "answer":
                self._streamed.add(as_text(data.get("id")))
                self._answer(data)
            case "message.completed":
                self._completed(data)
            case "chat.completed" | "chat.requires_action":
                reply.end()
            case "chat.failed":
                reply.fail(data.get("last_error"))
            case "chat.canceled":
                self.stop("aborted")
            case "" if payload.get("code") and "msg" in payload:  # a refusal, with HTTP 200
                reply.fail(payload)

    def _answer(self, message: Json) -> None:
        if message.get("content_type") in ("text", None):  # not a card's JSON, nor audio
            self.reply.thinking(message.get("reasoning_content"))
            self.reply.text(message.get("content"))

    def _completed(self, message: Json) -> None:
        reply, content = self.reply, as_text(message.get("content"))
        match message.get("type"):
            case "answer":
                if as_text(message.get("id")) not in self._streamed:
                    self._answer(message)
                reply.end_text()
            case "function_call":
                call = as_dict(json_or_text(content))
                self._call_count += 1
                name = call.get("name") or call.get("api_name")
                reply.start_call(self._call_count, name, message.get("id"), call.get("arguments"))
            case "tool_response" | "tool_output":
                reply.end_call(next(iter(reply.calls), None), content)
