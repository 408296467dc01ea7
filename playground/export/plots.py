"""The timeline as SVG. Times are written as percentages, so it fits any width without a script."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

import numpy as np

from playground.analysis.amounts import seconds
from playground.analysis.curves import Array, round_up
from playground.core.phrase import Phrase
from playground.export.shown_lanes import UNKNOWN_WAIT, WAITS, Side
from playground.export.tags import Html, joined, tag

_COLUMNS = 1000  # marks that fall in the same column are drawn once
_ROW = 9  # pixels
_HEIGHT = 88


def timeline(sides: Sequence[Side], end_ms: int, translate: Callable[[str], str]) -> Html:
    axis = _TimeAxis(end_ms)
    lanes = [side.lane.curves for side in sides]
    latency = [(times, ages / 1000) for times, ages in (lane.latency for lane in lanes)]
    counts = [lane.count(end_ms) for lane in lanes]
    times = (
        tag(
            "text.time",
            translate(Phrase("{seconds} s", seconds=f"{t / 1000:g}")),
            x=axis.x(t),
            y=14,
        )
        for t in axis.ticks
    )
    rows = [
        (translate(Phrase("Model")), axis.model(sides[0], translate)),
        *((translate(side.name), axis.waterfall(side, translate)) for side in sides),
        (translate(Phrase("Latency, s")), axis.curves(sides, latency, "area", least_step=0.1)),
        (translate(Phrase("Bubbles")), axis.curves(sides, counts, "", least_step=1)),
        ("", tag("svg", *times, height=20)),
    ]
    return joined(*(tag("div.row", tag("span", name), plot) for name, plot in rows))


class _TimeAxis:
    def __init__(self, end_ms: int) -> None:
        self._end_ms = end_ms
        self.ticks = range(0, end_ms + 1, round(round_up(max(end_ms / 7, 100))))

    def x(self, t: float) -> str:
        return f"{100 * t / self._end_ms:.2f}%"

    def model(self, side: Side, translate: Callable[[str], str]) -> Html:
        transcript = side.run.transcript
        columns = self._columns(transcript.token_times)
        ticks = tag("path.tokens", d="".join(f"M{column} 3v12" for column in columns))
        activities = (
            self._bar(
                f"rect.{each.kind}",
                (each.start_ms, each.end_ms),
                each.name if each.kind == "tool" else translate(Phrase("Thinking")),
                y=2,
                height=14,
            )
            for each in transcript.activities
        )
        return self._plot(18, *activities, _stretched(18, ticks))

    def waterfall(self, side: Side, translate: Callable[[str], str]) -> Html:
        lane, color, bars, dots = side.lane.curves, side.color, [], []
        waits = {"unknown": UNKNOWN_WAIT} if side.run.observed else WAITS
        for index, edges in enumerate(lane.edges.tolist()):
            y = 9 + index % lane.levels * _ROW
            for (kind, name), span in zip(waits.items(), pairwise(edges), strict=False):
                if span[1] > span[0]:
                    tip = Phrase("{name}: {time}", name=name, time=seconds(span[1] - span[0]))
                    bars.append(self._bar(f"rect.{kind}", span, translate(tip), y=y - 3, height=6))
            at = edges[-1]
            tip = Phrase("Bubble {number} at {time}", number=index + 1, time=seconds(at))
            dots.append(tag("circle.sent", tag("title", translate(tip)), cx=self.x(at), cy=y, r=4))
        edits = self._columns(lane.updates)
        height = 9 + lane.levels * _ROW
        marks = tag("path.edits", d="".join(f"M{column} 9h.01" for column in edits))
        return self._plot(height, tag(f"g.{color}", *bars, _stretched(height, marks), *dots))

    def curves(
        self, sides: Sequence[Side], curves: list[tuple[Array, Array]], kind: str, least_step: float
    ) -> Html:
        highest = max(values.max(initial=0) for _, values in curves)
        step = round_up(max(highest / 3, least_step))
        steps = max(math.ceil(highest / step), 1)

        def y_of(value: float) -> float:
            return round(_HEIGHT - 4 - (_HEIGHT - 24) * value / (steps * step), 1)

        def line(times: Array, values: Array) -> str:
            points = list(zip(times.tolist(), values.tolist(), strict=True))
            closed = [(0, 0), *points, (points[-1][0], 0)] if kind and points else points
            spots = (f"{self._column(t)},{y_of(value):g}" for t, value in closed)
            return " ".join(spot for spot, _ in groupby(spots))

        labels = (
            tag("text.value", f"{index * step:g}", x=-7, y=y_of(index * step) + 4)
            for index in range(steps + 1)
        )
        lines = (
            tag(f"polyline.{side.color}.{kind}", points=line(*points))
            for side, points in zip(sides, curves, strict=True)
        )
        return self._plot(_HEIGHT, *labels, _stretched(_HEIGHT, *lines))

    def _column(self, t: float) -> int:
        return round(_COLUMNS * t / self._end_ms)

    def _columns(self, times: Sequence[int] | Array) -> list[int]:
        """Returns the plot's columns in which `times` fall, sorted and without duplicates."""
        return sorted(
            set((_COLUMNS * np.asarray(times) / self._end_ms).round().astype(int).tolist())
        )

    def _bar(self, name: str, span: tuple[int, int], tip: str, y: int, height: int) -> Html:
        x, width = self.x(span[0]), self.x(span[1] - span[0])
        return tag(name, tag("title", tip), x=x, width=width, y=y, height=height)

    def _plot(self, height: int, *children: Html) -> Html:
        grid = tag("path.grid", d="".join(f"M{self._column(t)} 0v{height}" for t in self.ticks))
        return tag("svg", _stretched(height, grid), *children, height=height)


def _stretched(height: int, *children: Html) -> Html:
    return tag("svg", *children, viewBox=f"0 0 {_COLUMNS} {height}", preserveAspectRatio="none")
