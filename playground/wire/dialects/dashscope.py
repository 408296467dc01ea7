"""DashScope's own protocol: Chat Completions' choice, or a bare text, under `output`."""

from playground.wire.dialects.completions import ChatCompletions
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts


class DashScope(ChatCompletions):
    """Reads DashScope, whose events do not say whether they hold new text or all text so far."""

    api = "dashscope"
    can_be_asked = False

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self.repeats.is_often_cumulative = True
        self._last_had_text = False

    @staticmethod
    def claims(payload: Json) -> bool:
        output = as_dict(payload.get("output"))
        is_reply = "choices" in output or "text" in output
        return is_reply and ("request_id" in payload or "finish_reason" in output)

    def opens_next(self, payload: Json) -> bool:
        return self.stopped or payload.get("request_id") != self._id

    def read(self, payload: Json) -> None:
        output = as_dict(payload.get("output"))
        choice = next(iter(as_dicts(output.get("choices"))), output)
        delta = as_dict(choice.get("message")) or {"content": output.get("text")}
        self._last_had_text = bool(delta.get("content") or delta.get("reasoning_content"))
        choice = {"delta": delta, "finish_reason": choice.get("finish_reason")}
        super().read({"id": payload.get("request_id"), "choices": [choice]})

    def flush(self) -> None:
        # A stream of new text closes with an empty event, and a cumulative one with all of it.
        self.repeats.flush(expect_cumulative=self._last_had_text)
