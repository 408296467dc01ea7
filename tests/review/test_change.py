"""Better means better, and a flood is a flood."""

import pytest

from playground import Settings, simulate
from playground.analysis import Finding, Metrics, Result
from playground.analysis.result import gravity
from playground.core import from_text
from playground.review.change import regressions


def result(bubbles=5, first=5000, wait=5000, kinds=(), lost=0):
    metrics = Metrics(first_text_ms=first, reader_wait_ms=wait, bubbles=bubbles)
    findings = [Finding(kind, 0, "") for kind in kinds]
    return Result(metrics, findings, lost, (bool(lost), len(kinds), sum(map(gravity, kinds))))


@pytest.mark.parametrize(
    ("before", "after", "shift"),
    [
        (result(), result(first=5900, wait=4100), "same"),
        (result(wait=20_000), result(wait=23_000), "same"),
        (result(), result(wait=6100), "worse"),
        (result(), result(bubbles=4), "better"),
        (result(kinds=["split_code"]), result(wait=46_100), "mixed"),
        (result(bubbles=7), result(bubbles=1, wait=1600, kinds=["mid_sentence"]), "mixed"),
        (result(kinds=["tiny_bubble"] * 2), result(kinds=["text_changed"]), "worse"),
        (result(kinds=["text_lost"], lost=900), result(kinds=["text_lost"], lost=20), "better"),
    ],
)
def test_the_headline_figures_decide(before, after, shift):
    assert before.shift_to(after) == shift


def test_the_worst_regression_comes_first():
    new = [result(wait=7000), result(bubbles=2), result(wait=40_000), result(bubbles=2, wait=9000)]
    new.append(result(bubbles=1, kinds=["text_lost"], lost=50))
    assert regressions([result()] * 5, new) == [4, 2, 0, 3]


@pytest.mark.parametrize("size", [8, 60])
@pytest.mark.parametrize("count", [10, 11, 15])
def test_more_than_ten_bubbles_are_a_flood_whatever_their_size(size, count):
    text = "\n\n".join(["Quite so. " * size] * count)
    settings = Settings.from_dict({"block.min_chars": 20, "coalesce.enabled": False})
    lane = simulate(from_text(text), settings).block
    assert (len(lane.bubbles), "too_many_bubbles" in lane.kinds) == (count, count > 10)
