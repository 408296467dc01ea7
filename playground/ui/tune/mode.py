"""The Tune page: goals on the left, the result in the middle, and plots on the right."""

from dataclasses import asdict

from playground.app.changes import Change
from playground.app.modes import COMPARE
from playground.app.sides import Side
from playground.app.tuning import Tuner
from playground.app.tuning_options import STORED_AS, TuningOptions
from playground.tuning import Point
from playground.ui import theme
from playground.ui.scheduler import REST_S
from playground.ui.translate import tr
from playground.ui.tune.front import FrontPlot
from playground.ui.tune.goals import GoalsCard
from playground.ui.tune.heat import HeatCard
from playground.ui.tune.names import FIGURE_NAMES
from playground.ui.tune.result import ResultCard
from playground.ui.widgets import Card, PaneRow, label
from playground.ui.window import MainWindow


class TuneMode(PaneRow):
    def __init__(self, window: MainWindow, plot: FrontPlot) -> None:
        super().__init__()
        self._window = window
        options = TuningOptions.restored(window.preferences.extra.get(STORED_AS))
        self.tuner = tuner = Tuner(window.session, options)
        self._chosen: Point | None = None  # None means the best point
        self._chosen_from: object = None
        self.goals, self.plot = GoalsCard(tuner), plot
        self.heat, self.result = HeatCard(tuner), ResultCard(tuner)
        self._lay_out()
        self.goals.changed.connect(self._options_changed)
        self.heat.changed.connect(self._options_changed)
        self.goals.run.clicked.connect(self._start_or_cancel)
        for view in (self.plot, self.heat.map):
            view.chosen.connect(self._choose)
            view.picked.connect(self._pick)
        self.result.apply.clicked.connect(lambda: self._pick(self.point, "a"))
        self.result.send.clicked.connect(lambda: self._pick(self.point, "b"))
        self.result.report.clicked.connect(self._report)
        self.result.ways.chosen.connect(self._choose_way)
        window.closing.connect(tuner.close)
        wanted = Change.SETTINGS | Change.TIMING | Change.RECORDINGS | Change.SHOWN
        window.scheduler.follow(self, lambda _: self._refresh(), wanted | Change.PROGRESS)
        window.scheduler.follow(self, lambda _: self._start_work(), wanted, rest_s=REST_S)

    def _lay_out(self) -> None:
        self._plot_card = card = Card(tr("Bubbles against waiting"))
        card.body.addWidget(self.plot, 1)
        hint = label(
            tr(
                "Each dot is a set of settings, and the best lie on the line. Click one to "
                "apply it, or Shift+click to compare."
            ),
            "note",
            wrap=True,
        )
        hint.setContentsMargins(12, 0, 12, 2)
        card.body.addWidget(hint)
        plots = PaneRow(is_column=True)
        plots.add(card, card.header, 250)
        plots.add(self.heat, self.heat.header, 290)
        self.add(self.goals, self.goals.header, 260, grows=False)
        self.add(self.result, self.result.header, 500)
        self.add(plots, card.header, 380, share=500)  # The heat map's choices need the width.
        self.prefer(self.result, self.goals)

    @property
    def point(self) -> Point | None:
        """The point that the result card shows."""
        ranking = self.tuner.ranking
        return self._chosen or (ranking.best if ranking else None)

    def _options_changed(self) -> None:
        self._window.preferences.extra[STORED_AS] = asdict(self.tuner.options)
        self._chosen = self._chosen_from = None
        self.tuner.options_changed()

    def _start_work(self) -> None:
        """Starts the first search automatically, and updates the heat map for new settings."""
        if not self.tuner.search and self.tuner.replies:
            self.tuner.start()
        self.tuner.options_changed()

    def _start_or_cancel(self) -> None:
        if self.tuner.searching:
            self.tuner.cancel()
        else:
            self._chosen = self._chosen_from = None
            self.tuner.start()
        self.tuner.options_changed()

    def _choose(self, point: Point) -> None:
        self._chosen = point
        sweep = self.tuner.sweep
        self._chosen_from = sweep if sweep and point in sweep.points else None
        self._refresh()

    def _choose_way(self, point: Point | None) -> None:
        if point and point.changes:  # the row of the current settings has no changes
            self._choose(point)

    def _report(self) -> None:
        from playground.ui.export.report_dialog import ask_report

        if self.point:
            ask_report(self._window, self.tuner.settings_of(self.point))

    def _pick(self, point: Point | None, side: Side) -> None:
        if point:
            self.tuner.apply(point, side)
            self._choose(point)
            if side == "b":
                self.tuner.session.set_mode(COMPARE)

    def _refresh(self) -> None:
        tuner = self.tuner
        if self._chosen_from and not (self._chosen_from is tuner.sweep and tuner.map_is_current):
            # A heat map cell is valid only while the other settings stay the same.
            self._chosen = self._chosen_from = None
        ranking, stale = tuner.ranking, bool(tuner.stale)
        point = self.point
        self.goals.refresh()
        self.heat.refresh()
        self.result.show_point(point, from_map=bool(self._chosen_from))
        self.plot.show_results(
            ranking,
            tuner.now,
            point,
            stale=stale,
            steady=tuner.session.sides.dragging,
            message=tr("Searching…")
            if tuner.searching
            else tr("No results yet. Press Find settings."),
        )
        aim = FIGURE_NAMES[tuner.goals.aim]
        self._plot_card.header.set_title(tr("{figure} against bubbles", figure=aim))
        badge = tr("out of date") if stale else ""
        self._plot_card.header.set_badge(badge, theme.warning(theme.current()))
