"""Shows how OpenClaw reads a config on each channel, before the user imports its settings."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from playground.core.errors import InputError
from playground.lanes import Notice
from playground.rules.openclaw import VERSION, Config, ConfigReport, Decision
from playground.settings import Settings
from playground.ui import theme
from playground.ui.openclaw.gateway_dialog import COVERED, GatewayDialog, known_api
from playground.ui.panel import key_title, value_title
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, button, tooltip
from playground.ui.window import MainWindow


class _ConfigChannel(NamedTuple):
    accounts: list[ConfigReport]
    notices: list[Notice]  # notices about the whole file


class ImportDialog(GatewayDialog):
    @classmethod
    def of(cls, window: MainWindow, text: str, name: str) -> "ImportDialog":
        """Builds the dialog, resolving every channel so that the file's secrets are not kept."""
        config = Config(text, name)
        base = window.session.sides.edited.updated({"openclaw.api": None})
        # A fragment names no channel, so all of them are offered.
        channels: list[str | None] = [None, *COVERED]
        if config.channels:
            channels = [*config.channels, *filter(config.has, COVERED)]
        found = {}
        for channel in dict.fromkeys(channels):
            reports = _reports(config, base, channel)
            found[reports[0].channel] = _ConfigChannel(reports, config.notices(channel or ""))
        usual = config.usual_channel(base.channel)
        return cls(window, name, found, usual if config.channels and usual in found else None)

    def __init__(
        self,
        window: MainWindow,
        name: str,
        found: dict[str | None, _ConfigChannel],
        usual: str | None,
    ) -> None:
        intro = tr(
            "What OpenClaw {version} makes of {file}. Only its streaming keys were read, and the "
            "file is left as it is.",
            version=VERSION,
            file=name,
        )
        super().__init__(window, tr("Open an OpenClaw config"), intro)
        self._window, self._name, self._found = window, name, found
        self._settings: Settings | None = None
        self._usual_api = known_api(window.session.sides.edited, window.session.replies.recording)
        self.account = Choice()
        self._account_title = self.add_choice(tr("Account"), self.account)
        self.values = QTreeWidget()
        self.values.setRootIsDecorated(False)
        self.values.setAllColumnsShowFocus(True)
        self.values.setAccessibleName(tr("Effective values"))
        self.values.setStyleSheet("QTreeView::item { padding: 3px 6px; }")
        self.values.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.use = button(tr("Use these settings"), self._use, role="primary")
        self.lay_out(self.values, button(tr("Cancel"), self.reject), self.use, body_share=66)
        self.offer(found, usual or next(iter(found)))
        self.channel.chosen.connect(self._list_accounts)
        self.account.chosen.connect(self._follow_account)
        self.api.chosen.connect(self._choose_api)
        self._list_accounts()

    @property
    def _report(self) -> ConfigReport:
        return self._found[self.chosen_channel].accounts[self.account.currentIndex()]

    def _list_accounts(self) -> None:
        names = [report.account or "" for report in self._found[self.chosen_channel].accounts]
        self.account.set_titles(dict(enumerate(names)))
        self.account.setVisible(any(names))
        self._account_title.setVisible(any(names))
        self._follow_account()

    def _follow_account(self) -> None:
        imported = self._report.imported
        self.api.setEnabled(imported is not None)
        if imported and imported.names_api:
            self.api.set_value(imported.settings.openclaw.api)
        else:
            self.api.set_value(self._usual_api if imported else None)
        self._refresh()

    def _choose_api(self) -> None:
        self._usual_api = self.chosen_api
        self._refresh()

    def _refresh(self) -> None:
        report = self._report
        imported = report.imported and report.imported.with_api(self.chosen_api)
        self._settings = imported.settings if imported else None
        self.use.setEnabled(imported is not None)
        shown = imported or report
        self.warnings.show_all([*shown.notices, *self._found[self.chosen_channel].notices])
        self.values.clear()
        if imported:
            self._show_effective(imported.decisions)
            return
        self.values.setColumnCount(2)
        self.values.setHeaderLabels([tr("Config key"), tr("As written")])
        for decision in report.decisions:
            QTreeWidgetItem(self.values, [decision.key, decision.shown])

    def _show_effective(self, decisions: Sequence[Decision]) -> None:
        self.values.setHeaderLabels([tr("Setting"), tr("Effective value"), tr("Decided by")])
        for decision in decisions:
            key = decision.setting
            texts = [key_title(key), value_title(key, decision.value), translate(decision.reason)]
            row = QTreeWidgetItem(self.values, texts)
            for column, text in enumerate((key, texts[1], texts[2])):
                row.setToolTip(column, tooltip(text))
            if decision.key:
                row.setFont(1, theme.font(13, bold=True))
            else:
                row.setForeground(2, QColor(theme.current().muted))

    def _use(self) -> None:
        if self._settings:
            self._window.session.sides.apply(self._settings)
            self._window.notify(tr("The settings are now those of {file}.", file=self._name))
            self.accept()


def _reports(config: Config, base: Settings, channel: str | None) -> list[ConfigReport]:
    """Returns a report for each account. A bad value spoils only that account's report."""

    def report(account: str | None, label: str | None) -> ConfigReport:
        try:
            return config.report(base, channel, account)
        except InputError as error:
            notices = [Notice("", error.message, kind="refused")]
            return ConfigReport(channel, label, "not_covered", [], notices)

    labels: dict[str, str] = {}
    with suppress(InputError):  # `report` shows the same error
        labels = config.accounts(channel) if channel else {}
    return [report(name, label) for name, label in labels.items()] or [report(None, None)]
