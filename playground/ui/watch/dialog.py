"""The two addresses, how to give them to a bot, and what the watcher is waiting for."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
)

from playground.app.watching import Watching, candidates
from playground.ui.translate import sentences, title_line, tr
from playground.ui.widgets import Choice, Segmented, button, label
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow
from playground.watch.setups import SETUPS, setup_for
from playground.watch.watcher import USER_ID


class WatchDialog(QDialog):
    """It steps aside once the bot answers. Closing it sooner leaves the watcher waiting."""

    def __init__(self, window: MainWindow, watching: Watching) -> None:
        super().__init__(window)
        self._session, self._watching = window.session, watching
        self._was_answering = False
        self.setWindowTitle(tr("Watch my bot"))
        intro = tr(
            "This program stands in for both the model and Telegram. Start your bot with these "
            "two addresses: any token, key and model name will do. User {user} says hello, the "
            "bot gets your reply, and you see what it sends.",
            user=USER_ID,
        )
        self.model, self.telegram = QLineEdit(readOnly=True), QLineEdit(readOnly=True)
        self.replies = Choice()
        self.replies.setAccessibleName(tr("Replies"))
        self.replies.chosen.connect(self._choose)
        self.kinds = Segmented({name: name for name in SETUPS})
        self.kinds.setAccessibleName(tr("Kind of bot"))
        self.kinds.chosen.connect(lambda: self.refresh())
        self.code = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.code.setAccessibleName(tr("Set-up"))
        self.code.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.status = label(role="warning", wrap=True)
        self.copy = self._copier(tr("Copy the set-up"), self.code.toPlainText)
        self.copy.setProperty("role", "primary")

        grid = QGridLayout()
        for row, (name, field) in enumerate(
            ((tr("Model"), self.model), ("Telegram", self.telegram))
        ):
            field.setAccessibleName(name)
            grid.addWidget(label(name), row, 0)
            grid.addWidget(field, row, 1)
            grid.addWidget(self._copier(tr("Copy"), field.text), row, 2)
        grid.addWidget(label(tr("Replies")), 2, 0)
        grid.addWidget(self.replies, 2, 1, 1, 2)
        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self.copy)
        foot.addWidget(hide := button(tr("Hide"), self.accept))
        hide.setAutoDefault(False)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(10)
        column.addWidget(label(intro, wrap=True))
        column.addLayout(grid)
        column.addWidget(self.kinds)
        column.addWidget(self.code, 1)
        column.addLayout(foot)
        self.resize(within(window, 840, 620))

    def _copier(self, title: str, text: Callable[[], str]) -> QPushButton:
        copier = button(title, lambda: QApplication.clipboard().setText(text()))
        copier.setAutoDefault(False)
        return copier

    def begin(self) -> None:
        session = self._session
        self._shown, self._all = session.replies.shown, candidates(session.replies)
        title = title_line(self._shown.recording.title)
        titles: dict[object, str] = {"shown": title}
        if len(self._all) > 1:
            titles["all"] = tr("All {count} recordings, one after another", count=len(self._all))
        self.replies.set_titles(titles)
        if not self._watching.is_on:
            self._choose("shown")
        self.replies.set_value("all" if self._watching.total > 1 else "shown")
        self.refresh()
        self.open()

    def _choose(self, which: object) -> None:
        self._watching.watch(self._all if which == "all" else [self._shown])

    def refresh(self) -> None:
        watching, url = self._watching, self._watching.url
        if not watching.is_on or (watching.is_answering and not self._was_answering):
            self.accept()
        self._was_answering = watching.is_answering
        code = setup_for(str(self.kinds.value), url) if url else ""
        if code != self.code.toPlainText():
            self.model.setText(url and f"{url}/v1")
            self.telegram.setText(url)
            self.code.setPlainText(code)
        self.copy.setEnabled(bool(url))
        is_moved = url and watching.port and not url.endswith(f":{watching.port}")
        moved = tr("Port {port} is taken, so this is another.", port=watching.port)
        self.status.setText(sentences([moved if is_moved else "", watching.status]))
