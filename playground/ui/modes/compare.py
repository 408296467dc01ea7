"""The Compare mode, which plays one reply under settings A and B side by side."""

from functools import partial

from playground.app.results import Results
from playground.app.sides import Side
from playground.export.shown_lanes import sides_of
from playground.ui import theme
from playground.ui.modes.panes import ChatPane, Heading
from playground.ui.modes.verdict import VerdictCard
from playground.ui.translate import tr, translate
from playground.ui.widgets import PaneRow
from playground.ui.window import MainWindow


class CompareMode(PaneRow):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        session, scheduler = window.session, window.scheduler
        self._sides = session.sides
        self.a = ChatPane(session, scheduler, partial(self._heading, "a"))
        self.b = ChatPane(session, scheduler, partial(self._heading, "b"))
        self.verdict = VerdictCard(session, scheduler)
        for letter, pane in (("A", self.a), ("B", self.b)):
            pane.header.set_title(letter)
            self.add(pane, pane.header)
        self.add(self.verdict, self.verdict.header, 310)

    def _heading(self, side: Side, results: Results) -> Heading | None:
        if not results.request.mode.pairs:
            return None
        colors, title = (
            theme.current(),
            translate(sides_of([*results.runs.values()])[side == "b"].title),
        )
        if self._sides.has_baseline and not results.runs["a"].observed:
            title = tr("Before") if side == "a" else tr("After")
        accent = colors.accent if side == "a" else colors.side_b
        badge = tr("editing") if self._sides.editing in (side, "both") else ""
        return Heading(results.delivered(side), title, accent, (badge, accent))
