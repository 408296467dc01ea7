"""The Review page: a summary and table of all replies, beside the chosen reply's chat."""

from collections import Counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from playground.analysis.result import KINDS, gravity
from playground.app.changes import Change
from playground.app.modes import COMPARE, LAYERS, REVIEW, REVIEW_AGAINST_B
from playground.app.results import Results
from playground.app.review import Field, Review, ReviewRow, as_markdown, title_of
from playground.core.recording import synthetic_count
from playground.review.markdown import AFTER, SHIFT_NAMES, UNDER_B, headline, tally
from playground.review.summary_context import limits_of_export
from playground.ui import theme
from playground.ui.modes.as_sent import AsSentBox
from playground.ui.modes.panes import ChatPane, Heading
from playground.ui.review.histogram import Histogram
from playground.ui.review.table import ReplyTable
from playground.ui.translate import sentences, title_line, tr, translate
from playground.ui.widgets import Card, Choice, button, label, tooltip
from playground.ui.window import MainWindow

_FOLLOWED_IN_A_DRAG = 500  # with more replies, results update only when a drag ends
_FINDINGS_HEIGHT = 260
_TYPING_MS = 200
_HEIGHT_FOR_HISTOGRAMS = 520


class ReviewMode(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self.review = Review()
        self._filters: dict[object, str] = {}
        self._fields: Counter[Field] | None = None
        self.chat = ChatPane(self._session, window.scheduler, self._heading, is_whole=True)
        self.chat.drawer.findings.click()
        self.chat.drawer.list.setMaximumHeight(_FINDINGS_HEIGHT)
        self.chat.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chat.setMinimumWidth(270)
        left = QWidget()
        column = QVBoxLayout(left)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addWidget(self._overview())
        column.addWidget(self._list(), 1)
        split = QSplitter(childrenCollapsible=False, handleWidth=10)
        for widget, share in ((left, 2), (self.chat, 1)):
            split.addWidget(widget)
            split.setStretchFactor(split.count() - 1, share)
        split.setSizes([2000, 1000])
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(split)
        wanted = Change.INPUTS & ~Change.GROWN | Change.PROGRESS
        window.scheduler.follow(self, self._refresh, wanted)

    def _overview(self) -> Card:
        self.card = card = Card(tr("All replies"))
        self.sentence = label(wrap=True)
        self.sentence.setFont(theme.font(15))
        self.note = label(role="note", wrap=True)
        self.as_sent = AsSentBox(self._session)
        self.against = QCheckBox(tr("Against B"))
        tip = tr(
            "Which replies get better under B, and which worse. Better means that bubbles, first "
            "text, the reader's wait or findings are clearly better, and none is clearly worse."
        )
        self.against.setToolTip(tooltip(tip))
        self.against.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.against.clicked.connect(self._set_against)
        tip = tr("As Markdown, for a pull request or a team chat.")
        self.copy = button(tr("Copy summary"), self._copy, tip=tip)
        tip = tr("One page of before and after, to pass on.")
        self.report = button(tr("Report…"), self._report, tip=tip)
        self.histograms = {name: Histogram(name) for name in ("bubbles", "first_text_ms")}
        head, top, plots = _line(), _line(), _line(spacing=20)
        head.addWidget(self.sentence)
        top.addWidget(self.note, 1)
        for widget in (self.as_sent, self.against, self.copy, self.report):
            top.addWidget(widget, 0, Qt.AlignmentFlag.AlignVCenter)
        for histogram in self.histograms.values():
            histogram.setFixedHeight(96)
            plots.addWidget(histogram, 1)
        for line in (head, top, plots):
            card.body.addLayout(line)
        self.limits = label(role="note", wrap=True)
        self.limits.setContentsMargins(12, 0, 12, 4)
        card.body.insertWidget(card.body.count() - 1, self.limits)
        return card

    def _list(self) -> Card:
        self.filter = Choice()
        self.filter.setAccessibleName(tr("Show only"))
        self.filter.setToolTip(tooltip(tr("Shows only the replies with one kind of finding.")))
        self.filter.chosen.connect(self._set_filter)
        self.field = Choice()
        self.field.setAccessibleName(
            tr("Filters the replies by a field of your file, such as the language.")
        )
        self.field.setToolTip(tooltip(self.field.accessibleName()))
        self.field.chosen.connect(self._set_field)
        self.search = QLineEdit(placeholderText=tr("Search questions and answers"))
        self.search.setToolTip(tooltip(tr("Also finds your own fields, such as date:2026-03.")))
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.setClearButtonEnabled(True)
        typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        typing.timeout.connect(self._arrange)
        self.search.textChanged.connect(lambda: typing.start())
        self.count = label(role="muted")
        self.table = ReplyTable(self.review)
        self.table.sorted.connect(self._arrange)
        self.table.chosen.connect(self._show)
        self.table.opened.connect(self._open)
        card, line = Card(), _line()
        line.setContentsMargins(12, 10, 12, 6)
        line.addWidget(self.filter, 2)
        line.addWidget(self.field, 2)
        line.addWidget(self.search, 3)
        self.all_figures = QCheckBox(tr("All figures"))
        self.all_figures.setToolTip(tooltip(tr("Adds latency, edits and the other figures.")))
        self.all_figures.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.all_figures.toggled.connect(lambda: self._show_rows())
        line.addWidget(self.all_figures)
        line.addWidget(self.count)
        card.body.addLayout(line)
        self.no_rows = label(
            tr("No reply matches. Clear the search, or choose All replies."), "muted"
        )
        self.no_rows.setContentsMargins(12, 4, 12, 8)
        card.body.addWidget(self.no_rows)
        card.body.addWidget(self.table, 1)
        return card

    def resizeEvent(self, event: QResizeEvent) -> None:
        for histogram in self.histograms.values():
            histogram.setVisible(self.height() >= _HEIGHT_FOR_HISTOGRAMS)

    # Following the session

    def _heading(self, results: Results) -> Heading | None:
        side, colors = self._session.sides.edited_side, theme.current()
        if side not in results.runs:
            return None
        ink = colors.accent if side == "a" else colors.side_b
        title = title_line(title_of(results.recording))
        badge = side.upper() if self._session.mode.is_two_sided else ""
        badge = translate(AFTER) if self._session.sides.has_baseline else badge
        return Heading(results.delivered(side), title, ink, (badge, ink))

    def _refresh(self, _change: Change) -> None:
        if self._session.mode.name != REVIEW.name:
            return  # The next mode's page is being built, and already uses the background review.
        self.against.setChecked(self._session.mode.is_two_sided)
        self.against.setHidden(self._session.sides.has_baseline)
        if self._session.sides.dragging and len(self.review.entries) > _FOLLOWED_IN_A_DRAG:
            self.copy.setEnabled(False)
            self.card.header.set_badge(tr("working…"), theme.warning(theme.current()))
            return
        self._show_overview(self.review.take(self._session.results_of_all()))
        self._show_rows()

    def _show_overview(self, is_ready: bool) -> None:
        review, session, colors = self.review, self._session, theme.current()
        assert review.result_set
        shifts, has_baseline = (
            (e.shift for e in review.entries if e.shift),
            session.sides.has_baseline,
        )
        total, replies = len(review.entries), session.replies
        if is_ready:
            self.card.header.set_badge(tr("samples") * replies.has_only_samples, colors.muted)
        else:
            progress = tr(
                "{done} of {count}…", done=f"{review.result_set.done:,}", count=f"{total:,}"
            )
            self.card.header.set_badge(progress, theme.warning(colors))
        self.copy.setEnabled(is_ready and total > 0)
        if not total:
            self.sentence.setText(tr("Open a file of replies, or drop or paste one here"))
        elif not review.summaries[0].replies:
            self.sentence.setText(tr("working…"))
        elif session.mode.is_two_sided:
            self.sentence.setText(translate(tally(shifts, AFTER if has_baseline else UNDER_B)))
        elif is_ready or review.summaries[0].with_findings:
            self.sentence.setText(translate(headline(review.summaries[0])))
        notes, recordings = [], (entry.reply.recording for entry in review.entries)
        if session.mode.is_two_sided:
            a, b = (f"{each.with_findings:,}" for each in (review.summaries * 2)[:2])
            notes.append(tr("With findings: {a} → {b}.", a=a, b=b))
        if not review.result_set.replies or not review.result_set.replies[0].is_asked:
            count = sum(each.is_asked for each in replies.all)
            notes += [
                tr("Left out as tests (asked here, or trials): {count}.", count=count)
            ] * bool(count)
        if replies.has_only_samples:
            notes.append(tr("Open or drop a folder or an export of your own replies."))
        elif count := synthetic_count(recordings, retimed=replies.retimed):
            notes.append(tr("Timing is synthetic in {count} of {total}.", count=count, total=total))
        past = review.result_set.past
        if count := past[""]:
            notes.append(tr("Sent by a real bot: {count} of {total}.", count=count, total=total))
        self.as_sent.refresh(any(each.is_past for each in review.result_set.replies))
        self.limits.setText(sentences([translate(line) for line in limits_of_export(past, total)]))
        self.limits.setVisible(bool(self.limits.text()))
        self.note.setText(sentences(notes))
        for name, histogram in self.histograms.items():
            histogram.show_values([summary.values(name) for summary in review.summaries])

    def _show_rows(self) -> None:
        review = self.review
        self.table.shows_all = self.all_figures.isChecked()
        self.table.refresh(self._session.replies.shown)
        self.no_rows.setVisible(bool(review.entries) and not review.rows)
        self.count.setText(f"{len(review.rows):,} / {len(review.entries):,}")
        filters: dict[object, str] = {
            "": tr("All replies"),
            "any": tr("With findings"),
            "none": tr("Without findings"),
        }
        if self._session.mode.is_two_sided:
            filters |= {shift: translate(name) for shift, name in SHIFT_NAMES.items()}
        # The chosen kind stays in the list even when no reply has it any more.
        kinds = {review.wanted, *(kind for each in review.summaries for kind in each.findings)}
        for kind in sorted(kinds - set(filters), key=gravity, reverse=True):
            counts = " → ".join(f"{each.findings.get(kind, 0):,}" for each in review.summaries)
            filters[kind] = f"{translate(KINDS.get(kind, kind))} ({counts})"
        if filters != self._filters and not self.filter.view().isVisible():
            self._filters = filters
            self.filter.set_titles(filters)
        self.filter.set_value(review.wanted)
        if review.fields is not self._fields:
            self._fields = review.fields
            titles = [f"{title_line(': '.join(it))} ({n:,})" for it, n in review.fields.items()]
            self.field.set_titles(dict(enumerate([tr("Any value"), *titles])))
            self.field.set_value([None, *review.fields].index(review.field))
            self.field.setVisible(bool(titles))

    # What the user does

    def _set_against(self, against: bool) -> None:
        """Turns the comparison with B on or off. B is then edited, as the table shows A to B."""
        self._session.set_mode(REVIEW_AGAINST_B if against else REVIEW)
        if against:
            self._session.sides.edit("b")

    def _report(self) -> None:
        from playground.ui.export.report_dialog import ask_report

        ask_report(self._window)

    def _set_filter(self, wanted: str) -> None:
        self.review.wanted = wanted
        self._arrange()

    def _set_field(self, place: int) -> None:
        self.review.field = [None, *self.review.fields][place]
        self._arrange()

    def _arrange(self) -> None:
        self.review.search = self.search.text().strip()
        self.review.arrange()
        self._show_rows()

    def _show(self, entry: ReviewRow, *, seeks: bool = False) -> None:
        """Shows a reply, selecting the bubble of the filtered finding or else the most serious."""
        session, wanted = self._session, self.review.wanted

        def select(results: Results) -> None:
            shown = results.delivered(session.sides.edited_side)
            kinds = shown.lane.kinds
            kind = max(dict.fromkeys(kinds), key=lambda e: (e == wanted, gravity(e)), default="")
            fault = shown.lane.findings[kinds.index(kind)] if kind else None
            session.selection.jump(shown, fault.bubble if fault else None, results.end_ms)
            if seeks and fault:
                session.playhead.seek(fault.t)

        if entry.reply is not session.replies.shown:
            session.replies.show(entry.reply.recording)
        session.when_current(select)

    def _open(self, entry: ReviewRow) -> None:
        is_pair = self._session.mode.is_two_sided or entry.reply.bot(self._session.as_sent)
        self._session.set_mode(COMPARE if is_pair else LAYERS)
        self._show(entry, seeks=True)

    def _copy(self) -> None:
        result_set, results = self.review.result_set, self._session.results.now
        if not (result_set and results and len(result_set.sides) <= len(results.runs)):
            return
        QApplication.clipboard().setText(
            as_markdown(results, result_set, translate, self._session.sides.has_baseline)
        )
        self._window.notify(tr("The summary is on the clipboard, as Markdown."))


def _line(spacing: int = 8) -> QHBoxLayout:
    line = QHBoxLayout()
    line.setContentsMargins(12, 2, 12, 4)
    line.setSpacing(spacing)
    return line
