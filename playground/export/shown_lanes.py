"""The two lanes that an export shows, and the words that all exports share."""

from collections.abc import Sequence
from typing import NamedTuple

from playground.analysis import Lane, Run
from playground.analysis.side_names import side_names
from playground.core.phrase import Phrase

WAITS = {  # in the order of `Waits`
    "break": Phrase("waiting for a cut"),
    "idle": Phrase("coalescing"),
    "pacing": Phrase("pacing"),
    "rate": Phrase("rate limit"),
}
UNKNOWN_WAIT = Phrase("held by the bot")  # for reasons that cannot be seen from outside


class Side(NamedTuple):
    run: Run
    lane: Lane
    name: str  # short, for a row or a column
    title: str
    color: str  # a class of the page

    @property
    def delivered(self) -> bool:
        return self.lane.name == self.run.delivered


def sides_of(runs: Sequence[Run]) -> tuple[Side, Side]:
    """The block and preview lanes of one run, or the delivered lanes of two."""
    if len(runs) == 1:
        run = runs[0]
        blocks = Phrase("Blocks") if run.settings.block.enabled else Phrase("Final reply")
        return (
            Side(run, run.block, blocks, blocks, "first"),
            Side(run, run.preview, Phrase("Preview"), Phrase("Preview"), "live"),
        )
    a, b = runs
    title_a, title_b = (
        label if label == letter else Phrase("{side} · {label}", side=letter, label=label)
        for letter, label in zip("AB", side_names(a, b).labels, strict=True)
    )
    return (
        Side(a, a.delivered_lane, "A", title_a, "first"),
        Side(b, b.delivered_lane, "B", title_b, "second"),
    )
