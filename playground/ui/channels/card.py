"""The card that shows one channel's results and its recommended settings."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from playground.app.advisor import ChannelAdvice
from playground.settings import Settings
from playground.tuning.advice import advice
from playground.ui import theme
from playground.ui.channel_facts import sources, summary
from playground.ui.translate import sentences, tr, translate
from playground.ui.tune.figure_rows import FigureRow, FigureRows
from playground.ui.widgets import Card, button, label, tooltip


class ChannelCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.recommended: Settings | None = None
        self.limits, self.sentence = label(role="note", wrap=True), label(wrap=True)
        self.figures = FigureRows()
        self.figures.setSelectionMode(FigureRows.SelectionMode.NoSelection)
        tip = tr("Use these settings. Yours are kept as the baseline, and Ctrl+Z brings them back.")
        self.use = button("", tip=tip)
        tip = tr("Shows the worst reply on this channel, with the settings now in use.")
        self.worst = button(tr("Show the worst reply"), role="flat", tip=tip)
        column, line = QVBoxLayout(), QHBoxLayout()
        column.setContentsMargins(12, 0, 12, 6)
        column.setSpacing(6)
        for widget in (self.limits, self.figures, self.sentence):
            column.addWidget(widget)
        line.addWidget(self.use)
        line.addWidget(self.worst)
        line.addStretch()
        column.addLayout(line)
        self.body.addLayout(column)

    def show_advice(self, found: ChannelAdvice, working: Settings, *, is_shown: bool) -> None:
        colors, channel, ranking = theme.current(), working.channel_limits, found.ranking
        self.header.set_title(translate(channel.title), colors.accent if is_shown else "")
        self.limits.setText(summary(channel))
        self.limits.setToolTip(tooltip(*sources(channel)))
        is_used = found.recommended == working
        self.recommended = None if is_used else found.recommended
        is_changed = working != found.sides.a
        rows = [FigureRow(tr("Before") if is_changed else tr("Today"), found.before)]
        rows += [FigureRow(tr("After"), found.now, is_used)] * is_changed
        if not is_used:
            rows.append(FigureRow(tr("Recommended"), ranking.best if ranking else None, True))
        self.figures.set_rows(rows)
        if ranking and found.before:
            said = sentences([ranking.obstacle or "", advice(found.before, ranking.best)])
        else:
            said = tr("Searching… {percent}%", percent=round(100 * found.share))
        self.sentence.setText(said)
        self.use.setText(tr("In use") if is_used else tr("Use the recommendation"))
        self.use.setEnabled(bool(self.recommended))
