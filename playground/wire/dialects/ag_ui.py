"""The AG-UI protocol."""

from itertools import takewhile

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dicts, as_text

_PREFIXES = ("TEXT_MESSAGE_", "TOOL_CALL_", "REASONING_MESSAGE_", "THINKING_TEXT_MESSAGE_")


class AgUi(Dialect):
    api = "ag-ui"
    can_be_asked = False

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._is_assistant = True
        self._call = ""  # a chunk may leave its call's id out
        self._snapshot: list[Json] = []

    @staticmethod
    def claims(payload: Json) -> bool:
        kind = as_text(payload.get("type"))
        return kind in ("RUN_STARTED", "RUN_ERROR") or kind.startswith(_PREFIXES)

    def opens_next(self, payload: Json) -> bool:
        return payload.get("type") == "RUN_STARTED"

    def read(self, payload: Json) -> None:
        self.learn_ids(payload, request_id="runId", conversation_id="threadId")
        reply, delta = self.reply, payload.get("delta")
        match payload.get("type"):
            case "TEXT_MESSAGE_START" | "TEXT_MESSAGE_CONTENT" | "TEXT_MESSAGE_CHUNK":
                if role := payload.get("role"):
                    self._is_assistant = role == "assistant"
                if self._is_assistant:
                    reply.text(delta)
            case "TEXT_MESSAGE_END":
                self._is_assistant = True
                reply.end_text()
            case (
                "REASONING_MESSAGE_CONTENT"
                | "REASONING_MESSAGE_CHUNK"
                | "THINKING_TEXT_MESSAGE_CONTENT"
            ):
                reply.thinking(delta)
            case "REASONING_END" | "THINKING_END":
                reply.end_thinking()
            case "TOOL_CALL_START" | "TOOL_CALL_ARGS" | "TOOL_CALL_CHUNK":
                key = self._call = as_text(payload.get("toolCallId")) or self._call
                name = payload.get("toolCallName")
                call = reply.calls.get(key) or reply.start_call(key, name, key)
                call.fragments.append(as_text(delta))
            case "TOOL_CALL_RESULT":
                reply.end_call(as_text(payload.get("toolCallId")), payload.get("content"))
            case "MESSAGES_SNAPSHOT":
                self._snapshot = as_dicts(payload.get("messages"))
            case "RUN_FINISHED":
                self._finish()
            case "RUN_ERROR":
                reply.fail(payload.get("message"))

    def _finish(self) -> None:
        """Ends the reply, taking the text from the snapshot only if none was streamed."""
        self.reply.end_text()
        if not self.reply.has_text:
            self.came_whole = True
            turn = takewhile(lambda each: each.get("role") != "user", reversed(self._snapshot))
            for message in reversed(list(turn)):
                if message.get("role") == "assistant":
                    self.reply.text(message.get("content"))
                    self.reply.end_text()
        self.reply.end()
