"""The Channels page: a channel picker, a result card for each channel, and one chat."""

from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from playground.app.advisor import Advisor
from playground.app.changes import Change
from playground.app.modes import EVERY_CHANNEL, TUNE
from playground.app.results import Results
from playground.app.review import title_of
from playground.app.sides import app_of
from playground.app.tuning_options import STORED_AS, TuningOptions
from playground.channels.spec import CHANNELS
from playground.core.recording import synthetic_count
from playground.tuning.goals import SHARES
from playground.ui import theme
from playground.ui.channel_facts import summary
from playground.ui.channels.card import ChannelCard
from playground.ui.modes.panes import ChatPane, Heading
from playground.ui.scheduler import REST_S
from playground.ui.translate import sentences, title_line, tr, translate
from playground.ui.widgets import Card, PaneRow, button, label, rule, tooltip
from playground.ui.window import MainWindow


class ChannelsMode(PaneRow):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._session = window, window.session
        self.advisor = Advisor(window.session)
        self.cards: dict[str, ChannelCard] = {}
        self.chat = ChatPane(window.session, window.scheduler, self._heading, is_whole=True)
        picker, results = self._picker(), self._results()
        self.chat.header.set_title(tr("Chat"))  # for its tab, since a folded pane is not refreshed
        self.add(picker, picker.header, 150, grows=False)
        self.add(results, results.header, 500)
        self.add(self.chat, self.chat.header, 300)
        self.prefer(results, picker)
        window.closing.connect(self.advisor.close)
        wanted = Change.INPUTS & ~Change.GROWN
        window.scheduler.follow(self, self._refresh, wanted | Change.PROGRESS)
        window.scheduler.follow(self, self._advance, wanted, rest_s=REST_S)
        window.scheduler.follow(self, self._advance, Change.PROGRESS)

    def _picker(self) -> Card:
        card = Card(tr("Your channels"))
        column = card.add_page()
        self.apps = {app: QCheckBox(translate(CHANNELS[app].title)) for app in CHANNELS.apps}
        for app, box in self.apps.items():
            box.setToolTip(
                tooltip(tr("Tick each app that your bot serves."), summary(CHANNELS[app]))
            )
            box.clicked.connect(partial(self._pick, app))
            column.addWidget(box)
        column.addStretch()
        return card

    def _results(self) -> Card:
        card = Card(tr("Results on your replies"))
        self._column = column = card.add_page()
        column.setSpacing(8)
        self.note = label(role="note", wrap=True)
        tip = tr("The recommendations follow the goals under Tune.")
        goals = button(
            tr("Change the goals"), lambda: self._session.set_mode(TUNE), role="flat", tip=tip
        )
        top = QHBoxLayout()
        top.addWidget(self.note, 1)
        top.addWidget(goals)
        column.addLayout(top)
        column.addStretch(1)
        tip = tr("Use these settings. Yours are kept as the baseline, and Ctrl+Z brings them back.")
        self.use_all = button(
            tr("Use all"), lambda: self._use(*self.cards), role="primary", tip=tip
        )
        tip = tr("One file for all of your channels.")
        self.save = button(tr("Save settings…"), self._window.files.ask_save_settings, tip=tip)
        tip = tr("One page of before and after, to pass on.")
        self.report = button(tr("Report…"), self._report, tip=tip)
        line = QHBoxLayout()
        line.setContentsMargins(12, 8, 12, 4)
        line.setSpacing(6)
        for widget in (self.use_all, self.save, self.report):
            line.addWidget(widget, 1)
        card.body.addWidget(rule())
        card.body.addLayout(line)
        return card

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # minimizing the window is spontaneous, and must not pause
            self.advisor.pause()
        super().hideEvent(event)

    # Following the session

    @property
    def _options(self) -> TuningOptions:
        return TuningOptions.restored(self._window.preferences.extra.get(STORED_AS))

    def _heading(self, results: Results) -> Heading:
        shown, accent = results.delivered("a"), theme.current().accent
        app = translate(shown.run.settings.channel_limits.title)
        return Heading(shown, title_line(title_of(results.recording)), accent, (app, accent))

    def _advance(self, _change: Change) -> None:
        if not self._session.sides.dragging:
            self.advisor.advance(self._options)

    def _refresh(self, _change: Change) -> None:
        sides = self._session.sides
        if sides.dragging or self._session.mode != EVERY_CHANNEL:
            return
        for app, box in self.apps.items():
            box.setChecked(app in sides.own_apps)
        found = {each.app: each for each in self.advisor.channels}
        for app in self.cards.keys() - found.keys():
            self.cards.pop(app).deleteLater()
        for app, each in found.items():
            card = self.cards.get(app) or self._add_card(app)
            working = sides.bot.working(each.sides)
            card.show_advice(each, working, is_shown=app == app_of(sides.working))
        is_ready = all(each.ranking for each in found.values())
        self.use_all.setEnabled(is_ready and any(it.recommended for it in self.cards.values()))
        self.note.setText(self._basis())

    def _add_card(self, app: str) -> ChannelCard:
        card = self.cards[app] = ChannelCard()
        card.use.clicked.connect(lambda: self._use(app))
        card.worst.clicked.connect(lambda: self._show_worst(app))
        card.figures.clicked.connect(lambda: self._session.sides.show(app))
        self._column.insertWidget(self._column.count() - 1, card)
        return card

    def _basis(self) -> str:
        replies, goals = self._session.replies, self._options.goals
        recordings = [each.recording for each in replies.counted]
        notes = [] if self._session.sides.own_apps else [tr("Tick each app that your bot serves.")]
        if replies.has_only_samples:
            notes.append(tr("Open or drop a folder or an export of your own replies."))
        elif count := synthetic_count(recordings, retimed=replies.retimed):
            total = len(recordings)
            notes.append(tr("Timing is synthetic in {count} of {total}.", count=count, total=total))
        notes.append(tr("The figures are means."))
        if wanted := tr(", ").join(translate(goals.worded(name)) for name in goals.ceilings):
            notes.append(tr("Goals, for {share}: {goals}.", share=SHARES[goals.over], goals=wanted))
        return sentences(notes)

    # What the user does

    def _pick(self, app: str, _checked: bool = False) -> None:
        self._session.sides.pick(app, self.apps[app].isChecked())

    def _use(self, *apps: str) -> None:
        self._session.sides.adopt([it for app in apps if (it := self.cards[app].recommended)])

    def _show_worst(self, app: str) -> None:
        self._session.sides.show(app)
        if reply := self.advisor.worst_reply(self._session.sides.working):
            self._session.replies.show(reply.recording)

    def _report(self) -> None:
        from playground.ui.export.report_dialog import ask_report

        ask_report(self._window)
