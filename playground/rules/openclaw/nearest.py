"""Approximates the reader boundary with fixed settings, since OpenClaw does not have it."""

from typing import Any

from playground.core.phrase import Phrase
from playground.settings import Settings


def nearest_fixed(settings: Settings) -> dict[str, Any]:
    """Blocks sent at once, each about as long as what is read during the longest hold."""
    block = settings.block
    size = settings.reader.chars_per_s * block.max_hold_ms // 1000
    room = min(block.max_chars, settings.channel_limits.max_size or block.max_chars)
    return {
        "block.boundary": "text_end",
        "block.min_chars": max(min(size, room // 2), 1),
        "block.break_preference": "paragraph",
        "coalesce.enabled": False,
        "pacing.mode": "off",
    }


def with_fixed_boundary(settings: Settings) -> Settings:
    is_fixed = settings.block.boundary != "reader"
    return settings if is_fixed else settings.updated(nearest_fixed(settings))


def no_reader_boundary(settings: Settings) -> Phrase:
    return Phrase(
        "OpenClaw has no reader boundary. The nearest fixed settings stand in for it: text_end at "
        "paragraphs, a minimum of {size} characters, and no coalescing or pacing.",
        size=nearest_fixed(settings)["block.min_chars"],
    )
