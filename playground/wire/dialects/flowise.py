"""Flowise's prediction stream."""

from playground.wire.dialects.base import Dialect
from playground.wire.values import Json, as_dicts

_EVENTS = ("token", "thinking", "agentFlowEvent")


class Flowise(Dialect):
    """Reads Flowise. The `start` event is ignored, since it may repeat the first token."""

    api = "flowise"
    can_be_asked = False

    @staticmethod
    def claims(payload: Json) -> bool:
        is_ours = payload.get("event") in (*_EVENTS, "error") and len(payload) == 2
        return is_ours and isinstance(payload.get("data"), str)

    def opens_next(self, payload: Json) -> bool:
        return self.reply.ended and payload["event"] in _EVENTS

    def read(self, payload: Json) -> None:
        reply, data = self.reply, payload.get("data")
        match payload.get("event"):
            case "token":
                reply.text(data)
            case "thinking":
                reply.thinking(data)
            case "usedTools":
                for tool in as_dicts(data):
                    reply.start_call(0, tool.get("tool"), "", tool.get("toolInput"))
                    reply.end_call(0, tool.get("toolOutput"))
            case "end" | "abort" as event:
                self.stop("aborted" if event == "abort" else None)
                reply.end()
            case "error":
                reply.fail(data)
