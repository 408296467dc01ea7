"""The dialog in which the user picks a real chat, confirms it, and watches the calls go out."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from playground.analysis import Run
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.delivery.report import Report, Row
from playground.delivery.sending import send_calls
from playground.delivery.target import Connection
from playground.lanes.call_log import Call
from playground.settings import Settings
from playground.simulation import simulate
from playground.ui import explanations
from playground.ui.send.form import TargetForm
from playground.ui.send.times import Times
from playground.ui.translate import sentences, tr, translate
from playground.ui.widgets import Choice, button, label
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow

_Stage = Literal["form", "confirm", "sending", "sent"]


class SendDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._task: asyncio.Task[None] | None = None
        self._plan: tuple[Sequence[Call], Settings, Connection] | None = None
        self._closed = False
        self.setWindowTitle(tr("Send to a real chat"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        extra = window.preferences.extra
        if not isinstance(extra.get("chats"), dict):
            extra["chats"] = {}

        self.heading, self.status = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.side = Choice({"a": tr("Settings of side A"), "b": tr("Settings of side B")})
        self.side.set_value(self._session.sides.edited_side)
        self.form = TargetForm(self._session.sides.edited.channel, extra["chats"])
        self.times = Times()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(6)
        self._elapsed, self._ticks = QElapsedTimer(), QTimer(self, interval=50)
        self._ticks.timeout.connect(self._tick)
        self.back = button(tr("Back"), self._ask)
        self.leave = button(tr("Close"), self.reject)
        self.stop = button(tr("Stop"), self._cancel)
        self.onward = button(tr("Continue"), self._confirm, role="primary")
        self.send = button(tr("Send now"), self._start, role="primary")
        self._lay_out()
        window.closing.connect(self.reject)
        self._ask()

    def _lay_out(self) -> None:
        buttons = QHBoxLayout()
        buttons.addWidget(self.back)
        buttons.addStretch()
        for each in (self.leave, self.stop, self.onward, self.send):
            buttons.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 16)
        column.setSpacing(10)
        for widget in (self.heading, self.status, self.side):
            column.addWidget(widget)
        column.addWidget(self.form, 1)
        column.addWidget(self.times, 1)
        column.addWidget(self.progress)
        column.addWidget(self.problem)
        column.addLayout(buttons)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter may continue, but sending needs a deliberate press.
        self.resize(within(self._window, 700, 480))

    def _enter(self, stage: _Stage, heading: str, status: str, problem: str = "") -> None:
        shown: dict[QWidget, bool] = {
            self.side: stage == "form" and self._session.mode.pairs,
            self.form: stage == "form",
            self.times: stage != "form",
            self.back: stage in ("confirm", "sent"),
            self.leave: stage != "sending",
            self.progress: stage == "sending",
            self.stop: stage == "sending",
            self.onward: stage == "form",
            self.send: stage == "confirm",
        }
        for widget, visible in shown.items():
            widget.setVisible(visible)
        self.onward.setDefault(stage == "form")
        self.heading.setText(heading)
        self.status.setText(status)
        self.problem.setText(translate(problem))
        self.problem.setVisible(bool(problem))

    def _ask(self, problem: str = "") -> None:
        self._plan = None
        self._enter(
            "form",
            tr("Send to a real chat"),
            tr(
                "Plays “{title}” into a chat of your own, with its timing. "
                "Nothing is sent until you confirm.",
                title=translate(self._session.replies.recording.title)[:80],
            ),
            problem,
        )

    def _confirm(self) -> None:
        session = self._session
        try:
            if session.replies.is_live:
                raise InputError(Phrase("Wait until the model has finished its reply."))
            chat = self.form.read()
            settings = chat.fitted(session.sides.of("b" if self.side.currentIndex() else "a"))
        except InputError as error:
            self._ask(error.message)
            return
        recording = session.replies.timed(session.replies.shown)
        offer = partial(self._offer, settings, chat, recording.timing == "synthetic")
        session.simulator.ask(self, partial(simulate, recording, settings), offer)

    def _offer(self, settings: Settings, chat: Connection, synthetic: bool, run: Run) -> None:
        if not (lane := run.delivered_lane).calls:
            self._ask(Phrase("This reply has no text to send."))
            return
        self._plan = lane.calls, settings, chat
        self.times.plan(lane.calls)
        self._enter(
            "confirm",
            tr("Send to {target}?", target=chat.describe()),
            tr(
                "Messages: {messages} · calls: {calls} · {time} · "
                "predicted for the channel {channel}, with {timing}",
                messages=len(lane.bubbles),
                calls=len(lane.calls),
                time=explanations.duration(lane.calls[-1].t),
                channel=settings.channel,
                timing=tr("synthetic timing") if synthetic else tr("measured timing"),
            ),
        )
        self.times.setFocus()
        # Send appears where Continue was, and a double click is no confirmation.
        self.send.setEnabled(False)
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self._arm)

    def _arm(self) -> None:
        self.send.setEnabled(True)

    def _tick(self) -> None:
        self.progress.setValue(min(self._elapsed.elapsed(), self.progress.maximum()))

    def _start(self) -> None:
        if not self._plan:
            return
        (calls, settings, chat), self._plan = self._plan, None
        problem = self.form.keep_secrets()
        heading = tr("Sending to {target}", target=chat.describe())
        self._enter("sending", heading, self.status.text(), problem)
        self.times.setFocus()
        self.progress.setRange(0, calls[-1].t)
        self.progress.setValue(0)
        self._elapsed.start()
        self._ticks.start()
        report = Report(len(calls))

        def settle(row: Row) -> None:
            if not self._closed:
                self.times.settle(len(report.rows) - 1, row, report.note(row))

        self._task = asyncio.ensure_future(send_calls(calls, settings, chat, report, settle))
        self._task.add_done_callback(lambda task: self._finish(task, report, problem))

    def _finish(self, task: "asyncio.Task[None]", report: Report, problem: str) -> None:
        self._task = None
        if not self._closed:
            self._ticks.stop()
            heading = tr("Sent") if report.complete else tr("The reply may be incomplete")
            summary = sentences(report.summary)
            self._enter("sent", heading, summary, report.error or problem)
        if not task.cancelled():
            task.result()  # an unexpected error goes to the window's handler

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def done(self, result: int) -> None:
        if self._task and not self._closed:
            self._window.notify(tr("Sending was stopped."))
        self._closed = True
        self._session.simulator.drop(self)
        self._cancel()
        super().done(result)
