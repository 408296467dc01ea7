import pickle
import random

import pytest

from playground import Call, Settings, simulate
from playground.core import from_text
from playground.lanes import CallLog


@pytest.mark.parametrize("seed", range(100))
def test_it_gives_back_every_call_however_the_text_grows_or_shrinks(seed):
    draw, calls, text = random.Random(seed), [], ""
    for at_ms in range(40):
        text = text[: max(len(text) - draw.choice([0, 0, 2, 99]), 0)] + draw.choice(
            ["", "ab", "**"]
        )
        calls.append(Call(at_ms, draw.choice(["edit", "edit", "draft", "send"]), at_ms % 2, text))
    assert list(CallLog(calls)) == list(pickle.loads(pickle.dumps(CallLog(calls)))) == calls


def test_a_long_preview_is_not_held_once_for_each_edit():
    recording = from_text("Some **bold words** in a sentence. " * 1000)
    calls = simulate(recording, Settings(channel="none")).preview.calls
    assert len(pickle.dumps(calls)) < 5 * len(recording.text) < sum(len(e.text) for e in calls) / 20
