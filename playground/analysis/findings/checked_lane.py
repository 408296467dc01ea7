"""Defines `Finding`, and `CheckedLane`, which is the input to every check."""

from typing import NamedTuple, cast

from playground.channels.spec import Channel
from playground.core.phrase import Phrase
from playground.lanes import Bubble, Delivery, LaneName, Past, Transcript
from playground.settings import Settings

LARGER = ("block.min_chars", "block.max_chars")  # raising these gives fewer bubbles


class Finding(NamedTuple):
    kind: str  # docs/results.md lists them
    t: int
    message: str  # a Phrase: where, what, and what would help
    bubble: int | None = None  # index into the lane's bubbles
    setting: str = ""  # the dotted key that would help

    @property
    def fact(self) -> str:
        """The message without its general advice, for use beside a simulated fix."""
        values = self.message.values if isinstance(self.message, Phrase) else {}
        return cast(str, values.get("fact", self.message))


class CheckedLane(NamedTuple):
    transcript: Transcript
    delivery: Delivery
    lane: LaneName
    answers: list[tuple[int, Bubble]]  # the bubbles that hold answer text, with their indexes
    is_sent: bool  # False for a lane that is switched off
    channel: Channel
    is_observed: bool  # rules keep to the channel's limits, but a real bot may not
    settings: Settings
    past: Past

    def advised(self, kind: str, t: int, fact: Phrase, index: int | None, *keys: str) -> Finding:
        """Makes a finding that advises raising the first of `keys` that could help.

        The advice is always to raise a setting, so that two findings never contradict each other.
        """
        key = None if self.is_observed else next(filter(self._is_worth_raising, keys), None)
        message = Phrase("{fact} Try a higher {key}.", fact=fact, key=key) if key else fact
        return Finding(kind, t, message, index, key or keys[0])

    def _is_worth_raising(self, key: str) -> bool:
        block, coalesce = self.settings.block, self.settings.coalesce
        if self.lane == "preview" or not self.settings.streams_blocks:
            return self.lane == "preview" and key.startswith("preview.")
        if key == "block.min_chars":
            return block.boundary == "text_end" and block.min_chars < block.max_chars
        if key.startswith("coalesce.") and (block.boundary == "reader" or not coalesce.enabled):
            return False
        return bool(self.settings.get(key) != self.channel.max_size)

    def setting(self, key: str) -> str:
        """Returns `key`, or the channel's size limit for a preview, which nothing else cuts."""
        return key if self.lane == "block" else "limits.max_size"
