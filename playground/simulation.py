"""Builds a run from a recording, using either simulated rules or the calls of a real bot."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from playground.analysis import Lane, Run
from playground.core import Recording
from playground.core.phrase import Phrase
from playground.lanes import (
    Call,
    CallLog,
    Derived,
    LaneName,
    Notice,
    Omitted,
    Outcome,
    Past,
    RuleFeatures,
    Sent,
)
from playground.lanes.given_calls import checked_calls
from playground.settings import Settings

__all__ = [
    "Observed",
    "Refused",
    "Source",
    "as_sent",
    "assess",
    "idle_settings",
    "rules_of",
    "run_of",
    "simulate",
]


class Rules(Protocol):
    """What a package in `playground.rules` has. `settings.RULES` lists them."""

    FEATURES: RuleFeatures

    def predict(self, derived: Derived, settings: Settings, /) -> Outcome: ...

    def idle_settings(self, settings: Settings, /) -> dict[str, Phrase]: ...

    def refusal(self, settings: Settings, /) -> Phrase | None:
        """Returns why these rules cannot simulate `settings`, or None if they can."""


class Refused(NamedTuple):
    """A call that the chat service turned down."""

    t: int
    method: str
    kind: str  # the kind of finding, or "planted" if a trial refused a good call
    status: int
    reason: str  # in the service's words
    text: str = ""
    wait_s: int = 0  # how long the bot was asked to wait


class Observed(NamedTuple):
    """The calls that a real bot made to deliver a reply."""

    calls: tuple[Call, ...]
    settings: Settings = Settings()  # only the channel, the reader and the marker count
    name: str = ""
    notices: tuple[Notice, ...] = ()  # what the chat had to say, such as a refusal
    past: Past = ""
    refused: tuple[Refused, ...] = ()

    @property
    def title(self) -> str:
        return self.name or (Phrase("As sent") if self.past else Phrase("Your bot"))


Source = Settings | Observed


def rules_of(settings: Settings) -> Rules:
    """Returns the rules for `settings`, importing them on first use to keep start-up fast."""
    return cast(Rules, import_module(f"playground.rules.{settings.rules}"))


def simulate(recording: Recording, settings: Settings | None = None) -> Run:
    """Play `recording` on virtual time. The same input always gives the same run."""
    return run_of(recording, settings or Settings())


def assess(
    recording: Recording,
    calls: Iterable[Call | Mapping[str, Any]],
    settings: Settings | None = None,
) -> Lane:
    """Judge the calls that any bot made of `recording`.

    Of `settings`, the reading speed counts, the channel, whose limits the calls must keep, and
    `block.marker` and `tool_narration`, for the text that they need not show. Calls do not tell
    why they waited, so `rate_limited` means here that the channel would refuse some.
    """
    observed = Observed(checked_calls(calls), settings or Settings(channel="none"))
    return run_of(recording, observed).delivered_lane


def as_sent(recording: Recording) -> Observed | None:
    """Returns the messages as originally sent, or None if the recording has no such history."""
    history = recording.history
    if not history.messages:
        return None
    calls = (Call(t, "send", number, text) for number, (t, text) in enumerate(history.messages))
    settings = _showing(history.channel, history.is_markdown)
    return Observed(tuple(calls), settings, past="timed" if history.has_times else "untimed")


@cache
def _showing(channel: str, is_markdown: bool) -> Settings:
    return Settings(channel=channel).updated({"markup.convert": is_markdown})


def run_of(recording: Recording | Derived, source: Source) -> Run:
    derived = recording if isinstance(recording, Derived) else Derived(recording)
    if isinstance(source, Observed):
        omitted = Omitted(
            source.settings.block.marker, rules_of(source.settings).FEATURES.internals
        )
        return Run(derived.without(omitted), _as_observed(source, derived), {})
    rules = rules_of(source)
    marker = source.block.marker if rules.FEATURES.heeds_marker else None
    derived = derived.without(Omitted(marker, rules.FEATURES.internals))
    if refusal := rules.refusal(source):
        notice = Notice("rules", refusal, "block", "not_covered")
        return Run(derived, Outcome(source, "block", Sent(), Sent(), (notice,)), {})
    outcome = rules.predict(derived, source)
    return Run(derived, outcome, rules.idle_settings(outcome.settings))


def idle_settings(settings: Settings) -> dict[str, Phrase]:
    """Returns the keys that have no effect under `settings`, each with the reason."""
    rules = rules_of(settings)
    return {} if rules.refusal(settings) else rules.idle_settings(settings)


def _as_observed(bot: Observed, derived: Derived) -> Outcome:
    calls = bot.calls
    if bot.past == "untimed":  # so that no message is shown before its text is written
        calls = tuple(call._replace(t=derived.transcript.last_ms) for call in calls)
    lane, sent = _lane_of(calls), Sent(CallLog(calls))
    lanes = (sent, Sent()) if lane == "block" else (Sent(), sent)
    notices = [notice._replace(lane=lane) for notice in bot.notices]
    return Outcome(bot.settings, lane, *lanes, notices, bot.title, bot.past)


def _lane_of(calls: Sequence[Call]) -> LaneName:
    grows = any(call.op in ("edit", "append", "draft") for call in calls)
    return "preview" if grows else "block"
