"""OpenAI Chat Completions, and the many servers that imitate it."""

from playground.wire.dialects.base import Dialect, first_choice
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts, as_index, as_text


class ChatCompletions(Dialect):
    api = "openai-completions"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._id: object = None
        self._has_deltas = False
        self._last_call = 0
        self._unnamed: dict[int, Json] = {}

    @staticmethod
    def claims(payload: Json) -> bool:
        choices = payload.get("choices")
        if not isinstance(choices, list):
            return False
        if not choices:
            return not payload.keys().isdisjoint(("id", "object", "usage", "prompt_filter_results"))
        return not as_dict(choices[0]).keys().isdisjoint(("delta", "message", "finish_reason"))

    def opens_next(self, payload: Json) -> bool:
        if not (self.stopped or self.reply.ended):
            return False
        choice = first_choice(payload.get("choices"))
        is_same = self._id and payload.get("id") == self._id
        if is_same and self._has_deltas and "delta" not in choice:
            return False  # the same reply once more, in one piece
        delta = as_dict(choice.get("delta") or choice.get("message"))
        if self.reply.ended:
            return bool(delta.get("content") or delta.get("tool_calls") or _reasoning(delta))
        # Without [DONE] between them, only a new id or a new role tells two replies apart.
        if delta and payload.get("id") and payload["id"] != self._id:
            return not (payload.get("usage") and "delta" in choice)
        closing = choice.get("finish_reason") or payload.get("usage") or payload.get("error")
        return bool(delta.get("role")) and not closing

    def read(self, payload: Json) -> None:
        self.name_model(payload.get("model"))
        self._id = payload.get("id") or self._id
        choice = first_choice(payload.get("choices"))
        # A server that ignores "stream" sends one whole message, and some send it after the deltas.
        whole = "delta" not in choice and "message" in choice
        delta = as_dict(choice.get("message" if whole else "delta"))
        if whole and self._has_deltas:
            self.repeats.whole(as_text(delta.get("content")))
            delta = {} if self.reply.calls else {"tool_calls": delta.get("tool_calls")}
        self._has_deltas |= "delta" in choice
        self.repeats.feed("thinking", _reasoning(delta))
        content = delta.get("content") if delta else choice.get("text")
        if "extra_content" in delta and self._is_untagged_thought(delta):
            self.reply.thinking(content)
        else:
            self._content(content)
        self.reply.text(delta.get("refusal"))
        if not content:
            self.reply.text(as_dict(delta.get("audio")).get("transcript"))
        for fragment in as_dicts(delta.get("tool_calls")):
            self._call(fragment)
        if legacy := delta.get("function_call"):
            self._call({"index": 0, "function": legacy})
        reason = choice.get("finish_reason")
        if choice.get("error") or (reason == "error" and not payload.get("error")):
            self.flush()
            self.reply.fail(choice.get("error"))
        elif whole or (reason and reason not in ("null", "error")):
            self.stop(reason)

    def _is_untagged_thought(self, delta: Json) -> bool:
        is_thought = as_dict(as_dict(delta["extra_content"]).get("google")).get("thought")
        is_tagged = self.reply.tags.is_busy or as_text(delta.get("content")).startswith("<")
        return bool(is_thought) and not is_tagged

    def _content(self, content: object) -> None:
        if isinstance(content, str):
            self.repeats.feed("message", content)
        for part in as_dicts(content):
            if part.get("type") == "thinking":
                thought = part.get("thinking")
                self.repeats.feed("thinking", as_text(thought) or _texts(thought))
            else:
                self.repeats.feed("message", as_text(part.get("text")))

    def _call(self, fragment: Json) -> None:
        function = as_dict(fragment.get("function") or fragment.get("custom"))
        name, call_id = as_text(function.get("name")), as_text(fragment.get("id"))
        index = as_index(fragment.get("index"))
        key = self._last_call = self._last_call if index is None else index
        call = self.reply.calls.get(key)
        arguments = function.get("arguments", function.get("input"))
        is_another = call_id != call.id if call and call_id else index is None
        if name and (call is None or is_another):
            self.flush()
            early = self._unnamed.pop(key, {})
            call = self.reply.start_call(key, name, call_id or early.get("id"))
            call.fragments = early.get("fragments", [])
        if call is None:
            early = self._unnamed.setdefault(key, {"id": call_id, "fragments": []})
            early["fragments"].append(as_text(arguments))
        elif isinstance(arguments, str):
            call.fragments.append(arguments)
        elif arguments is not None:
            call.args = arguments


def _reasoning(delta: Json) -> str:
    """Returns the reasoning from one field only, since OpenRouter sends the same text in two."""
    return (
        as_text(delta.get("reasoning_content"))
        or as_text(delta.get("reasoning"))
        or as_text(delta.get("reasoning_text"))
        or _texts(delta.get("reasoning_details"))
    )


def _texts(parts: object) -> str:
    return "".join(as_text(part.get("text") or part.get("summary")) for part in as_dicts(parts))
