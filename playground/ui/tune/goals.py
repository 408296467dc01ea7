"""Lets the user choose the goals, the recordings to tune on and the settings to lock."""

import math
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from playground.app.replies import OpenReply
from playground.app.tuning import Tuner
from playground.app.tuning_options import HIGHEST_COST, LATEST_FIRST_TEXT_MS, MOST_BUBBLES
from playground.tuning.goals import AIMS, SHARES
from playground.ui import theme
from playground.ui.panel import value_title
from playground.ui.translate import title_line, tr, translate
from playground.ui.tune.names import FIGURE_NAMES, KEY_NAMES
from playground.ui.widgets import Card, Choice, NumberBox, button, label, rule, tooltip

_FIRST_GOALS = ("limit_bubbles", "limit_first_text", "limit_cost", "allow_preview")


def _check_box(text: str, *tips: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(tooltip(*tips))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def _add_line(column: QVBoxLayout, first: QWidget, *others: QWidget) -> None:
    line = QHBoxLayout()
    line.setSpacing(2)
    line.addWidget(first, 1)
    for widget in others:
        line.addWidget(widget)
    column.addLayout(line)


class GoalsCard(Card):
    changed = Signal()

    def __init__(self, tuner: Tuner) -> None:
        super().__init__(tr("What do you want?"))
        self._tuner = tuner
        self._listed: list[OpenReply] = []
        self._checked: list[OpenReply] = []
        column = self.add_page()
        column.setSpacing(5)
        self._more = QWidget()
        more = QVBoxLayout(self._more)
        more.setContentsMargins(0, 0, 0, 0)
        more.setSpacing(5)
        self._add_goals(column, more)
        column.addWidget(rule())
        self._add_recordings(column)
        more.addWidget(rule())
        self._add_locks(more)
        tip = tr("Show or hide settings that are seldom needed.")
        self.fold = button(tr("More goals"), self._toggle, role="fold", tip=tip)
        column.addWidget(self.fold)
        column.addWidget(self._more)
        self._more.hide()

        tip = tr("The search runs in other processes. Cancelling keeps the results so far.")
        self.run = button("", role="primary", tip=tip)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setFixedHeight(8)
        self.status = label(role="note", wrap=True)
        foot = QVBoxLayout()
        foot.setContentsMargins(12, 8, 12, 2)
        foot.setSpacing(6)
        for widget in (self.run, self.progress, self.status):
            foot.addWidget(widget)
        self.body.addWidget(rule())
        self.body.addLayout(foot)

    def _toggle(self) -> None:
        self._more.setHidden(not self._more.isHidden())
        self.refresh()

    def _add_goals(self, column: QVBoxLayout, more: QVBoxLayout) -> None:
        self.goals = {
            "limit_bubbles": _check_box(
                tr("Fewer messages: at most"),
                tr("Fewer bubbles mean fewer notifications, but each comes later."),
            ),
            "limit_first_text": _check_box(
                tr("A sooner start: within, ms"), tr("The time until the first text shows.")
            ),
            "limit_reader_wait": _check_box(
                tr("Reader's wait, ms"),
                tr(
                    "The longest that the reader may have nothing to read. The reader boundary "
                    "keeps this short with few bubbles."
                ),
            ),
            "limit_cost": _check_box(
                tr("Lower cost: at most"),
                tr("The cost of one reply, at the price under Channel limits."),
            ),
            "no_split_code": _check_box(
                tr("No split code"), tr("Code stays in one bubble, and the reader waits for it.")
            ),
            "clean_cuts": _check_box(
                tr("Clean cuts only"),
                tr("No cut in a sentence, a table or markup, or after a heading."),
            ),
            "few_findings": _check_box(
                tr("No extra findings"),
                tr(
                    "No more findings than your settings or the defaults give, and nearly as "
                    "few as the other goals allow."
                ),
            ),
            "allow_preview": _check_box(
                tr("My bot can edit its messages"),
                tr("Live typing is recommended only to a bot that can edit."),
            ),
        }
        self.numbers = {
            "bubbles": NumberBox(1, MOST_BUBBLES),
            "first_text_ms": NumberBox(1, LATEST_FIRST_TEXT_MS, step=500),
            "reader_wait_ms": NumberBox(1, LATEST_FIRST_TEXT_MS, step=500),
            "cost": NumberBox(0, HIGHEST_COST, step=0.01, whole=False),
        }
        numbers = iter(self.numbers.items())
        for goal, box in self.goals.items():
            box.clicked.connect(partial(self._switch, goal))
            place = column if goal in _FIRST_GOALS else more
            if not (pair := next(numbers, None)):
                place.addWidget(box)
                continue
            name, number = pair
            number.setAccessibleName(box.text())
            number.setToolTip(box.toolTip())
            number.edited.connect(partial(self._set_number, goal, name))
            _add_line(place, box, number)
        self.choices = {
            "over": Choice({name: translate(title) for name, title in SHARES.items()}),
            "aim": Choice({name: translate(FIGURE_NAMES[figure]) for name, figure in AIMS.items()}),
        }
        for (name, choice), place, title, tip in zip(
            self.choices.items(),
            (column, more),
            (tr("For"), tr("Shorten")),
            (
                tr("The share of the replies that must meet the goals."),
                tr(
                    "Among the settings that meet the goals, the one with the least of this is "
                    "recommended."
                ),
            ),
            strict=True,
        ):
            choice.setAccessibleName(title)
            choice.setToolTip(tooltip(tip))
            choice.setFixedWidth(160)
            choice.chosen.connect(partial(self._set, name))
            _add_line(place, label(title, "muted"), choice)

    def _set(self, name: str, value: object) -> None:
        setattr(self._tuner.options, name, value)
        self.changed.emit()

    def _add_recordings(self, column: QVBoxLayout) -> None:
        tuner = self._tuner
        tip = tr("Settings that suit many replies are more likely to suit the next.")
        self.all = button(tr("All"), lambda: self._choose(tuner.candidates), role="flat", tip=tip)
        self.one = button(
            tr("This one"),
            lambda: self._choose([tuner.session.replies.shown]),
            role="flat",
            tip=tr("Only the recording on show: quick, but it proves little."),
        )
        _add_line(column, label(tr("Recordings"), "heading"), self.all, self.one)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Recordings"))
        self.list.setStyleSheet("QListView { border: none } QListView::item { padding: 2px 0 }")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.list.setMinimumHeight(70)
        self.list.setUniformItemSizes(True)
        self.list.itemChanged.connect(self._ticked)
        column.addWidget(self.list, 1)

    def _add_locks(self, column: QVBoxLayout) -> None:
        column.addWidget(label(tr("Locked settings"), "heading"))
        tip = tr(
            "A locked setting is not searched. The channel and the kind of bot always "
            "stay as they are."
        )
        self.locks = {key: _check_box(translate(name), tip, key) for key, name in KEY_NAMES.items()}
        self._values = {key: label(role="muted") for key in self.locks}
        for key, box in self.locks.items():
            box.clicked.connect(self._lock)
            _add_line(column, box, self._values[key])

    def _switch(self, goal: str, _checked: bool = False) -> None:
        setattr(self._tuner.options, goal, self.goals[goal].isChecked())
        self.changed.emit()

    def _set_number(self, goal: str, name: str, value: float) -> None:
        """Stores a goal's number and switches the goal on, since typing one implies wanting it."""
        setattr(self._tuner.options, name, value)
        setattr(self._tuner.options, goal, True)
        self.changed.emit()

    def _lock(self) -> None:
        self._tuner.options.locked = tuple(
            key for key, box in self.locks.items() if box.isChecked()
        )
        self.changed.emit()

    def _ticked(self) -> None:
        states = (self.list.item(row).checkState() for row in range(self.list.count()))
        pairs = zip(self._listed, states, strict=True)
        self._choose([each for each, state in pairs if state == Qt.CheckState.Checked])

    def _choose(self, recordings: list[OpenReply]) -> None:
        self._tuner.choose(recordings)
        self.changed.emit()

    def refresh(self) -> None:
        tuner, options = self._tuner, self._tuner.options
        for goal, box in self.goals.items():
            box.setChecked(getattr(options, goal))
        for name, choice in self.choices.items():
            choice.set_value(getattr(options, name))
        self.fold.setIcon(theme.icon("right" if self._more.isHidden() else "down"))
        for name, number in self.numbers.items():
            number.set_value(getattr(options, name))
        for widget in (self.goals["limit_cost"], self.numbers["cost"]):
            widget.setVisible(bool(tuner.session.sides.working.channel_limits.price))
        for key, box in self.locks.items():
            box.setChecked(key in options.locked)
            self._values[key].setText(value_title(key, tuner.session.sides.working.get(key)))
        self._show_recordings()
        self._show_progress()

    def _show_recordings(self) -> None:
        candidates, recordings = self._tuner.candidates, self._tuner.replies
        if candidates is self._listed and recordings == self._checked:
            return
        self._checked, chosen = recordings, set(recordings)
        self.list.blockSignals(True)
        if candidates is not self._listed:
            self._listed = candidates
            self.list.clear()
            for reply in candidates:
                title = title_line(reply.recording.title)
                QListWidgetItem(title, self.list).setToolTip(tooltip(title))
        for row, reply in enumerate(candidates):
            state = Qt.CheckState.Checked if reply in chosen else Qt.CheckState.Unchecked
            self.list.item(row).setCheckState(state)
        self.list.blockSignals(False)

    def _show_progress(self) -> None:
        tuner, job = self._tuner, self._tuner.search
        count = f"{len(job.points):,}" if job else "0"
        self.run.setText(tr("Cancel") if tuner.searching else tr("Find settings"))
        self.run.setEnabled(tuner.searching or bool(tuner.replies))
        finished = job and not job.running and not job.cancelled
        self.progress.setValue(round(1000 * (1 if finished else job.progress.share if job else 0)))
        if job and tuner.searching:
            doing = tr("{count} settings tried so far", count=count)
            if job.progress.confirmed:
                doing = tr("Confirming on all {count}", count=f"{len(job.basis.replies):,}")
            if job.seconds_left is not None:
                doing += "\n" + tr("About {seconds} s left", seconds=math.ceil(job.seconds_left))
            self.status.setText(doing)
        elif not tuner.replies:
            self.status.setText(tr("Choose at least one recording."))
        elif job and job.cancelled:
            self.status.setText(tr("Cancelled after {count} settings", count=count))
        elif job and job.work.replies.is_sampled:
            self.status.setText(
                tr(
                    "{count} settings tried on {sample} replies, and the best on all.",
                    count=count,
                    sample=job.work.replies.sample_size,
                )
            )
        else:
            self.status.setText(tr("{count} settings tried", count=count))
