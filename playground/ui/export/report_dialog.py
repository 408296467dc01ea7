"""Says which replies a report would replay in full, and lets the user choose them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QHBoxLayout, QVBoxLayout

from playground.app.background_review import BackgroundReview
from playground.app.changes import Change
from playground.app.report import ChangeReport
from playground.app.review import title_of
from playground.app.sides import app_of
from playground.app.workspace import Workspace
from playground.core.recording import synthetic_count
from playground.formats.settings_file import dump_settings
from playground.review.change import BeforeAfter, paired
from playground.settings import Settings
from playground.ui.export.job import ExportJob
from playground.ui.export.progress import ExportDialog
from playground.ui.language import current_language
from playground.ui.translate import title_line, tr, translate
from playground.ui.widgets import Choice, button, label, tooltip
from playground.ui.window import MainWindow

_OFFERED = 15  # replies for each choice
_EXCERPT_CHARS = 600


def ask_report(window: MainWindow, proposed: Settings | None = None) -> None:
    """Opens the report dialog. If given, `proposed` is used as its channel's new settings."""
    sides = window.session.sides
    pairs = {app_of(sides.bot.working(it)): (it.a, it.chosen_b or it.a) for it in sides.channels}
    if proposed:
        pairs[app_of(proposed)] = sides.a, proposed
    ReportDialog(window, list(pairs.values())).open()


class ReportDialog(QDialog):
    def __init__(self, window: MainWindow, pairs: list[tuple[Settings, Settings]]) -> None:
        super().__init__(window)
        self._window, self._pairs, session = window, pairs, window.session
        self._background_review = BackgroundReview(session.changes)
        sides = tuple(each for pair in pairs for each in pair)
        replies = session.replies.counted if any(old != new for old, new in pairs) else ()
        self._result_set = self._background_review.result_set(
            replies, sides, session.replies.timing_in_use
        )
        self._recordings = [each.recording for each in self._result_set.replies]
        self._changes: list[BeforeAfter] = []
        self._replayed: list[list[int | None]] = []
        self.choices: list[Choice] = []
        self.setWindowTitle(tr("Report"))
        self.setMinimumWidth(620)
        self.status = label(wrap=True)
        self._form = QFormLayout()
        self.quote = QCheckBox(tr("Quote the users' questions"))
        self.quote.setToolTip(tooltip(tr("Without this, a reply goes by its number.")))
        self.save = button(tr("Save the report…"), self._ask_where, role="primary")
        self.save.setEnabled(False)
        line = QHBoxLayout()
        line.addWidget(self.quote, 1)
        line.addWidget(cancel := button(tr("Cancel"), self.reject))
        cancel.setAutoDefault(False)
        line.addWidget(self.save)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(12)
        column.addWidget(self.status)
        column.addLayout(self._form)
        column.addLayout(line)
        self._unwatch = session.changes.watch(self._follow)
        window.closing.connect(self.close)
        self.finished.connect(self._finished)
        self._follow(Change.PROGRESS)

    def _finished(self) -> None:
        self._unwatch()
        self._window.closing.disconnect(self.close)
        self._background_review.close()
        self.deleteLater()

    def _follow(self, _change: Change) -> None:
        result_set = self._result_set
        if not result_set.replies:
            self.status.setText(
                tr("There is no change to report. Keep a baseline, then change a setting.")
            )
        elif not result_set.finished:
            self.status.setText(
                tr("{done} of {count}…", done=result_set.done, count=len(result_set.replies))
            )
        elif not self._changes:
            self._changes = paired(self._pairs, result_set.results())
            self.status.setText(
                tr(
                    "The report replays these replies with their whole text, which may hold "
                    "private details. Choose others or none, if you prefer."
                )
            )
            for change in self._changes:
                self._add_choices(change)
            self.save.setEnabled(True)
            self.adjustSize()

    def _add_choices(self, change: BeforeAfter) -> None:
        order, app = change.by_trouble, change.after.channel_limits.title
        chosen: list[int | None] = [change.typical, change.worst]
        self._replayed.append(chosen)
        names = (tr("{app}: a typical reply", app=app), tr("{app}: the worst reply", app=app))
        for slot, (name, start) in enumerate(zip(names, (len(order) // 2, 0), strict=True)):
            offered = {at: self._recordings[at] for at in order[start : start + _OFFERED]}
            titles: dict[object, str] = {
                at: f"#{at + 1} {title_line(title_of(each))}" for at, each in offered.items()
            }
            choice = Choice(titles | {None: tr("No reply")})
            for row, recording in enumerate(offered.values()):
                excerpt = tooltip(recording.text[:_EXCERPT_CHARS])
                choice.setItemData(row, excerpt, Qt.ItemDataRole.ToolTipRole)
            choice.setAccessibleName(name)
            choice.chosen.connect(partial(chosen.__setitem__, slot))
            self._form.addRow(label(name), choice)
            self.choices.append(choice)

    def _report(self) -> ChangeReport:
        replies, result_set = self._window.session.replies, self._result_set
        replayed = [
            {at: replies.timed(result_set.replies[at]) for at in chosen if at is not None}
            for chosen in self._replayed
        ]
        return ChangeReport(
            self._changes,
            replayed,
            synthetic_count(self._recordings, retimed=bool(result_set.timing)),
            dump_settings(*(after for _, after in self._pairs)),
            [*map(title_of, self._recordings)] if self.quote.isChecked() else (),
        )

    def _ask_where(self) -> None:
        window, report = self._window, self._report()
        apps = tr(", ").join(translate(after.channel_limits.title) for _, after in self._pairs)
        holds = tr("The file has before and after for {apps}.", apps=apps)

        def start(paths: list[Path]) -> None:
            job = ExportJob(Workspace(), paths[0], current_language(), report=report)
            ExportDialog(window, job, holds).show()

        self.accept()
        window.files.ask(tr("Report"), start, tr("Web page (*.html)"), save_as="report.html")
