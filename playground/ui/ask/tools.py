"""The tools of a profile: what the model is offered, and what each answers."""

import json
from collections.abc import Callable, Sequence
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSpinBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from playground.core.errors import InputError
from playground.models.tools import MAX_DELAY_MS, Tool, check_tools, parse_schema, parse_tools
from playground.ui.ask.fields import FieldForm, text_box
from playground.ui.translate import tr, translate
from playground.ui.widgets import button, label

_CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}


class ToolForm(FieldForm):
    def __init__(self, tool: Tool) -> None:
        super().__init__()
        self.name, self.description = QLineEdit(tool.name), QLineEdit(tool.description)
        self.parameters = QPlainTextEdit(tabChangesFocus=True)
        self.parameters.setPlainText(json.dumps(tool.parameters, ensure_ascii=False, indent=2))
        self.result = text_box(tool.result, 3)
        self.delay = QSpinBox(maximum=MAX_DELAY_MS, singleStep=500, value=tool.delay_ms)
        self.by_hand = QCheckBox(tr("Ask me for the result each time"))
        self.by_hand.toggled.connect(self.delay.setDisabled)
        self.by_hand.setChecked(tool.by_hand)
        add = self.add_row
        add(tr("Name"), tr("What the model calls it."), self.name)
        add(tr("Description"), tr("Tells the model when to call it."), self.description)
        add(tr("Parameters"), tr("Its arguments, as a JSON Schema."), self.parameters)
        add(tr("Result"), tr("What the model gets back. Nothing is run."), self.result)
        tip = tr("How long the tool takes. Text before it waits that long under message_end.")
        add(tr("Delay, ms"), tip, self.delay, self.by_hand)

    def tool(self) -> Tool:
        name = self.name.text().strip()
        tool = Tool(
            name,
            self.description.text().strip(),
            parse_schema(name, self.parameters.toPlainText()),
            self.result.toPlainText(),
            self.delay.value(),
            self.by_hand.isChecked(),
        )
        check_tools([tool])
        return tool


class ToolsDialog(QDialog):
    def __init__(
        self, parent: QWidget, tools: Sequence[Tool], keep: Callable[[tuple[Tool, ...]], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Tools"))
        self.resize(760, 440)
        self._keep = keep
        self.forms: list[ToolForm] = []
        self.list, self._pages = QListWidget(), QStackedWidget()
        self.list.setAccessibleName(tr("Tools"))
        self.list.setFixedWidth(170)
        empty = label(tr("Add a tool, or paste the declarations from your bot."), "muted")
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages.addWidget(empty)
        self.message = label(role="error", wrap=True)
        self.add = button(tr("Add"), self._add_example)
        self.remove = button(tr("Remove"), self._remove)
        tip = tr("Declarations on the clipboard, as OpenAI, Anthropic, Gemini or MCP write them")
        self.paste = button(tr("Paste JSON"), self._paste, tip=tip)
        self.ok = button(tr("OK"), self._finish)
        self._lay_out()
        self.list.currentRowChanged.connect(self._show)
        for tool in tools:
            self._add(tool)
        self.list.setCurrentRow(0)
        self._show()

    def _lay_out(self) -> None:
        body, buttons = QHBoxLayout(), QHBoxLayout()
        body.addWidget(self.list)
        body.addWidget(self._pages, 1)
        for each in (self.add, self.remove, self.paste, button(tr("Cancel"), self.reject), self.ok):
            each.setAutoDefault(False)
            buttons.addWidget(each)
        buttons.insertStretch(3, 1)
        self.ok.setDefault(True)
        self.ok.setMinimumWidth(76)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 14)
        column.setSpacing(10)
        column.addLayout(body, 1)
        column.addWidget(self.message)
        column.addLayout(buttons)

    def _show(self) -> None:
        self._pages.setCurrentIndex(self.list.currentRow() + 1)
        self.remove.setEnabled(bool(self.forms))
        self._say("")

    def _say(self, text: str) -> None:
        self.message.setText(translate(text))
        self.message.setVisible(bool(text))

    def _add(self, tool: Tool) -> None:
        form = ToolForm(tool)
        self.forms.append(form)
        self._pages.addWidget(form)
        self.list.addItem(tool.name)
        form.name.textChanged.connect(self.list.item(len(self.forms) - 1).setText)
        self.list.setCurrentRow(len(self.forms) - 1)

    def _add_example(self) -> None:
        taken = {form.name.text() for form in self.forms}
        names = ("get_weather" if number == 1 else f"tool_{number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        weather = (tr("Today's weather in a city"), _CITY, tr("Sunny, 21 °C"), 2000, False)
        self._add(Tool(name, *weather) if name == "get_weather" else Tool(name))
        self.forms[-1].name.setFocus()
        self.forms[-1].name.selectAll()

    def _remove(self) -> None:
        form = self.forms.pop(row := self.list.currentRow())
        self._pages.removeWidget(form)
        form.deleteLater()
        self.list.takeItem(row)
        self._show()

    def _paste(self) -> None:
        try:
            for tool in parse_tools(QApplication.clipboard().text()):
                self._add(tool)
        except InputError as error:
            self._say(error.message)

    def _finish(self) -> None:
        tools: list[Tool] = []
        try:
            for form in self.forms:
                check_tools([*tools, tool := form.tool()])
                tools.append(tool)
        except InputError as error:
            self.list.setCurrentRow(len(tools))
            self._say(error.message)
        else:
            self._keep(tuple(tools))
            self.accept()
