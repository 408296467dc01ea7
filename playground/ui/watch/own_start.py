"""The page for a bot that the user starts, with the addresses and set-up that it needs."""

import shlex
import sys
from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QPushButton, QWidget

from playground.ui.translate import tr
from playground.ui.watch.text_box import text_box
from playground.ui.widgets import Choice, button, label
from playground.watch.setups import SETUPS, setup_for


class OwnStart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._variables: dict[str, str] = {}
        self.model, self.telegram, self.telegram_bot = (QLineEdit(readOnly=True) for _ in range(3))
        self.kinds = Choice()
        self.kinds.set_titles({"": tr("Variables, for any bot")} | {name: name for name in SETUPS})
        self.kinds.setAccessibleName(tr("Library"))
        self.kinds.chosen.connect(lambda: self.show_variables(self._variables))
        self.code = text_box(tr("Set-up"))
        self.copy = _copier(self.code.toPlainText)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        rows = {
            tr("Model"): self.model,
            "Telegram": self.telegram,
            tr("Telegram, with /bot"): self.telegram_bot,
        }
        for row, (name, field) in enumerate(rows.items()):
            field.setAccessibleName(name)
            for column, widget in enumerate((label(name), field, _copier(field.text))):
                grid.addWidget(widget, row, column)
        for column, widget in enumerate((label(tr("Set-up")), self.kinds, self.copy)):
            grid.addWidget(widget, len(rows), column)
        grid.addWidget(self.code, len(rows) + 1, 0, 1, 3)

    def show_variables(self, variables: dict[str, str]) -> None:
        self._variables, url = variables, variables.get("WATCH_URL", "")
        kind = str(self.kinds.value or "")
        code = (
            setup_for(kind, url) if kind and url else "\n".join(map(_assignment, variables.items()))
        )
        if code != self.code.toPlainText():
            for field, path in (
                (self.model, "/v1"),
                (self.telegram, ""),
                (self.telegram_bot, "/bot"),
            ):
                field.setText(url and url + path)
            self.code.setPlainText(code)
        self.copy.setEnabled(bool(url))


def _assignment(variable: tuple[str, str]) -> str:
    name, value = variable
    return (
        f'$env:{name}="{value}"'
        if sys.platform == "win32"
        else f"export {name}={shlex.quote(value)}"
    )


def _copier(text: Callable[[], str]) -> QPushButton:
    copier = button(tr("Copy"), lambda: QApplication.clipboard().setText(text()))
    copier.setAutoDefault(False)
    return copier
