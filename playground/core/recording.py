"""One turn of a model, as timed events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, cast

from playground.core.events import Event, Events
from playground.core.history import History
from playground.core.traffic import Traffic

MAX_REPLY_CHARS = 1_000_000  # answer and thinking together


@dataclass(frozen=True)
class Recording:
    """Events in time order. Unless it is `live`, the turn ends at the last one."""

    events: Sequence[Event] = field(default=(), repr=False)  # always held as `Events`
    title: str = ""
    prompt: str = ""
    model: str = ""
    api: str = ""
    timing: Literal["measured", "synthetic"] = "measured"
    live: bool = False
    notes: tuple[str, ...] = ()  # what a reader repaired or left out
    traffic: Traffic = field(default=Traffic(), kw_only=True, repr=False, compare=False)
    history: History = field(default=History(), kw_only=True, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.events, Events):
            object.__setattr__(self, "events", Events(self.events))

    @property
    def columns(self) -> Events:
        return cast(Events, self.events)

    @property
    def duration_ms(self) -> int:
        return self.events[-1].t if self.events else 0

    @cached_property
    def text(self) -> str:
        """The answer. A flow's final output counts only where no message text came before it."""
        pieces: list[str] = []
        for event in self.columns.stretches("message", "flow_finished"):
            if event.text and (event.type == "message" or not pieces):
                pieces.append(event.text)
        return "".join(pieces)

    @property
    def thinking(self) -> str:
        return "".join(event.text for event in self.columns.stretches("thinking"))

    def extended(
        self, events: Iterable[Event], *, live: bool, traffic: Traffic | None = None
    ) -> "Recording":
        traffic = traffic or self.traffic
        return replace(self, events=self.columns + events, live=live, traffic=traffic)

    @cached_property
    def parts(self) -> dict[object, Any]:
        """The cache for `lanes.Derived` values that no setting affects. A copy starts empty."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


def synthetic_count(recordings: Iterable[Recording], *, retimed: bool = False) -> int:
    """Counts the recordings that are played with synthetic times."""
    return sum(retimed or each.timing == "synthetic" for each in recordings)
