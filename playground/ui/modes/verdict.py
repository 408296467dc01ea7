"""Shows how A compares with B: a summary sentence, the figures and the settings that differ."""

import html
import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QCheckBox, QHBoxLayout, QToolTip

from playground.analysis import Comparison, MetricRow, Spread
from playground.analysis.amounts import amount
from playground.analysis.result import HEADLINE
from playground.app.background_review import ResultSet
from playground.app.changes import Change
from playground.app.results import Results
from playground.app.review import as_markdown, comparison_of
from playground.app.session import Session
from playground.app.sides import PAIRS
from playground.core.recording import synthetic_count
from playground.review.markdown import AFTER, BEFORE
from playground.review.summary_context import limits_of_export
from playground.ui import theme
from playground.ui.explanations import duration
from playground.ui.modes.as_sent import AsSentBox
from playground.ui.panel import key_title, value_title
from playground.ui.scheduler import Scheduler
from playground.ui.translate import remark, sentences, tr, translate
from playground.ui.widgets import Card, Segmented, button, label, rule, tooltip
from playground.ui.widgets.table import Table, TableRow

# The lookbehind skips the digits in an HTML escape.
_AMOUNT = re.compile(r"(?<![#x\d])\d[\d.]*( s\b| 秒)?")


class VerdictCard(Card):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__(tr("A against B"))
        self._session, sides = session, session.sides
        self._result_set: ResultSet | None = None  # set while the figures cover all replies
        self._across_all: Comparison | None = None
        self._results: Results | None = None

        self.as_sent = AsSentBox(session)
        self.pairs = Segmented({name: translate(pair.short) for name, pair in PAIRS.items()})
        self.pairs.setAccessibleName(tr("Ready-made comparisons"))
        titles = [translate(pair.title) for pair in PAIRS.values()]
        self.pairs.setToolTip(tooltip(tr("Ready-made comparisons, based on side A:"), *titles))
        self.pairs.chosen.connect(lambda name: sides.set(*PAIRS[name].of(sides.working)))
        self.sentence = label(wrap=True)
        self.sentence.setTextFormat(Qt.TextFormat.RichText)
        self.sentence.setFont(theme.font(15))
        self.sentence.setMinimumHeight(40)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.figures = Table(("A", "B"))
        self.figures.end_clicked.connect(self._show_end)
        self.all_figures = QCheckBox(tr("All figures"))
        self.all_figures.setToolTip(tooltip(tr("Adds latency, edits and the other figures.")))
        self.all_figures.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.all_figures.toggled.connect(lambda: self._show_figures())
        self.differences = Table(value_share=0.3)
        self._differs = label(role="heading")
        self.across = QCheckBox()
        self.across.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.basis = label(role="warning", wrap=True)
        self.across.toggled.connect(lambda: self._show_figures())
        tip = tr("Exchange A and B. Layers, Tune and saving use A.")
        self.swap = button(tr("Swap"), lambda: sides.set(sides.b, sides.a), tip=tip)
        self.copy_a = button(tr("Copy A to B"), lambda: sides.apply(sides.a, "b"))
        self.copy_b = button(tr("Copy B to A"), lambda: sides.apply(sides.b, "a"))
        for copy in (self.copy_a, self.copy_b):
            copy.setToolTip(tooltip(tr("Make both sides the same, then change one thing.")))
        tip = tr("As Markdown, for a pull request or a team chat.")
        self.copy = button(tr("Copy summary"), self._copy, role="flat", tip=tip)
        self._lay_out()
        wanted = Change.RESULTS | Change.RECORDINGS | Change.PROGRESS
        scheduler.follow(self, self._refresh, wanted)

    def _lay_out(self) -> None:
        column = self.add_page()
        top = (self.as_sent, self.pairs, self.sentence, self.basis)
        for widget in (*top, self.figures, self.all_figures, self._differs, self.differences):
            column.addWidget(widget)
        column.addStretch()
        self.body.addWidget(rule())
        for widgets in ([self.across, self.copy], [self.swap, self.copy_a, self.copy_b]):
            line = QHBoxLayout()
            line.setContentsMargins(12, 4, 12, 4)
            line.setSpacing(6)
            for control in widgets:
                line.addWidget(control)
            line.addStretch()
            self.body.addLayout(line)

    def _refresh(self, change: Change) -> None:
        if change != Change.PROGRESS:
            self._show_controls()
        if change != Change.PROGRESS or self._result_set:
            self._show_figures()

    def _show_controls(self) -> None:
        session = self._session
        a, b = session.sides.a, session.sides.b
        self.as_sent.refresh(session.replies.shown.is_past)
        self.pairs.set_value(next((n for n, pair in PAIRS.items() if pair.of(a) == (a, b)), None))
        self.differences.set_lines(
            [
                TableRow(
                    key_title(key), (value_title(key, a.get(key)), value_title(key, b.get(key)))
                )
                for key in a.differences(b)
            ]
        )
        self._differs.setText(tr("What differs") if a != b else tr("A and B are the same"))
        for of_settings in (self.pairs, self._differs, self.differences, self.swap, self.copy_a):
            of_settings.setHidden(session.shows_bot)
        if has_baseline := session.sides.has_baseline:
            self.swap.hide()
        self.copy_b.setHidden(has_baseline)
        self.copy_a.setText(tr("Back to the baseline") if has_baseline else tr("Copy A to B"))
        is_change = has_baseline and not session.shows_bot
        self.figures.set_heads((tr("Before"), tr("After")) if is_change else ("A", "B"))
        self.header.set_title(tr("Before and after") if is_change else tr("A against B"))
        count = len(session.replies.counted)
        tip = tr(
            "One reply proves little. This shows the mean over all open recordings, with the "
            "lowest and the highest. Click either to see that reply. The samples are left out "
            "once you have opened your own."
        )
        if count > 1:
            self.across.setText(tr("Across all {count} recordings", count=count))
        else:
            self.across.setText(tr("Across all recordings"))
        self.across.setToolTip(
            tooltip(tip, "" if count > 1 else tr("Open a second reply of your own first."))
        )
        self.across.setEnabled(count > 1)

    def _show_figures(self) -> None:
        session, results = self._session, self._session.results.now
        if not (results and results.request.mode.pairs and session.mode.pairs):
            return
        self._results, is_across = results, self.across.isChecked() and self.across.isEnabled()
        self._result_set = result_set = session.results_of_all() if is_across else None
        self._across_all = None
        self.copy.setEnabled(not result_set or result_set.finished)
        if not result_set:
            badge = tr("so far") if results.recording.live else tr("this recording")
            self._show(results, Comparison([results.runs["a"]], [results.runs["b"]]), badge)
        elif result_set.finished:
            self._across_all = comparison_of(results, result_set)
            self._show(
                results,
                self._across_all,
                tr("mean of {count} replies", count=len(result_set.replies)),
            )
        else:
            progress = tr("{done} of {count}…", done=result_set.done, count=len(result_set.replies))
            self.header.set_badge(progress, theme.warning(theme.current()))

    def _show_end(self, line: int, side: int, is_high: bool) -> None:
        """Shows the reply that has the lowest or the highest of a figure."""
        if self._result_set and (comparison := self._across_all):
            session, metric = self._session, self._rows(comparison)[line].metric
            reply = self._result_set.replies[comparison.end_of(metric, side, is_high)]
            session.replies.show(reply.recording)
            session.when_current(lambda results: session.playhead.seek(results.end_ms))

    def _rows(self, comparison: Comparison) -> list[MetricRow]:
        wanted = (*HEADLINE, "cost")
        return [
            row for row in comparison.rows if self.all_figures.isChecked() or row.metric in wanted
        ]

    def _copy(self) -> None:
        if not self._results:
            return
        QApplication.clipboard().setText(
            as_markdown(
                self._results, self._result_set, translate, self._session.sides.has_baseline
            )
        )
        QToolTip.showText(QCursor.pos(), tr("The summary is on the clipboard, as Markdown."))

    def _show(self, results: Results, comparison: Comparison, badge: str) -> None:
        colors, spread = theme.current(), self._result_set is not None
        if self._session.sides.has_baseline and not results.runs["a"].observed:
            comparison.name_sides(BEFORE, AFTER)
        self.header.set_badge(badge, colors.muted)
        self.figures.set_lines([_line(row, spread) for row in self._rows(comparison)])
        self.basis.setText(self._caveats(results))
        self.basis.setVisible(bool(self.basis.text()))
        if not spread and (same := results.same):
            self.sentence.setText(html.escape(translate(same)))
            return
        text = html.escape(translate(comparison.verdict))
        for part in ("gain", "cost"):
            if isinstance(phrase := comparison.verdict.values.get(part), str):
                shown = html.escape(translate(phrase))
                text = text.replace(shown, _AMOUNT.sub(r"<b>\g<0></b>", shown), 1)
        if (side := comparison.verdict.values.get("side")) is not None:
            is_a = side == comparison.labels[0]
            name = html.escape(translate(comparison.labels[0 if is_a else 1]))
            color = colors.accent if is_a else colors.side_b
            text = text.replace(name, f"<b style='color:{color}'>{name}</b>", 1)
        self.sentence.setText(text)

    def _caveats(self, results: Results) -> str:
        recording, result_set = results.recording, self._result_set
        past = result_set.past if result_set else {results.runs["a"].past: 1}
        limits = [translate(line) for line in limits_of_export(past, 1)[1:]]
        if not result_set:
            made_up = [tr("Timing is synthetic.")] * (recording.timing == "synthetic")
            return sentences([*made_up, *map(remark, recording.notes[:1]), *limits])
        finished = [each.recording for each in result_set.replies]
        count = synthetic_count(finished, retimed=bool(result_set.timing))
        text = tr("Timing is synthetic in {count} of {total}.", count=count, total=len(finished))
        return sentences([*[text] * bool(count), *limits])


def _line(row: MetricRow, spread: bool) -> TableRow:
    shown = partial(amount, row.metric, time=duration)

    def mean(side: Spread | None) -> str:
        return shown(side.mean if side else None)

    def ends(side: Spread | None) -> tuple[str, ...]:
        return (shown(side.low), shown(side.high)) if side and spread else ()

    better = "ab".index(row.better) if row.better else None
    return TableRow(
        translate(row.label), (mean(row.a), mean(row.b)), better, (ends(row.a), ends(row.b))
    )
