"""The dialog that previews a change to the user's config file, and then writes it."""

from pathlib import Path

from PySide6.QtGui import QColor, QSyntaxHighlighter
from PySide6.QtWidgets import QPlainTextEdit

from playground.core.errors import InputError
from playground.formats.openclaw_config import read_verbatim, replace_unchanged
from playground.lanes import Notice
from playground.rules.openclaw import Config, patch_config
from playground.settings import Settings
from playground.ui import theme
from playground.ui.openclaw.gateway_dialog import COVERED, GatewayDialog, code_view
from playground.ui.translate import tr
from playground.ui.widgets import Choice, button, label
from playground.ui.window import MainWindow


class PatchDialog(GatewayDialog):
    def __init__(
        self, window: MainWindow, path: Path, settings: Settings, account: str | None
    ) -> None:
        text = read_verbatim(path)
        config = Config(text, path.name)
        channels = [settings.channel, *filter(config.has, COVERED)]
        accounts = {channel: config.accounts(channel) for channel in channels}
        intro = tr(
            "Only the marked lines of {file} change. Comments, secrets and other values are "
            "hidden here as …, and stay in the file as they are.",
            file=path.name,
        )
        super().__init__(window, tr("Patch an OpenClaw config"), intro)
        self._window, self._path, self._settings = window, path, settings
        self._accounts, self._before, self._after = accounts, text, text
        self._names: list[str | None] = []
        self.account = Choice()
        self.add_choice(tr("Account"), self.account)
        self.diff = code_view(tr("Changes"))
        self.diff.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        _DiffColors(self.diff.document())
        self.status = label(role="muted", wrap=True)
        self.buttons.addWidget(self.status, 100)
        self.write = button(tr("Write to the file"), self._write, role="primary")
        cancel = button(tr("Cancel"), self.reject)
        self.lay_out(self.diff, cancel, self.write, body_share=58)
        self.write.setDefault(False)  # a stray Enter must not change a running bot
        self.offer(channels, settings.channel)
        self.api.hide()  # the file itself names the model API
        self.api_title.hide()
        self.channel.chosen.connect(lambda: self._list_accounts(None))
        self.account.chosen.connect(self._refresh)
        self._list_accounts(account)

    def _list_accounts(self, current: str | None) -> None:
        titles: dict[object, str] = {None: tr("The whole channel")}
        labels = self._accounts[str(self.chosen_channel)]
        # An account that the file lacks stays selected, so that the change is refused instead of
        # being applied to the whole channel.
        labels = {current: current} | labels if current else labels
        titles.update(labels.items())
        self._names = [None, *labels]
        self.account.set_titles(titles)
        self.account.set_value(current)
        self._refresh()

    def _refresh(self) -> None:
        chosen = {"channel": self.chosen_channel}
        account = self._names[self.account.currentIndex()]
        try:
            patch = patch_config(
                self._before, self._path.name, self._settings.updated(chosen), account
            )
        except InputError as error:
            self.diff.clear()
            self._refuse(error)
            return
        self._after = patch.text
        self.diff.setPlainText(patch.diff)
        self.warnings.show_all(patch.notices)
        self.write.setEnabled(bool(patch.diff))
        self.status.setText("" if patch.diff else tr("The file already gives these settings."))

    def _write(self) -> None:
        try:
            replace_unchanged(self._path, self._before, self._after)
        except InputError as error:
            self._refuse(error)
            return
        self._window.notify(tr("Saved {file}.", file=str(self._path)))
        self.accept()

    def _refuse(self, error: InputError) -> None:
        self.write.setEnabled(False)
        self.status.clear()
        self.warnings.show_all([Notice("", error.message, kind="refused")])


class _DiffColors(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        colors = theme.current()
        marks = {} if text.startswith(("+++ ", "--- ")) else {"+": colors.good, "-": colors.rate}
        self.setFormat(0, self.currentBlock().length(), QColor(marks.get(text[:1], colors.muted)))
