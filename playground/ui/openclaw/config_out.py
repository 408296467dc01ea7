"""The dialog that shows the settings as a config fragment, with warnings about them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLineEdit

from playground.app.simulations import losses
from playground.core.errors import InputError
from playground.formats import write_atomically
from playground.lanes import Notice
from playground.rules.openclaw import VERSION, export_config, refuse_existing, warnings_for
from playground.settings import Settings
from playground.ui.openclaw.config_patch import PatchDialog
from playground.ui.openclaw.gateway_dialog import COVERED, GatewayDialog, code_view, known_api
from playground.ui.translate import tr
from playground.ui.widgets import Choice, button, label
from playground.ui.window import MainWindow


class ConfigExportDialog(GatewayDialog):
    def __init__(self, window: MainWindow) -> None:
        intro = tr(
            "The smallest fragment that gives these settings on OpenClaw {version}. Patch your "
            "openclaw.json with it, or merge it by hand and remove any other streaming keys.",
            version=VERSION,
        )
        super().__init__(window, tr("OpenClaw config and warnings"), intro)
        self._window, session = window, window.session
        self._simulator = session.simulator
        self.account = QLineEdit(placeholderText=tr("The whole channel"), maxLength=64)
        self.add_choice(tr("Account"), self.account)
        self.side = Choice({"a": "A", "b": "B"})
        self.side.set_value(session.sides.edited_side)
        if session.mode.pairs:
            self.add_choice(tr("Side"), self.side)
        self.fragment = code_view(tr("Config fragment"))
        self.status = label(role="muted", wrap=True)
        self.buttons.addWidget(self.status, 100)
        self.patch = button(tr("Patch my config…"), self._ask_patch)
        self.save = button(tr("Save as a new file…"), self._ask_save)
        self.copy = button(tr("Copy"), self._copy, role="primary")
        close = button(tr("Close"), self.reject)
        self.lay_out(self.fragment, close, self.patch, self.save, self.copy, body_share=45)
        self.side.chosen.connect(self._follow_side)
        self.channel.chosen.connect(self._refresh)
        self.api.chosen.connect(self._refresh)
        self.account.textChanged.connect(self._refresh)
        self._follow_side()

    def _follow_side(self) -> None:
        session = self._window.session
        self._settings = settings = session.sides.of("b" if self.side.currentIndex() else "a")
        channel = COVERED[0] if settings.channel == "none" else settings.channel
        self.offer([*COVERED, channel], channel)
        self.api.set_value(known_api(settings, session.replies.recording))
        self._refresh()

    def _chosen(self) -> tuple[Settings, str | None]:
        chosen = {"channel": self.chosen_channel, "openclaw.api": self.chosen_api}
        return self._settings.updated(chosen), self.account.text().strip() or None

    def _refresh(self) -> None:
        self._simulator.drop(self)
        for each in (self.patch, self.save, self.copy):
            each.setEnabled(self.chosen_channel in COVERED)
        try:
            self._show(*self._chosen())
        except InputError as error:
            self.fragment.clear()
            self.status.clear()
            self.warnings.show_all([Notice("", error.message, kind="refused")])

    def _show(self, settings: Settings, account: str | None) -> None:
        export = export_config(settings, account)
        notices = export.notices
        if settings.rules == "openclaw":
            # The fragment corrects the switches, but the current problems are still reported.
            notices, replies = [*warnings_for(settings), *notices], self._window.session.replies
            work = partial(losses, replies.recording, settings)
            self._simulator.ask(self, work, lambda lost: self._warn([*notices, *lost]))
        self.fragment.setPlainText(export.text)
        self._warn(notices)
        self.status.setText("" if export.fragment else tr("OpenClaw's defaults already do this."))

    def _warn(self, notices: Iterable[Notice]) -> None:
        self.warnings.show_all({notice.message: notice for notice in notices}.values())

    def done(self, result: int) -> None:
        self._simulator.drop(self)
        super().done(result)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.fragment.toPlainText())
        self.status.setText(tr("Copied."))

    def _ask_patch(self) -> None:
        (settings, account), window = self._chosen(), self._window
        self.accept()
        window.files.ask(
            tr("Choose the config to patch"),
            lambda paths: PatchDialog(window, paths[0], settings, account).open(),
            tr("OpenClaw config (*.json *.json5);;All files (*)"),
        )

    def _ask_save(self) -> None:
        text, window = self.fragment.toPlainText(), self._window

        def write(paths: list[Path]) -> None:
            refuse_existing(paths[0])
            write_atomically(paths[0], text)
            window.notify(tr("Saved {file}.", file=str(paths[0])))

        self.accept()
        title, kinds = (
            tr("Save the fragment"),
            tr("OpenClaw config (*.json *.json5);;All files (*)"),
        )
        window.files.ask(title, write, kinds, save_as="openclaw-streaming.json", replaces=False)
