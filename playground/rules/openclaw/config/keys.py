"""The streaming keys that the gateway refuses, wherever in a config they stand."""

import difflib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode
from playground.rules.openclaw.config.names import (
    AGENT_KEYS,
    CHANNEL_KEYS,
    CHAT_LISTS,
    COVERED,
    LEGACY_IN_CHANNEL,
    ONE_CHANNEL_KEYS,
    STREAMING_KEYS,
)
from playground.rules.openclaw.config.scope import agents_of, channel_of, channels_of

_MAX_NOTICES = 100
# The channels whose keys were put through `openclaw config validate`.
_VALIDATED = (*COVERED, "feishu", "matrix")
_CHUNK = dict.fromkeys(("minChars", "maxChars", "breakPreference"))
_COALESCE = dict.fromkeys(("minChars", "maxChars", "idleMs"))
_DELAY = dict.fromkeys(("mode", "minMs", "maxMs"))
_AGENT_SHAPE: dict[str, Any] = {
    **dict.fromkeys(AGENT_KEYS),
    "blockStreamingChunk": _CHUNK,
    "blockStreamingCoalesce": _COALESCE,
    "humanDelay": _DELAY,
}
_WHATSAPP_SHAPE: dict[str, Any] = {
    "chunkMode": None,
    "block": {"enabled": None, "coalesce": _COALESCE},
}
_STREAMING_SHAPE: dict[str, Any] = {
    **_WHATSAPP_SHAPE,
    "mode": None,
    "preview": {"chunk": _CHUNK, "toolProgress": None, "commandText": None},
    "progress": None,
}
_SHAPES = {
    "telegram": _STREAMING_SHAPE,
    "discord": _STREAMING_SHAPE,
    "slack": {**_STREAMING_SHAPE, "nativeTransport": None},
    "whatsapp": _WHATSAPP_SHAPE,
}


def refused_keys(root: ConfigNode, chosen: str = "") -> list[Notice]:
    """Returns notices for the keys that the gateway refuses; any one stops it from starting.

    `chosen` is the channel to assume if the file names none.
    """
    channels = channels_of(root) or ({chosen: channel_of(root, chosen)} if chosen else {})
    found = list(islice(_in_file(root, channels), _MAX_NOTICES + 1))
    if len(found) > _MAX_NOTICES:
        message = Phrase("There are more. openclaw config validate lists them.")
        found[-1] = Notice("", message, kind=found[-1].kind)
    return found


def _in_file(root: ConfigNode, channels: dict[str, ConfigNode]) -> Iterator[Notice]:
    agents, above = root.child("agents"), root.child("channels")
    defaults = agents.child("defaults")
    home = f"channels.{next(iter(channels)) if len(channels) == 1 else 'NAME'}"
    if "agent" in root:
        message = Phrase(
            "{old} is a legacy key and is not read. Use {new}.", old="agent", new="agents.defaults"
        )
        yield Notice("", message, kind="legacy")
    if "list" in agents:
        yield _legacy("agents.list", "agents.entries")
    for node in (root, agents, defaults, above, root.peek("models")):
        yield from _included(node)
    strangers = [agents, above, above.peek("defaults"), *root.listed("bindings")]
    for node in [root, *strangers] if channels_of(root) else strangers:
        yield from _misplaced(node, home)
    yield from _misplaced(defaults, home, allowed=AGENT_KEYS)
    # agents.defaults has many other keys, so only near misses of ours are unknown there.
    ours = {
        name: value
        for name, value in defaults.values.items()
        if name.lower().startswith(("blockstream", "humandelay"))
        and (name in AGENT_KEYS or name.partition(".")[0] not in STREAMING_KEYS)
    }
    yield from _unknown(replace(defaults, values=ours), _AGENT_SHAPE)
    for _, agent in agents_of(root):
        yield from _misplaced(agent, home, allowed=("humanDelay",))
        yield from _unknown(agent.peek("humanDelay"), _DELAY)
    for name, channel in channels.items():
        for node in (channel, *(node for _, node in channel.peek("accounts").children())):
            yield from _in_channel(node, name)


def _in_channel(node: ConfigNode, channel: str) -> Iterator[Notice]:
    """`node` is the channel or one of its accounts."""
    home = node.path or f"channels.{channel}"
    if node.path:
        yield from _included(node)
    if channel not in _VALIDATED:
        for chat in _chats(node):
            for name in _streaming_keys(chat):
                message = Phrase(
                    "Whether {key} is read there is not known. Run openclaw config validate.",
                    key=chat.key(name),
                )
                yield Notice("", message, kind="not_covered")
        return
    for chat in _chats(node):
        yield from _misplaced(chat, home)
    for old, new in LEGACY_IN_CHANNEL.items():
        if old in node:
            yield _legacy(node.key(old), f"{home}.{new}")
    if isinstance(node.values.get("streaming"), bool | str):
        yield _legacy(node.key("streaming"), f"{home}.streaming.mode")
    if channel in _SHAPES:
        yield from _misplaced(node, home, allowed=CHANNEL_KEYS)
        yield from (
            _unwanted(node.key(name))
            for name, owner in ONE_CHANNEL_KEYS.items()
            if name in node and owner != channel
        )
        yield from _unknown(node.peek("streaming"), _SHAPES[channel])


def _chats(node: ConfigNode) -> Iterator[ConfigNode]:
    """Yields the groups, guilds, topics and direct chats under `node`, at any depth."""
    yield from (node.peek(name) for name in ("dm", "thread") if name in node)
    for name in CHAT_LISTS:
        if name in node and (node.path or name != "channels"):
            for _, chat in node.peek(name).children():
                yield chat
                yield from _chats(chat)


def _streaming_keys(node: ConfigNode) -> list[str]:
    return [name for name in node.values if name.partition(".")[0] in STREAMING_KEYS]


def _misplaced(node: ConfigNode, home: str, allowed: tuple[str, ...] = ()) -> Iterator[Notice]:
    """Reports streaming keys that do not belong in `node`. Channel keys belong at `home`."""
    for name in _streaming_keys(node):
        if name in allowed:
            continue
        first = name.partition(".")[0]
        is_agents = first in AGENT_KEYS and (
            first not in LEGACY_IN_CHANNEL or "agents" in node.place
        )
        if first in allowed:
            message = Phrase(
                "OpenClaw rejects the dotted key {key}, so the gateway does not start. "
                "Write it as nested objects.",
                key=node.key(name),
            )
        elif is_agents:
            message = Phrase(
                "OpenClaw rejects {key}, so the gateway does not start. Move it to {place}, "
                "where it holds for every agent and channel.",
                key=node.key(name),
                place=f"agents.defaults.{first}",
            )
        else:
            message = Phrase(
                "OpenClaw rejects {key}, so the gateway does not start. Move it to {place}, "
                "where it holds for all the chats there.",
                key=node.key(name),
                place=f"{home}.{LEGACY_IN_CHANNEL.get(first, first)}",
            )
        yield Notice("", message, kind="rejected")


def _included(node: ConfigNode) -> Iterator[Notice]:
    if "$include" in node:
        message = Phrase(
            "{key} is not followed. Open the included file, or paste its streaming keys here.",
            key=node.key("$include"),
        )
        yield Notice("", message, kind="ignored")


def _legacy(old: str, new: str) -> Notice:
    message = Phrase(
        "{old} is a legacy key, read here as {new}. The gateway may refuse to start until you "
        "rename it or run openclaw doctor --fix.",
        old=old,
        new=new,
    )
    return Notice("", message, kind="legacy")


def _unwanted(key: str) -> Notice:
    message = Phrase("OpenClaw rejects the key {key}. Remove it.", key=key)
    return Notice("", message, kind="rejected")


def _unknown(node: ConfigNode, shape: Mapping[str, Any]) -> Iterator[Notice]:
    yield from _included(node)
    for name in node.values:
        if name in shape:
            if name not in node:
                message = Phrase("OpenClaw rejects null for {key}. Remove it.", key=node.key(name))
                yield Notice("", message, kind="rejected")
            if shape[name]:
                yield from _unknown(node.peek(name), shape[name])
        elif close := difflib.get_close_matches(name[:80], shape, n=1):
            message = Phrase(
                "OpenClaw rejects the key {key}. Did you mean {known}?",
                key=node.key(name),
                known=close[0],
            )
            yield Notice("", message, kind="rejected")
        elif name != "$include":
            yield _unwanted(node.key(name))
