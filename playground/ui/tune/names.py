"""Searched settings and measured figures, in words."""

from playground.analysis import METRICS, amounts
from playground.analysis.comparison import COST
from playground.analysis.result import HEADLINE
from playground.core.phrase import Phrase
from playground.settings import KEYS
from playground.tuning import SEARCHED, Point
from playground.tuning.ways import WAYS
from playground.ui.explanations import duration
from playground.ui.panel import value_title
from playground.ui.translate import tr, translate
from playground.ui.widgets import tooltip

KEY_NAMES = {name: KEYS[name].title for name in SEARCHED}
FIGURE_NAMES = {
    **METRICS,
    "cost": COST,
    "cut_short": Phrase("Cut short"),
    "split_code": Phrase("Split code"),
    "bad_cuts": Phrase("Bad cuts"),
}


def amount(figure: str, value: float | None) -> str:
    # Two decimals, or 4.04 bubbles would seem to meet a goal of 4.
    return amounts.amount(figure, value, duration, decimals=2)


def point_tip(point: Point, *figures: str) -> str:
    shown = dict.fromkeys((*figures, *HEADLINE, "latency_mean_ms", "done_ms", "edits"))
    pairs: list[tuple[str, str]] = [
        (FIGURE_NAMES[name], amount(name, point.metrics[name])) for name in shown
    ]
    used = ("block.boundary", *WAYS[point.way].keys)[point.way == "preview" :]
    is_cell = "block.enabled" not in dict(point.changes)  # whether it is a heat map cell
    changes = (pair for pair in point.changes if is_cell or pair[0] in used)
    pairs += [(KEY_NAMES[key], value_title(key, value)) for key, value in changes]
    lines = [tr("{name}: {value}", name=translate(name), value=value) for name, value in pairs]
    style = "<p style='margin:1px; white-space:pre'>"
    results = tooltip(*lines[: len(shown)]).replace("<p>", style)
    return f"<b>{results}</b>" + tooltip(*lines[len(shown) :]).replace("<p>", style)
