"""The ways in which a reply can be delivered, and the settings that shape each."""

from typing import Literal, NamedTuple

from playground.analysis.side_names import AS_READ, AS_WRITTEN, AT_THE_END, LIVE_TYPING
from playground.settings import Settings
from playground.simulation import rules_of

WayName = Literal["text_end", "message_end", "reader", "preview"]


class Way(NamedTuple):
    title: str
    keys: tuple[str, ...]


_BLOCKS: tuple[str, ...] = ("block.break_preference", "block.min_chars", "block.max_chars")
_BLOCKS += ("coalesce.idle_ms", "coalesce.min_chars", "coalesce.max_chars")
WAYS: dict[WayName, Way] = {
    "text_end": Way(AS_WRITTEN, _BLOCKS),
    "message_end": Way(AT_THE_END, _BLOCKS),
    "reader": Way(AS_READ, ("block.first_chars", "block.max_hold_ms", "block.max_chars")),
    "preview": Way(LIVE_TYPING, ("preview.mode", "preview.interval_ms", "preview.first_chars")),
}


def way_of(settings: Settings) -> WayName:
    if settings.streams_blocks:
        return settings.block.boundary
    has_preview = settings.preview.mode != "off" and settings.channel_limits.preview != "none"
    return "preview" if has_preview else "message_end"


def possible_ways(settings: Settings) -> list[WayName]:
    channel = settings.channel_limits
    lacking = {
        "reader": not rules_of(settings).FEATURES.has_reader_boundary,
        "preview": channel.preview == "none",
    }
    return [name for name in WAYS if not lacking.get(name)]
