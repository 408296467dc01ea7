"""Lets the user choose the replies to play to a bot and how to start it, and shows progress."""

from PySide6.QtWidgets import QDialog, QHBoxLayout, QStackedWidget, QVBoxLayout

from playground.app.watching import Watching, candidates
from playground.ui.translate import sentences, title_line, tr, translate
from playground.ui.watch.launcher import Launcher
from playground.ui.watch.own_start import OwnStart
from playground.ui.widgets import Choice, Segmented, button, label
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow
from playground.watch.environment import WARNING
from playground.watch.watcher import USER_ID


class WatchDialog(QDialog):
    """The Watch dialog. It closes once the bot answers, and closing it does not stop watching."""

    def __init__(self, window: MainWindow, watching: Watching) -> None:
        super().__init__(window)
        self._session, self._watching = window.session, watching
        self._was_answering = False
        intro = tr(
            "This program stands in for the model, and for Telegram, Slack or Discord. User {user} "
            "says hello, your bot gets a reply from here, and you see what it sends.",
            user=USER_ID,
        )
        self.replies = Choice()
        self.replies.setAccessibleName(tr("The bot gets"))
        self.replies.chosen.connect(self._choose)
        self.launcher, self.own = Launcher(window, watching), OwnStart()
        pages = QStackedWidget()
        for page in (self.launcher, self.own):
            pages.addWidget(page)
        self.ways = Segmented(
            {"for me": tr("Start the bot for me"), "myself": tr("I start it myself")}
        )
        self.ways.setAccessibleName(tr("How the bot is started"))
        self.ways.chosen.connect(lambda way: pages.setCurrentIndex(way == "myself"))
        self.status = label(role="warning", wrap=True)
        self.warning = label(translate(WARNING), role="muted", wrap=True)
        pages.currentChanged.connect(self._warn)
        self.launcher.isolate.toggled.connect(self._warn)
        self._pages = pages
        head, foot = QHBoxLayout(), QHBoxLayout()
        head.addWidget(label(tr("The bot gets")))
        head.addWidget(self.replies, 1)
        foot.addWidget(self.status, 1)
        foot.addWidget(hide := button(tr("Hide"), self.accept))
        hide.setAutoDefault(False)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(10)
        column.addWidget(label(intro, wrap=True))
        column.addLayout(head)
        column.addWidget(self.ways)
        column.addWidget(pages, 1)
        column.addWidget(self.warning)
        column.addLayout(foot)
        self.resize(within(window, 840, 640))
        self._warn()

    def _warn(self) -> None:
        """A bot that is cut off from the network cannot reach the real service."""
        is_started_here = self._pages.currentWidget() is self.launcher
        self.warning.setHidden(is_started_here and self.launcher.isolate.isChecked())

    def begin(self, *, trials: bool = False) -> None:
        session, watching = self._session, self._watching
        self.setWindowTitle(tr("Test my bot") if trials else tr("Watch my bot"))
        self._shown, self._all = session.replies.shown, candidates(session.replies)
        titles: dict[object, str] = {
            "trials": tr("The trials: hard replies and faults, with a scorecard")
        }
        if self._all:
            titles["shown"] = title_line(self._shown.recording.title)
        if len(self._all) > 1:
            titles["all"] = tr("All {count} recordings, one after another", count=len(self._all))
        self.replies.set_titles(titles)
        if not watching.is_on or (trials and not watching.plays_trials):
            self._choose("shown" if self._all and not trials else "trials")
        self.replies.set_value(
            "trials" if watching.plays_trials else "all" if watching.total > 1 else "shown"
        )
        self.refresh()
        self.open()
        self.launcher.command.setFocus()

    def _choose(self, which: object) -> None:
        if which == "trials":
            self._watching.play_trials()
        else:
            self._watching.watch(self._all if which == "all" else [self._shown])

    def refresh(self) -> None:
        watching, url = self._watching, self._watching.url
        has_begun = watching.is_answering and not (self._was_answering or watching.done)
        if not watching.is_on or has_begun:
            self.accept()
        self._was_answering = watching.is_answering
        self.launcher.refresh()
        self.own.show_variables(watching.variables)
        is_moved = url and watching.port and not url.endswith(f":{watching.port}")
        moved = tr("Port {port} is taken, so this is another.", port=watching.port)
        self.status.setText(sentences([moved if is_moved else "", watching.status]))
