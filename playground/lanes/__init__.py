"""Types that all sets of rules share: the timed answer, and the chat calls that deliver it."""

from playground.lanes.call_log import Call, CallLog, Op
from playground.lanes.delivery import Delivery, Flaw, Reveals
from playground.lanes.derived import Derived
from playground.lanes.messages import Message, messages_of
from playground.lanes.outcome import (
    Block,
    Bubble,
    Cause,
    LaneName,
    Notice,
    Outcome,
    Past,
    Reason,
    Release,
    Sent,
    Waits,
)
from playground.lanes.rule_features import RuleFeatures
from playground.lanes.transcript import Omitted, Transcript

__all__ = [
    "Block",
    "Bubble",
    "Call",
    "CallLog",
    "Cause",
    "Delivery",
    "Derived",
    "Flaw",
    "LaneName",
    "Message",
    "Notice",
    "Omitted",
    "Op",
    "Outcome",
    "Past",
    "Reason",
    "Release",
    "Reveals",
    "RuleFeatures",
    "Sent",
    "Transcript",
    "Waits",
    "messages_of",
]
