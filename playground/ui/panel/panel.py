"""The settings panel, which shows the side being edited and sends changes to the session."""

from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from playground.app.changes import Change
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core.phrase import Phrase
from playground.settings import KEYS, RULES, Key, Settings
from playground.simulation import idle_settings
from playground.ui import theme
from playground.ui.channel_facts import sources, summary
from playground.ui.panel.channel_row import ChannelRow
from playground.ui.panel.presets import PresetChoice
from playground.ui.panel.rows import CHOICE_WIDTH, SettingRow
from playground.ui.panel.timing import TimingControls
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr, translate
from playground.ui.widgets import IconButton, Segmented, button, label, on_card, rule, tooltip

_FOLDED = {
    "more": Phrase("More settings"),
    "timing": Phrase("The model's speed"),
    "limits": Phrase("Channel limits"),
}
_GROUPS = {
    "setup": Phrase("Setup"),
    "block": Phrase("Block streaming"),
    "coalesce": Phrase("Coalescing"),
    "pacing": Phrase("Pacing"),
    "preview": Phrase("Preview"),
    **RULES,
    **_FOLDED,
}
_OWN_ROWS = {"channel": ChannelRow}
_OPTIONAL = [name for name, key in KEYS.items() if key.optional]


def _keys_by_row(group: str) -> list[list[Key]]:
    """Returns the keys in each row of `group`. Keys of an unlisted group go under "more"."""
    return [
        [key, *(high for high in KEYS.values() if high.above == key.name)]
        for key in sorted(KEYS.values(), key=lambda key: not key.leads)
        if not key.above and group == (key.group if key.group in _GROUPS else "more")
    ]


class _Section(QWidget):
    """A group's rows under its heading, and why the dimmed ones have no effect."""

    def __init__(self, group: str, unfolded: list[str]) -> None:
        super().__init__()
        self._group, self._unfolded = group, unfolded
        switch, title = f"{group}.enabled", translate(_GROUPS[group])
        self.rows = [
            _OWN_ROWS.get(keys[0].name, SettingRow)(keys, heading=keys[0].name == switch)
            for keys in _keys_by_row(group)
        ]
        self.note = label(role="note", wrap=True)
        self._body = QWidget()
        on_card(self._body)
        self._column = body = _column(self._body)
        for widget in (*self.rows, self.note):
            body.addWidget(widget)
        self.note.hide()
        column = _column(self)
        if group != "setup":
            column.addWidget(rule())
            column.addSpacing(2)
            if switch not in KEYS and group not in _FOLDED:
                column.addWidget(label(title, "heading"))
        if group in _FOLDED:
            tip = tr("Show or hide settings that are seldom needed.")
            self.fold = button(title, self._toggle, role="fold", tip=tip)
            column.addWidget(self.fold)
        column.addWidget(self._body)
        if group in _FOLDED:
            self._show_fold()

    def add(self, widget: QWidget) -> None:
        """Adds `widget` above the section's rows."""
        self._column.insertWidget(0, widget)

    def _toggle(self) -> None:
        self._unfolded[:] = sorted(set(self._unfolded) ^ {self._group})
        self._show_fold()

    def _show_fold(self) -> None:
        is_open = self._group in self._unfolded
        self._body.setVisible(is_open)
        self.fold.setIcon(theme.icon("down" if is_open else "right"))

    def explain(self) -> None:
        reasons = (row.why_idle for row in self.rows if row.why_idle and not row.isHidden())
        self.note.setText(next(reasons, ""))
        self.note.setVisible(bool(self.note.text()))
        self.setHidden(self._group not in _FOLDED and all(row.isHidden() for row in self.rows))


def _column(widget: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(5)
    return column


class SettingsPanel(QScrollArea):
    def __init__(self, session: Session, scheduler: Scheduler, preferences: Preferences) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("panel")
        self.setFixedWidth(276)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        body = QWidget()
        body.setObjectName("panelBody")
        body.setFixedWidth(265)  # leaves room for the scroll bar, so that no slider moves for it
        column = QVBoxLayout(body)
        column.setContentsMargins(15, 10, 5, 12)
        column.setSpacing(7)

        self.undo = IconButton("undo", tr("Undo (Ctrl+Z)"), session.sides.undo, "flat")
        self.redo = IconButton("redo", tr("Redo (Ctrl+Shift+Z)"), session.sides.redo, "flat")
        column.addLayout(_line(label(translate(_GROUPS["setup"]), "heading"), self.undo, self.redo))
        self.editing = Segmented({"a": tr("Edit A"), "b": tr("Edit B"), "both": tr("Both")})
        tip = tr("Which side the controls change. With Both, the other differences stay.")
        self.editing.setToolTip(tooltip(tip))
        self.editing.chosen.connect(session.sides.edit)
        column.addWidget(self.editing)
        self.baseline = button("", self.toggle_baseline)
        self.baseline_note = label(role="note", wrap=True)
        self.baseline_note.setText(tr("Your changes are “After”. “Before” stays as it was."))
        column.addWidget(self.baseline)
        column.addWidget(self.baseline_note)
        self.preset = PresetChoice(session.sides, scheduler, preferences.preset)
        self.preset.setFixedWidth(CHOICE_WIDTH)
        column.addLayout(_line(label(tr("Preset"), "muted"), self.preset))

        self.timing = TimingControls(session, scheduler)
        self.sections = {name: _Section(name, preferences.unfolded) for name in _GROUPS}
        for section in self.sections.values():
            column.addWidget(section)
        self.sections["timing"].add(self.timing)
        column.addStretch()
        self.setWidget(body)

        self._rows = [row for section in self.sections.values() for row in section.rows]
        self.rows = {key.name: row for row in self._rows for key in row.keys}
        self.channel_facts = label(role="note", wrap=True)
        self.channel_facts.setContentsMargins(0, 3, 0, 2)
        self.rows["channel"].add_below(self.channel_facts)
        self.sections["more"].add(cast(ChannelRow, self.rows["channel"]).ways)
        for row in self._rows:
            row.changed.connect(self._change)
            row.pressed.connect(session.sides.begin_drag)
            row.released.connect(session.sides.end_drag)
        scheduler.follow(self, self._refresh, Change.SETTINGS | Change.SHOWN | Change.RESULTS)

    def _change(self, key: str, value: object) -> None:
        if key == "channel":
            self._session.sides.go_to(str(value))
        else:
            self._session.sides.change({key: value, **self.rows[key].keys[0].implies})

    def toggle_baseline(self) -> None:
        sides = self._session.sides
        (sides.drop_baseline if sides.has_baseline else sides.keep_baseline)()

    def _show_baseline(self, is_kept: bool) -> None:
        self.baseline.setText(tr("Forget the baseline") if is_kept else tr("Keep as the baseline"))
        tip = tr("Keep today's settings as “Before”, to see what your changes do to every reply.")
        self.baseline.setToolTip(tooltip(tr("Your changes stay.") if is_kept else tip))
        self.baseline_note.setVisible(is_kept)
        self.baseline.setVisible(is_kept or not self._session.mode.has_timeline)

    def _refresh(self, change: Change) -> None:
        session = self._session
        settings, is_dragging = session.sides.edited, session.sides.dragging
        # Effective values are known only for the settings that the results came from.
        asked = effective = settings
        if (results := session.results.now) and (side := session.sides.edited_side) in results.runs:
            source, effective = results.source(side), results.runs[side].settings
            asked = source if isinstance(source, Settings) else effective
        for row in self._rows:
            if row.isVisible() or not is_dragging:
                row.show_settings(settings, asked, effective)
        if is_dragging:
            return  # Showing or hiding a note would move the slider that is being dragged.
        # Values taken from the recording, such as its API, can leave other settings with no effect.
        unset = {
            key: value
            for key in _OPTIONAL
            if settings.get(key) is asked.get(key) is None
            and (value := effective.get(key)) is not None
        }
        idle = idle_settings(settings.updated(unset) if unset else settings)
        for row in self._rows:
            reasons = [idle[key] for key in row.names if key in idle]
            row.set_idle(
                translate(reasons[0]) if reasons else "", dim=len(reasons) == len(row.names)
            )
            row.setVisible(settings.applies(row.names[0]))
        for section in self.sections.values():
            section.explain()
        self.channel_facts.setText(summary(settings.channel_limits))
        self.channel_facts.setToolTip(tooltip(*sources(settings.channel_limits)))
        self._show_baseline(session.sides.has_baseline)
        self.editing.setVisible(not session.sides.only())
        self.editing.set_value(session.sides.editing)
        self.undo.setEnabled(session.sides.can_undo)
        self.redo.setEnabled(session.sides.can_redo)


def _line(title: QWidget, *widgets: QWidget) -> QHBoxLayout:
    line = QHBoxLayout()
    line.setSpacing(0)
    line.addWidget(title, 1)
    for widget in widgets:
        line.addWidget(widget)
    return line
