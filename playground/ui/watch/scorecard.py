"""The dialog that shows each trial's result, with the evidence for any failure."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from playground.app.modes import COMPARE
from playground.app.scorecard import NOTHING, REMARKS, RESULTS, SAW, TITLE, render_scorecard
from playground.app.watching import Watching
from playground.formats import write_atomically
from playground.ui import theme
from playground.ui.language import current_language
from playground.ui.translate import sentences, tr, translate
from playground.ui.widgets import button, label
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow
from playground.watch.verdicts import Problem, remarks_of, summary_of


class ScorecardDialog(QDialog):
    def __init__(self, window: MainWindow, watching: Watching) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(translate(TITLE))
        self._window, self._card, self._shown_as = window, watching.card, [*watching.shown_as]
        self._verdicts = [verdict for _, verdict in self._card.trials]
        self.summary = label(translate(summary_of(self._verdicts)), role="title")
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName(tr("Details"))
        self.list = self._trial_list()
        self.see = button(tr("Show this chat"), self._see, role="primary")
        self.save = button(tr("Save as a page…"), self._ask_where)
        foot = QHBoxLayout()
        for each in (self.save, button(tr("Close"), self.reject), self.see):
            each.setAutoDefault(False)
            foot.addWidget(each)
        foot.insertStretch(1, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(10)
        column.addWidget(self.summary)
        column.addWidget(self.list, 1)
        column.addWidget(self.details, 1)
        column.addWidget(label(sentences([*self._card.notes()]), role="muted", wrap=True))
        column.addLayout(foot)
        self.resize(within(window, 780, 700))

    def _trial_list(self) -> QTreeWidget:
        tree, colors = QTreeWidget(), theme.current()
        tree.setRootIsDecorated(False)
        tree.setAccessibleName(translate(TITLE))
        tree.setHeaderLabels([tr("Result"), tr("The bot gets")])
        tree.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        tree.currentItemChanged.connect(lambda item: self._explain(tree.indexOfTopLevelItem(item)))
        tree.itemDoubleClicked.connect(lambda: self._see())
        rows = []
        for verdict in self._verdicts:
            rows.append(
                row := QTreeWidgetItem(
                    tree, [translate(RESULTS[verdict.passed]), translate(verdict.trial.gets)]
                )
            )
            row.setForeground(0, QColor(colors.good if verdict.passed else colors.rate))
        failed = (
            row for row, verdict in zip(rows, self._verdicts, strict=True) if not verdict.passed
        )
        tree.setCurrentItem(next(failed, rows[0]))
        return tree

    def _explain(self, row: int) -> None:
        verdict = self._verdicts[row]
        parts = [
            *map(_worded, verdict.faults),
            translate(SAW if verdict.shown else NOTHING),
            *verdict.shown,
        ]
        if remarks := remarks_of([verdict]):
            parts += translate(REMARKS), *map(_worded, remarks)
        self.details.setPlainText("\n\n".join(parts))

    def _see(self) -> None:
        session = self._window.session
        session.set_mode(COMPARE)
        session.replies.show(self._shown_as[self.list.currentIndex().row()])
        session.when_current(lambda results: session.playhead.seek(results.end_ms))
        self.accept()

    def _ask_where(self) -> None:
        def save(paths: list[Path]) -> None:
            write_atomically(paths[0], render_scorecard(self._card, translate, current_language()))
            self._window.notify(tr("Saved {file}.", file=str(paths[0])))

        self._window.files.ask(
            tr("Save as a page…"), save, tr("Web page (*.html)"), save_as="trials.html"
        )


def _worded(problem: Problem) -> str:
    return "\n".join(map(translate, problem.lines))
