"""Predicts OpenClaw's calls in both lanes, picks the delivered lane and collects warnings."""

from playground.core.phrase import Phrase
from playground.lanes import Derived, Notice, Outcome, RuleFeatures
from playground.rules.openclaw.block_lane import block_stream, final_reply
from playground.rules.openclaw.notices import setting_notices, turn_notices
from playground.rules.openclaw.preview_lane import preview
from playground.rules.openclaw.rules import PROFILES, resolve
from playground.rules.openclaw.turn import GatewayTurn
from playground.settings import CHANNELS, Settings
from playground.wire.directives import DIRECTIVES

FEATURES = RuleFeatures(internals=DIRECTIVES)


def refusal(settings: Settings) -> Phrase | None:
    if settings.channel in PROFILES:
        return None
    return Phrase(
        "This program cannot predict what OpenClaw sends on {channel}. Choose another channel, "
        "or a custom bot (rules = native).",
        channel=CHANNELS[settings.channel].title,
    )


def predict(derived: Derived, settings: Settings) -> Outcome:
    turn, rules = derived.part(GatewayTurn), resolve(settings, derived.recording.api)
    lane = rules.delivered
    # Blocks that lose to a preview are shown as the what-if.
    streams = rules.flow != "off" or (settings.block.enabled and lane == "preview")
    effective = rules.settings
    shared = (effective.channel, effective.openclaw)
    blocks = derived.stage(
        (effective.block, effective.coalesce, effective.pacing, streams, rules.flow, shared),
        lambda: block_stream(derived, turn, rules) if streams else final_reply(turn, rules),
    )
    drafts = derived.stage((effective.preview, shared), lambda: preview(turn, rules))
    notices = [*setting_notices(settings, rules), *turn_notices(turn, rules)]
    if not settings.openclaw.api and rules.api != derived.recording.api and rules.flow != "off":
        message = Phrase(
            "This recording names none of OpenClaw's model APIs, so it is predicted as ollama. "
            "Choose your model's API: with two of the four, no block leaves early."
        )
        notices.append(Notice("openclaw.api", message, lane, "api_assumed"))
    return Outcome(effective, lane, blocks, drafts, notices)
