"""The settings that change nothing under OpenClaw's rules, and why."""

from functools import lru_cache

from playground.core.phrase import Phrase
from playground.rules.openclaw.rules import HOLDING_APIS, PROFILES, block_flow
from playground.settings import KEYS, Settings

_BLOCK_KEYS = [
    key
    for key in KEYS
    if key.startswith(("block.", "coalesce.", "pacing.")) and key != "block.enabled"
]
_PREVIEW_KEYS = [key for key in KEYS if key.startswith("preview.")]
_NEVER_USED = {
    "tool_summaries": Phrase("OpenClaw's tool summaries are not predicted."),
    "coalesce.across_tools": Phrase("OpenClaw always sends held text before a tool starts."),
    "block.first_chars": Phrase("Only the reader boundary uses this."),
    "block.marker": Phrase("OpenClaw has no cut marker, and shows it as text."),
    **dict.fromkeys(
        (key for key in KEYS if key.startswith("limits.")),
        Phrase("OpenClaw uses its own limits for each channel."),
    ),
}


@lru_cache(maxsize=8)  # one setting is often tried on many replies
def idle_settings(settings: Settings) -> dict[str, Phrase]:
    """The controls that change nothing, each with the reason."""
    return _NEVER_USED | _idle_in_preview(settings) | _idle_in_blocks(settings) | _foreign(settings)


def _idle_in_blocks(settings: Settings) -> dict[str, Phrase]:
    if not settings.block.enabled:
        keys = [*_BLOCK_KEYS, "openclaw.block_switch"]
        return dict.fromkeys(keys, Phrase("Block streaming is off."))
    if block_flow(settings) == "off" and settings.preview.mode == "off":
        return dict.fromkeys(
            _BLOCK_KEYS, Phrase("On Telegram, streaming.mode off also turns block streaming off.")
        )
    if settings.block.boundary == "reader":
        keys = [key for key in _BLOCK_KEYS if key not in ("block.boundary", "block.max_chars")]
        keys.remove("block.max_hold_ms")  # it sizes the blocks that stand in
        reason = Phrase("OpenClaw has no reader boundary, so the nearest fixed settings stand in.")
        return dict.fromkeys(keys, reason)
    idle = {"block.max_hold_ms": Phrase("Only the reader boundary uses this.")}
    if settings.openclaw.api in HOLDING_APIS:
        idle["block.boundary"] = Phrase(
            "With {api} no block leaves before the message ends.", api=settings.openclaw.api
        )
    if not settings.coalesce.enabled:
        keys = ["coalesce.idle_ms", "coalesce.min_chars", "coalesce.max_chars"]
        idle |= dict.fromkeys(keys, Phrase("Coalescing is off."))
    elif not settings.coalesce.idle_ms:
        idle["coalesce.min_chars"] = Phrase(
            "An idle gap of 0 removes the timer, so text is held until the maximum."
        )
    if not PROFILES[settings.channel].human_delay:
        keys = ["pacing.mode", "pacing.min_ms", "pacing.max_ms", "pacing.seed"]
        idle |= dict.fromkeys(keys, Phrase("OpenClaw applies no human delay on WhatsApp."))
    elif settings.pacing.mode != "custom":
        keys = ["pacing.min_ms", "pacing.max_ms"]
        idle |= dict.fromkeys(keys, Phrase("Only custom pacing uses this."))
        if settings.pacing.mode == "off":
            idle["pacing.seed"] = Phrase("Pacing is off.")
    return idle


def _idle_in_preview(settings: Settings) -> dict[str, Phrase]:
    profile, mode = PROFILES[settings.channel], settings.preview.mode
    if not profile.has_preview:
        return dict.fromkeys(_PREVIEW_KEYS, Phrase("OpenClaw has no preview on WhatsApp."))
    if mode == "off":
        keys = [key for key in _PREVIEW_KEYS if key != "preview.mode"]
        return dict.fromkeys(keys, Phrase("The preview is off."))
    idle: dict[str, Phrase] = {}
    if profile.throttle_ms:
        keys = ["preview.interval_ms", "preview.first_chars"]
        idle |= dict.fromkeys(keys, Phrase("OpenClaw has no setting for this."))
    steps = ["preview.min_chars", "preview.max_chars"]
    if mode != "block":
        idle |= dict.fromkeys(steps, Phrase("Only the block preview uses this."))
    elif profile.key == "slack":
        idle |= dict.fromkeys(steps, Phrase("On Slack the block preview only appends."))
    elif profile.key == "telegram":
        idle["preview.min_chars"] = Phrase("On Telegram the block preview uses only the maximum.")
    return idle


def _foreign(settings: Settings) -> dict[str, Phrase]:
    profile, idle = PROFILES[settings.channel], {}
    if profile.key != "discord":
        idle["openclaw.max_lines"] = Phrase("Only Discord has a cap on lines.")
    if profile.key != "telegram":
        idle["openclaw.rich_messages"] = Phrase("Only Telegram has rich messages.")
    if not profile.key:
        idle["openclaw.text_limit"] = Phrase("Channel none has no limit.")
    if not profile.key or not profile.has_preview:
        idle["openclaw.block_switch"] = Phrase("Every switch works on this channel.")
    return idle
