"""One reader for each API. To add one, subclass Dialect and list it here."""

from playground.wire.dialects.ag_ui import AgUi
from playground.wire.dialects.anthropic import Anthropic
from playground.wire.dialects.base import Dialect
from playground.wire.dialects.claude_code import ClaudeCode
from playground.wire.dialects.cohere import Cohere
from playground.wire.dialects.completions import ChatCompletions
from playground.wire.dialects.coze import Coze
from playground.wire.dialects.dashscope import DashScope
from playground.wire.dialects.dify import Dify
from playground.wire.dialects.flowise import Flowise
from playground.wire.dialects.gemini import Gemini
from playground.wire.dialects.interactions import Interactions
from playground.wire.dialects.jeecgboot import JeecgBoot
from playground.wire.dialects.ollama import Ollama
from playground.wire.dialects.responses import Responses
from playground.wire.dialects.vercel import VercelData, VercelUi
from playground.wire.values import Json

__all__ = ["DIALECTS", "Dialect", "dialect_of"]

_ALL: tuple[type[Dialect], ...] = (
    *(ChatCompletions, Responses, Anthropic, Gemini, Ollama, JeecgBoot, Dify, Coze),
    *(DashScope, VercelUi, VercelData, AgUi, Cohere, ClaudeCode, Flowise, Interactions),
)
DIALECTS = {dialect.api: dialect for dialect in _ALL}


def dialect_of(payload: Json) -> type[Dialect] | None:
    return next((dialect for dialect in _ALL if dialect.claims(payload)), None)
