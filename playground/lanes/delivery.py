"""Types that describe which parts of the answer the reader saw, and when."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from playground.lanes.call_log import CallLog
from playground.lanes.messages import ADDING
from playground.lanes.outcome import Block, Bubble, Status


class Reveal(NamedTuple):
    """Answer text that the reader sees for the first time."""

    t: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Reveals:
    """A sequence of `Reveal`, stored as columns that numpy can read without copying."""

    times: "array[int]"
    starts: "array[int]"
    ends: "array[int]"

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int]]) -> "Reveals":
        columns = zip(*rows, strict=True) if rows else ((), (), ())
        return cls(*[array("q", column) for column in columns])

    def reached(self, at_ms: int) -> int:
        """Returns the end offset of the latest text revealed by `at_ms`."""
        count = bisect_right(self.times, at_ms)
        return self.ends[count - 1] if count else 0

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, index: int) -> Reveal:
        return Reveal(self.times[index], self.starts[index], self.ends[index])

    def __iter__(self) -> Iterator[Reveal]:
        return map(Reveal, self.times, self.starts, self.ends)


class Flaw(NamedTuple):
    """Answer text that is missing from the final chat, or appears in it twice."""

    kind: Literal["lost", "doubled"]
    size: int
    bubble: int | None  # the bubble that follows or repeats the text; None at the answer's end
    start: int  # in the answer


@dataclass(frozen=True, slots=True)
class Delivery:
    """What one lane delivered to the chat. Every sequence is in time order."""

    bubbles: Sequence[Bubble]
    reveals: Reveals
    calls: CallLog
    blocks: Sequence[Block]
    statuses: tuple[Status, ...]
    rate_wait_ms: int
    flaws: Sequence[Flaw]
    left_out: Sequence[tuple[int, int]] = ()  # text before a tool, which the settings drop

    @property
    def streamed(self) -> set[int]:
        """The numbers of the messages that began as streams, even if they were edited later."""
        made = zip(self.calls.messages, self.calls.ops, strict=True)
        return {message for message, op in made if op in ADDING}
