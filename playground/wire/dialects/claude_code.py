"""Claude Code's `--output-format stream-json`, which wraps Anthropic's events."""

from playground.wire.dialects.anthropic import Anthropic
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts, as_text

_KEY_OF_TYPE = {
    "system": "subtype",
    "stream_event": "event",
    "assistant": "message",
    "result": "subtype",
}


class ClaudeCode(Anthropic):
    """The text comes up to three times: in deltas, in `assistant` lines and in `result`."""

    api = "claude-code"
    can_be_asked = False

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self.came_whole = True
        self._streamed_id: object = None

    @staticmethod
    def claims(payload: Json) -> bool:
        key = _KEY_OF_TYPE.get(as_text(payload.get("type")))
        return key in payload and "session_id" in payload

    def opens_next(self, payload: Json) -> bool:
        is_notice = payload["type"] == "system" and payload["subtype"] != "init"
        return self.reply.ended and not is_notice

    def read(self, payload: Json) -> None:
        if payload.get("parent_tool_use_id"):  # a sub-agent, which speaks to the agent alone
            return
        event, message = as_dict(payload.get("event")), as_dict(payload.get("message"))
        match payload.get("type"), event.get("type"):
            case "stream_event", "message_stop" | "message_delta":
                self.reply.end_text()  # tools may run, and another message follow
            case "stream_event", kind:
                self.came_whole = False
                if kind == "message_start":
                    self._streamed_id = as_dict(event.get("message")).get("id")
                super().read(event)
            case "assistant", _ if payload.get("error"):
                self.reply.fail(_first_text(message) or payload["error"])
            case "assistant", _:
                if self.came_whole or self._streamed_id not in (None, message.get("id")):
                    self.read_message(message)
                    self.reply.end_text()
            case "result", _:
                self._finish(payload)

    def _finish(self, result: Json) -> None:
        self.reply.end_text()
        if result.get("is_error") or as_text(result.get("subtype")).startswith("error"):
            self.reply.fail(result.get("result") or result.get("subtype"))
        elif not self.reply.has_text:
            self.reply.text(result.get("result"))
        self.reply.end()


def _first_text(message: Json) -> object:
    return next((block.get("text") for block in as_dicts(message.get("content"))), None)
