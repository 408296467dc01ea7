"""The cards around the token view and the chats."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from playground.analysis import Lane
from playground.app.changes import Change
from playground.app.pace import Pace
from playground.app.results import Results, ShownLane
from playground.app.session import Session
from playground.core import Recording
from playground.ui import theme
from playground.ui.chat import ChatView
from playground.ui.chat.cursor import is_paced_by_reader
from playground.ui.colors import Colors
from playground.ui.explanations import duration
from playground.ui.modes.drawer import Drawer
from playground.ui.modes.holding import HoldingSign
from playground.ui.scheduler import Scheduler
from playground.ui.tokens import TokenView
from playground.ui.translate import remark, tr
from playground.ui.widgets import Card, Figures, Segmented, label, rule, tooltip

_MOST_NOTES = 3


class Heading(NamedTuple):
    shown: ShownLane
    title: str
    accent: str
    badge: tuple[str, str]  # its text and its colour


class _Pane(Card):
    """Shows one lane of one side in a view, and shares the selection with the other panes."""

    def __init__(self, session: Session, view: ChatView | TokenView) -> None:
        super().__init__()
        self._session, self._view = session, view
        self.shown_lane: ShownLane | None = None
        self._colors: Colors | None = None
        self._selected: int | None = None
        self.figures = Figures()
        self.body.addWidget(self.figures)
        self.body.addWidget(rule())
        self.body.addWidget(view, 1)
        view.setMinimumHeight(48)
        view.bubble_clicked.connect(self._clicked)

    def _clicked(self, index: int) -> None:
        if self.shown_lane:
            again = index == self._selected or index < 0
            self._session.selection.select(self.shown_lane, None if again else index)

    def _follow_theme(self) -> None:
        if self._colors is not theme.current():
            self._colors = theme.current()
            self._view.set_colors(self._colors)


class TokenPane(_Pane):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        self.view = view = TokenView()
        super().__init__(session, view)
        self.notes = label(role="warning", wrap=True)
        self.notes.setContentsMargins(12, 4, 12, 2)
        self.body.addWidget(self.notes)
        self.notes.hide()
        self.views = Segmented({"tokens": tr("Tokens")}, padding=8)
        self.views.setAccessibleName(tr("Tokens or events"))
        self.views.setToolTip(tooltip(tr("Tokens or events"), "Ctrl+I"))
        self._makers: dict[str, Callable[[], QWidget]] = {"tokens": lambda: view}
        self.shown: QWidget = view
        scheduler.follow(self, self._refresh, Change.PANES)

    def add_view(self, name: str, title: str, make: Callable[[], QWidget]) -> None:
        """Adds a view that can replace the tokens. `make` builds it on first use."""
        self._makers[name] = cache(make)
        self.views.add(name, title)
        self.header.set_tabs(self.views)

    def show_view(self, name: str) -> None:
        self.views.set_value(name)
        self.shown.hide()
        before, self.shown = self.shown, self._makers[name]()
        self.body.replaceWidget(before, self.shown)
        self.shown.show()

    def _refresh(self, change: Change) -> None:
        self._follow_theme()
        results, selection = self._session.results.now, self._session.selection
        if results and change != Change.PLAYHEAD:
            chosen = (each for each in results.lanes if selection.index_in(each) is not None)
            self.shown_lane = shown = next(chosen, results.delivered("a"))
            self.view.show_lane(shown.run, shown.lane)
            self._selected = selection.index_in(shown)
            self.view.set_selected(self._selected)
            self._describe(results.recording, results.pace)
        self.view.set_time(self._session.playhead.at_ms)

    def _describe(self, recording: Recording, pace: Pace) -> None:
        colors = theme.current()
        self.header.set_title(tr("Tokens"), colors.muted)
        if recording.live:
            self.header.set_badge(tr("live"), colors.rate)
        elif recording.timing == "synthetic":
            self.header.set_badge(tr("synthetic timing"), theme.warning(colors))
        else:
            self.header.set_badge(tr("measured timing"), colors.muted)
        rate = pace.tokens_per_s
        self.figures.set_figures(
            [
                (duration(pace.first_token_ms), tr("first token")),
                (tr("{count} /s", count=round(rate)) if rate else "–", tr("tokens")),
                (duration(pace.longest_stall_ms), tr("longest stall")),
            ]
        )
        notes = [remark(note) for note in recording.notes]
        self.notes.setText("\n".join(notes[:_MOST_NOTES] + ["…"] * (len(notes) > _MOST_NOTES)))
        self.notes.setToolTip(tooltip(*notes[:20]))
        self.notes.setVisible(bool(notes))


class ChatPane(_Pane):
    def __init__(
        self,
        session: Session,
        scheduler: Scheduler,
        heading: Callable[[Results], Heading | None],
        *,
        is_whole: bool = False,
    ) -> None:
        """`heading` picks the lane to show, or returns None to keep the current one.

        With `is_whole`, the finished chat is shown wherever the playhead is.
        """
        self.view = view = ChatView()
        super().__init__(session, view)
        self._heading, self._is_whole = heading, is_whole
        self._looks: object = None
        self.drawer = Drawer(session, scheduler)
        self.body.addWidget(self.drawer)
        self.holding = HoldingSign(view)
        wanted = Change.PANES | Change.SETTINGS
        scheduler.follow(self, self._refresh, wanted & ~Change.PLAYHEAD if is_whole else wanted)

    def _refresh(self, change: Change) -> None:
        self._follow_theme()
        results = self._session.results.now
        if results and change != Change.PLAYHEAD and (heading := self._heading(results)):
            self.header.set_title(heading.title, heading.accent)
            self.header.set_badge(*heading.badge)
            self.view.set_accent(heading.accent)
            self._show(results, heading.shown)
        if shown := self.shown_lane:
            at_ms = shown.run.end_ms if self._is_whole else self._session.playhead.at_ms
            self.view.set_time(at_ms)
            self.holding.show_moment(shown.run.transcript, shown.lane, at_ms)

    def _show(self, results: Results, shown: ShownLane) -> None:
        selection, (_, run, lane) = self._session.selection, shown
        self._selected = index = selection.index_in(shown)
        settings, prompt = run.settings, results.recording.prompt
        # Most sliders leave one lane unchanged, and that lane need not be painted again.
        looks = (
            (run.transcript, prompt, lane.name, lane.delivery),
            (settings.channel_limits, settings.limits, settings.preview.mode),
            # A Why card and a reading cursor depend on more than the calls.
            (settings.reader, is_paced_by_reader(run)) if index is None else settings,
        )
        if looks != self._looks:
            self._looks = looks
            self.view.show_lane(run, lane, prompt, results.recording.history.earlier)
            self.holding.is_chat_empty = not results.recording.history.earlier
        # If either side uses the reader boundary, both show a reading cursor.
        self.view.set_reading(any(is_paced_by_reader(each.run) for each in results.lanes))
        self.view.set_selected(index, None if index is None else selection.before(shown))
        if shown != self.shown_lane:
            self.shown_lane = shown
            self.drawer.show_lane(results, shown)
            self._show_figures(lane)

    def _show_figures(self, lane: Lane) -> None:
        metrics = lane.metrics
        figures = [
            (str(metrics.bubbles), tr("bubble") if metrics.bubbles == 1 else tr("bubbles")),
            (duration(metrics.first_text_ms), tr("first text")),
            (duration(metrics.reader_wait_ms), tr("reader's wait")),
        ]
        if lane.name == "preview":
            # This uses the metric's name, "Edits". The lower-case "edits" is a verb elsewhere, with
            # a different Chinese translation.
            figures.append((str(metrics.edits), tr("Edits").lower()))
        count = len(lane.findings)
        if count or lane.name == "block":
            figures.append((str(count), tr("finding") if count == 1 else tr("findings")))
        self.figures.set_figures(figures)
