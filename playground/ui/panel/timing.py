"""The sliders of synthetic timing."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from playground.app.changes import Change
from playground.app.preferences import TIMING_RANGES
from playground.app.session import Session
from playground.core.phrase import Phrase
from playground.settings import Key
from playground.ui.panel.rows import CHOICE_WIDTH, SettingRow
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr
from playground.ui.widgets import Choice, label, tooltip

_SHOWN_AS = {"jitter": 100}  # a share, shown as a percentage
_KEYS = (
    Key(
        "first_token_ms",
        Phrase("First token, ms"),
        Phrase("The wait before the model starts. No setting can shorten it."),
        slider=10_000,
        step=50,
    ),
    Key(
        "tokens_per_s",
        Phrase("Tokens a second"),
        Phrase("A slow model rewards small blocks; with a fast one, pacing is most of the wait."),
        slider=500,
    ),
    Key(
        "jitter",
        Phrase("Jitter, %"),
        Phrase("How unevenly tokens come. More of it makes the idle gap less predictable."),
        slider=100,
        step=5,
    ),
    Key(
        "stalls",
        Phrase("Stalls in 1,000 tokens"),
        Phrase("During a stall, the text so far is sent and the reader then waits."),
        slider=50,
    ),
    Key(
        "stall_ms",
        Phrase("Stall, ms"),
        Phrase("A stall longer than the idle gap ends a merge."),
        slider=20_000,
        step=100,
    ),
)


class TimingControls(QWidget):
    def __init__(self, session: Session, scheduler: Scheduler) -> None:
        super().__init__()
        self._session = session
        self.choice = Choice({False: tr("Left as it is"), True: tr("Set by the sliders")})
        self.choice.setFixedWidth(CHOICE_WIDTH)
        self.choice.setAccessibleName(tr("Timing"))
        tip = tr(
            "Recorded times show what happened. Made-up ones let you try a slower, faster or less "
            "steady model."
        )
        self.choice.setToolTip(tooltip(tip))
        self.choice.chosen.connect(self._choose)
        line = QHBoxLayout()
        line.addWidget(label(tr("Timing"), "muted"), 1)
        line.addWidget(self.choice)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addLayout(line)
        self.rows: dict[str, SettingRow] = {}
        for key in _KEYS:
            name = key.name
            low, high = (int(each * _SHOWN_AS.get(name, 1)) for each in TIMING_RANGES[name])
            row = self.rows[name] = SettingRow([replace(key, low=low, high=high)])
            row.changed.connect(self._change)
            row.pressed.connect(session.sides.begin_drag)
            row.released.connect(session.sides.end_drag)
            column.addWidget(row)
        scheduler.follow(self, self._refresh, Change.TIMING | Change.SHOWN)

    def _choose(self, retimed: bool) -> None:
        self._session.replies.set_timing(self._session.replies.timing if retimed else None)

    def _change(self, name: str, value: int) -> None:
        changes = {name: value / _SHOWN_AS[name] if name in _SHOWN_AS else value}
        self._session.replies.set_timing(replace(self._session.replies.timing, **changes))  # type: ignore[arg-type]

    def _refresh(self, change: Change) -> None:
        session = self._session
        self.choice.set_value(session.replies.retimed)
        why = ""
        if session.replies.is_live:
            why = tr("A live stream keeps its own times until it ends.")
        elif not session.replies.retimed:
            why = tr("Move a slider to play the reply at another speed.")
        for name, row in self.rows.items():
            row.show_values([round(getattr(session.replies.timing, name) * _SHOWN_AS.get(name, 1))])
            no_stalls = name == "stall_ms" and not session.replies.timing.stalls
            row.set_idle(why or (tr("There are no stalls.") if no_stalls else ""))
