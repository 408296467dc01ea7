"""Google Gemini's Interactions."""

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts, as_index, as_text

_AT_TOKEN_LIMIT = ("incomplete", "requires_continuation")
_CUT_OFF = ("failed", "cancelled", "budget_exceeded")


class Interactions(Dialect):
    """Each step is the model's output, a thought, a call, or the result of the server's tool."""

    api = "gemini-interactions"
    can_be_asked = False

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._steps: dict[int | None, Json] = {}

    @staticmethod
    def claims(payload: Json) -> bool:
        return as_text(payload.get("event_type")).startswith(("interaction.", "step."))

    def opens_next(self, payload: Json) -> bool:
        return payload["event_type"] == "interaction.created" and self.reply.ended

    def read(self, payload: Json) -> None:
        index, interaction = as_index(payload.get("index")), as_dict(payload.get("interaction"))
        self.name_model(interaction.get("model"))
        match payload.get("event_type"):
            case "step.start":
                self._steps[index] = step = dict(as_dict(payload.get("step")))
                self._open(step)
            case "step.delta":
                self._add(self._steps.get(index, {}), as_dict(payload.get("delta")))
            case "step.stop":
                self._close(self._steps.pop(index, {}))
            case "interaction.completed" | "interaction.cancelled":
                status = interaction.get("status")
                if status in _CUT_OFF:
                    self.reply.cut_off(status)
                self.stop("max_tokens" if status in _AT_TOKEN_LIMIT else None)
                self.reply.end()
            case "error":
                self.reply.fail(payload.get("error"))

    def _open(self, step: Json) -> None:
        kind, reply = as_text(step.get("type")), self.reply
        if kind.endswith("_call"):
            name, call_id = step.get("name") or kind.removesuffix("_call"), as_text(step.get("id"))
            reply.start_call(call_id, name, call_id, step.get("arguments"))
        for part in as_dicts(step.get("summary")) if kind == "thought" else ():
            reply.thinking(part.get("text"))
        for part in as_dicts(step.get("content")) if kind == "model_output" else ():
            reply.text(part.get("text"))

    def _add(self, step: Json, delta: Json) -> None:
        call, arguments = self.reply.calls.get(as_text(step.get("id"))), delta.get("arguments")
        if delta.get("type") == "text":
            self.reply.text(delta.get("text"))
        elif delta.get("type") == "thought_summary":
            self.reply.thinking(as_dict(delta.get("content")).get("text"))
        elif call and isinstance(arguments, str):
            call.fragments.append(arguments)
        elif call and arguments:
            call.args = arguments
        elif "result" in delta:
            step["result"] = delta["result"]

    def _close(self, step: Json) -> None:
        self.reply.end_text()
        if step.get("type") == "function_call":
            self.reply.end_call(as_text(step.get("id")))
        elif "call_id" in step:
            self.reply.end_call(as_text(step["call_id"]), step.get("result"))
