"""A card for each app, with its chat as the reply ends."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QSizePolicy, QWidget

from playground.analysis import Run
from playground.analysis.result import gravest_first
from playground.app.changes import Change
from playground.app.modes import LAYERS
from playground.app.results import on_channel
from playground.app.session import Session
from playground.channels.pricing import money
from playground.channels.spec import CHANNELS
from playground.ui import theme
from playground.ui.advice import stated
from playground.ui.channel_facts import sources, summary
from playground.ui.chat import ChatView
from playground.ui.colors import Colors
from playground.ui.explanations import duration
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr, word
from playground.ui.widgets import Card, Figures, button, label, rule, tooltip
from playground.ui.window import MainWindow

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 205, 285, 8
_ZOOM = 0.72
_MOST_FINDINGS = 8


class ChannelCard(Card):
    def __init__(self, session: Session, scheduler: Scheduler, name: str) -> None:
        super().__init__(word(CHANNELS[name].title))
        self._session, self._name = session, name
        self._shown: tuple[Run, Colors] | None = None
        self.setMinimumHeight(_CARD_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.figures, self.view = Figures(), ChatView(zoom=_ZOOM)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.finding, self.limits = label(role="warning", wrap=True), label(role="note", wrap=True)
        self.finding.setMaximumHeight(50)
        self.finding.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.use = button(tr("Open in Layers"), role="flat")
        for widget in (self.figures, rule(), self.view, self.finding, self.limits, self.use):
            self.body.addWidget(widget, widget is self.view)
        for line in (self.finding, self.limits):
            line.setContentsMargins(10, 3, 8, 0)
        scheduler.follow(self, self._refresh, Change.PROGRESS)

    def clear(self) -> None:
        self._shown = None
        self.view.clear()

    def _refresh(self, _change: Change) -> None:
        run, colors = self._session.results.channels.get(self._name), theme.current()
        if not run or (run, colors) == self._shown:
            return
        self._shown = run, colors
        is_current = self._name == CHANNELS[self._session.sides.edited.channel].family
        channel, lane = run.settings.channel_limits, run.delivered_lane
        metrics, count = lane.metrics, len(lane.findings)
        self.header.set_title(word(channel.title), colors.accent if is_current else "")
        cost = tr("costs {money}", money=money(metrics.cost)) if channel.price else ""
        self.header.set_badge(cost, colors.muted)
        self.figures.set_figures(
            [
                (str(metrics.bubbles), tr("bubble") if metrics.bubbles == 1 else tr("bubbles")),
                (duration(metrics.first_text_ms), tr("first text")),
                (str(count), tr("finding") if count == 1 else tr("findings")),
            ]
        )
        gravest = gravest_first(lane.kinds)[:_MOST_FINDINGS]
        messages = [stated(lane.findings[index]) for index in gravest]
        self.finding.setText(messages[0] if messages else "")
        self.finding.setVisible(bool(messages))
        for widget in (self.finding, self.figures):
            widget.setToolTip(tooltip(*messages))
        self.limits.setText(summary(channel))
        self.limits.setToolTip(tooltip(*sources(channel)))
        self.view.set_colors(colors)
        self.view.show_lane(run, lane, "")
        self.view.set_time(run.end_ms)


class ChannelsMode(QScrollArea):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(widgetResizable=True)
        session, scheduler = window.session, window.scheduler
        self._session, self._columns = session, 0
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(page := QWidget())
        self._grid = QGridLayout(page)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.cards = {name: ChannelCard(session, scheduler, name) for name in CHANNELS.apps}
        for name, card in self.cards.items():
            card.use.clicked.connect(partial(self._open, name))
        self._legend = label(
            tr(
                "Each chat as this reply ends, under the current settings. Your own limits apply "
                "to the current channel only.\n\n† Not confirmed by the vendor's documents. "
                "Point at a channel's figures for their sources."
            ),
            "note",
            wrap=True,
        )
        self._legend.setContentsMargins(10, 10, 10, 10)
        self._arrange()

    def _open(self, name: str) -> None:
        self._session.sides.apply(on_channel(self._session.sides.edited, name))
        self._session.set_mode(LAYERS)

    def hideEvent(self, event: QHideEvent) -> None:
        """A run and its images for every channel are too much to keep out of sight."""
        if not event.spontaneous():  # as when the window is minimized
            for card in self.cards.values():
                card.clear()
        super().hideEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        columns = max(self.width() // (_CARD_WIDTH + _GAP), 1)
        if columns != self._columns:
            for column in range(max(columns, self._columns)):
                self._grid.setColumnStretch(column, column < columns)
            self._columns = columns
            for index, widget in enumerate((*self.cards.values(), self._legend)):
                self._grid.addWidget(widget, *divmod(index, columns))
