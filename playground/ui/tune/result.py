"""Shows the best result for each way of delivering, and what the chosen one would change."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from playground.app.tuning import Tuner
from playground.core.recording import synthetic_count
from playground.tuning import Point
from playground.tuning.advice import advice
from playground.tuning.ways import WAYS
from playground.ui import theme
from playground.ui.panel import key_title, value_title
from playground.ui.translate import sentences, tr, translate
from playground.ui.tune.figure_rows import FigureRow, FigureRows
from playground.ui.widgets import Card, button, label, rule
from playground.ui.widgets.table import Table, TableRow


class ResultCard(Card):
    def __init__(self, tuner: Tuner) -> None:
        super().__init__(tr("Result"))
        self._tuner = tuner
        self.sentence = label(wrap=True)
        self.sentence.setFont(theme.font(14))
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(56)
        self.warning = label(role="warning", wrap=True)
        self.ways = FigureRows()
        self._heading = label(tr("What changes"), "heading")
        self.settings = Table(("", ""), value_share=0.24, sides=False)
        self.basis = label(role="note", wrap=True)
        column = self.add_page()
        for widget in (self.sentence, self.warning, self.ways, self.basis):
            column.addWidget(widget)
        column.addSpacing(8)
        column.addWidget(self._heading)
        column.addWidget(self.settings)
        column.addStretch()
        tip = tr("Use these settings. Yours are kept as the baseline, and Ctrl+Z brings them back.")
        self.apply = button(tr("Apply"), role="primary", tip=tip)
        self.send = button(tr("Compare"), tip=tr("See them beside yours in Compare."))
        self.report = button(tr("Report…"), tip=tr("One page of before and after, to pass on."))
        line = QHBoxLayout()
        line.setContentsMargins(12, 8, 12, 4)
        line.setSpacing(6)
        for control in (self.apply, self.send, self.report):
            line.addWidget(control, 1)
        self.body.addWidget(rule())
        self.body.addLayout(line)

    def show_point(self, point: Point | None, *, from_map: bool) -> None:
        """Shows `point`. A point `from_map` is never out of date, even if the search is."""
        tuner, colors = self._tuner, theme.current()
        missed = tuner.goals.missed(point) if point else {}
        stale = None if from_map else tuner.stale
        theirs, ours = tuner.settings_of(point) if point else None, tuner.session.sides.a
        is_applied = theirs == tuner.session.sides.working
        if stale:
            self.header.set_badge(tr("out of date"), theme.warning(colors))
        elif tuner.searching:
            self.header.set_badge(tr("so far"), colors.muted)
        elif missed:
            self.header.set_badge(tr("misses a goal"), theme.warning(colors))
        else:
            self.header.set_badge(tr("meets the goals") if point else "", colors.good)
        self.sentence.setText(translate(stale or self._sentence(point, list(missed))))
        self.warning.setText("" if from_map else self._warning())
        self.warning.setVisible(bool(self.warning.text()))
        self.apply.setText(tr("Applied") if is_applied else tr("Apply"))
        for each in (self.apply, self.send, self.report):
            each.setEnabled(bool(point))
        self.ways.set_rows(self._rows(point), point)
        self.settings.set_heads((self._today, tr("Chosen")))
        self.settings.set_lines(
            [
                TableRow(
                    key_title(key),
                    (value_title(key, ours.get(key)), value_title(key, theirs.get(key))),
                )
                for key in ours.differences(theirs)
            ]
            if theirs
            else []
        )
        for widget in (self._heading, self.settings):
            widget.setVisible(bool(self.settings.lines))
        self.basis.setText(self._basis(point))

    @property
    def _today(self) -> str:
        return tr("Before") if self._tuner.session.sides.has_baseline else tr("Today")

    def _rows(self, point: Point | None) -> list[FigureRow]:
        tuner, ranking = self._tuner, self._tuner.ranking
        rows = [FigureRow(self._today, tuner.before)]
        for way, best in ranking.ways.items() if ranking else ():
            is_best = ranking is not None and best is ranking.best
            is_barred = way == "preview" and not tuner.goals.allow_preview
            is_faint = is_barred or bool(tuner.goals.missed(best))
            in_panel = key_title("preview.mode") if way == "preview" else way
            title = f"{'★ ' * is_best}{in_panel} · {translate(WAYS[way].title)}"
            rows.append(FigureRow(title, best, is_best, is_faint))
        if point and not any(row.point is point for row in rows):
            rows.append(FigureRow(tr("Chosen"), point))
        return rows

    def _sentence(self, point: Point | None, missed: list[str]) -> str:
        tuner, ranking = self._tuner, self._tuner.ranking
        if not (point and tuner.before):
            return tr("Searching…") if tuner.searching else tr("Set goals, then find settings.")
        said, is_best = advice(tuner.before, point), ranking and point is ranking.best
        if is_best and ranking and ranking.obstacle and not tuner.searching:
            return sentences([ranking.obstacle, said])
        if missed:
            goal = tuner.goals.worded(missed[0])
            return sentences([tr("These settings miss “{goal}”.", goal=goal), said])
        return tr("Recommended: {advice}", advice=said) if is_best else said

    def _warning(self) -> str:
        tuner, job = self._tuner, self._tuner.search
        if tuner.stale:
            return tr("Find settings again to bring the results up to date.")
        if job and job.cancelled:
            return tr("The search was cancelled, so there may be better settings.")
        if job and tuner.searched_goals != tuner.options.goals:
            return tr("Ranked for the new goals. Searching again may find better settings.")
        return ""

    def _basis(self, point: Point | None) -> str:
        session, recordings = self._tuner.session, [e.recording for e in self._tuner.replies]
        means = tr(
            "Mean over the chosen recordings: {count}, of which {synthetic} with synthetic timing.",
            count=len(recordings),
            synthetic=synthetic_count(recordings, retimed=session.replies.retimed),
        )
        notes = [means, tr("“Most” is the most bubbles in one reply. A grey row misses a goal.")]
        if point and point.replies < len(recordings) and not self._tuner.stale:
            notes.append(tr("The new figures are from a sample of {count}.", count=point.replies))
        return sentences(notes)
