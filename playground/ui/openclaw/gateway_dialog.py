"""Provides the base of the OpenClaw dialogs: a choice of channel and model API, and warnings."""

from collections.abc import Iterable

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTextEdit,
    QVBoxLayout,
    QWidget,
)

from playground.core import Recording
from playground.lanes import Notice
from playground.rules.openclaw import FATAL_KINDS, PROFILES
from playground.settings import KEYS, Settings
from playground.ui import theme
from playground.ui.panel import key_title, value_title
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, label, tooltip
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow

COVERED = [name for name in PROFILES if name != "none"]
_GRAVE = (*FATAL_KINDS, "refused")
_APIS = KEYS["openclaw.api"].choices


def known_api(settings: Settings, recording: Recording) -> str | None:
    return settings.openclaw.api or (recording.api if recording.api in _APIS else None)


def channel_title(name: str | None) -> str:
    """Returns a title for a config's channel, which may be one that is not simulated."""
    return value_title("channel", name) if name else tr("None in this file")


def code_view(name: str) -> QPlainTextEdit:
    view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    view.setAccessibleName(name)
    view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    return view


class GatewayDialog(QDialog):
    def __init__(self, window: MainWindow, title: str, intro: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(within(window, 1160, 620))
        window.closing.connect(self.reject)
        self.channel = Choice()
        self._channels: list[str | None] = []
        self.api = Choice({None: tr("Not known"), **{api: api for api in _APIS}})
        self.api.setToolTip(tooltip(translate(KEYS["openclaw.api"].tip)))
        self.warnings = Warnings()
        self.choices, self.buttons = QHBoxLayout(), QHBoxLayout()
        self.add_choice(key_title("channel"), self.channel)
        self.api_title = self.add_choice(key_title("openclaw.api"), self.api)
        self.api.setMinimumWidth(185)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(18, 16, 18, 16)
        self.column.setSpacing(10)
        self.column.addWidget(label(title, "title", wrap=True))
        self.column.addWidget(label(intro, "muted", wrap=True))
        self.column.addLayout(self.choices)

    def offer(self, channels: Iterable[str | None], current: str | None) -> None:
        self._channels = list(dict.fromkeys(channels))
        self.channel.set_titles({name: channel_title(name) for name in self._channels})
        self.channel.set_value(current)

    @property
    def chosen_channel(self) -> str | None:
        return self._channels[self.channel.currentIndex()]

    @property
    def chosen_api(self) -> str | None:
        return (None, *_APIS)[self.api.currentIndex()]

    def add_choice(self, title: str, choice: QWidget) -> QLabel:
        choice.setAccessibleName(title)
        choice.setMinimumWidth(140)
        self.choices.addWidget(caption := label(title, "muted"))
        self.choices.addWidget(choice)
        self.choices.addSpacing(10)
        return caption

    def lay_out(self, body: QWidget, *buttons: QPushButton, body_share: int) -> None:
        """`body` stands left of the warnings. The last button is the default."""
        self.choices.addStretch()
        middle = QHBoxLayout()
        middle.addWidget(body, body_share)
        middle.addWidget(self.warnings, 100 - body_share)
        self.column.addLayout(middle, 1)
        self.buttons.addStretch()
        for each in buttons:
            each.setAutoDefault(False)
            self.buttons.addWidget(each)
        buttons[-1].setDefault(True)
        self.column.addLayout(self.buttons)


class Warnings(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.setAccessibleName(tr("Warnings"))
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_all(self, notices: Iterable[Notice]) -> None:
        """Shows a card for each notice, with those that must be fixed first."""
        titles = {
            "text_lost": tr("Fix this first"),
            "blocks_off": tr("Blocks are off"),
            "clamped": tr("Capped by a limit"),
            "legacy": tr("Legacy key"),
            "ignored": tr("Ignored"),
            "not_carried": tr("Does not carry over"),
            "refused": tr("Cannot be used"),
            "rejected": tr("The gateway will not start"),
            "moved": tr("Read as a fragment"),
            "not_covered": tr("Not predicted"),
            "disabled": tr("Disabled"),
            "tool_text": tr("Text before a tool call"),
            "shared": tr("Changes others too"),
        }
        page, colors, self.texts = QWidget(), theme.current(), []
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        for notice in sorted(notices, key=lambda each: each.kind not in _GRAVE):
            color = colors.rate if notice.kind in _GRAVE else theme.warning(colors)
            self.texts.append(translate(notice.message))
            column.addWidget(_card(titles.get(notice.kind, tr("No effect")), self.texts[-1], color))
        if not self.texts:
            text = tr("The gateway does what these settings say.")
            column.addWidget(_card(tr("No warnings"), text, colors.good))
        column.addStretch()
        self.setWidget(page)


class _WrappingText(QTextEdit):
    """Read-only text that wraps anywhere. A QLabel would clip a key longer than its line."""

    def __init__(self, text: str) -> None:
        super().__init__(readOnly=True)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setPlainText(text)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(int(size.height()) + 2)


def _card(title: str, text: str, color: str) -> QFrame:
    card, heading, message = QFrame(), label(title, "heading"), _WrappingText(text)
    card.setProperty("role", "card")
    heading.setStyleSheet(f"color: {color}")
    column = QVBoxLayout(card)
    column.setSpacing(2)
    column.addWidget(heading)
    column.addWidget(message)
    return card
