"""OpenClaw's defaults and clamps, and which switch wins on each channel."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from playground.lanes import LaneName
from playground.rules.openclaw.nearest import with_fixed_boundary
from playground.settings import Settings
from playground.settings.keys import MAX_CHARS
from playground.settings.openclaw import Api

VERSION = "2026.9.6"
APIS: tuple[Api, ...] = get_args(Api)
HOLDING_APIS: tuple[Api, ...] = ("openai-completions", "anthropic-messages")
MAX_IDLE_MS = 5000
RICH_LIMIT = 32_768
NO_LIMIT = 4 * MAX_CHARS  # more than any reply measures, in any unit

Mode = Literal["off", "partial", "block", "progress"]
# What becomes of block streaming: it works, keeps only its last block, or is not in use.
Flow = Literal["blocks", "last_block", "off"]

# An empty config, apart from the preview mode and the coalescing minimum, which go by channel.
DEFAULTS = Settings.from_dict(
    {
        "rules": "openclaw",
        "block": {"enabled": False, "min_chars": 800, "max_chars": 1200},
        "coalesce": {"idle_ms": 1000},
        "pacing": {"mode": "off"},
    }
)


@dataclass(frozen=True, slots=True)
class GatewayProfile:
    """How the gateway treats a channel. The defaults are those of channel `none`."""

    key: str = ""  # under `channels` in openclaw.json
    text_limit: int = NO_LIMIT
    limit_is_cap: bool = False
    default_mode: Mode = "off"
    block_modes: tuple[Mode, ...] = get_args(Mode)  # those that let blocks through, best first
    coalesce_min: int | None = None  # None: the chunk minimum
    has_preview: bool = True
    throttle_ms: int | None = None  # None: as the settings say
    first_chars: int | None = None
    human_delay: bool = True


_TELEGRAM = GatewayProfile(
    "telegram", 4000, True, "progress", ("partial", "block"), throttle_ms=1000, first_chars=30
)
PROFILES = {
    "telegram": _TELEGRAM,
    "telegram-group": _TELEGRAM,
    "discord": GatewayProfile(
        "discord", 2000, True, coalesce_min=1500, throttle_ms=1200, first_chars=30
    ),
    "slack": GatewayProfile(
        "slack", 8000, True, "progress", ("off",), 1500, throttle_ms=1000, first_chars=1
    ),
    "whatsapp": GatewayProfile("whatsapp", 4000, has_preview=False, human_delay=False),
    "none": GatewayProfile(),
}


class GatewayRules(NamedTuple):
    settings: Settings  # effective values
    profile: GatewayProfile
    api: Api
    text_limit: int
    flow: Flow

    @property
    def delivered(self) -> LaneName:
        return "preview" if self.flow == "off" and self.settings.preview.mode != "off" else "block"


def resolve(asked: Settings, recording_api: str = "") -> GatewayRules:
    """Applies the gateway's limits to `asked`. An unknown API counts as ollama, which streams."""
    asked = with_fixed_boundary(asked)
    profile, limit, flow = PROFILES[asked.channel], text_limit(asked), block_flow(asked)
    api = asked.openclaw.api or next((api for api in APIS if api == recording_api), "ollama")
    block, coalesce, preview = asked.block, asked.coalesce, asked.preview
    block_max = min(block.max_chars, limit)
    coalesce_max = min(coalesce.max_chars, block_max)
    preview_max = min(preview.max_chars, limit)
    settings = replace(
        asked,
        tool_summaries=False,
        block=replace(
            block,
            enabled=flow != "off",
            min_chars=_within(block.min_chars, block_max),
            max_chars=block_max,
        ),
        coalesce=replace(
            coalesce,
            idle_ms=min(coalesce.idle_ms, MAX_IDLE_MS),
            min_chars=_within(coalesce.min_chars, coalesce_max),
            max_chars=coalesce_max,
            across_tools=False,
        ),
        pacing=asked.pacing if profile.human_delay else replace(asked.pacing, mode="off"),
        preview=replace(
            preview,
            mode=preview.mode if profile.has_preview else "off",
            interval_ms=profile.throttle_ms or preview.interval_ms,
            first_chars=profile.first_chars or preview.first_chars,
            min_chars=_within(preview.min_chars, preview_max),
            max_chars=preview_max,
        ),
        openclaw=replace(asked.openclaw, api=api, text_limit=None if limit == NO_LIMIT else limit),
    )
    return GatewayRules(settings, profile, api, limit, flow)


def default_limit(settings: Settings) -> int:
    profile = PROFILES[settings.channel]
    rich = profile.key == "telegram" and settings.openclaw.rich_messages
    return RICH_LIMIT if rich else profile.text_limit


def text_limit(settings: Settings) -> int:
    default, wanted = default_limit(settings), settings.openclaw.text_limit
    if wanted is None or settings.channel == "none":
        return default
    return min(wanted, default) if PROFILES[settings.channel].limit_is_cap else wanted


def block_flow(settings: Settings) -> Flow:
    profile, switch = PROFILES[settings.channel], settings.openclaw.block_switch
    if not settings.block.enabled:
        return "off"
    if switch == "auto" or not profile.key or not profile.has_preview:
        return "blocks"
    mode = settings.preview.mode
    if switch == "agent" and mode != "off":
        return "off"
    if mode in profile.block_modes:
        return "blocks"
    return "last_block" if (profile.key, mode) == ("telegram", "progress") else "off"


def _within(minimum: int, maximum: int) -> int:
    return max(1, min(minimum, maximum))
