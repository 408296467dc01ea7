"""The built-in tour's scenes. Every number in their captions comes from a simulation."""

import tomllib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from playground.analysis.side_names import (
    AS_READ,
    AS_WRITTEN,
    AT_THE_END,
    GATHERED,
    LIVE_TYPING,
    NO_PAUSES,
    WITH_PAUSES,
)
from playground.core import Event, Recording, Timing, from_text, retime
from playground.core.phrase import Phrase
from playground.core.timing import tokenize
from playground.export.race import Figure, Phone, Race, Tone, verdict_of
from playground.settings import Settings
from playground.simulation import simulate

_PREVIEW = {"block.enabled": False}


class _TourReply:
    """The reply and settings in one table of resources/tour/LANGUAGE.toml, sized per language."""

    def __init__(self, table: dict[str, Any]) -> None:
        timing = Timing(tokens_per_s=table["tokens_per_s"])
        recording = from_text(table["reply"].strip(), timing=timing)
        if thinking := table.get("thinking", "").strip():
            thoughts = (Event(0, "thinking", token) for token in tokenize(thinking))
            events = (*thoughts, Event(0, "thinking_end"), *recording.events)
            recording = retime(Recording(events), timing)
        self.recording = replace(recording, prompt=table["prompt"])
        self._settings = Settings.from_dict(table["settings"])

    def phone(self, caption: str, tone: Tone, changes: dict[str, Any]) -> Phone:
        return Phone(simulate(self.recording, self._settings.updated(changes)), caption, tone)


def _seconds(phone: Phone, figure: Figure) -> float:
    """Returns a figure in seconds, rounded as shown so that the verdict's differences add up."""
    return round((phone.figure(figure) or 0) / 1000, 1)


def _layers(reply: _TourReply) -> Race:
    every_token = {"channel": "none", "preview.interval_ms": 0, "preview.first_chars": 0}
    tokens = reply.phone(Phrase("Word by word"), "plain", _PREVIEW | every_token)
    blocks = reply.phone(AS_WRITTEN, "first", {})
    preview = reply.phone(LIVE_TYPING, "live", _PREVIEW)
    return Race(
        Phrase("Three ways to see one reply"),
        Phrase("An AI writes word by word, but a chat app takes only whole messages and edits."),
        reply.recording,
        (tokens, blocks, preview),
        ("first", "bubbles", "updates"),
        verdict_of(blocks, preview),
    )


def _boundary(reply: _TourReply) -> Race:
    early = reply.phone(AS_WRITTEN, "first", {})
    late = reply.phone(AT_THE_END, "second", {"block.boundary": "message_end"})
    return Race(
        Phrase("Send as you go, or wait for the end?"),
        Phrase("The AI writes at the same speed on both phones."),
        reply.recording,
        (early, late),
        ("first", "bubbles", "silence"),
        verdict_of(early, late),
    )


def _reader(reply: _TourReply) -> Race:
    early = reply.phone(AS_WRITTEN, "first", {})
    paced = reply.phone(AS_READ, "live", {"block.boundary": "reader"})
    late = reply.phone(AT_THE_END, "second", {"block.boundary": "message_end"})
    return Race(
        Phrase("Keep pace with the reader"),
        Phrase("An AI writes faster than we read, so each bubble can be larger than the last."),
        reply.recording,
        (early, paced, late),
        ("first", "bubbles", "wait"),
        Phrase(
            "“{side}” takes {few} bubbles instead of {many}, "
            "and starts {seconds} s before “{late}”.",
            side=paced.caption,
            few=paced.figure("bubbles"),
            many=early.figure("bubbles"),
            seconds=f"{_seconds(late, 'first') - _seconds(paced, 'first'):.1f}",
            late=late.caption,
        ),
    )


def _coalescing(reply: _TourReply) -> Race:
    apart = reply.phone(Phrase("Line by line"), "second", {"coalesce.enabled": False})
    merged = reply.phone(GATHERED, "first", {})
    return Race(
        Phrase("Too many bubbles"),
        Phrase("Every bubble makes the phone buzz. A short wait lets lines travel together."),
        reply.recording,
        (apart, merged),
        ("first", "bubbles", "done"),
        Phrase(
            "“{side}” says the same in {few} bubbles instead of {many}.",
            side=merged.caption,
            few=merged.figure("bubbles"),
            many=apart.figure("bubbles"),
        ),
    )


def _code(reply: _TourReply) -> Race:
    parts = reply.phone(Phrase("In tidy parts"), "first", {})
    whole = reply.phone(Phrase("In one piece"), "second", {"block.max_chars": 2000})
    return Race(
        Phrase("Long code stays readable"),
        Phrase("Code that is too long for one bubble is closed, and opened again in the next."),
        reply.recording,
        (parts, whole),
        ("first", "bubbles", "silence"),
        Phrase(
            "“{side}” starts {seconds} s sooner, and each of its {count} parts is still code.",
            side=parts.caption,
            seconds=f"{_seconds(whole, 'first') - _seconds(parts, 'first'):.1f}",
            count=sum("```" in bubble.text for bubble in parts.lane.bubbles),
        ),
    )


def _pacing(reply: _TourReply) -> Race:
    burst = reply.phone(NO_PAUSES, "second", {"pacing.mode": "off"})
    paced = reply.phone(WITH_PAUSES, "first", {})
    return Race(
        Phrase("A human rhythm"),
        Phrase("A fast AI can send faster than anyone reads."),
        reply.recording,
        (burst, paced),
        ("gap", "bubbles", "done"),
        Phrase(
            "“{side}” leaves at least {gap} s to read each bubble, and ends {seconds} s later.",
            side=paced.caption,
            gap=_seconds(paced, "gap"),
            seconds=f"{_seconds(paced, 'done') - _seconds(burst, 'done'):.1f}",
        ),
    )


def _limit(reply: _TourReply) -> Race:
    eager = reply.phone(Phrase("Updates too often"), "second", {"preview.interval_ms": 200})
    steady = reply.phone(Phrase("Once a second"), "live", {"preview.interval_ms": 1000})
    return Race(
        Phrase("Faster is not always smoother"),
        Phrase("A chat app allows only so many updates. After that, it makes the bot wait."),
        reply.recording,
        (eager, steady),
        ("first", "updates", "silence"),
        Phrase(
            "“{eager}” freezes for up to {long} s. “{steady}” never rests longer than {short} s.",
            eager=eager.caption,
            long=_seconds(eager, "silence"),
            steady=steady.caption,
            short=_seconds(steady, "silence"),
        ),
    )


def _thinking(reply: _TourReply) -> Race:
    silent = reply.phone(Phrase("Thinks in silence"), "second", {"preview.mode": "off"})
    telling = reply.phone(Phrase("Says it is thinking"), "live", {"preview.mode": "progress"})
    return Race(
        Phrase("While the AI thinks"),
        Phrase("Some AIs think before they answer, and the chat has nothing to show meanwhile."),
        reply.recording,
        (silent, telling),
        ("sign", "first", "done"),
        Phrase(
            "“{side}” shows a sign of life after {soon} s instead of {late} s. "
            "The answer comes no sooner.",
            side=telling.caption,
            soon=_seconds(telling, "sign"),
            late=_seconds(silent, "sign"),
        ),
    )


_SCENES = {
    "layers": _layers,
    "boundary": _boundary,
    "reader": _reader,
    "coalescing": _coalescing,
    "code": _code,
    "pacing": _pacing,
    "limit": _limit,
    "thinking": _thinking,
}


def tour(language: str) -> dict[str, Callable[[], Race]]:
    """Returns the tour's races by name, in order. `language` is "en" or "zh_CN"."""
    source = files("playground.resources") / "tour" / f"{language}.toml"
    tables = tomllib.loads(source.read_text(encoding="utf-8"))
    return {name: partial(make, _TourReply(tables[name])) for name, make in _SCENES.items()}
