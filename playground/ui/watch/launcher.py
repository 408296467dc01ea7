"""The page that starts the user's bot from a command, and shows its output."""

import os
import shlex
import sys
from itertools import islice

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from playground.app.watching import Watching
from playground.core.errors import InputError
from playground.ui.translate import tr, translate
from playground.ui.watch.text_box import text_box
from playground.ui.widgets import button, label, tooltip
from playground.ui.window import MainWindow
from playground.watch.bot_process import CAN_ISOLATE, Launch
from playground.watch.environment import host_names
from playground.watch.station import KEPT_LINES
from playground.watch.watcher import OWN_HOSTS


class Launcher(QWidget):
    """Starts a bot from a command, which is not remembered because it may hold a key."""

    def __init__(self, window: MainWindow, watching: Watching) -> None:
        super().__init__()
        self._window, self._watching, self._lines = window, watching, 0
        self.command = QLineEdit(placeholderText="python bot.py")
        self.folder = QLineEdit(os.getcwd())
        self.hosts = QLineEdit(placeholderText=tr("None. Name any other hosts that the bot needs."))
        self.isolate = QCheckBox(tr("Cut the bot off from the network"))
        tip = tr(
            "It can then reach nothing but this program, not even a database on this computer."
        )
        self.isolate.setToolTip(tooltip(tip))
        self.isolate.setChecked(CAN_ISOLATE)
        self.start = button(tr("Start"), self._start, role="primary")
        self.start.setDefault(True)
        browse = button(tr("Choose…"), self._browse)
        browse.setAutoDefault(False)
        self.fault = label(role="error", wrap=True)
        self.output = text_box(tr("The bot's output"))
        self.output.setPlaceholderText(self.output.accessibleName())
        self.output.setMaximumBlockCount(KEPT_LINES)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        rows = {
            tr("Command"): self.command,
            tr("In the folder"): self.folder,
            tr("Let through"): self.hosts,
        }
        for row, (name, field) in enumerate(rows.items()):
            field.setAccessibleName(name)
            grid.addWidget(label(name), row, 0)
            grid.addWidget(field, row, 1)
        grid.addWidget(self.start, 0, 2)
        grid.addWidget(browse, 1, 2)
        grid.addWidget(self.isolate, 3, 1)
        grid.addWidget(self.fault, 4, 0, 1, 3)
        grid.addWidget(self.output, 5, 0, 1, 3)
        self.isolate.setVisible(CAN_ISOLATE)
        self.fault.hide()

    def _browse(self) -> None:
        self._window.files.ask(
            tr("In the folder"), lambda it: self.folder.setText(str(it[0])), folder=True
        )

    def _start(self) -> None:
        fault = ""
        try:
            words = shlex.split(self.command.text(), posix=sys.platform != "win32")
            command = [os.path.expanduser(each.strip('"')) for each in words]
            hosts = host_names(self.hosts.text(), OWN_HOSTS)
        except InputError as error:
            fault = translate(error.message)
        except ValueError:
            fault = tr("The command has a quotation mark that is not closed.")
        else:
            if command:
                folder = os.path.expanduser(self.folder.text().strip())
                self._watching.start_bot(
                    Launch(command, folder or None, self.isolate.isChecked()), hosts
                )
            else:
                fault = tr("Type the command that starts your bot.")
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def refresh(self) -> None:
        output, new = self._watching.output, self._watching.lines - self._lines
        self._lines += new
        if new:
            self.output.appendPlainText("\n".join(islice(output, max(len(output) - new, 0), None)))
