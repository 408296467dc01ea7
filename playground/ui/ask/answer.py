"""The line of the reply bar in which the user answers a tool call."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from playground.app.asking import Asking
from playground.core import Event
from playground.models.tools import as_result
from playground.ui.translate import tr
from playground.ui.widgets import button, label, tooltip

_CALL_WIDTH = 420
_TIP_CHARS = 2000


class ToolAnswer(QWidget):
    def __init__(self, asking: Asking) -> None:
        super().__init__()
        self._asking = asking
        self._call: Event | None = None
        self.call = label(role="heading")
        self.call.setMinimumWidth(1)
        self.result = QLineEdit(placeholderText=tr("The tool's result"), maxLength=1_000_000)
        self.result.setAccessibleName(self.result.placeholderText())
        self.result.returnPressed.connect(self._send)
        tip = tr("The model is waiting. The time that you take counts as the tool's")
        self.send = button(tr("Send result"), self._send, role="primary", tip=tip)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(self.call)
        line.addWidget(self.result, 1)
        line.addWidget(self.send)

    def refresh(self) -> None:
        call, profile = self._asking.call, self._asking.profile
        self.setVisible(call is not None)
        if call is not None and call is not self._call and profile:
            text = f"{call.name}({as_result(call.args or '')})"[:_TIP_CHARS]
            line, mode = " ".join(text.split()), Qt.TextElideMode.ElideRight
            self.call.setText(self.call.fontMetrics().elidedText(line, mode, _CALL_WIDTH))
            self.call.setToolTip(tooltip(text))
            self.result.setText(next((t.result for t in profile.tools if t.name == call.name), ""))
            self.result.selectAll()
            self.result.setFocus()
        self._call = call

    def _send(self) -> None:
        # Otherwise hiding this line would move the focus to an arbitrary control.
        self.window().setFocus()
        self._asking.answer(self.result.text())
