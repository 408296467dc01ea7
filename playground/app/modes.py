"""The window's modes, each with the results that it needs."""

from typing import NamedTuple

from playground.core.phrase import Phrase


class Mode(NamedTuple):
    name: str  # as the preferences store it
    title: Phrase
    has_timeline: bool = False
    is_two_sided: bool = False  # side B is simulated too, and can be edited
    pairs: bool = False  # shows A's delivered lane beside B's, instead of blocks and preview
    shows_bots: bool = False  # a real bot's calls stand in for side A
    follows_baseline: bool = False  # The mode has two sides while a baseline is kept.


LAYERS = Mode("layers", Phrase("Layers"), has_timeline=True)
COMPARE = Mode(
    "compare", Phrase("Compare"), has_timeline=True, is_two_sided=True, pairs=True, shows_bots=True
)
TUNE = Mode("tune", Phrase("Tune"))
REVIEW = Mode("review", Phrase("Review"), shows_bots=True, follows_baseline=True)
REVIEW_AGAINST_B = REVIEW._replace(is_two_sided=True)
EVERY_CHANNEL = Mode("channels", Phrase("Channels"))
MODES = {mode.name: mode for mode in (LAYERS, COMPARE, TUNE, REVIEW, EVERY_CHANNEL)}
