import pickle
import random

import pytest

from playground import Event, Recording
from playground.core import Events, tokenize
from playground.core.phrase import Phrase
from playground.formats.written import ReplyPart, from_parts

KINDS = [
    Event(1, "message", "好 👍"),
    Event(2, "message", ""),
    Event(2.5, "message", "A time that is no whole number"),
    Event(10**30, "thinking", "hm"),
    Event(3, "message", "with an id", request_id="r"),
    Event(4, "tool_start", name="search", args={"q": [1]}),
    Event(5, "flow_finished", "Final"),
    Event(6, "flow_error", Phrase("It failed.")),
]


@pytest.mark.parametrize("seed", range(50))
def test_events_act_as_the_tuple_that_they_were_made_of(seed):
    draw = random.Random(seed)
    given = tuple(draw.choices(KINDS, k=draw.randrange(12)))
    cut = draw.randint(0, len(given))
    events = pickle.loads(pickle.dumps(Events(given[:cut]) + given[cut:]))
    assert events == given == tuple(events) and events == Events(given)
    assert given[:1] + events == given[:1] + given
    assert (events[cut:], tuple(reversed(events))) == (given[cut:], given[::-1])
    assert [type(each.text) for each in events] == [type(each.text) for each in given]
    assert events.at(range(len(given))) == tuple(e._replace(t=t) for t, e in enumerate(given))


def test_a_final_output_is_the_answer_only_if_nothing_came_before_it():
    final, token = Event(1, "flow_finished", "Final"), Event(1, "message", "Hi")
    texts = [Recording(each).text for each in ([final, final, token], [token, token, final])]
    assert texts == ["FinalHi", "HiHi"]


@pytest.mark.parametrize("times", [1, 3000])
def test_a_written_reply_has_its_tokens_whether_it_is_short_or_long(times):
    text = "One two, three." * times
    recording = from_parts([ReplyPart("text", text)])
    copy = pickle.loads(pickle.dumps(recording))
    assert copy.text == text and copy == recording
    assert [each.text for each in copy.events if each.text] == tokenize(text)
    assert copy.events[0].t == 600 < copy.duration_ms
