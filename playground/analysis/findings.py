"""What went wrong in a lane, judged by its outcome alone, so that it holds for any rules."""

from typing import Literal, NamedTuple

FindingKind = Literal[
    "too_many_bubbles",
    "tiny_bubble",
    "mid_sentence",
    "split_code",
    "split_table",
    "stranded_heading",
    "prose_as_code",
    "unbalanced_markup",
    "text_lost",
    "text_doubled",
    "rate_limited",
    "no_effect",
]


class Finding(NamedTuple):
    kind: str  # a FindingKind, or the kind of a rule set's Notice
    t: int
    message: str  # a Phrase: where, what, and what would help
    bubble: int | None = None  # index into the lane's bubbles
    setting: str = ""  # the dotted key that would help
