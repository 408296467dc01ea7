"""Warns where OpenClaw does not do what the settings suggest, and gives the fix."""

from collections.abc import Iterator

from playground.core.phrase import Phrase
from playground.lanes import Notice
from playground.rules.openclaw.nearest import no_reader_boundary, with_fixed_boundary
from playground.rules.openclaw.rules import (
    HOLDING_APIS,
    MAX_IDLE_MS,
    GatewayRules,
    default_limit,
    resolve,
)
from playground.rules.openclaw.turn import GatewayTurn
from playground.rules.openclaw.units import SPACE
from playground.settings import NATURAL_PAUSE_MS, Settings

FATAL_KINDS = ("text_lost", "rejected")  # every long reply loses text, or the gateway won't start
_DEFAULTS = Settings()


def setting_notices(asked: Settings, rules: GatewayRules, place: str = "") -> list[Notice]:
    """Returns the warnings that apply to any reply. Fixes name keys under `place`, if given."""
    notices = [*_switches(asked, rules, place), *_limit(asked, rules)]
    if rules.flow != "off":
        if asked.block.boundary == "reader":
            notices.append(Notice("block.boundary", no_reader_boundary(asked)))
        notices += _blocks(with_fixed_boundary(asked), rules)
    if rules.delivered == "preview":
        notices += _preview(asked, rules)
    if asked.block.marker:
        message = Phrase("block.marker has no effect: OpenClaw has none, and shows it as text.")
        notices.append(Notice("block.marker", message, rules.delivered))
    return notices


def warnings_for(settings: Settings, place: str = "") -> list[Notice]:
    """Like `setting_notices`, but for use without a recording, so the API may be unknown."""
    rules = resolve(settings)
    notices = setting_notices(settings, rules, place)
    if (
        rules.flow == "blocks"
        and not settings.openclaw.api
        and rules.settings.block.boundary == "text_end"
    ):
        message = Phrase(
            "text_end has no effect if your model uses openai-completions or anthropic-messages: "
            "no block leaves before the message ends. Choose the model API (openclaw.api) to see."
        )
        notices.append(Notice("openclaw.api", message))
    # The kind is not `text_lost`, since only a reply with a tool call would lose text.
    return notices + [each._replace(kind="tool_text") for each in _before_tools(settings, rules)]


def turn_notices(turn: GatewayTurn, rules: GatewayRules) -> Iterator[Notice]:
    """Yields a warning if this reply has text before a tool call that OpenClaw may drop."""
    if any(message.tools and message.text.strip(SPACE) for message in turn.messages):
        yield from _lost_before_tools(rules)


def _before_tools(asked: Settings, rules: GatewayRules) -> Iterator[Notice]:
    yield from _lost_before_tools(rules)
    if rules.flow == "off" or rules.api in HOLDING_APIS:
        return
    if not asked.openclaw.api:
        message = Phrase(
            "Text before a tool call is never sent if your model uses openai-completions or "
            "anthropic-messages. To keep it, use the ollama or openai-responses API."
        )
        yield Notice("openclaw.api", message)
    if asked.block.boundary == "message_end":
        message = Phrase(
            "With message_end, text before a tool call is held until the model has written the "
            "whole call. To send its blocks as they come, use text_end."
        )
        yield Notice("block.boundary", message)


def _lost_before_tools(rules: GatewayRules) -> Iterator[Notice]:
    if rules.flow == "off":
        message = Phrase(
            "Without block streaming, text before a tool call does not stay in the chat. "
            "To keep it, turn block streaming on and use the ollama or openai-responses API."
        )
        yield Notice("block.enabled", message, rules.delivered, "text_lost")
    elif rules.api in HOLDING_APIS:
        message = Phrase(
            "With {api}, text before a tool call is never sent. "
            "To keep it, use the ollama or openai-responses API.",
            api=rules.api,
        )
        yield Notice("openclaw.api", message, rules.delivered, "text_lost")
    elif rules.api == "openai-responses":
        message = Phrase(
            "With openai-responses, text before a tool call is never sent "
            "if the model labels it as commentary."
        )
        yield Notice("openclaw.api", message, rules.delivered)


def _switches(asked: Settings, rules: GatewayRules, place: str) -> Iterator[Notice]:
    profile, mode = rules.profile, asked.preview.mode
    if not asked.block.enabled:
        return
    working_mode = mode if mode in profile.block_modes else profile.block_modes[0]
    fix = Phrase(
        'Set {channel}.streaming.mode to "{mode}" and {channel}.streaming.block.enabled to true.',
        channel=place or f"channels.{profile.key}",
        mode=working_mode,
    )
    if rules.flow == "last_block":
        message = Phrase(
            "Text is lost: in progress mode, which is Telegram's default, only the last block "
            "arrives. {fix}",
            fix=fix,
        )
        yield Notice("preview.mode", message, rules.delivered, "text_lost")
    elif rules.flow == "off" and mode == "off":
        message = Phrase(
            "No blocks are sent: on Telegram, streaming.mode off turns them off too. {fix}", fix=fix
        )
        yield Notice("preview.mode", message, rules.delivered, "blocks_off")
    elif rules.flow == "off":
        message = Phrase("No blocks are sent: the {mode} preview wins. {fix}", mode=mode, fix=fix)
        yield Notice("openclaw.block_switch", message, rules.delivered, "blocks_off")
    elif working_mode != mode:
        message = Phrase(
            "OpenClaw does not deliver blocks here with streaming.mode {asked}, so this run and "
            "its export use {mode}. Do the same in a config that you write by hand.",
            asked=mode,
            mode=working_mode,
        )
        yield Notice("preview.mode", message, rules.delivered)


def _limit(asked: Settings, rules: GatewayRules) -> Iterator[Notice]:
    wanted = asked.openclaw.text_limit
    if wanted and wanted > rules.text_limit and asked.channel != "none":
        message = Phrase(
            "The text limit of {value} is capped at {cap} on this channel. "
            "Lower textChunkLimit or remove it.",
            value=wanted,
            cap=default_limit(asked),
        )
        yield Notice("openclaw.text_limit", message, rules.delivered, "clamped")


def _blocks(asked: Settings, rules: GatewayRules) -> Iterator[Notice]:
    block, coalesce = rules.settings.block, asked.coalesce
    if block.boundary == "text_end" and rules.api in HOLDING_APIS:
        message = Phrase(
            "text_end has no effect with {api}: no block leaves before the message ends. "
            "For early text, use the ollama or openai-responses API, or a preview.",
            api=rules.api,
        )
        yield Notice("block.boundary", message)
    if asked.block.max_chars > block.max_chars:
        message = Phrase(
            "The block maximum of {value} is capped at the text limit, {cap}. Lower it.",
            value=asked.block.max_chars,
            cap=block.max_chars,
        )
        yield Notice("block.max_chars", message, kind="clamped")
    if block.min_chars == block.max_chars:
        message = Phrase(
            "The block minimum and maximum are both {size}, so blocks are cut in mid-word. "
            "Set a lower minimum.",
            size=block.max_chars,
        )
        yield Notice("block.min_chars", message, kind="clamped")
    if coalesce.enabled:
        yield from _coalescing(asked, rules)
        if asked.openclaw.chunk_mode == "newline":
            message = Phrase(
                "chunkMode newline does not give one bubble per paragraph, because the coalescer "
                "joins them again. For that, also set the coalescing maximum to 1."
            )
            yield Notice("openclaw.chunk_mode", message)
    if asked.pacing.mode != "off" and not rules.profile.human_delay:
        message = Phrase("OpenClaw applies no human delay on WhatsApp. Turn it off.")
        yield Notice("pacing.mode", message)
    elif asked.pacing.mode == "natural" and (
        (asked.pacing.min_ms, asked.pacing.max_ms) != NATURAL_PAUSE_MS
    ):
        message = Phrase("The natural delay ignores its minimum and maximum. Choose custom.")
        yield Notice("pacing.mode", message)


def _coalescing(asked: Settings, rules: GatewayRules) -> Iterator[Notice]:
    wanted, effective = asked.coalesce, rules.settings.coalesce
    for key in ("coalesce.min_chars", "coalesce.max_chars"):
        if effective.max_chars < asked.get(key) != _DEFAULTS.get(key):
            message = Phrase(
                "{key} of {value} is capped at the block maximum, {cap}: merging never makes a "
                "larger bubble. Lower it, or raise the block maximum.",
                key=key,
                value=asked.get(key),
                cap=effective.max_chars,
            )
            yield Notice(key, message, kind="clamped")
    if wanted.idle_ms > MAX_IDLE_MS:
        message = Phrase(
            "The idle gap of {value} ms is capped at {cap} ms. Lower it.",
            value=wanted.idle_ms,
            cap=MAX_IDLE_MS,
        )
        yield Notice("coalesce.idle_ms", message, kind="clamped")
    elif not wanted.idle_ms:
        message = Phrase(
            "An idle gap of 0 does not send at once: it removes the timer, so text waits for the "
            "maximum or the end. Use 1 ms instead."
        )
        yield Notice("coalesce.idle_ms", message)


def _preview(asked: Settings, rules: GatewayRules) -> Iterator[Notice]:
    if asked.preview.mode != "block":
        return
    if rules.profile.key == "telegram":
        message = Phrase(
            "On Telegram the block preview ignores its minimum, freezes at {size} characters and "
            "sends the rest at the end. Use the partial preview.",
            size=rules.settings.preview.max_chars,
        )
        yield Notice("preview.mode", message, "preview")
    if asked.preview.max_chars > rules.text_limit:
        message = Phrase(
            "The preview maximum of {value} is capped at the text limit, {cap}. Lower it.",
            value=asked.preview.max_chars,
            cap=rules.text_limit,
        )
        yield Notice("preview.max_chars", message, "preview", "clamped")
