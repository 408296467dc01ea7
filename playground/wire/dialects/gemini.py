"""Google Gemini."""

from playground.core.phrase import Phrase
from playground.wire.dialects.base import Dialect, first_choice
from playground.wire.values import Json, as_dict, as_dicts, as_text

_CALL = "call"  # only one is open at a time
_GOES_ON = ("", "FINISH_REASON_UNSPECIFIED")
_ORDINARY_ENDS = ("STOP", "MAX_TOKENS", "CONTINUATION")


class Gemini(Dialect):
    api = "gemini"

    @staticmethod
    def claims(payload: Json) -> bool:
        known = ("content", "finishReason")
        return (
            "usageMetadata" in payload
            or "promptFeedback" in payload
            or not first_choice(payload.get("candidates")).keys().isdisjoint(known)
        )

    def opens_next(self, payload: Json) -> bool:
        parts = _parts(first_choice(payload.get("candidates")))
        has_content = any(part.get("text") or part.get("functionCall") for part in parts)
        return has_content and (self.stopped or self.reply.ended)

    def read(self, payload: Json) -> None:
        self.name_model(payload.get("modelVersion"))
        candidate = first_choice(payload.get("candidates"))
        for part in _parts(candidate):
            self._part(part)
        if reason := as_text(as_dict(payload.get("promptFeedback")).get("blockReason")):
            self.reply.fail(Phrase("The provider blocked the prompt ({reason}).", reason=reason))
        elif (reason := as_text(candidate.get("finishReason"))) not in _GOES_ON:
            if reason.upper() not in _ORDINARY_ENDS:
                self.reply.cut_off(reason)
            self.stop(reason)

    def _part(self, part: Json) -> None:
        reply = self.reply
        if "functionCall" in part:
            call = as_dict(part["functionCall"])
            if call.get("name"):
                reply.start_call(_CALL, call["name"], call.get("id"), call.get("args"))
            if not call.get("willContinue"):
                reply.end_call(_CALL)
        elif call := as_dict(part.get("toolCall")):  # the server's own, and several may run at once
            name = call.get("toolName") or as_text(call.get("toolType")).lower()
            reply.start_call(as_text(call.get("id")), name, call.get("id"), call.get("args"))
        elif result := as_dict(part.get("toolResponse")):
            reply.end_call(as_text(result.get("id")), result.get("response"))
        elif "executableCode" in part:
            reply.start_call(_CALL, "code_execution", "", part["executableCode"])
        elif "codeExecutionResult" in part:
            reply.end_call(_CALL, part["codeExecutionResult"])
        elif part.get("thought"):
            reply.thinking(part.get("text"))
        else:
            reply.text(part.get("text"))


def _parts(candidate: Json) -> list[Json]:
    return as_dicts(as_dict(candidate.get("content")).get("parts"))
