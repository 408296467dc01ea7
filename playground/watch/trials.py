"""The built-in hard replies and faults, and what a bot must not do with each."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, cycle, product
from typing import NamedTuple

from playground.core import Event, Events, Recording, Timing, retime, tokenize
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.settings import Settings
from playground.watch.stand_ins.log import Fault

TOO_SOON = "too_soon"  # a call within the wait that a 429 asked for
_NOT_ONCE = ("text_lost", "text_doubled")
_STREAM_MS = 2500
_LONG_STREAM_MS = 10_000
_LONGEST_LIMIT = 4096  # of a message on any of the services

_PLAIN = (
    "The ferry leaves the north pier at nine, and the crossing takes about forty minutes. "
    "You can buy tickets on board, and bicycles travel free."
)
_MARKUP = """**Plan for the day** in Hangzhou, with what it costs.

**上午去灵隐寺。**下午游西湖，晚上吃饭。

| Stop | Fee |
|---|---|
| Temple | 75 |
| Lake | 55 |

Two people make three trips at four yuan, so 2*3*4 = 24 in all. `fare_total()` checks it:

```python
def fare_total(*fares):
    return sum(fare for fare in fares if 0 < fare < 100)
```

The map is at https://example.com/west_lake_map?day=1&lang=zh for the whole route."""
_THOUGHT = (
    "The user only greets me, so perhaps mention ferries; keep quiet about the strike rumour."
)
_BROKEN = "The first ferry leaves at six in the morning. After that there is one every hour until"


class Trial(NamedTuple):
    name: str
    gets: Phrase  # what the bot is given
    recording: Recording
    fails_on: tuple[str, ...] = _NOT_ONCE  # kinds of finding
    fault: Fault = ""
    advice: str = ""  # for text that is lost or doubled, where this trial knows the likely cause


def all_trials(settings: Settings) -> dict[str, Trial]:
    limit = settings.get("limits.max_size") or _LONGEST_LIMIT
    plain, thinking = _reply(_PLAIN), (*_NOT_ONCE, "internals_shown")
    rows = (
        Trial("plain", Phrase("A short reply with no markup"), plain),
        Trial(
            "long",
            Phrase("A reply past the size limit"),
            _reply(_long_text(limit * 5 // 4), ms=_LONG_STREAM_MS),
            (*_NOT_ONCE, "too_long"),
            advice=Phrase("Split a long reply between paragraphs, and send every part once."),
        ),
        Trial(
            "markup",
            Phrase("Bold, Chinese bold, code, a table, a sum and an address"),
            _reply(_MARKUP),
            (*_NOT_ONCE, "text_changed", "raw_markup", "broken_markup", "refused"),
        ),
        Trial(
            "thinking",
            Phrase("Thinking, then an answer"),
            _reply(_PLAIN, Event(0, "thinking", _THOUGHT), Event(0, "thinking_end")),
            thinking,
        ),
        Trial(
            "think_tags",
            Phrase("Thinking in <think> tags, then an answer"),
            _reply(f"<think>\n{_THOUGHT}\n</think>\n\n{_PLAIN}"),
            thinking,
            advice=Phrase("Drop the text between the tags, and send what follows them."),
        ),
        Trial(
            "model_breaks",
            Phrase("A stream that ends early"),
            _reply(_BROKEN, error=Phrase("The connection to the model was lost.")),
            ("text_lost",),
            advice=Phrase("Catch the stream's error, and send the text so far or ask again."),
        ),
        Trial(
            "rate_limit",
            Phrase("One 429 with a wait, on its first message"),
            plain,
            (*_NOT_ONCE, TOO_SOON),
            "rate_limit",
            Phrase("After a 429, wait as long as it says, and then send that message once more."),
        ),
        Trial(
            "server_error",
            Phrase("One 502, on its first message"),
            plain,
            fault="server_error",
            advice=Phrase("After a 502, wait a moment, and then send that message once more."),
        ),
    )
    return {it.name: it._replace(recording=replace(it.recording, title=it.gets)) for it in rows}


def chosen_trials(settings: Settings, names: Iterable[str]) -> list[Trial]:
    """Returns the named trials, or all of them if `names` is empty."""
    trials = all_trials(settings)
    wanted = list(dict.fromkeys(name.strip().lower().replace("-", "_") for name in names))
    if unknown := [name for name in wanted if name not in trials]:
        known = ", ".join(trials)
        raise InputError(
            Phrase("there is no trial “{name}”, only {known}", name=unknown[0], known=known)
        )
    return [trials[name] for name in wanted or trials]


def _reply(text: str, *before: Event, error: str = "", ms: int = 0) -> Recording:
    ending = Event(0, "flow_error", error) if error else Event(0, "text_end")
    events = Events([*before, Event(0, "message", text), ending, Event(0, "message_end")], tokenize)
    return retime(Recording(events), Timing(200, 1000 * len(events) / (ms or _STREAM_MS)))


def _long_text(size: int) -> str:
    """No two sentences are alike, so that a missing or repeated one is plain to see."""
    places = ("harbour", "old mill", "orchard", "lighthouse", "market", "chapel", "quarry")
    sights = ("herons", "painted doors", "wild thyme", "fishing boats", "stone walls", "beehives")
    sentences = (
        f"At stop {number} the path passes the {place}, where walkers often pause for the {sight}."
        for number, (place, sight) in zip(count(1), cycle(product(places, sights)))
    )
    text = ""
    while len(text) < size:
        text += " ".join(next(sentences) for _ in range(4)) + "\n\n"
    return text.rstrip()
