"""Provides the tick box that makes side A show a chat export's messages, not a simulation."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from playground.app.session import Session
from playground.ui.translate import tr
from playground.ui.widgets import tooltip


class AsSentBox(QCheckBox):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("As sent"))
        self._session = session
        tip = tr("Side A shows the messages that your bot really sent. Untick to simulate it.")
        self.setToolTip(tooltip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(session.set_as_sent)
        self.hide()

    def refresh(self, is_offered: bool) -> None:
        self.setChecked(self._session.as_sent)
        self.setVisible(is_offered)
