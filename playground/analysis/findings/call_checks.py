"""Faults in the calls: text that is lost or doubled, and the channel's limits."""

from collections.abc import Iterator
from itertools import pairwise

from playground.analysis.findings.checked_lane import LARGER, CheckedLane, Finding
from playground.analysis.letters import without_markup
from playground.channels.budget import Budget
from playground.core.phrase import Phrase
from playground.markdown.structure import NEVER

NOTICEABLE_MS = 500
FROZEN_MS = 5000
_QUOTED_CHARS = 120
OVERTAKING_MS = 1000  # a guess, since Meta gives no figure
CLOCK_SLACK_MS = 100  # a real call is timed as it arrives, a little before or after it was meant


def _sends(subject: CheckedLane) -> int:
    return subject.delivery.calls.ops.count("send")


def coverage(subject: CheckedLane) -> Iterator[Finding]:
    for kind, size, index, start in subject.delivery.flaws if subject.is_sent else ():
        at_ms = subject.transcript.last_ms if index is None else subject.delivery.bubbles[index].t
        if kind == "lost" and index is None and 0 < subject.channel.max_messages <= _sends(subject):
            message = Phrase(
                "The last {size} characters do not fit in the {count} messages that the channel "
                "allows. Send larger bubbles, or ask for a shorter reply.",
                size=size,
                count=subject.channel.max_messages,
            )
            yield Finding("text_lost", at_ms, message, index, "limits.max_messages")
        elif kind == "lost" and subject.is_observed:
            lost = subject.transcript.text[start:].lstrip()[:size]
            quote = " ".join(lost[:_QUOTED_CHARS].split()) + "…" * (size > _QUOTED_CHARS)
            message = Phrase(
                "{size} characters of the answer never reach the chat: “{quote}”",
                size=size,
                quote=quote,
            )
            yield Finding("text_lost", at_ms, message, index)
        elif kind == "lost":
            fact = Phrase("{size} characters of the answer never reach the chat.", size=size)
            message = Phrase(
                "{fact} Check preview.mode, block.enabled and the model API.", fact=fact
            )
            yield Finding("text_lost", at_ms, message, index, "preview.mode")
        elif index is not None:
            message = Phrase(
                "Bubble {number} repeats {size} characters that were already sent.",
                number=index + 1,
                size=size,
            )
            yield Finding("text_doubled", at_ms, message, index, "preview.mode")


def rate_limit(subject: CheckedLane) -> Iterator[Finding]:
    delivery = subject.delivery
    if delivery.rate_wait_ms < NOTICEABLE_MS or not delivery.calls:
        return
    keys = LARGER if subject.lane == "block" else ("preview.interval_ms",)
    message = Phrase(
        "Calls wait {seconds} s in all for the channel's rate limit.",
        seconds=round(delivery.rate_wait_ms / 1000, 1),
    )
    held = (pair for pair in enumerate(delivery.bubbles) if pair[1].waits.rate_ms)
    index, bubble = next(held, (None, None))
    yield subject.advised("rate_limited", (bubble or delivery.calls[-1]).t, message, index, *keys)


def order(subject: CheckedLane) -> Iterator[Finding]:
    if subject.channel.keeps_order or not subject.is_sent or subject.past:
        return
    if subject.settings.pacing.mode != "off" and not subject.is_observed:
        return
    for index, (before, bubble) in enumerate(pairwise(subject.delivery.bubbles), 1):
        if bubble.t - before.t < OVERTAKING_MS:
            message = Phrase(
                "Bubble {number} leaves within a second of the one before, and this app may "
                "deliver them in another order. Turn pacing on.",
                number=index + 1,
            )
            yield Finding("out_of_order", bubble.t, message, index, "pacing.mode")
            return


def limits_passed(subject: CheckedLane) -> Iterator[Finding]:
    if not subject.is_observed or subject.past:  # what is in an export was accepted
        return
    channel, calls = subject.channel, subject.delivery.calls
    budget, early = Budget(channel), []
    streams = subject.delivery.streamed
    for call in calls:
        ledger = budget.judging(
            "start" if call.op == "send" and call.message in streams else call.op
        )
        # A bot's calls can begin before the model is asked, and a budget begins at 0.
        if (at_ms := call.t - calls[0].t) + CLOCK_SLACK_MS < ledger.free_at_ms:
            early.append(call)
        else:
            ledger.spend(at_ms)
    if 0 < channel.max_messages < _sends(subject):
        message = Phrase(
            "The channel allows only {count} messages for one reply.", count=channel.max_messages
        )
        yield Finding("too_many_bubbles", calls[-1].t, message, None, "limits.max_messages")
    if early:
        message = Phrase(
            "The channel's rate limit would refuse {count} of the calls, starting with "
            "one to {method}. Send or edit less often.",
            count=len(early),
            method=channel.methods.get(early[0].op, early[0].op),
        )
        yield Finding("rate_limited", early[0].t, message, None, "preview.interval_ms")
    for index, bubble in enumerate(subject.delivery.bubbles):
        # Some apps count only what they show, so markup is given the benefit of the doubt.
        size = channel.growing if bubble.message in streams else channel
        if not size.fits(bubble.text) and not size.fits(without_markup(bubble.text)):
            message = Phrase(
                "Bubble {number} is longer than the channel's limit of {limit}.",
                number=index + 1,
                limit=size.max_size,
            )
            yield Finding("too_long", bubble.t, message, index, "block.max_chars")


def edits_used_up(subject: CheckedLane) -> Iterator[Finding]:
    if not (cap := subject.channel.max_edits):
        return
    times: dict[int, list[int]] = {}
    calls = subject.delivery.calls
    for at_ms, op, message_id in zip(calls.times, calls.ops, calls.messages, strict=True):
        if op in ("send", "edit", "append"):
            times.setdefault(message_id, []).append(at_ms)
    for index, bubble in subject.answers:
        made = times[bubble.message]
        if len(made) > cap + 1:
            message = Phrase(
                "Bubble {number} is edited more than the {count} times that the channel allows.",
                number=index + 1,
                count=cap,
            )
        elif len(made) == cap + 1 and (still_ms := _waited(subject, *made[-2:])) >= FROZEN_MS:
            message = Phrase(
                "Bubble {number} runs out of its {count} edits and stands still for {seconds} s.",
                number=index + 1,
                count=cap,
                seconds=round(still_ms / 1000, 1),
            )
        else:
            continue
        yield subject.advised("edits_used_up", made[cap - 1], message, index, "preview.interval_ms")


def _waited(subject: CheckedLane, from_ms: int, to_ms: int) -> int:
    """Returns how long, between the two times, the chat lagged behind the model's text."""
    transcript = subject.transcript
    unseen = transcript.structure.next_visible(subject.delivery.reveals.reached(from_ms))
    return to_ms - max(from_ms, transcript.time_at(unseen)) if unseen != NEVER else 0
