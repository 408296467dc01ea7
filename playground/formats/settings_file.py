"""Settings as TOML."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.formats.files import fault, name_of, read_text, write_atomically
from playground.settings import KEYS, RANGES, Settings
from playground.settings.model import Tables
from playground.wire.values import MAX_DEPTH, too_deep

MAX_SETTINGS_CHARS = 100_000


def load_settings(path: str | Path, channel: str | None = None) -> Settings:
    """Loads the top-level settings, overridden by the table for `channel` or the file's channel."""
    name, text = name_of(path), read_text(path)
    if not text.strip():
        raise fault(name, Phrase("it is empty"))
    try:
        settings = _settings(_table(text))
    except InputError as error:
        raise fault(name, error.message) from None
    return settings if channel is None else settings.for_channel(channel)


def _settings(values: dict[str, object]) -> Settings:
    tables = values.pop("channels", {})
    common, channels = Settings.from_dict(values), {}
    if not isinstance(tables, dict) or not all(isinstance(each, dict) for each in tables.values()):
        raise InputError(Phrase("channels must hold tables, such as [channels.feishu]"))
    for name, table in tables.items():
        try:
            own = common.for_channel(name)
            channels[own.channel] = own.updated(table)
            if channels[own.channel].channel != own.channel:
                raise InputError(Phrase("a table cannot name another channel"))
        except InputError as error:
            raise fault(f"channels.{name[:40]}", error.message) from None
    return Tables(common, channels, common).of(common.channel) if channels else common


def channels_of(settings: Settings) -> list[Settings]:
    """Returns `settings`, followed by the settings of each other channel in the same file."""
    names = settings.tables.channels if settings.tables else ()
    return [settings, *(settings.for_channel(each) for each in names if each != settings.channel)]


def _table(text: str) -> dict[str, object]:
    if len(text) > MAX_SETTINGS_CHARS:
        most = f"{MAX_SETTINGS_CHARS:,}"
        raise InputError(Phrase("too long for settings: over {count} characters", count=most))
    # tomllib takes quadratic time and memory over the dots of one key.
    if any(line.count(".") > MAX_DEPTH and line.lstrip()[0] != "#" for line in text.split("\n")):
        raise too_deep()
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise InputError(Phrase("not valid TOML: {detail}", detail=str(error)[:200])) from None


def dump_settings(*channels: Settings, common: Settings | None = None) -> str:
    """Returns TOML. With several channels, the top level is `common` or their shared values."""
    import tomli_w

    first = channels[0]
    if len(channels) == 1:
        return tomli_w.dumps(first.to_dict())
    common = (common or _agreed(channels)).updated({"channel": first.channel})
    tables = {each.channel: each.to_dict(unlike=common) for each in channels}
    for table in tables.values():
        table.pop("channel", None)
    return tomli_w.dumps(common.to_dict() | {"channels": tables})


def _agreed(channels: Sequence[Settings]) -> Settings:
    first = channels[0]
    differing = {key for each in channels for key in each.differences(first)}
    differing |= {key for pair in RANGES if differing & set(pair) for key in pair}
    return Settings.from_dict({key: first.get(key) for key in KEYS if key not in differing})


def save_settings(settings: Settings, path: str | Path) -> None:
    write_atomically(path, dump_settings(settings))
