"""What a page folds away under "Details": plots, all the figures, settings and findings."""

from collections.abc import Callable, Iterator

from playground.analysis import Comparison, metrics_for
from playground.analysis.amounts import amount
from playground.core.phrase import Phrase
from playground.export.plots import timeline
from playground.export.race import Race
from playground.export.shown_lanes import UNKNOWN_WAIT, WAITS, Side
from playground.export.tags import Html, joined, tag
from playground.settings import KEYS, RULES

_MAX_FINDINGS = 20
_MAIN_KEYS = (
    *("channel", "block.boundary", "block.min_chars", "block.max_chars"),
    *("block.first_chars", "block.max_hold_ms"),
    *("coalesce.idle_ms", "pacing.mode", "preview.mode", "preview.interval_ms"),
)


class Details:
    def __init__(self, race: Race, end_ms: int, translate: Callable[[str], str]) -> None:
        self._end_ms, self._translate = end_ms, translate
        self._runs = [phone.run for phone in race.phones]
        self._sides = [
            Side(each.run, each.lane, each.caption, each.caption, each.tone) for each in race.phones
        ]

    def legend(self) -> Html:
        run = self._runs[0]
        kinds = {each.kind for each in run.transcript.activities}
        activities = {"thinking": Phrase("thinking"), "tool": Phrase("tool")}
        names = {kind: name for kind, name in activities.items() if kind in kinds} | WAITS
        if run.observed:
            names["unknown"] = UNKNOWN_WAIT
        return joined(*(tag(f"span.{kind}", self._translate(name)) for kind, name in names.items()))

    def plots(self) -> Html:
        return timeline(self._sides, self._end_ms, self._translate)

    def tables(self) -> Html:
        return joined(self._metrics(), self._settings())

    def _metrics(self) -> Html:
        translate, runs = self._translate, self._runs
        compared = Comparison(runs[:1], runs[1:]).rows if len(runs) == 2 else []
        better = {row.metric: row.better for row in compared}
        rows = (
            tag(
                "tr",
                tag("th", translate(label)),
                *(
                    tag(
                        "td.better" if better.get(metric) == key else "td",
                        translate(amount(metric, side.lane.figure(metric))),
                    )
                    for key, side in zip("abc", self._sides, strict=False)
                ),
            )
            for metric, label in metrics_for(run.settings for run in runs).items()
        )
        table = tag("table", self._columns(self._sides), tag("tbody", *rows))
        return tag("section.card", tag("h2", translate(Phrase("Metrics"))), table)

    def _findings(self) -> Iterator[Html]:
        for side in self._sides:
            messages = [finding.message for finding in side.lane.findings]
            if (more := len(messages) - _MAX_FINDINGS) > 0:
                messages[_MAX_FINDINGS:] = [Phrase("and {count} more", count=more)]
            if messages:
                title = Phrase("Findings: {side}", side=side.title)
                yield tag(f"h3.{side.color}", self._translate(title))
                yield tag("ul", *(tag("li", self._translate(message)) for message in messages))

    def _settings(self) -> Html:
        translate = self._translate
        # A real bot's settings are unknown.
        sides = [side for side in self._sides if not side.run.observed]
        values = {key: {side.run.settings.get(key) for side in sides} for key in KEYS}
        unused = tuple(f"{rules}." for rules in RULES if rules not in values["rules"])
        keys = [key for key in KEYS if values[key] != {None} and not key.startswith(unused)]
        differences = [key for key in KEYS if len(values[key]) > 1]
        if not differences and len(sides) > 1:
            sides = [sides[0]._replace(name="")]
        idle = sides[0].run.idle
        main = [key for key in _MAIN_KEYS if key not in idle]
        everything = tag("summary", translate(Phrase("All settings")))
        return tag(
            "section.card",
            tag("h2", translate(Phrase("What differs") if differences else Phrase("Settings"))),
            self._setting_table(differences or main, sides),
            tag("details", everything, self._setting_table(keys, sides)),
            *self._findings(),
        )

    def _setting_table(self, keys: list[str], sides: list[Side]) -> Html:
        def cell(value: object) -> Html:
            written = str(value).lower() if isinstance(value, bool) else str(value)
            return tag("td", "–" if value is None else written)

        rows = (
            tag("tr", tag("th", key), *(cell(side.run.settings.get(key)) for side in sides))
            for key in keys
        )
        return tag("table", self._columns(sides) if sides[0].name else "", tag("tbody", *rows))

    def _columns(self, sides: list[Side]) -> Html:
        names = (tag(f"th.{side.color}", self._translate(side.name)) for side in sides)
        return tag("thead", tag("tr", tag("th"), *names))
