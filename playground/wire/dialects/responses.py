"""OpenAI Responses."""

from playground.wire.dialects.base import Dialect
from playground.wire.reply import ReplyBuilder
from playground.wire.values import Json, as_dict, as_dicts, as_index, as_text

# A steered reply continues in a new response.
_ORDINARY_ENDS = ("max_output_tokens", "max_tokens", "steered")


class Responses(Dialect):
    """Reads the Responses API. The full text in closing events is used only if no delta came."""

    api = "openai-responses"

    def __init__(self, reply: ReplyBuilder) -> None:
        super().__init__(reply)
        self._part_streamed = False
        self._streamed: set[object] = set()  # the open items that have given text or thinking
        self._has_output = False
        # The item and part of the latest thinking.
        self._thought: tuple[object, object] | None = None

    @staticmethod
    def claims(payload: Json) -> bool:
        kind = as_text(payload.get("type"))
        return kind.startswith("response.") or payload.get("object") == "response"

    def opens_next(self, payload: Json) -> bool:
        opening = payload.get("type", "response.created") == "response.created"
        return opening and (self._has_output or self.reply.ended)

    def read(self, payload: Json) -> None:
        reply = self.reply
        response = as_dict(payload.get("response"))
        self.name_model(response.get("model"))
        # By position, since some gateways change an item's id from event to event.
        key = as_index(payload.get("output_index"))
        match as_text(payload.get("type")).removeprefix("response."):
            case "output_text.delta" | "refusal.delta":
                reply.text(payload.get("delta"))
                self._part_streamed = True
                self._streamed.add(key)
            case "reasoning_text.delta" | "reasoning_summary_text.delta" | "reasoning.delta":
                part = (key, as_index(payload.get("summary_index")))
                self._think(part, as_text(payload.get("delta")))
                self._streamed.add(key)
            case "output_text.done" | "refusal.done":
                self._end_part(payload)
                self._streamed.add(key)
            case "output_item.added":
                self._open(key, as_dict(payload.get("item")))
            case "output_item.done":
                self._close(key, as_dict(payload.get("item")))
            case "function_call_arguments.delta" if key in reply.calls:
                reply.calls[key].fragments.append(as_text(payload.get("delta")))
            case "function_call_arguments.done" if key in reply.calls:
                reply.calls[key].fragments = [as_text(payload.get("arguments"))]
            case "completed" | "done":
                self._finish(response)
            case "incomplete":
                self._finish(response | {"status": "incomplete"})
            case "failed":
                reply.fail(response.get("error"))
            case "" if "output" in payload and not payload.get("error"):
                self.name_model(payload.get("model"))
                self._finish(payload)

    def _think(self, part: tuple[object, object], text: str) -> None:
        """The parts of a summary are paragraphs, and come with nothing between them."""
        if text:
            is_next = self._thought not in (None, part)
            self.reply.thinking("\n\n" + text if is_next else text)
            self._thought = part

    def _end_part(self, part: Json) -> None:
        if not self._part_streamed:
            self.reply.text(part.get("text") or part.get("refusal"))
        self.reply.end_text()
        self._part_streamed = False

    def _open(self, key: object, item: Json) -> None:
        self._has_output = True
        kind = as_text(item.get("type"))
        if kind.endswith("_call"):
            name = item.get("name") or kind.removesuffix("_call")
            self.reply.start_call(key, name, item.get("call_id") or item.get("id"))

    def _close(self, key: object, item: Json) -> None:
        reply, kind = self.reply, as_text(item.get("type"))
        # Deltas without a position belong to whichever item closes next.
        streamed = key in self._streamed or None in self._streamed
        self._streamed -= {key, None}
        if kind.endswith("_call"):
            if key not in reply.calls:
                self._open(key, item)
            call = reply.calls[key]
            call.args = item.get("action") or item.get("input") or item.get("code")
            if arguments := as_text(item.get("arguments")):
                call.fragments = [arguments]
            if kind == "shell_call":  # its output is an item of its own
                reply.calls[call.id] = reply.calls.pop(key)
            else:
                reply.end_call(key, item.get("output") or item.get("results"))
            return
        if kind.endswith("_call_output"):
            reply.end_call(as_text(item.get("call_id")), item.get("output"))
        if kind == "reasoning":
            parts = [] if streamed else as_dicts(item.get("summary") or item.get("content"))
            for index, part in enumerate(parts):
                self._think((key, index), as_text(part.get("text")))
            reply.end_thinking()
        elif kind == "message":
            for part in () if streamed else as_dicts(item.get("content")):
                self._end_part(part)
            reply.end_text()
            self._part_streamed = False

    def _finish(self, response: Json) -> None:
        if not (self._has_output or self.reply.chars):
            for key, item in enumerate(as_dicts(response.get("output"))):
                self._close(key, item)
        reason = as_text(as_dict(response.get("incomplete_details")).get("reason"))
        if response.get("status") == "incomplete" and reason not in _ORDINARY_ENDS:
            self.reply.cut_off(reason or "incomplete")
        self.stop(reason)
        self.reply.end()
