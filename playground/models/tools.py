"""The tools that a model may call, and what each answers."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from playground.core.errors import InputError
from playground.core.phrase import Phrase

MAX_DELAY_MS = 3_600_000
_NAME = re.compile(r"[\w.:-]{1,128}")
# These are the names that OpenAI, Anthropic, MCP and Gemini use for a tool's schema.
_SCHEMAS = ("parameters", "input_schema", "inputSchema", "parametersJsonSchema")
_LISTS = ("tools", "functionDeclarations", "function_declarations")


@dataclass(frozen=True, slots=True)
class Tool:
    """A simulated tool that returns `result` after `delay_ms`.

    With `by_hand`, the user types the result, and `result` is only a suggestion.
    """

    name: str
    description: str = ""
    parameters: dict[str, Any] = field(default_factory=lambda: {"type": "object", "properties": {}})
    result: str = ""
    delay_ms: int = 0
    by_hand: bool = True


def check_tools(tools: Iterable[Tool]) -> None:
    names = set()
    for tool in tools:
        if not _NAME.fullmatch(tool.name):
            raise InputError(Phrase("Each tool needs a name without spaces, such as get_weather."))
        if tool.name in names:
            raise InputError(Phrase("Two tools are called {name}.", name=tool.name))
        if not 0 <= tool.delay_ms <= MAX_DELAY_MS:
            raise _bad_delay(tool.name)
        names.add(tool.name)


def parse_tools(text: str) -> tuple[Tool, ...]:
    """One declaration, a list, or a whole request, in the form of any vendor."""
    return tools_of(_parsed(text))


def parse_schema(name: str, text: str) -> dict[str, Any]:
    return _schema(name, _parsed(text) if text.strip() else None)


def tools_of(value: object) -> tuple[Tool, ...]:
    tools = tuple(map(_tool, _declarations(value)))
    check_tools(tools)
    return tools


def as_result(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _parsed(text: str) -> Any:
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise InputError(Phrase("This is not valid JSON: {cause}", cause=str(error))) from None
    return value


def _declarations(value: object) -> Iterator[dict[str, Any]]:
    for entry in value if isinstance(value, list) else [value]:
        if not isinstance(entry, dict):
            raise InputError(Phrase("A tool is a JSON object with a name."))
        if inner := next((name for name in _LISTS if name in entry), None):
            yield from _declarations(entry[inner])
        elif isinstance(function := entry.get("function"), dict):
            yield entry | function
        elif entry.get("type", "function") in ("function", "custom"):
            yield entry
        else:
            raise InputError(
                Phrase(
                    "The server runs a tool of type {type} itself. Put it in the extra fields.",
                    type=str(entry["type"])[:60],
                )
            )


def _tool(entry: dict[str, Any]) -> Tool:
    name, result = str(entry.get("name") or ""), entry.get("result")
    delay_ms = entry.get("delay_ms", 0)
    if type(delay_ms) not in (int, float) or not 0 <= delay_ms <= MAX_DELAY_MS:
        raise _bad_delay(name)
    return Tool(
        name,
        str(entry.get("description") or ""),
        _schema(name, next((entry[key] for key in _SCHEMAS if key in entry), None)),
        "" if result is None else as_result(result),
        round(delay_ms),
        bool(entry.get("by_hand", result is None)),
    )


def _schema(name: str, value: object) -> dict[str, Any]:
    if not value:
        return Tool(name).parameters
    if not isinstance(value, dict) or str(value.get("type")).lower() != "object":
        raise InputError(
            Phrase('The parameters of {name} must be a JSON Schema of type "object".', name=name)
        )
    return value


def _bad_delay(name: str) -> InputError:
    return InputError(
        Phrase("The delay of {name} must be from 0 to {most} ms.", name=name, most=MAX_DELAY_MS)
    )
