"""The API of the model that answers, which decides when blocks leave."""

from collections.abc import Iterator
from typing import NamedTuple

from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode, shown_name
from playground.rules.openclaw.config.scope import Scope
from playground.rules.openclaw.rules import APIS

_BUILT_IN = {"anthropic": "anthropic-messages", "ollama": "ollama", "openai": "openai-responses"}
_CUSTOM = "openai-completions"  # of a provider with a baseUrl and no api


class ModelApi(NamedTuple):
    api: str  # empty where the file does not say
    key: str  # the key that decided it


def model_api(scope: Scope) -> ModelApi:
    if named := _primary(scope.agents):
        return _api_of(scope, *named)
    # A fragment may hold the provider alone.
    found = [_of_provider(name, node, "") for name, node in _providers(scope).children()]
    return found[0] if len({each.api for each in found}) == 1 else ModelApi("", "")


def api_notices(scope: Scope, own: ModelApi) -> Iterator[Notice]:
    if own.api and own.api not in APIS:
        message = Phrase(
            "{key} is {api}, which these rules do not cover: when blocks leave, and what becomes "
            "of text before a tool call, is not predicted.",
            key=own.key,
            api=shown_name(own.api),
        )
        yield Notice("openclaw.api", message, kind="not_covered")
    others = [named for guest in scope.guests if (named := _primary([guest, scope.defaults]))]
    model = next((node.peek("model") for node in scope.agents if "model" in node), None)
    if model and isinstance(spares := model.values.get("fallbacks"), list):
        others += [(each, model.key("fallbacks")) for each in spares[:20] if isinstance(each, str)]
    for key, api in dict.fromkeys((key, _api_of(scope, ref, key).api) for ref, key in others):
        if own.api and api and api != own.api:
            message = Phrase(
                "{key} names a model that uses {api}, so its replies stream differently.",
                key=key,
                api=shown_name(api),
            )
            yield Notice("openclaw.api", message, kind="not_covered")


def _providers(scope: Scope) -> ConfigNode:
    return scope.root.peek("models").peek("providers")


def _primary(agents: list[ConfigNode]) -> tuple[str, str] | None:
    """Returns the first primary model that `agents` name, with its config key."""
    for agent in agents:
        for node, name in ((agent, "model"), (agent.peek("model"), "primary")):
            if node.text(name):
                return node.text(name), node.key(name)
    return None


def _api_of(scope: Scope, written: str, key: str) -> ModelApi:
    known = scope.defaults.peek("models").values.items()
    aliases = {str(v.get("alias")).lower(): ref for ref, v in known if isinstance(v, dict)}
    provider, slash, model = aliases.get(written.lower(), written).partition("/")
    if not slash:
        provider, model = "", provider
    for name, node in _providers(scope).children():
        if name.lower() == provider.lower() or (not provider and _entry(node, model)):
            found = _of_provider(name, node, model)
            return found._replace(key=found.key or key)
    return ModelApi(_BUILT_IN.get(provider.lower(), ""), key)


def _entry(provider: ConfigNode, model: str) -> list[ConfigNode]:
    return [node for node in provider.listed("models") if node.text("id") == model]


def _of_provider(name: str, provider: ConfigNode, model: str) -> ModelApi:
    for node in (*_entry(provider, model), provider):
        if node.text("api"):
            return ModelApi(node.text("api"), node.key("api"))
    custom = _CUSTOM if "baseUrl" in provider else ""
    return ModelApi(_BUILT_IN.get(name.lower(), custom), provider.path)
