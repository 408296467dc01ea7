"""The headers and the body that each API wants."""

import re
from collections.abc import Iterator
from typing import Any

from playground.models.conversation import Question, Turn
from playground.models.history import messages
from playground.models.tools import Tool
from playground.wire.values import as_dict, as_dicts, as_text

_ANTHROPIC_MAX_TOKENS = 4096  # required, and within what every model allows
_USER = "stream-playground"  # apps want a name for whoever is asking
_WANTS_THINKING = re.compile(r"deepseek|reasoner|v4-(flash|pro)|kimi|moonshot", re.I)


def headers(question: Question) -> dict[str, str]:
    profile, key = question.profile, question.key
    # A compressing proxy holds tokens back until it has enough of them.
    sent = {"Accept-Encoding": "identity", "User-Agent": "stream-playground"}
    if profile.api == "anthropic-messages":
        sent["anthropic-version"] = profile.anthropic_version
    if key:
        own_header = {
            "anthropic-messages": "x-api-key",
            "gemini": "x-goog-api-key",
            "jeecgboot": "X-Access-Token",
        }.get(profile.api, "api-key" if profile.address.is_azure else "")
        sent |= {own_header: key} if own_header else {"Authorization": f"Bearer {key}"}
    return sent


def wants_thinking_back(question: Question) -> bool:
    """Guesses whether the provider requires `reasoning_content`, which others reject."""
    return bool(_WANTS_THINKING.search(f"{question.profile.address.host} {question.model}"))


def body(question: Question, *, thinking_back: bool) -> dict[str, Any]:
    """Returns the request body with the profile's extra fields applied. A null removes a field."""
    fields = _fields(question, thinking_back)
    # Dify wants its `inputs` even if they are empty.
    fields = {name: value for name, value in fields.items() if value or value == {}}
    fields |= question.profile.extra
    if question.rounds:  # a call that is forced each time would never let the model answer
        fields |= {"tool_choice": None, "toolConfig": None}
    if tools := question.profile.tools:
        others = fields.get("tools")  # such as a search that the server runs
        others = others if isinstance(others, list) else []
        # For a tool that the extra fields declare, the profile supplies only the result.
        named = set(_names(others))
        tools = tuple(tool for tool in tools if tool.name not in named)
        fields["tools"] = others + (_declared(question.profile.api, tools) if tools else [])
    return {name: value for name, value in fields.items() if value is not None}


def _fields(question: Question, thinking_back: bool) -> dict[str, Any]:
    api, system = question.profile.api, question.profile.system
    last = question.history[-1] if question.history else Turn("", "")
    if api == "dify":
        return {
            "query": question.prompt,
            "inputs": {},
            "response_mode": "streaming",
            "user": _USER,
            "conversation_id": last.conversation_id,
        }
    if api == "coze":
        kinds = {"user": "question", "assistant": "answer"}
        said = [
            each | {"type": kinds[each["role"]], "content_type": "text"}
            for turn in (*question.history, Turn(question.prompt, ""))
            for each in _exchange(turn)
        ]
        return {
            "bot_id": question.model,
            "user_id": _USER,
            "stream": True,
            "additional_messages": said,
        }
    if api == "jeecgboot":
        return {
            "content": question.prompt,
            "appId": question.model,
            "conversationId": last.conversation_id,
            "topicId": last.topic_id,
        }
    said = messages(question, thinking_back=thinking_back)
    if api == "gemini":
        return {"contents": said, "systemInstruction": system and {"parts": [{"text": system}]}}
    common = {"model": question.model, "stream": True}
    if api == "openai-responses":
        return common | {"input": said, "instructions": system}
    if api == "anthropic-messages":
        return common | {"messages": said, "system": system, "max_tokens": _ANTHROPIC_MAX_TOKENS}
    opening = [{"role": "system", "content": system}] if system else []
    return common | {"messages": opening + said}


def _exchange(turn: Turn) -> list[dict[str, str]]:
    said = {"user": turn.prompt, "assistant": turn.text}
    return [{"role": role, "content": text} for role, text in said.items() if text.strip()]


def _names(declarations: object) -> Iterator[str]:
    for each in as_dicts(declarations):
        yield as_text(as_dict(each.get("function") or each).get("name"))
        yield from _names(each.get("functionDeclarations"))


def _declared(api: str, tools: tuple[Tool, ...]) -> list[dict[str, Any]]:
    # Gemini's "parameters" takes only a part of JSON Schema.
    schema = {"anthropic-messages": "input_schema", "gemini": "parametersJsonSchema"}
    functions = [
        {"name": tool.name, schema.get(api, "parameters"): tool.parameters}
        | ({"description": tool.description} if tool.description else {})
        for tool in tools
    ]
    match api:
        case "anthropic-messages":
            return functions
        case "gemini":
            return [{"functionDeclarations": functions}]
        case "openai-responses":  # here `strict` is the default, and it rejects many schemas
            return [{"type": "function", "strict": False} | each for each in functions]
    return [{"type": "function", "function": each} for each in functions]
