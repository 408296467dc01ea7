"""The types in which a set of rules returns its result. Offsets point into `Transcript.text`.

Most are named tuples, because each move of a slider creates thousands of them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from playground.channels.rendering import shown_text
from playground.channels.spec import CHANNELS, Markup
from playground.lanes.call_log import CallLog
from playground.settings import Settings

LaneName = Literal["block", "preview"]
Cause = Literal[
    "paragraph",  # the five kinds of break, strongest first
    "newline",
    "sentence",
    "whitespace",
    "hard",
    "code_line",  # between the lines of a fence that is too long
    "table_row",  # between the rows of a table that is too long
    "text_end",  # flushes
    "message_end",
    "marker",  # the model asked for the cut
    "final",  # the whole reply, at the end of the turn
    "preview",  # a message that grew by edits
    "tool_summary",
    "observed",  # by a real bot, for reasons of its own
]
Release = Literal[
    "",  # nothing held it
    "idle",  # the coalescer's reasons for sending
    "full",
    "tool",
    "end",
    "marker",
    "first",  # the reader boundary's reasons for sending
    "read",
    "hold",
    "late",  # the reader was waiting already
]


class Block(NamedTuple):
    """A piece as the chunker made it, before coalescing."""

    t: int
    text: str
    start: int
    end: int
    cause: Cause
    forced: bool = False  # the maximum would have been passed
    kept: str = ""  # what was kept whole by moving the cut: fence, table, math, link, heading…


class Waits(NamedTuple):
    """The consecutive waits between the arrival of a bubble's first character and its sending."""

    break_ms: int = 0
    idle_ms: int = 0
    pacing_ms: int = 0
    rate_ms: int = 0


class Reason(NamedTuple):
    """Explains why a message was cut and delayed. Only the rules can supply this."""

    cause: Cause  # why it ends where it does
    waits: tuple[int, int, int, int]  # as in `Waits`; any other delay counts as `break_ms`
    blocks: tuple[Block, ...] = ()  # those merged into it
    release: Release = ""


class Bubble(NamedTuple):
    """A message in its final state, with the fields of its `Reason`.

    If it holds no answer text, `start == end`.
    """

    t: int  # when it was first sent
    text: str
    message: int  # the id that its calls carry
    start: int
    end: int
    cause: Cause
    waits: Waits
    blocks: tuple[Block, ...] = ()
    release: Release = ""
    markup: Markup = CHANNELS["none"].markup

    @property
    def shown(self) -> str:
        """Its plain text, as the channel displays it."""
        return shown_text(self.text, self.markup)


class Status(NamedTuple):
    """A line shown apart from the messages, as on Slack. Empty text clears it."""

    t: int
    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Sent:
    """One lane's calls in time order, with the rules' explanations of them."""

    calls: CallLog = field(default_factory=CallLog)
    reasons: Mapping[int, Reason] = field(default_factory=dict)  # by message
    blocks: tuple[Block, ...] = ()
    statuses: tuple[Status, ...] = ()
    rate_wait_ms: int = 0  # how long calls stood waiting for the rate limit


class Notice(NamedTuple):
    """A warning from the rules, such as that a setting has no effect."""

    setting: str  # dotted key
    message: str  # a Phrase: what happens, and the fix
    lane: LaneName = "block"
    kind: str = "no_effect"
    t: int = 0


# Whether calls from a chat's export have usable times. It is "" for all other calls.
Past = Literal["", "timed", "untimed"]


class Outcome(NamedTuple):
    settings: Settings  # effective values
    delivered: LaneName
    block: Sent
    preview: Sent
    notices: Sequence[Notice] = ()
    observed: str = ""  # the name of the real bot that made the calls, if no rules did
    past: Past = ""
