"""Builds a self-contained HTML page that replays chats side by side."""

import base64
import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from itertools import count
from string import Template
from typing import Any

from playground.analysis.amounts import amount, seconds
from playground.analysis.comparison import COST
from playground.channels.spec import Channel
from playground.core.phrase import Phrase
from playground.export.bubbles import WrittenMessage, written_messages
from playground.export.details import Details
from playground.export.race import COUNTS, FIGURES, Phone, Race
from playground.export.rich_text import syntax_rules
from playground.export.tags import Html, joined, tag
from playground.lanes.messages import typing_spans
from playground.wire.values import well_formed

__all__ = ["SYNTHETIC", "render_page"]

SYNTHETIC = Phrase(
    "Synthetic timing: the text is real, but when each word arrived was not recorded, so a steady "
    "model's speed is assumed. The cuts are exact, and the seconds are estimates."
)
_REST_MS = 600  # after the last call, so that its mark is not on the plot's edge
_QUESTION_CHARS = 240  # of the heading; the chats have all of it


def render_page(
    parts: Sequence[Race | Html],
    translate: Callable[[str], str] = str,
    language: str = "en",
    progress: Callable[[float], object] = float,
    title: str = "",
) -> str:
    """Returns the page's HTML. `progress` gets the fraction done, and may raise to cancel."""
    races = [part for part in parts if isinstance(part, Race)]
    is_show, numbers = len(races) == len(parts) > 1, count(1)
    phones = [phone for race in races for phone in race.phones]
    total, done = sum(len(phone.lane.calls) for phone in phones), count(1)
    channels = {_skin(phone): phone.run.settings.channel_limits for phone in phones}
    style, script = _resource("page.css") + _skins(channels), _resource("page.js")
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    scenes = (
        _SceneWriter(part, translate, lambda: progress(next(done) / total)).html(
            next(numbers), is_show
        )
        if isinstance(part, Race)
        else part
        for part in parts
    )
    footer = Phrase("A simulated delivery, exported from Stream Playground.")
    if any(phone.run.observed for phone in phones):
        footer = Phrase("A real bot beside a simulation, exported from Stream Playground.")
    html = _filled(
        "page.html",
        language=language.replace("_", "-"),
        policy=Html(policy),
        title=translate(title or races[0].title),
        style=Html(style),
        contents=_contents(races, translate) if is_show else "",
        scenes=joined(*scenes),
        footer=translate(footer),
        script=Html(script),
    )
    # Half an emoji becomes one U+FFFD: it can be saved, and the offsets in the data still hold.
    return str(well_formed(html))


def _filled(name: str, /, **parts: str) -> Html:
    return Html(Template(_resource(name)).substitute({k: joined(v) for k, v in parts.items()}))


def _resource(name: str) -> str:
    return (files("playground.resources") / "replay" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _contents(races: Sequence[Race], translate: Callable[[str], str]) -> Html:
    links = (tag("a", translate(race.title), href=f"#scene-{n}") for n, race in enumerate(races, 1))
    return tag("nav.card", tag("ol", *(tag("li", link) for link in links)))


def _skin(phone: Phone) -> str:
    """Returns the channel's CSS class, in hex because its name may hold any character."""
    return "skin-" + phone.run.settings.channel.encode(errors="replace").hex()


def _skins(channels: dict[str, Channel]) -> str:
    """CSS that gives each chat its channel's look."""
    light, dark = (
        syntax_rules(dark)
        + "".join(
            f".{name}{{--wall:{skin.background};--bot:{skin.bot};--user:{skin.user};"
            f"--ink:{skin.text};--faint:{skin.muted};--brand:{skin.avatar or skin.link};"
            f"--link:{skin.link};--code:{skin.code};--radius:{skin.radius}px}}"
            for name, channel in channels.items()
            for skin in [channel.skin(dark)]
        )
        for dark in (False, True)
    )
    return f"{light}@media (prefers-color-scheme:dark){{{dark}}}"


class _SceneWriter:
    def __init__(
        self, race: Race, translate: Callable[[str], str], step: Callable[[], object]
    ) -> None:
        self._race, self._translate, self._end_ms = race, translate, race.end_ms + _REST_MS
        self._messages = [
            written_messages(
                each.lane.calls, each.run.settings.channel_limits.markup, step, translate
            )
            for each in race.phones
        ]

    def html(self, number: int, is_numbered: bool) -> Html:
        race, translate = self._race, self._translate
        data = json.dumps(self._data(), ensure_ascii=False, separators=(",", ":"))
        details = Details(race, self._end_ms, translate)
        return _filled(
            "scene.html",
            number=str(number),
            suffix=f"-{number}" if number > 1 else "",
            title=f"{number}. {translate(race.title)}" if is_numbered else translate(race.title),
            facts=joined(*self._facts()),
            question=self._question(),
            lead=translate(race.lead),
            panes=joined(*map(self._pane, race.phones, self._messages)),
            chats=str(len(race.phones)),
            notes=joined(*(tag("p.note", translate(note)) for note in self._notes())),
            verdict=joined(*self._verdict()),
            restart=translate(Phrase("Restart")),
            time=translate(Phrase("Time")),
            speed=translate(Phrase("Speed")),
            end_ms=str(self._end_ms),
            of_end=translate(Phrase("of {time}", time=seconds(self._end_ms))),
            details=translate(Phrase("Details")),
            legend=details.legend(),
            plots=details.plots(),
            tables=details.tables(),
            data=Html(data.replace("<", "\\u003c")),
        )

    def _data(self) -> dict[str, Any]:
        translate = self._translate
        chats = [
            {
                "messages": [
                    {
                        "sent": each.sent_ms,
                        "deleted": each.deleted_ms,
                        "posted": each.posted_ms,
                        # A message that never changes is in the page already.
                        "changes": each.changes if len(each.changes) > 1 else [],
                    }
                    for each in messages
                ],
                "statuses": [(t, translate(text)) for t, text in phone.lane.delivery.statuses],
                "typing": typing_spans(
                    phone.lane.calls, phone.run.settings.channel_limits.typing_ms
                ),
            }
            for phone, messages in zip(self._race.phones, self._messages, strict=True)
        ]
        words = {
            "play": translate(Phrase("Play")),
            "pause": translate(Phrase("Pause")),
            "seconds": translate(Phrase("{seconds} s", seconds="%")),
            "edited": translate(Phrase("edited {time}", time="%")),
            "draft": translate(Phrase("draft")),
        }
        return {"end": self._end_ms, "chats": chats, "words": words}

    def _facts(self) -> Iterator[Html]:
        if self._race.recording.model:
            yield tag("span", self._race.recording.model)
        if self._race.recording.timing == "synthetic":
            yield tag("span.chip.warning", self._translate(Phrase("synthetic timing")))
        else:
            yield tag("span.chip", self._translate(Phrase("measured timing")))

    def _notes(self) -> Iterator[str]:
        if self._race.recording.timing == "synthetic":
            yield SYNTHETIC
        if any(phone.what_if for phone in self._race.phones):
            yield Phrase(
                "The chat marked “Not sent” shows the same reply delivered in another way. "
                "Readers get only the other chat."
            )

    def _question(self) -> str:
        question = " ".join(self._race.recording.prompt.split())
        if len(question) > _QUESTION_CHARS:
            question = question[:_QUESTION_CHARS] + "…"
        return question and tag("p.question", tag("q", question, dir="auto"))

    def _verdict(self) -> Iterator[Html]:
        race, translate = self._race, self._translate
        parts = (
            tag(f"b.{phone.tone}", text) if phone else text
            for text, phone in race.verdict_parts(translate)
        )
        yield tag("p.card.verdict", *parts)
        if race.recommendation:
            advice = tag("span", race.recommendation, dir="auto")
            yield tag(
                "p.card.recommendation", tag("b", translate(Phrase("Recommendation"))), advice
            )
        if error := race.phones[0].run.transcript.error:
            failure = Phrase("The reply ended with an error: {error}", error=error)
            yield tag("p.card.failure", translate(failure))

    def _pane(self, phone: Phone, messages: list[WrittenMessage]) -> Html:
        translate, prompt = self._translate, self._race.recording.prompt
        head = [tag("h2", translate(phone.caption))]
        if phone.what_if and messages:
            head.append(tag("span.chip.warning", translate(Phrase("Not sent with these settings"))))
        if phone.app != phone.caption:
            head.append(tag("span.chip", translate(phone.app)))
        figures = (
            tag("div", translate(name), tag("b", translate(it)))
            for name, it in self._figures(phone)
        )
        rows = [self._bubble(message) for message in messages]
        if not rows:
            rows = [
                tag("p.empty", translate(Phrase("Nothing is sent this way with these settings.")))
            ]
        if prompt:
            rows.insert(0, tag("div.bubble.user", prompt, dir="auto"))
        typing = tag("div.bubble.typing", *[tag("i")] * 3, tag("span"), hidden="")
        flat = "flat" if phone.run.settings.channel_limits.light.avatar else ""
        return tag(
            f"section.card.pane.{phone.tone}",
            tag("div.head", *head),
            tag("div.figures", *figures),
            tag(f"div.chat.{_skin(phone)}.{flat}", *rows, typing, tabindex=0),
        )

    def _figures(self, phone: Phone) -> Iterator[tuple[str, str]]:
        for figure in self._race.figures:
            metric = "bubbles" if figure in COUNTS else "done_ms"
            yield FIGURES[figure], amount(metric, phone.figure(figure))
        if any(each.run.settings.channel_limits.price for each in self._race.phones):
            yield COST, amount("cost", phone.lane.metrics.cost)

    def _bubble(self, message: WrittenMessage) -> Html:
        posted_ms = message.sent_ms if message.posted_ms is None else message.posted_ms
        time = seconds(max(message.changes[-1][0], posted_ms))
        if message.changes[-1][0] > posted_ms:
            time = Phrase("edited {time}", time=time)
        return tag(
            "div.bubble.bot",
            tag("div.text", message.html, dir="auto"),
            tag("time", self._translate(time)),
            hidden=None if message.deleted_ms is None else "",
        )
