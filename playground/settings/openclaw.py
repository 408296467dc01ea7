"""The keys that only OpenClaw has. `playground.openclaw` gives them their meaning."""

from dataclasses import dataclass
from typing import Literal

Api = Literal["openai-completions", "openai-responses", "anthropic-messages", "ollama"]


@dataclass(frozen=True, slots=True)
class OpenClawSettings:
    api: Api | None = None  # None: the recording's
