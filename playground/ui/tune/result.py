"""One point beside the user's own settings: what it gains, and what it changes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from playground.app.tuning import Tuner
from playground.core.recording import synthetic_count
from playground.tuning import Point
from playground.ui import theme
from playground.ui.panel import value_title
from playground.ui.translate import sentences, tr, word
from playground.ui.tune.names import FIGURE_NAMES, KEY_NAMES, amount
from playground.ui.widgets import Card, button, label, rule
from playground.ui.widgets.table import Line, Table

_FIGURES = (
    "bubbles",
    "first_text_ms",
    "latency_mean_ms",
    "longest_silence_ms",
    "done_ms",
    "split_code",
    "bad_cuts",
    "findings",
)


class ResultCard(Card):
    def __init__(self, tuner: Tuner) -> None:
        super().__init__(tr("Result"))
        self._tuner = tuner
        self.sentence = label(wrap=True)
        self.sentence.setFont(theme.font(14))
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(56)
        self.warning = label(role="warning", wrap=True)
        self.figures = Table(("", ""), value_share=0.27, sides=False)
        self._heading = label(tr("Settings"), "heading")
        self.settings = Table(value_share=0.33)
        self.basis = label(role="note", wrap=True)
        column = self.add_page()
        for widget in (self.sentence, self.warning, self.figures, self._heading, self.settings):
            column.addWidget(widget)
        column.addWidget(self.basis)
        column.addStretch()
        self.apply = button(tr("Apply"), tip=tr("Use these settings. Ctrl+Z brings yours back."))
        self.send = button(tr("Send to B"), tip=tr("See them beside yours in Compare."))
        line = QHBoxLayout()
        line.setContentsMargins(12, 8, 12, 4)
        line.setSpacing(6)
        line.addWidget(self.apply, 1)
        line.addWidget(self.send, 1)
        self.body.addWidget(rule())
        self.body.addLayout(line)

    def show_point(self, point: Point | None, *, is_best: bool, from_map: bool) -> None:
        """A cell of the heat map is always up to date, whatever has become of the search."""
        tuner, colors = self._tuner, theme.current()
        missed = tuner.goals.missed(point) if point else {}
        stale = None if from_map else tuner.stale
        applied = point is not None and tuner.settings_of(point) == tuner.session.sides.a
        if stale:
            self.header.set_badge(tr("out of date"), theme.warning(colors))
        elif tuner.searching:
            self.header.set_badge(tr("so far"), colors.muted)
        elif missed:
            self.header.set_badge(tr("misses a goal"), theme.warning(colors))
        else:
            self.header.set_badge(tr("meets the goals") if point else "", colors.good)
        self.sentence.setText(word(stale or self._sentence(point, list(missed), is_best)))
        self.warning.setText("" if from_map else self._warning())
        self.warning.setVisible(bool(self.warning.text()))
        self.apply.setText(tr("Applied") if applied else tr("Apply"))
        self.apply.setEnabled(bool(point))
        self.send.setEnabled(bool(point))

        own = tuner.own if applied else tuner.now
        name = tr("Chosen") if not is_best else tr("Nearest") if missed else tr("Best")
        self.figures.set_heads((tr("Now") if own is tuner.now else tr("Before"), name))
        shown = (*_FIGURES, "cost") if tuner.session.sides.a.channel_limits.price else _FIGURES
        self.figures.set_lines([_line(each, own, point, bool(stale)) for each in shown])
        theirs = tuner.settings_of(point) if point else None
        self.settings.set_lines(
            [
                Line(
                    word(title),
                    (
                        value_title(key, dict(own.changes)[key]) if own else "–",
                        value_title(key, theirs.get(key)) if theirs else "–",
                    ),
                )
                for key, title in KEY_NAMES.items()
            ]
        )
        self.basis.setText(self._basis(point))

    def _sentence(self, point: Point | None, missed: list[str], is_best: bool) -> str:
        tuner = self._tuner
        if not point:
            return tr("Searching…") if tuner.searching else tr("Set goals, then find settings.")
        if is_best and tuner.standing and not (missed and tuner.searching):
            return word(tuner.standing.explanation)
        if missed:
            return tr("These settings miss “{goal}”.", goal=tuner.goals.worded(missed[0]))
        return tr("These settings meet the goals.")

    def _warning(self) -> str:
        tuner, job = self._tuner, self._tuner.search
        if tuner.stale:
            return tr("Find settings again to bring the results up to date.")
        if job and job.cancelled:
            return tr("The search was cancelled, so there may be better settings.")
        if job and tuner.searched_goals != tuner.wishes.goals:
            return tr("Ranked for the new goals. Searching again may find better settings.")
        return ""

    def _basis(self, point: Point | None) -> str:
        session, recordings = self._tuner.session, [e.recording for e in self._tuner.replies]
        means = tr(
            "Mean over the chosen recordings: {count}, of which {synthetic} with synthetic timing.",
            count=len(recordings),
            synthetic=synthetic_count(recordings, retimed=session.replies.retimed),
        )
        if point and point.replies < len(recordings) and not self._tuner.stale:
            rough = tr("The right column is from a sample of {count}.", count=point.replies)
            return sentences([means, rough])
        return means


def _line(figure: str, own: Point | None, point: Point | None, stale: bool) -> Line:
    ours, theirs = (each.metrics[figure] if each else None for each in (own, point))
    texts = (amount(figure, ours), amount(figure, theirs))
    if stale or ours is None or theirs is None or texts[0] == texts[1]:
        return Line(word(FIGURE_NAMES[figure]), texts)
    return Line(word(FIGURE_NAMES[figure]), texts, int(theirs < ours))
