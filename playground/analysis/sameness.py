"""Explains in plain words why the two sides of a comparison give the same result."""

from collections.abc import Sequence

from playground.analysis.amounts import LEAST_SHOWN_MS
from playground.analysis.run import Run
from playground.core.phrase import Phrase
from playground.settings import Settings

_OF_BUBBLES = ("block", "coalesce", "pacing")


def why_same(a: Run, b: Run, asked: Sequence[object] = ()) -> Phrase | None:
    """Returns why the chats look the same, or None if they differ or are both empty.

    `asked` holds the settings as the user gave them, before each run applied its limits.
    """
    apart_ms = _apart_ms(a, b)
    if apart_ms is None or apart_ms >= LEAST_SHOWN_MS:
        return None
    keys = a.settings.differences(b.settings)
    if a.observed or b.observed:
        reason = Phrase("The bot does just what the simulation predicts.")
    elif apart_ms:
        reason = Phrase("Their times differ by less than a tenth of a second.")
    elif keys:
        # An unused setting must not hide the explanation for a setting that is in use.
        reasons = [why_unused(key, a, b) for key in keys]
        used = [key for key, unused in zip(keys, reasons, strict=True) if not unused]
        reason = _without_effect(used[0], a, b) if used else next(filter(None, reasons))
    elif len({each for each in asked if isinstance(each, Settings)}) > 1:
        reason = Phrase("The app's limits reduce both to the same settings.")
    else:
        reason = Phrase("They have the same settings.")
    return Phrase("Both sides come out the same. {reason}", reason=reason)


def _apart_ms(a: Run, b: Run) -> float | None:
    """Returns the largest timing difference, or None if bubbles, edits or cost differ."""
    ours, theirs = a.delivered_lane, b.delivered_lane
    one, other = ours.metrics, theirs.metrics
    counts = ((each.bubbles, each.edits, each.cost) for each in (one, other))
    if not one.bubbles or len(set(counts)) > 1:
        return None
    pairs = list(zip(ours.bubbles, theirs.bubbles, strict=True))
    if any(left.text != right.text for left, right in pairs):
        return None
    mean_ms = abs((one.latency_mean_ms or 0) - (other.latency_mean_ms or 0))
    return max(mean_ms, *(abs(left.t - right.t) for left, right in pairs))


def why_unused(key: str, a: Run, b: Run) -> Phrase | None:
    """Returns why `key` affects neither side's delivery, or None if it is in use."""
    section = key.partition(".")[0]
    if section in _OF_BUBBLES:
        if any(each.kind == "blocks_off" for run in (a, b) for each in run.notices):
            return Phrase("Set up like this, OpenClaw does not send a reply in parts.")
        if a.delivered == b.delivered == "preview":
            return Phrase("Both keep updating one message, and what differs is about bubbles.")
    if key in a.idle and key in b.idle:
        return a.idle[key]
    if section == "preview" and a.delivered == b.delivered == "block":
        return Phrase("Both send finished bubbles, and what differs is about live updates.")
    if key in ("tool_summaries", "coalesce.across_tools") and not a.transcript.tools:
        return Phrase("What differs is about tools, and this reply uses none.")
    is_unread = section == "reader" and all(e.settings.block.boundary != "reader" for e in (a, b))
    if is_unread or not (a.settings.applies(key) or b.settings.applies(key)):
        return Phrase("The settings that differ are switched off on both sides.")
    return None


def _without_effect(key: str, a: Run, b: Run) -> Phrase:
    """Why this key changes nothing in this reply."""
    section, bubbles = key.partition(".")[0], a.delivered_lane.bubbles
    made = [run.block.delivery.blocks for run in (a, b)]
    if key == "typing":
        return Phrase("Only the typing indicator differs.")
    if section in ("channel", "limits"):
        return Phrase("This reply stays within the limits of both.")
    if a.delivered == "preview":
        return Phrase("What differs changes nothing in this reply.")
    if section == "pacing" and len(bubbles) == 1:
        return Phrase("There is only one bubble, so no pause is made.")
    if len(a.transcript.answer) <= min(run.settings.block.min_chars for run in (a, b)):
        return Phrase("The reply is too short to be sent in parts.")
    if all(each.t >= a.transcript.last_ms for blocks in made for each in blocks):
        if a.settings.rules == b.settings.rules == "openclaw" and len(made[0]) > 1:
            return Phrase("With this kind of model, OpenClaw sends nothing before the reply ends.")
        if key == "block.boundary" or len(bubbles) == 1:
            return Phrase("The whole reply is written before any part of it is ready to send.")
    if section == "coalesce" and len(made[0]) == len(bubbles):
        return Phrase("No two parts of this reply are gathered into one bubble.")
    if [each.text for each in made[0]] != [each.text for each in made[1]] or len(bubbles) == 1:
        return Phrase("The parts follow so closely that they are gathered into the same bubbles.")
    if section in ("block", "rules"):
        return Phrase("Both cut this reply at the same places.")
    return Phrase("What differs changes nothing in this reply.")
