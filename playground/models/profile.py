"""How to reach one model. A profile names where its key is, and never holds it."""

import json
import os
import re
from dataclasses import dataclass, field
from typing import Any

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.models.address import Address
from playground.models.tools import Tool, check_tools
from playground.secrets import find_secret
from playground.wire import APIS

MAX_TIMEOUT_S = 86_400
# With these APIs, the server picks the model and its prompt, and runs the tools.
APP_APIS = ("jeecgboot", "dify", "coze")


@dataclass(frozen=True, slots=True)
class Profile:
    name: str = ""
    api: str = "openai-completions"
    url: str = field(default="", repr=False)
    model: str = ""  # for JeecgBoot, the app's id; for Coze, the bot's
    system: str = ""
    extra: dict[str, Any] = field(default_factory=dict)  # laid over the request's body
    key_env: str = ""
    timeout_s: float = 120  # how long the server may send nothing
    anthropic_version: str = "2023-06-01"
    tools: tuple[Tool, ...] = ()

    @property
    def address(self) -> Address:
        return Address.of(self.url, self.api)

    @property
    def secret_name(self) -> str:
        """The key's name in the keyring. It is per server, so a changed URL cannot leak the key."""
        return f"model:{self.address.origin}"

    def check(self) -> None:
        if self.api not in APIS:
            raise InputError(
                Phrase("The API {api} is not one of {apis}.", api=self.api, apis=", ".join(APIS))
            )
        Address.of(self.url, self.api)
        if not 0 < self.timeout_s <= MAX_TIMEOUT_S:
            raise InputError(
                Phrase("The time-out must be above 0 and at most {most} s.", most=MAX_TIMEOUT_S)
            )
        # Require capitals: a pasted key could pass for a mixed-case name, and names are saved.
        if self.key_env not in os.environ and not re.fullmatch(r"|[A-Z_][A-Z\d_]*", self.key_env):
            raise InputError(
                Phrase(
                    "The key variable must be the name of an environment variable, "
                    "such as OPENAI_API_KEY, and not the key itself."
                )
            )
        if not re.fullmatch(r"[!-~]+", self.anthropic_version):
            raise InputError(Phrase("The API version must be a date such as 2023-06-01."))
        check_tools(self.tools)
        if self.tools and self.api in APP_APIS:
            raise InputError(Phrase("This API takes no tools: its server runs its own."))

    def find_key(self) -> str:
        """The key, or "" for a server that needs none."""
        key = find_secret(self.secret_name, self.key_env) or ""
        key = key.removeprefix("Bearer ")
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError(
                Phrase("The key holds a space or a character that no key has. Copy it again.")
            )
        return key


def parse_extra(text: str) -> dict[str, Any]:
    """Extra request fields, typed as a JSON object."""
    try:
        extra = json.loads(text.strip() or "{}")
        json.dumps(extra, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise InputError(
            Phrase("The extra fields are not valid JSON: {cause}", cause=str(error))
        ) from None
    if not isinstance(extra, dict):
        raise InputError(
            Phrase(
                "The extra fields must be a JSON object, such as {example}.",
                example='{"temperature": 0.7}',
            )
        )
    return extra
