"""One page that shows what a change of settings does on each channel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from playground.analysis import Result, metrics_for
from playground.analysis.amounts import amount, least_shown
from playground.analysis.result import HEADLINE, clear_rise
from playground.app.scenes import Scene, Script, race_of
from playground.core import Recording
from playground.core.phrase import Phrase
from playground.export.page import SYNTHETIC, render_page
from playground.export.race import Race
from playground.export.tags import Html, tag
from playground.review import Summary
from playground.review.change import BeforeAfter, regressions
from playground.review.markdown import AFTER, BEFORE, SHIFT_NAMES, reply_name, tally, worsened
from playground.tuning.ways import WAYS, way_of

Translate = Callable[[str], str]
TITLE = Phrase("Before and after")
_LISTED = 5


class ChangeReport(NamedTuple):
    channels: Sequence[BeforeAfter]
    replayed: Sequence[Mapping[int, Recording]]  # for each channel, by the reply's index
    synthetic: int  # how many replies have no measured timing
    settings: str  # the text of the settings file to deploy
    titles: Sequence[str] = ()  # empty unless users' questions may be quoted


def render_report(
    report: ChangeReport,
    translate: Translate = str,
    language: str = "en",
    progress: Callable[[float], object] = float,
) -> str:
    parts: list[Race | Html] = [_opening(report, translate)]
    for change, replayed in zip(report.channels, report.replayed, strict=True):
        parts.append(_channel(change, report.titles, translate))
        parts += (_race(change, index, each, report.titles) for index, each in replayed.items())
    heading = tag("h2", translate(Phrase("Settings to deploy")))
    parts.append(tag("section.card.report", heading, tag("pre", report.settings, tabindex=0)))
    return render_page(parts, translate, language, progress, TITLE)


def _opening(report: ChangeReport, translate: Translate) -> Html:
    count = len(report.channels[0].old)
    lines = [
        Phrase(
            "Replies simulated under the old and the new settings: {count}. A reply is better if "
            "its bubbles, first text, reader's wait or findings are clearly better, and none of "
            "them is clearly worse. With both, it is mixed.",
            count=f"{count:,}",
        )
    ]
    if report.synthetic:
        share = Phrase(
            "Timing is synthetic in {count} of {total}.", count=report.synthetic, total=count
        )
        lines += share, SYNTHETIC
    tallies = (
        tag("li", translate(tally(each.shifts.elements(), each.after.channel_limits.title)))
        for each in report.channels
    )
    notes = (tag("p.note", translate(line)) for line in lines)
    return tag("section.card.report", tag("h1", translate(TITLE)), tag("ul", *tallies), *notes)


def _channel(change: BeforeAfter, titles: Sequence[str], translate: Translate) -> Html:
    old, new = (WAYS[way_of(each)].title for each in (change.before, change.after))
    ways = Phrase("Before: “{before}”. After: “{after}”.", before=old, after=new)
    heads: tuple[str, ...] = ("", Phrase("Typical, before"), Phrase("Typical, after"))
    heads += (Phrase("Worst, before"), Phrase("Worst, after"))
    table = tag(
        "table",
        tag("thead", tag("tr", *(tag("th", translate(head)) for head in heads))),
        tag("tbody", *_rows(change, translate)),
    )
    note = Phrase(
        "Typical is the median reply. The reader's wait is the time with nothing to read, and "
        "findings are faults such as a flood of bubbles or code cut in two."
    )
    return tag(
        "section.card.report",
        tag("h2", translate(change.after.channel_limits.title)),
        tag("p", translate(ways)),
        table,
        tag("p.note", translate(note)),
        tag("h3", translate(Phrase("What got worse"))),
        *_regressions(change, titles, translate),
    )


def _rows(change: BeforeAfter, translate: Translate) -> Iterator[Html]:
    names = metrics_for((change.before, change.after))
    for metric in filter(names.__contains__, (*HEADLINE, "done_ms", "cost")):
        old, new = (Summary(each).distribution(metric) for each in (change.old, change.new))
        if old and new:
            cells = _cells(metric, old.median, new.median, translate) + _cells(
                metric, old.worst, new.worst, translate
            )
            yield tag("tr", tag("th", translate(names[metric])), *cells)


def _cells(metric: str, before: float, after: float, translate: Translate) -> list[Html]:
    rise = clear_rise(before, after) if metric.endswith("_ms") else after - before
    mark = "" if abs(rise) < least_shown(metric) else "worse" if rise > 0 else "better"
    return [
        tag("td", translate(amount(metric, before))),
        tag(f"td.{mark}", translate(amount(metric, after))),
    ]


def _regressions(
    change: BeforeAfter, titles: Sequence[str], translate: Translate
) -> Iterator[Html]:
    def item(index: int, old: Result, new: Result) -> Html:
        name, shift = (
            translate(reply_name(index, titles)),
            translate(SHIFT_NAMES[old.shift_to(new)]),
        )
        return tag("li", tag("b", name, dir="auto"), f" ({shift}): {worsened(old, new, translate)}")

    if not (found := regressions(change.old, change.new)):
        yield tag("p", translate(Phrase("Nothing is clearly worse in any reply.")))
        return
    yield tag("ol", *(item(at, change.old[at], change.new[at]) for at in found[:_LISTED]))
    if len(found) > _LISTED:
        yield tag("p.note", translate(Phrase("and {count} more", count=len(found) - _LISTED)))


def _race(change: BeforeAfter, index: int, recording: Recording, titles: Sequence[str]) -> Race:
    kinds = {change.typical: Phrase("a typical reply"), change.worst: Phrase("the worst reply")}
    name, channel = reply_name(index, titles), change.after.channel_limits.title
    title = Phrase("{channel}: {reply}", channel=channel, reply=kinds.get(index, name))
    if not titles:
        recording = replace(recording, title="", prompt="")
    script = Script(title, name_a=BEFORE, name_b=AFTER)
    race = race_of(Scene(recording, (change.before, change.after), script))
    return replace(race, lead=name, figures=("bubbles", "first", "wait"))
