"""The variables that lead a bot to the watcher, and give it made-up keys."""

import os
import re
from collections.abc import Container, Iterable, Mapping

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.watch.stand_ins import STAND_INS

WARNING = Phrase(
    "A bot that ignores the proxy reaches the real service, with any real token in its own "
    "config. Give it made-up tokens only."
)
_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY")
_CA_FILES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")


def variables(url: str, ca_file: str, services: Iterable[str]) -> dict[str, str]:
    found = {
        "WATCH_URL": url,
        **dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE"), f"{url}/v1"),
        "OPENAI_API_KEY": "made-up",
        **dict.fromkeys(_PROXIES, url),
        "NO_PROXY": "127.0.0.1,localhost,::1",
        "NODE_USE_ENV_PROXY": "1",
        **dict.fromkeys(_CA_FILES, ca_file),
    }
    for stand_in in map(STAND_INS.__getitem__, services):
        found |= {
            **stand_in.tokens,
            **{name: url + path for name, path in stand_in.addresses.items()},
        }
    return found


def for_a_process(ours: Mapping[str, str]) -> dict[str, str]:
    """Returns the bot's environment, without the user's real tokens for any stand-in's service."""
    dropped = {"ALL_PROXY", *(name for each in STAND_INS.values() for name in each.tokens)}
    kept = {name: value for name, value in os.environ.items() if name.upper() not in dropped}
    lower = {name.lower(): ours[name] for name in (*_PROXIES, "NO_PROXY")}  # which curl prefers
    return kept | {"PYTHONUNBUFFERED": "1"} | lower | dict(ours)


def host_names(text: str, own: Container[str]) -> list[str]:
    """Parses the host names that the user typed or pasted to let through the proxy."""
    words = filter(None, re.split(r"[\s,，]+", text.lower()))
    names = [re.sub(r"^https?://|(?::\d+)?\.?/?$", "", word) for word in words]
    for name in names:
        if name in own:
            raise InputError(
                Phrase("{host} is answered here, so it cannot be let through.", host=name)
            )
        if not re.fullmatch(r"[\w.-]+", name):
            raise InputError(Phrase("{host} is not a host name, such as example.com.", host=name))
    return names
