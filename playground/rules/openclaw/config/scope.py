"""Which objects of a config apply to a channel and an account."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode, shown_name
from playground.rules.openclaw.config.fragments import has_channel_parts
from playground.rules.openclaw.config.names import LEGACY_IN_CHANNEL, NOT_CHANNELS, STREAMING_KEYS

_MAX_ENTRIES = 200
_TOKENS = ("botToken", "tokenFile", "token")
_NARROWER = ("peer", "guildId", "teamId", "roles")


class Scope(NamedTuple):
    """Each list holds the objects that may set a key, the strongest first."""

    root: ConfigNode
    defaults: ConfigNode  # agents.defaults
    agents: list[ConfigNode]  # the one that answers, if the file has it, and then the defaults
    guests: list[ConfigNode]  # the agents that are bound to single chats
    channels: list[ConfigNode]
    streamings: list[ConfigNode]  # for the switches
    coalesces: list[ConfigNode]  # the channel's own

    @property
    def delays(self) -> list[ConfigNode]:
        return [node.child("humanDelay") for node in self.agents]


def channels_of(root: ConfigNode) -> dict[str, ConfigNode]:
    channels = _limited(root.child("channels"))
    return {
        name: node
        for name, node in channels.children()
        if name not in NOT_CHANNELS and name not in STREAMING_KEYS
    }


def channel_of(root: ConfigNode, channel_key: str) -> ConfigNode:
    """In a fragment that names no channel, the keys at the top are the channel's."""
    is_loose = has_channel_parts(root.values) and not channels_of(root)
    return root if is_loose else root.child("channels").child(channel_key)


def accounts_of(channel: ConfigNode) -> list[str]:
    """Returns the account names, default first. A token on the channel itself adds "default"."""
    names = [name for name, _ in _limited(channel.child("accounts")).children()]
    if names and "default" not in names and any(token in channel for token in _TOKENS):
        names.append("default")
    return sorted(names, key=lambda n: (n != channel.values.get("defaultAccount"), n != "default"))


def _gateway_id(account: str) -> str:
    """Returns the id in `openclaw channels list`: "Ops Bot" is ops-bot, and 客服 is default."""
    return re.sub(r"[^a-z0-9_-]+", "-", account.lower()).strip("-") or "default"


def id_notices(channel_key: str, account: str | None) -> Iterator[Notice]:
    if (
        channel_key == "telegram"
        and account
        and _gateway_id(account) == "default" != account.lower()
    ):
        message = Phrase(
            "The gateway does not start the account {key}, although the file validates: its id "
            "needs a Latin letter or a digit. Give it such an id, and keep this one as its name.",
            key=shown_name(account),
        )
        yield Notice("", message, kind="ignored")


def agents_of(root: ConfigNode) -> list[tuple[str, ConfigNode]]:
    """Returns each agent's id and node, the default agent first."""
    agents = root.child("agents")
    found = [*agents.child("entries").children()]
    found += [(node.text("id"), node) for node in agents.listed("list")]
    if len(found) > _MAX_ENTRIES:
        raise _too_many(agents)
    return sorted(found, key=lambda e: (e[1].values.get("default") is not True, e[0] != "main"))


def scope_of(root: ConfigNode, channel_key: str, account: str | None) -> Scope:
    """Returns the objects that apply to `account`, or to the channel if that is None."""
    channels = _channel_nodes(channel_of(root, channel_key), account) if channel_key else []
    streamings = [_migrated(node) for node in channels]
    coalesces = [node.child("block").child("coalesce") for node in streamings]
    if channel_key == "telegram":  # an account's object replaces the channel's as a whole
        streamings = [node for node in streamings if node.exists][:1]
    coalesces = [node for node in coalesces if node.exists]
    defaults = root.child("agents").child("defaults")
    own, guests = routed_agents(root, channel_key, account)
    return Scope(root, defaults, [*own, defaults], guests, channels, streamings, coalesces)


def routed_agents(
    root: ConfigNode, channel_key: str, account: str | None
) -> tuple[list[ConfigNode], list[ConfigNode]]:
    """The agent that answers the account, if any, and those bound to some of its chats."""
    agents = {name.lower(): node for name, node in agents_of(root)}
    exact, wide, guests = [], [], []
    for binding in root.listed("bindings"):
        match, agent = binding.peek("match"), agents.get(binding.text("agentId").lower())
        bound = match.text("accountId")
        if agent is None or match.text("channel").lower() != channel_key:
            continue
        if bound != "*" and _gateway_id(bound) != _gateway_id(account or ""):
            continue
        if any(name in match for name in _NARROWER):
            guests.append(agent)
        elif bound == "*":
            wide.append(agent)
        else:
            exact.append(agent)
    return [*exact, *wide, *agents.values()][:1], guests


def no_channel(root: ConfigNode, channel: str) -> InputError:
    return InputError(
        Phrase(
            "{file} has no channel {channel}; it has: {names}",
            file=root.file,
            channel=channel,
            names=_listing(channels_of(root)),
        )
    )


def no_account(channel: ConfigNode) -> InputError:
    return InputError(
        Phrase(
            "{file}: {key} has no such account; it has: {names}",
            file=channel.file,
            key=channel.key("accounts"),
            names=_listing(accounts_of(channel)),
        )
    )


def _listing(names: Iterable[str]) -> str:
    return ", ".join(map(shown_name, islice(names, 20))) or Phrase("none")


def _channel_nodes(channel: ConfigNode, account: str | None) -> list[ConfigNode]:
    if account is None:
        return [channel]
    if account not in (accounts_of(channel) or ["default"]):
        raise no_account(channel)
    return [channel.child("accounts").child(account), channel]


def _migrated(channel: ConfigNode) -> ConfigNode:
    """Returns `streaming` as `openclaw doctor` would migrate it. Current keys beat legacy ones."""
    old = {name: channel.values[name] for name in LEGACY_IN_CHANNEL if name in channel}
    if isinstance(scalar := channel.values.get("streaming"), bool | str):
        mode = scalar if isinstance(scalar, str) else "partial" if scalar else "off"
        old = {"streaming": mode, **old}
    streaming = (channel.peek if "streaming" in old else channel.child)("streaming")
    values, written = dict(streaming.values), {}
    for name, value in old.items():
        *parents, leaf = LEGACY_IN_CHANNEL.get(name, "streaming.mode").split(".")[1:]
        target = values
        for parent in parents:
            target[parent] = dict(replace(streaming, values=target).child(parent).values)
            target = target[parent]
        if target.get(leaf) is None:
            target[leaf] = value
            written[".".join((streaming.path, *parents, leaf))] = channel.key(name)
    return replace(streaming, values=values, exists=streaming.exists or bool(old), legacy=written)


def _limited(node: ConfigNode) -> ConfigNode:
    if len(node.values) > _MAX_ENTRIES:
        raise _too_many(node)
    return node


def _too_many(node: ConfigNode) -> InputError:
    return InputError(
        Phrase(
            "{file}: {key} has more than the limit of {limit} entries",
            file=node.file,
            key=node.path,
            limit=_MAX_ENTRIES,
        )
    )
