"""An assistant's message in its API's own form, to be sent back with the results of its tools.

Events leave out what several APIs demand to see again: signed or encrypted thinking, the calls
that the server ran itself, and the `phase` of a message.
"""

from playground.wire.framing import Framer
from playground.wire.values import Json, as_dict, as_dicts, as_index, as_text, json_or_text


class Echo:
    """The base class keeps nothing. It suits APIs whose events hold all that must be sent back."""

    def __init__(self) -> None:
        self._framer = Framer()
        self._items: dict[object, Json] = {}

    def feed(self, data: bytes) -> None:
        """Reads more of the response body. Empty `data` marks its end."""
        for frame in self._framer.feed(data) if data else self._framer.close():
            if frame.kind == "payload":
                self._read(frame.value)

    def asks_us(self, name: str) -> bool:
        """Whether the tool that has just been called is ours to run, and not the server's."""
        return True

    def items(self) -> tuple[Json, ...]:
        return tuple(self._items.values())

    def _read(self, payload: Json) -> None:
        pass

    def _add(self, item: Json) -> None:
        self._items[len(self._items)] = item

    @property
    def _last(self) -> Json:
        return next(reversed(self._items.values()), {})

    def _has(self, kind: str, name: str) -> bool:
        return any((i.get("type"), i.get("name")) == (kind, name) for i in self._items.values())


class _CompletionsEcho(Echo):
    """Keeps OpenRouter's `reasoning_details` and the calls that Gemini signs in `extra_content`."""

    def _read(self, payload: Json) -> None:
        choice = next(iter(as_dicts(payload.get("choices"))), {})
        delta = as_dict(choice.get("delta") or choice.get("message"))
        for call in as_dicts(delta.get("tool_calls")):
            if "extra_content" in call:
                self._add(call)
        for detail in as_dicts(delta.get("reasoning_details")):
            same = all(detail.get(key) == self._last.get(key) for key in ("type", "index"))
            if same and self._items and "data" not in detail:
                _grow(self._last, detail, "text", "summary")
            else:
                self._add(detail)


class _ResponsesEcho(Echo):
    def asks_us(self, name: str) -> bool:
        return self._has("function_call", name)

    def items(self) -> tuple[Json, ...]:
        for item in self._items.values():
            if (text := item.pop("delta", "")) and not item.get("content"):
                item["content"] = [{"type": "output_text", "text": text, "annotations": []}]
        return super().items()

    def _read(self, payload: Json) -> None:
        key = as_index(payload.get("output_index"))
        match as_text(payload.get("type")).removeprefix("response."):
            case "output_item.added" | "output_item.done":
                item = as_dict(payload.get("item"))
                self._items.setdefault(item.get("id") if key is None else key, {}).update(item)
            case "output_text.delta" if key in self._items:
                _grow(self._items[key], {"delta": payload.get("delta")}, "delta")
            case "function_call_arguments.done" if key in self._items:
                self._items[key]["arguments"] = payload.get("arguments")
            case "completed" | "incomplete" | "done" | "" if not self._items:
                for item in as_dicts((as_dict(payload.get("response")) or payload).get("output")):
                    self._add(item)


class _AnthropicEcho(Echo):
    def asks_us(self, name: str) -> bool:
        return self._has("tool_use", name)

    def items(self) -> tuple[Json, ...]:
        blocks: list[Json] = []
        for block in self._items.values():
            block = dict(block)
            if arguments := block.pop("partial_json", ""):
                block["input"] = as_dict(json_or_text(arguments))
            if block.get("type") != "text":
                blocks.append(block)
            elif blocks and blocks[-1].get("type") == "text":  # citations cut a passage up
                blocks[-1]["text"] += as_text(block.get("text"))
            else:
                blocks.append({"type": "text", "text": as_text(block.get("text"))})
        return tuple(each for each in blocks if each.get("type") != "text" or each["text"].strip())

    def _read(self, payload: Json) -> None:
        index = as_index(payload.get("index"))
        match payload.get("type"):
            case "content_block_start":
                self._items[index] = as_dict(payload.get("content_block"))
            case "content_block_delta" if index in self._items:
                pieces = ("text", "thinking", "signature", "partial_json")
                new = {key: as_dict(payload.get("delta")).get(key) for key in pieces}
                _grow(self._items[index], new, *pieces)
            case "message":
                for block in as_dicts(payload.get("content")):
                    self._add(block)


class _GeminiEcho(Echo):
    def asks_us(self, name: str) -> bool:
        return any(as_dict(part.get("functionCall")).get("name") == name for part in self.items())

    def _read(self, payload: Json) -> None:
        candidate = next(iter(as_dicts(payload.get("candidates"))), {})
        for part in as_dicts(as_dict(candidate.get("content")).get("parts")):
            # A signature has to stay in the very part that it came with.
            if set(part) in ({"text"}, {"text", "thought"}) and set(part) == set(self._last):
                _grow(self._last, part, "text")
            elif part != {"text": ""}:
                self._add(part)


def _grow(item: Json, more: Json, *texts: str) -> None:
    for key, value in more.items():
        if value:
            item[key] = as_text(item.get(key)) + as_text(value) if key in texts else value


_ECHOES = {
    "openai-completions": _CompletionsEcho,
    "openai-responses": _ResponsesEcho,
    "anthropic-messages": _AnthropicEcho,
    "gemini": _GeminiEcho,
}


def echo_for(api: str) -> Echo:
    return _ECHOES.get(api, Echo)()
