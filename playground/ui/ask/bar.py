"""The strip above the panes: how the reply is doing, Stop, and the next question."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QVBoxLayout

from playground.app import library
from playground.app.asking import Asking, is_demo
from playground.core.errors import InputError
from playground.ui.ask.answer import ToolAnswer
from playground.ui.translate import tr, translate
from playground.ui.widgets import IconButton, button, label
from playground.ui.window import MainWindow

_NAME_WIDTH = 280


class ReplyBar(QFrame):
    def __init__(
        self, window: MainWindow, asking: Asking, open_library: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.setObjectName("topBar")  # reuses the top bar's style
        self._window, self._asking = window, asking
        self.name, self.state = label(role="heading"), label(role="muted")
        self.prompt = QLineEdit(placeholderText=tr("Ask a follow-up question"), maxLength=1_000_000)
        self.prompt.setAccessibleName(tr("Follow-up question"))
        self.prompt.returnPressed.connect(self._follow_up)
        self.send = button(tr("Send"), self._follow_up, role="primary")
        tip = tr("End the reply here and keep its text so far (Ctrl+.)")
        self.stop = button(tr("Stop"), asking.stop, role="primary", tip=tip)
        self.stop.setShortcut(QKeySequence("Ctrl+."))
        for each in (self.send, self.stop):
            each.setMinimumWidth(76)
        self.close_bar = IconButton("close", tr("End this conversation"), self._leave, "flat")
        self.problem = label(role="error", wrap=True)
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problem.setMinimumWidth(1)  # a long URL must not widen the window
        self.rescue = button(tr("Save as…"), self._rescue)
        self.answer = ToolAnswer(asking)

        line = QHBoxLayout()
        line.addWidget(self.name)
        line.addWidget(self.state)
        line.addWidget(self.prompt, 1)
        line.addWidget(self.send)
        line.addWidget(self.stop)
        line.addWidget(button(tr("Saved replies…"), open_library))
        line.addWidget(self.close_bar)
        trouble = QHBoxLayout()
        trouble.addWidget(self.problem, 1)
        trouble.addWidget(self.rescue)
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 6, 14, 6)
        column.setSpacing(8)
        column.addLayout(line)
        column.addWidget(self.answer)
        column.addLayout(trouble)

    def refresh(self) -> None:
        asking, ending = self._asking, self._asking.ending
        if not (profile := asking.profile):
            return
        name = " · ".join(filter(None, (translate(profile.name), profile.model)))
        self.name.setText(
            self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAME_WIDTH)
        )
        states = {
            "call": tr("Your turn"),
            None: tr("Replaying…") if is_demo(profile) else tr("Replying…"),
            "done": tr("Done"),
            "stopped": tr("Stopped"),
            "failed": tr("Failed"),
        }
        # The label is wide enough for any state, so the field does not move during typing.
        self.state.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, states.values())))
        self.state.setText(states[ending.kind if ending else "call" if asking.call else None])
        self.stop.setVisible(asking.busy)
        self.send.setHidden(asking.busy)
        self.close_bar.setDisabled(asking.busy)
        problems = [translate(ending.advice)] if ending and ending.advice else []
        if asking.save_fault:
            unsaved = tr("This reply is only in the window: {cause}", cause=asking.save_fault)
            problems.append(unsaved)
        self._complain("\n".join(problems))
        self.rescue.setVisible(bool(asking.save_fault))
        self.rescue.setDisabled(asking.busy)
        if ending and not self.prompt.text() and not asking.answered:
            self.prompt.setText(asking.prompt)  # so that Enter asks again
        self.show()
        self.answer.refresh()
        if not asking.busy:
            asking.warm_up()

    def _complain(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _follow_up(self) -> None:
        if self._asking.busy or not self.prompt.text().strip():
            self.prompt.setFocus()
            return
        try:
            self._asking.follow_up(self.prompt.text())
        except InputError as error:
            self._complain(translate(error.message))
        else:
            self.prompt.clear()

    def _rescue(self) -> None:
        asking, path = self._asking, self._asking.path
        assert path

        def save(chosen: list[Path]) -> None:
            asking.saved.save_as(path, chosen[0])
            self._window.notify(tr("Saved {file}.", file=str(chosen[0])))
            if asking.path == path:
                asking.save_fault = ""
                self.refresh()

        kinds, name = tr("Recording (*.jsonl)"), library.file_name(asking.prompt)
        self._window.files.ask(tr("Save recording"), save, kinds, save_as=name)

    def _leave(self) -> None:
        self._asking.cool_down()
        self.prompt.clear()
        self.hide()
        self._window.setFocus()
