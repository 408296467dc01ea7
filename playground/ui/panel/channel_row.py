"""Provides the settings row that chooses the chat app.

The row also builds `ways`, the "Send as" choice, which the panel puts with the folded settings.
"""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from playground.settings import CHANNELS, Key
from playground.ui.panel.rows import CHOICE_WIDTH, SettingRow
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, label, tooltip


class ChannelRow(SettingRow):
    def _build(self, key: Key) -> None:
        self.app = Choice({name: translate(CHANNELS[name].title) for name in CHANNELS.apps})
        self.way = Choice()
        for choice in (self.app, self.way):
            choice.setFixedWidth(CHOICE_WIDTH)
            choice.chosen.connect(partial(self.changed.emit, key.name))
        self._add(self.app, self._show_channel)
        self.ways = QWidget(self)
        line = QHBoxLayout(self.ways)
        line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(label(tr("Send as"), "muted"), 1)
        line.addWidget(self.way)
        self.way.setObjectName("way")
        self.way.setAccessibleName(tr("Send as"))
        self.way.setToolTip(tooltip(tr("Each way to send on this app has limits of its own.")))

    def _show_channel(self, name: str) -> None:
        ways = CHANNELS.ways(name)
        self.app.set_value(CHANNELS[name].family)
        self.way.set_titles({each: translate(CHANNELS[each].way) for each in ways})
        self.way.set_value(name)
        self.ways.setVisible(len(ways) > 1)
