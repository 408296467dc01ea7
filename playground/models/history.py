"""Earlier messages, tool calls and their results, as each API wants them back."""

import json
from collections.abc import Callable, Iterator

from playground.core import Event
from playground.models.conversation import Question, Round
from playground.models.tools import as_result
from playground.wire.values import Json, as_dict, as_dicts, as_text

_NO_THINKING = "..."
_NO_RESULT = "The tool was not run."  # every API refuses a call that has no result at all


def messages(question: Question, *, thinking_back: bool) -> list[Json]:
    """Returns the conversation so far, including the prompt and this turn's tool rounds."""
    api = question.profile.api
    asked, answered = _FORMS[api]
    turns = [(turn.prompt, turn.messages) for turn in question.history]
    # Several APIs refuse an empty message, or two from the user in a row.
    turns = [each for each in turns if each[1]] + [(question.prompt, question.rounds)]
    said: list[Json] = []
    for prompt, rounds in turns:
        said.append(asked(prompt))
        for each in rounds:
            start = len(said)
            said += answered(_with_ids(each, start) if api == "openai-completions" else each)
            if api == "openai-completions" and thinking_back:
                said[start]["reasoning_content"] = each.thinking or _NO_THINKING
    return _unstored(said) if question.profile.extra.get("store") is False else said


def _with_ids(message: Round, place: int) -> Round:
    """Adds any missing call ids. Some servers omit the id but require it on the result."""
    numbered = enumerate(message.calls, place)
    calls = tuple(call._replace(id=call.id or f"call_{number}") for number, call in numbered)
    return message._replace(calls=calls)


def _unstored(items: list[Json]) -> list[Json]:
    """Drops item ids and reasoning without content, which OpenAI rejects when `store` is off."""
    return [
        item if item.get("type") == "reasoning" else {k: v for k, v in item.items() if k != "id"}
        for item in items
        if item.get("type") != "reasoning" or item.get("encrypted_content") or item.get("content")
    ]


def _result(call: Event) -> str:
    return _NO_RESULT if call.result is None else as_result(call.result)


def _arguments(call: Event) -> str:
    """Returns the arguments as JSON. Incomplete ones become `{}`, because servers parse them."""
    return json.dumps(as_dict(call.args), ensure_ascii=False)


def _user(text: str) -> Json:
    return {"role": "user", "content": text}


def _completions(message: Round) -> Iterator[Json]:
    answer: Json = {"role": "assistant", "content": message.text}
    signed = {each.get("id"): each for each in message.items if "extra_content" in each}
    for call in message.calls:
        function = {"name": call.name, "arguments": _arguments(call)}
        made = {"id": call.id, "type": "function", "function": function}
        if call.id in signed:
            made["extra_content"] = signed[call.id]["extra_content"]
        answer.setdefault("tool_calls", []).append(made)
    if message.calls and (details := [i for i in message.items if "extra_content" not in i]):
        answer["reasoning_details"] = details
    yield answer
    for call in message.calls:
        yield {"role": "tool", "tool_call_id": call.id, "content": _result(call)}


def _ollama(message: Round) -> Iterator[Json]:
    calls = [{"function": {"name": c.name, "arguments": as_dict(c.args)}} for c in message.calls]
    more = {"thinking": message.thinking, "tool_calls": calls}
    yield {"role": "assistant", "content": message.text} | {k: v for k, v in more.items() if v}
    for call in message.calls:
        yield {"role": "tool", "tool_name": call.name, "content": _result(call)}


def _responses(message: Round) -> Iterator[Json]:
    if message.calls:
        arguments = {call.id: _arguments(call) for call in message.calls}
        for item in message.items:
            made = arguments.get(as_text(item.get("call_id")))
            yield item | {"arguments": made} if made and not item.get("arguments") else item
        for call in message.calls:
            yield {"type": "function_call_output", "call_id": call.id, "output": _result(call)}
        return
    # OpenAI can do without the type, but llama.cpp refuses an earlier answer that lacks it.
    answer = {"type": "message", "role": "assistant"}
    phases = [item for item in message.items if item.get("type") == "message" and _text(item)]
    if any(item.get("phase") for item in phases):
        for item in phases:
            phase = {"phase": item["phase"]} if item.get("phase") else {}
            yield answer | {"content": _text(item)} | phase
    else:
        yield answer | {"content": message.text}


def _text(item: Json) -> str:
    return "".join(as_text(part.get("text")) for part in as_dicts(item.get("content")))


def _anthropic(message: Round) -> Iterator[Json]:
    yield {"role": "assistant", "content": list(message.items) if message.calls else message.text}
    if results := [
        {"type": "tool_result", "tool_use_id": call.id, "content": _result(call)}
        for call in message.calls
    ]:
        yield {"role": "user", "content": results}


def _gemini(message: Round) -> Iterator[Json]:
    parts = list(message.items) if message.calls else [{"text": message.text}]
    yield {"role": "model", "parts": parts}
    if results := [
        {"name": call.name, "response": {"output": _result(call)}}
        | ({"id": call.id} if call.id else {})
        for call in message.calls
    ]:
        yield {"role": "user", "parts": [{"functionResponse": each} for each in results]}


_FORMS: dict[str, tuple[Callable[[str], Json], Callable[[Round], Iterator[Json]]]] = {
    "openai-completions": (_user, _completions),
    "openai-responses": (lambda text: {"type": "message"} | _user(text), _responses),
    "anthropic-messages": (_user, _anthropic),
    "gemini": (lambda text: {"role": "user", "parts": [{"text": text}]}, _gemini),
    "ollama": (_user, _ollama),
}
