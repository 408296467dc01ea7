"""Renders a page with the results of a bot's trials, and the chat of each failed trial."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from playground.app.scenes import Scene, Script, race_of
from playground.core.phrase import Phrase
from playground.export.page import render_page
from playground.export.race import Race
from playground.export.tags import Html, tag
from playground.settings import Settings
from playground.watch.verdicts import Problem, Verdict, remarks_of, summary_of, verdict_of
from playground.watch.watcher import Watched

Translate = Callable[[str], str]
TITLE = Phrase("Trials of a bot")
RESULTS = {True: Phrase("Passed"), False: Phrase("Failed")}
SAW, NOTHING = Phrase("The reader saw:"), Phrase("The reader saw nothing.")
REMARKS = Phrase("Also noticed, which fails no trial:")


class Scorecard(NamedTuple):
    runs: Sequence[Watched]
    unknown_methods: Sequence[str] = ()
    blocked_hosts: Sequence[str] = ()

    @property
    def trials(self) -> list[tuple[Watched, Verdict]]:
        return [(each, verdict_of(each)) for each in self.runs if each.trial]

    def notes(self) -> Iterator[Phrase]:
        if self.unknown_methods:
            names = ", ".join(self.unknown_methods)
            yield Phrase("The bot called methods that are not served here: {names}.", names=names)
        if self.blocked_hosts:
            names = ", ".join(self.blocked_hosts)
            yield Phrase(
                "The bot also asked for these hosts, and was not let through: {names}.", names=names
            )
        if any(each.trial for each in self.runs):
            yield Phrase(
                "The trials ran against a stand-in for {service}, not the real service.",
                service=self.runs[0].observed.settings.channel_limits.family.title(),
            )


def render_scorecard(card: Scorecard, translate: Translate = str, language: str = "en") -> str:
    trials = card.trials
    parts: list[Race | Html] = [_overview(card, [verdict for _, verdict in trials], translate)]
    for watched, verdict in trials:
        if not verdict.passed:
            title = f"{verdict.trial.name}: {translate(verdict.trial.gets)}"
            parts += _failure(verdict, title, translate), _replay(watched, title)
    parts += (_replay(each, each.recording.title) for each in card.runs if not each.trial)
    return render_page(parts, translate, language, title=TITLE)


def _overview(card: Scorecard, verdicts: Sequence[Verdict], translate: Translate) -> Html:
    rows = (
        tag(
            "tr",
            tag("th", it.trial.name),
            tag("td", translate(it.trial.gets)),
            tag("td", tag("b" if it.passed else "b.chip.warning", translate(RESULTS[it.passed]))),
        )
        for it in verdicts
    )
    parts = [tag("h1", translate(summary_of(verdicts))), tag("table", *rows)] if verdicts else []
    if remarks := remarks_of(verdicts):
        parts += tag("h2", translate(REMARKS)), _listed(remarks, translate)
    return tag(
        "section.card.report", *parts, *(tag("p.note", translate(it)) for it in card.notes())
    )


def _failure(verdict: Verdict, title: str, translate: Translate) -> Html:
    saw = tag("p.note", translate(SAW if verdict.shown else NOTHING))
    bubbles = (tag("pre", text, tabindex=0) for text in verdict.shown)
    heading = tag("h2", f"{translate(RESULTS[False])} · {title}")
    return tag("section.card.report", heading, _listed(verdict.faults, translate), saw, *bubbles)


def _listed(problems: Sequence[Problem], translate: Translate) -> Html:
    return tag(
        "ul", *(tag("li", *(tag("p", translate(line)) for line in it.lines)) for it in problems)
    )


def _replay(watched: Watched, title: str) -> Race:
    simulated = Settings(channel=watched.observed.settings.channel)
    return race_of(Scene(watched.recording, (watched.observed, simulated), Script(title)))
