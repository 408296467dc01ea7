"""Finds faults in what a lane delivered. The same checks apply to every set of rules."""

from collections.abc import Callable, Iterator

from playground.analysis.findings import bubble_checks, call_checks, shown_checks
from playground.analysis.findings.checked_lane import CheckedLane, Finding
from playground.lanes import Delivery, LaneName, Outcome, Transcript

__all__ = ["Finding", "find"]

_CHECKS: tuple[Callable[[CheckedLane], Iterator[Finding]], ...] = (
    bubble_checks.bubble_count,
    bubble_checks.bubble_texts,
    bubble_checks.cuts,
    shown_checks.as_shown,
    shown_checks.internals,
    call_checks.coverage,
    call_checks.rate_limit,
    call_checks.order,
    call_checks.limits_passed,
    call_checks.edits_used_up,
)


def find(
    transcript: Transcript, outcome: Outcome, lane: LaneName, delivery: Delivery
) -> list[Finding]:
    is_refused = any(notice.kind == "not_covered" for notice in outcome.notices)
    is_sent = bool(delivery.calls) or (outcome.delivered == lane and not is_refused)
    answers = [pair for pair in enumerate(delivery.bubbles) if pair[1].end > pair[1].start]
    channel, is_observed = outcome.settings.channel_limits, bool(outcome.observed)
    subject = CheckedLane(
        transcript,
        delivery,
        lane,
        answers,
        is_sent,
        channel,
        is_observed,
        outcome.settings,
        outcome.past,
    )
    findings = [
        Finding(notice.kind, notice.t, notice.message, None, notice.setting)
        for notice in outcome.notices
        if notice.lane == lane
    ]
    for check in _CHECKS:
        findings += check(subject)
    findings.sort(key=lambda finding: finding.t)
    return findings
