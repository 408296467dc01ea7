"""Runs the native rules: limits the settings, picks a lane and reports unused settings."""

from functools import lru_cache

from playground.core.phrase import Phrase
from playground.lanes.derived import Derived
from playground.lanes.outcome import LaneName, Notice, Outcome, Sent
from playground.lanes.rule_features import RuleFeatures
from playground.lanes.transcript import Transcript
from playground.markdown.structure import NEVER
from playground.rules.native.block_lane import BlockLane
from playground.rules.native.preview_base import Preview
from playground.rules.native.preview_progress import ProgressPreview
from playground.rules.native.preview_text import TextPreview
from playground.settings import KEYS, NATURAL_PAUSE_MS, Settings

FEATURES = RuleFeatures(
    heeds_marker=True,
    has_reader_boundary=True,
    merges_across_tools=True,
    keeps_given_limits=True,
    blocks_beat_preview=True,
    edits_steadily=True,
)
_SIZES = [key for key in KEYS if key.endswith(("min_chars", "max_chars")) and "openclaw" not in key]
_DEFAULTS = Settings()
_OFF = (False, "off")
# These switches get a finding if they are on but have no effect.
_IN_VAIN = (
    Notice(
        "block.enabled", Phrase("block.enabled has no effect: this channel cannot stream blocks.")
    ),
    Notice(
        "preview.mode",
        Phrase(
            "preview.mode has no effect: this channel cannot edit a message. Use block streaming."
        ),
        "preview",
    ),
    Notice("typing", Phrase("typing has no effect: this channel has none.")),
)


def predict(derived: Derived, settings: Settings) -> Outcome:
    transcript = derived.transcript
    clamped = _clamped_sizes(settings)
    effective = _effective(settings, clamped)
    tools = effective.tool_summaries, effective.tool_narration
    shared = (effective.channel_limits, tools, effective.typing)
    reader = effective.block.boundary == "reader" and effective.reader
    block = derived.stage(
        (effective.block, effective.coalesce, effective.pacing, reader, shared),
        lambda: _run(BlockLane(transcript, effective, derived)),
    )
    preview = Sent()
    if _has_preview(effective):
        preview = derived.stage(
            (effective.preview, shared), lambda: _run(_preview(transcript, effective))
        )
    return Outcome(effective, _delivered(effective), block, preview, _notices(settings, clamped))


def delivered_lane(transcript: Transcript, settings: Settings) -> BlockLane | Preview:
    """The lane that reaches the chat, for a caller who drives it as the transcript grows."""
    settings = _effective(settings, _clamped_sizes(settings))
    if _delivered(settings) == "block":
        return BlockLane(transcript, settings)
    return _preview(transcript, settings)


def refusal(settings: Settings) -> None:
    """Returns None, since the native rules support every channel."""


@lru_cache(maxsize=8)  # one setting is often tried on many replies
def idle_settings(settings: Settings) -> dict[str, Phrase]:
    """The keys that change nothing as things stand, each with the reason."""
    idle: dict[str, Phrase] = {}

    def mark(reason: Phrase, *prefixes: str, but: str = "") -> None:
        for key in KEYS:
            if key.startswith(prefixes) and key != but:
                idle.setdefault(key, reason)

    channel, mode = settings.channel_limits, settings.preview.mode
    mark(Phrase("Only OpenClaw uses this."), "openclaw.")
    if not channel.blocks:
        mark(Phrase("This channel cannot stream blocks."), "block.", "coalesce.", "pacing.")
    if not settings.block.enabled:
        reason = Phrase("Block streaming is off.")
        mark(reason, "block.", "coalesce.", "pacing.", but="block.enabled")
    if settings.block.boundary == "reader":
        reason = Phrase("The reader boundary uses only the upper bound.")
        mark(reason, "block.min_chars", "block.break_preference")
        mark(Phrase("The reader boundary decides by itself when to send."), "coalesce.", "pacing.")
    else:
        reason = Phrase("Only the reader boundary uses this.")
        mark(reason, "block.first_chars", "block.max_hold_ms")
    if not settings.coalesce.enabled:
        mark(Phrase("Coalescing is off."), "coalesce.", but="coalesce.enabled")
    if settings.block.boundary == "message_end" and not settings.coalesce.enabled:
        reason = Phrase("With message_end, each block ends at the best break that fits.")
        mark(reason, "block.break_preference")
    if settings.pacing.mode == "off":
        mark(Phrase("Pacing is off."), "pacing.", but="pacing.mode")
    if settings.pacing.mode == "natural":
        reason = Phrase("Natural pauses last 0.8 to 2.5 s. Move the slider to set your own.")
        mark(reason, "pacing.min_ms", "pacing.max_ms")
    if channel.preview == "none":
        mark(Phrase("This channel cannot edit a message, so it has no preview."), "preview.")
    if not channel.typing_ms:
        mark(Phrase("This channel cannot show typing."), "typing")
    if channel.preview in ("none", "draft"):
        mark(Phrase("No message is edited on this channel."), "limits.max_edits")
    if mode == "off":
        mark(Phrase("The preview is off."), "preview.", but="preview.mode")
    if mode != "block":
        reason = Phrase("Only the preview's block mode grows in steps.")
        mark(reason, "preview.min_chars", "preview.max_chars")
    if mode == "progress":
        mark(Phrase("The progress mode sends the answer whole."), "preview.first_chars")
    elif _has_preview(settings) and not settings.streams_blocks:
        mark(
            Phrase("A preview shows all text at once, so there is none to drop."), "tool_narration"
        )
    idle.pop("block.marker", None)  # it is kept out of a preview and a final reply too
    return idle


def _has_preview(settings: Settings) -> bool:
    return settings.preview.mode != "off" and settings.channel_limits.preview != "none"


def _delivered(settings: Settings) -> LaneName:
    return "preview" if _has_preview(settings) and not settings.streams_blocks else "block"


def _preview(transcript: Transcript, settings: Settings) -> Preview:
    kind = ProgressPreview if settings.preview.mode == "progress" else TextPreview
    return kind(transcript, settings)


def _run(lane: BlockLane | Preview) -> Sent:
    lane.advance(NEVER)
    return lane.sent()


def _clamped_sizes(settings: Settings) -> dict[str, int]:
    limit = settings.channel_limits.max_size
    return {key: limit for key in _SIZES if settings.get(key) > limit} if limit else {}


def _effective(settings: Settings, clamped: dict[str, int]) -> Settings:
    pacing = settings.pacing
    if pacing.mode == "natural" and (pacing.min_ms, pacing.max_ms) != NATURAL_PAUSE_MS:
        shortest, longest = NATURAL_PAUSE_MS
        clamped = {**clamped, "pacing.min_ms": shortest, "pacing.max_ms": longest}
    return settings.updated(clamped) if clamped else settings


def _notices(settings: Settings, clamped: dict[str, int]) -> list[Notice]:
    """Returns a notice for each setting that the user changed to no effect."""
    notices = []
    pacing = settings.pacing
    for key, limit in clamped.items():
        if settings.get(key) != _DEFAULTS.get(key):
            message = Phrase(
                "{key} = {value} has no effect beyond the channel's limit of {limit}. Lower it.",
                key=key,
                value=settings.get(key),
                limit=limit,
            )
            notices.append(Notice(key, message, "preview" if "preview" in key else "block"))
    if pacing.mode == "natural" and (pacing.min_ms, pacing.max_ms) != NATURAL_PAUSE_MS:
        message = Phrase(
            "Natural pacing ignores pacing.min_ms and pacing.max_ms. Set pacing.mode to custom."
        )
        notices.append(Notice("pacing.mode", message))
    idle = idle_settings(settings)
    notices += [e for e in _IN_VAIN if e.setting in idle and settings.get(e.setting) not in _OFF]
    coalesce = settings.coalesce
    if (
        settings.block.enabled
        and settings.block.boundary != "reader"
        and coalesce.enabled
        and coalesce.max_chars <= settings.block.min_chars
    ):
        message = Phrase(
            "Coalescing only adds delay: two blocks do not fit in {size} characters. "
            "Raise coalesce.max_chars, or turn it off.",
            size=coalesce.max_chars,
        )
        notices.append(Notice("coalesce.max_chars", message))
    return notices
