"""One reader for each API. To add one, subclass Dialect and list it here."""

from playground.wire.dialects.anthropic import Anthropic
from playground.wire.dialects.base import Dialect
from playground.wire.dialects.completions import Completions
from playground.wire.dialects.gemini import Gemini
from playground.wire.dialects.jeecgboot import JeecgBoot
from playground.wire.dialects.ollama import Ollama
from playground.wire.dialects.responses import Responses
from playground.wire.values import Json

__all__ = ["DIALECTS", "Dialect", "dialect_of"]

_ALL: tuple[type[Dialect], ...] = (Completions, Responses, Anthropic, Gemini, Ollama, JeecgBoot)
DIALECTS = {dialect.api: dialect for dialect in _ALL}


def dialect_of(payload: Json) -> type[Dialect] | None:
    return next((dialect for dialect in _ALL if dialect.claims(payload)), None)
