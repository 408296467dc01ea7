"""JeecgBoot's typed chat events."""

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_text, json_or_text

_IDS = {"request_id": "requestId", "conversation_id": "conversationId", "topic_id": "topicId"}
_FLOW_STEPS = ("FLOW_STARTED", "NODE_STARTED", "NODE_FINISHED")
_EVENTS = (
    *("INIT_REQUEST_ID", "MESSAGE", "THINKING", "THINKING_END", "MESSAGE_END", "ERROR"),
    *("TOOL_EXEC_BEFORE", "TOOL_EXEC_DONE", "FLOW_FINISHED", "FLOW_ERROR", *_FLOW_STEPS),
)


class JeecgBoot(Dialect):
    api = "jeecgboot"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._tool_tags: set[str] = set()
        self._is_flow = False
        self._said: list[str] = []
        self._said_chars = 0

    @staticmethod
    def claims(payload: Json) -> bool:
        if "requestId" in payload:
            return _event(payload) in _EVENTS
        # Other products have these names too, in lower case.
        is_bare = isinstance(payload.get("data"), dict) or len(payload) == 1
        return is_bare and payload.get("event") in _EVENTS

    def opens_next(self, payload: Json) -> bool:
        ours, theirs = self.ids.get("request_id"), as_text(payload.get("requestId"))
        if ours and theirs and ours != theirs:
            return True
        return self.reply.ended and _event(payload) == "INIT_REQUEST_ID"

    def read(self, payload: Json) -> None:
        self.learn_ids(payload, **_IDS)
        reply, data = self.reply, as_dict(payload.get("data"))
        message = as_text(data.get("message"))
        match _event(payload):
            case "MESSAGE":
                self._message(message)
            case "THINKING":
                reply.thinking(message)
            case "THINKING_END":
                reply.end_thinking()
            case "TOOL_EXEC_BEFORE":
                self._tool(message, done=False)
            case "TOOL_EXEC_DONE":
                self._tool(message, done=True)
            case "FLOW_FINISHED" if data.get("success") is not False:
                reply.finish_flow(data.get("outputs"))
                reply.end()
            case "ERROR" | "FLOW_ERROR" | "FLOW_FINISHED":
                reply.fail(message)
            case "MESSAGE_END":
                reply.end()
            case event:
                self._is_flow |= event in _FLOW_STEPS

    def _message(self, text: str) -> None:
        if text in self._tool_tags:
            return
        # A flow sends its whole output once more as one message.
        may_repeat = self._is_flow and len(self._said) > 1 and len(text) == self._said_chars
        if text and not (may_repeat and text == "".join(self._said)):
            self._said.append(text)
            self._said_chars += len(text)
            self.reply.text(text)

    def _tool(self, tag: str, *, done: bool) -> None:
        if "<jeecg-tool-exec" in tag:
            self._tool_tags.add(tag)
        inner = tag.partition("<data>")[2].rpartition("</data>")[0]
        tool = as_dict(json_or_text(inner or tag))
        key = as_text(tool.get("id")) or as_text(tool.get("name"))
        if not done or key not in self.reply.calls:
            args = tool.get("input")
            args = json_or_text(args) if isinstance(args, str) else args
            self.reply.start_call(key, tool.get("name"), tool.get("id"), args)
        if done:
            self.reply.end_call(key, tool.get("output"))


def _event(payload: Json) -> str:
    return as_text(payload.get("event")).upper()
