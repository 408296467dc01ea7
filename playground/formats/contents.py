"""Counts what a file or folder held, and summarises it for the user in one line."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce

from playground.core.phrase import Phrase
from playground.formats.ambiguous_input import listed

NO_TEXT = Phrase("without text")
OTHER_BRANCH = Phrase("on another branch of a chat")
REPEATED = Phrase("that only repeat a reply")
CUT_OFF = Phrase("cut short at the end of the file")
_NAMED = 3


@dataclass
class Contents:
    replies: int = 0
    # Replies by the kind of file they came from.
    kinds: Counter[str] = field(default_factory=Counter)
    senders: Counter[str] = field(default_factory=Counter)  # bots or models
    messages: int = 0  # how many chat messages the replies were sent as
    left_out: Counter[str] = field(default_factory=Counter)  # by the reason
    taken: int = 0  # how many of the newest replies were kept, or 0 if all were

    def add(self, other: "Contents") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def line(self) -> Phrase:
        count = f"{self.replies:,}"
        said = Phrase("1 reply") if self.replies == 1 else Phrase("{count} replies", count=count)
        if self.senders:
            names = [name for name, _ in self.senders.most_common(_NAMED + 1)]
            names[_NAMED:] = ["…"] * len(names[_NAMED:])
            said = Phrase("{replies} from {names}", replies=said, names=listed(names))
        if self.messages > self.replies:
            said = Phrase(
                "{replies}, sent as {count} messages", replies=said, count=f"{self.messages:,}"
            )
        if self.kinds:
            kinds = _joined(kind for kind, _ in self.kinds.most_common(_NAMED))
            line = Phrase("{kinds}: {replies}.", kinds=kinds, replies=said)
        else:
            line = Phrase("Opened {replies}.", replies=said)
        if self.taken:
            line = Phrase(
                "{line} Only the newest {count} are open.", line=line, count=f"{self.taken:,}"
            )
        if left_out := (+self.left_out).most_common():
            reasons = (Phrase("{count} {why}", count=f"{n:,}", why=why) for why, n in left_out)
            line = Phrase("{line} Left out: {reasons}.", line=line, reasons=_joined(reasons))
        return line


def _joined(phrases: Iterable[str]) -> str:
    return reduce(lambda one, other: Phrase("{one}; {other}", one=one, other=other), phrases)
