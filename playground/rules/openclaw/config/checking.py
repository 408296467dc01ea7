"""Reports the settings that an OpenClaw config gives on each of its channels and accounts."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.config.file import ConfigNode, shown_name, shown_value
from playground.rules.openclaw.config.fragments import parse
from playground.rules.openclaw.config.keys import refused_keys
from playground.rules.openclaw.config.names import (
    AGENT_KEYS,
    BUILT_IN_CHANNELS,
    CHANNEL_KEYS,
    COVERED,
    OTHER_NAMES,
    not_covered,
)
from playground.rules.openclaw.config.reading import Decision, ImportedConfig, read_scope
from playground.rules.openclaw.config.scope import (
    accounts_of,
    channel_of,
    channels_of,
    id_notices,
    no_account,
    no_channel,
    routed_agents,
    scope_of,
)
from playground.rules.openclaw.rules import PROFILES
from playground.settings import Settings

_MAX_KEYS = 100


class ConfigReport(NamedTuple):
    """One account of a channel. It holds no secret."""

    channel: str | None  # None: the file names no channel
    account: str | None
    state: Literal["predicted", "not_covered", "disabled"]
    decisions: Sequence[Decision]  # without a prediction, the keys as they are written
    notices: Sequence[Notice]  # for this account only; `Config.notices` covers the whole file
    imported: ImportedConfig | None = None


class Config:
    """A parsed config. It holds the file's secrets, so do not keep it; its results hold none."""

    def __init__(self, text: str, name: str) -> None:
        self._root, self._moves, _ = parse(text, name)
        self._channels = channels_of(self._root)

    @property
    def channels(self) -> list[str]:
        """The file's channel names: enabled ones first, and among those, the predictable ones."""
        off = {name: node.is_disabled for name, node in self._channels.items()}
        return sorted(off, key=lambda name: (off[name], name not in COVERED))

    def has(self, channel: str) -> bool:
        return self._key(channel) in self._channels

    def usual_channel(self, current: str) -> str:
        """`current`, unless it is missing or off and another channel has a prediction."""
        covered = [name for name in self._channels if name in COVERED]
        live = [name for name in covered if not self._channels[name].is_disabled] or covered
        return current if self._key(current) in live or not live else live[0]

    def accounts(self, channel: str) -> dict[str, str]:
        """Each account's name with a label that is safe to show, the default account first."""
        key, labels = self._key(channel), dict[str, str]()
        for number, name in enumerate(accounts_of(channel_of(self._root, key)) if key else [], 1):
            label = shown_name(name)
            labels[name] = f"{label} ({number})" if label in labels.values() else label
        return labels

    def notices(self, channel: str = "") -> list[Notice]:
        """Returns the notices about the whole gateway. `channel` is used if the file names none."""
        return [*self._moves, *refused_keys(self._root, self._key(channel))]

    def resolve(self, base: Settings, account: str | None = None) -> ImportedConfig:
        """Returns the settings for the channel of `base`, and `account` or else the default one."""
        self._require(base.channel)
        if not self._is_covered(base.channel):
            raise InputError(not_covered(base.channel))
        key, accounts = self._key(base.channel), self.accounts(base.channel)
        account = next(iter(accounts), None) if account is None else account
        scope = scope_of(self._root, key, account)
        imported = read_scope(scope, base)
        more = [*_switched_off(scope.channels), *id_notices(key, account)]
        return replace(imported, key_notices=[*more, *imported.key_notices])

    def report(
        self, base: Settings, channel: str | None, account: str | None = None
    ) -> ConfigReport:
        """Reports on one account. `channel` may be this program's name for it, or the file's."""
        if channel is None:
            message = Phrase(
                "The file names no channel, so nothing is predicted: the same keys act "
                "differently on each. Choose the channel that your bot uses."
            )
            notices = [Notice("channel", message, kind="not_covered")]
            return ConfigReport(
                None, None, "not_covered", self._keys("", [self._root], None), notices
            )
        self._require(channel)
        key, labels = self._key(channel), self.accounts(channel)
        nodes = [channel_of(self._root, key)]
        if account in labels:
            nodes.insert(0, nodes[0].child("accounts").child(account))
        elif account not in (None, "default") or (account and labels):
            raise no_account(nodes[0])
        name, label = shown_name(channel), labels.get(account or "")
        if off := list(_switched_off(nodes)):
            return ConfigReport(name, label, "disabled", [], off)
        if not self._is_covered(channel):
            notices = [Notice("channel", not_covered(name), kind="not_covered"), *_foreign(key)]
            return ConfigReport(
                name, label, "not_covered", self._keys(key, nodes, account), notices
            )
        imported = self.resolve(base.updated({"channel": channel}), account)
        return ConfigReport(
            name, label, "predicted", imported.decisions, imported.notices, imported
        )

    def _key(self, channel: str) -> str:
        if channel in self._channels:
            return channel
        return PROFILES[channel].key if channel in PROFILES else OTHER_NAMES.get(channel, channel)

    def _is_covered(self, channel: str) -> bool:
        return channel in PROFILES and self._key(channel) == PROFILES[channel].key

    def _require(self, channel: str) -> None:
        if self._channels and self._key(channel) and not self.has(channel):
            raise no_channel(self._root, channel)

    def _keys(self, key: str, channels: list[ConfigNode], account: str | None) -> list[Decision]:
        own, _ = routed_agents(self._root, key, account)
        defaults = self._root.child("agents").child("defaults")
        sources = [(node, CHANNEL_KEYS) for node in channels]
        sources += [*((node, ("humanDelay",)) for node in own), (defaults, AGENT_KEYS)]
        found = [each for node, names in sources for each in _written(node, names)]
        return found[:_MAX_KEYS]


def import_config(
    text: str, name: str, base: Settings, *, is_chosen: bool = True
) -> ImportedConfig:
    """Imports the settings of a channel's default account.

    The channel is that of `base`. Unless `is_chosen`, one of the file's may be used instead.
    """
    config = Config(text, name)
    channel = base.channel if is_chosen else config.usual_channel(base.channel)
    if not (is_chosen or config.has(channel)) and config.channels:
        raise InputError(not_covered(shown_name(config.channels[0])))
    imported = config.resolve(base.updated({"channel": channel}))
    return replace(imported, key_notices=[*imported.key_notices, *config.notices(channel)])


def _written(node: ConfigNode, names: Sequence[str]) -> Iterator[Decision]:
    for name in names:
        if node.peek(name).exists:
            yield from _written(node.child(name), list(node.child(name).values))
        elif name in node:
            value = shown_value(node.values[name])
            yield Decision("", value, node.key(name), value)


def _switched_off(nodes: list[ConfigNode]) -> Iterator[Notice]:
    if off := [node for node in nodes if node.is_disabled]:
        message = Phrase("{key} is false, so nothing is sent there.", key=off[-1].key("enabled"))
        yield Notice("channel", message, kind="disabled")


def _foreign(key: str) -> Iterator[Notice]:
    if key in BUILT_IN_CHANNELS:
        return
    if close := difflib.get_close_matches(key.lower()[:80], BUILT_IN_CHANNELS, n=1, cutoff=0.8):
        message = Phrase(
            "OpenClaw has no channel {name} of its own. Did you mean {known}?",
            name=shown_name(key),
            known=close[0],
        )
    else:
        message = Phrase(
            "OpenClaw has no channel {name} of its own, so the file is valid only with a plugin "
            "that adds it. The plugin decides which of these keys count.",
            name=shown_name(key),
        )
    yield Notice("channel", message, kind="not_covered")
