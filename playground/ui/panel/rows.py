"""One row of the panel: a title with the widgets that change one setting, or a range."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QGraphicsOpacityEffect, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from playground.settings import Key, Settings
from playground.ui.panel.titles import value_title
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, NumberBox, Segmented, Slider, Switch, label, tooltip

CHOICE_WIDTH = 146
_NOTE_SIZE = QSize(240, 16)


class SettingRow(QWidget):
    """One setting's row. It still works when dimmed, so a value can be set before it applies."""

    changed = Signal(str, object)  # key, value
    pressed = Signal()
    released = Signal()

    def __init__(self, keys: Sequence[Key], *, heading: bool = False) -> None:
        super().__init__()
        self.keys, key = keys, keys[0]
        self.names = [each.name for each in keys]
        self.why_idle = ""
        self.inputs: list[QWidget] = []
        self.slider: Slider | None = None
        self._setters: list[Callable[[Any], None]] = []
        self._values: Sequence[Any] = ()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._line = QHBoxLayout()
        self._line.setSpacing(3)
        self._column.addLayout(self._line)
        if not key.segmented:
            title = label(
                translate(key.range_title or key.title),
                "heading" if heading else "muted",
                wrap=True,
            )
            self._line.addWidget(title, 1)
        self._build(key)
        for each in self.inputs:
            each.setAccessibleName(each.accessibleName() or translate(key.range_title or key.title))
            each.setObjectName(each.objectName() or key.name)
        self.effective = label(role="warning")
        # The size is fixed, or each new text would lay the panel out again.
        self.effective.setFixedSize(_NOTE_SIZE)
        self._column.addWidget(self.effective)
        self.effective.hide()
        self._dimming = QGraphicsOpacityEffect(self, opacity=0.45)
        self._dimming.setEnabled(False)
        self.setGraphicsEffect(self._dimming)
        self._explain()

    def _build(self, key: Key) -> None:
        report = partial(self.changed.emit, key.name)
        if key.kind in (int, float):
            self._build_numbers()
        elif key.segmented:
            segments = Segmented({each: value_title(key.name, each) for each in key.choices})
            segments.chosen.connect(report)
            self._add(segments, segments.set_value)
        elif key.kind is str and not key.choices:
            text = QLineEdit(maxLength=key.high)
            text.setFixedWidth(CHOICE_WIDTH)
            text.editingFinished.connect(lambda: text.isModified() and report(text.text()))
            self._add(text, lambda value: text.setText(value or ""))
        elif key.choices or key.optional:
            values = [*([None] if key.optional else []), *(key.choices or (True, False))]
            choice = Choice({each: value_title(key.name, each) for each in values})
            choice.setFixedWidth(CHOICE_WIDTH)
            choice.chosen.connect(report)
            self._add(choice, choice.set_value)
        else:
            switch = Switch()
            switch.clicked.connect(lambda: report(switch.isChecked()))
            self._add(switch, switch.setChecked)

    def _build_numbers(self) -> None:
        top, step = self.keys[0].slider, self.keys[0].step
        for key in self.keys:
            if self.inputs:
                self._line.addWidget(label("–", "muted"))
            unset = tr("auto") if key.optional else ""
            box = NumberBox(key.low, key.high, step=step, unset=unset, whole=key.kind is int)
            box.setObjectName(key.name)
            box.setAccessibleName(translate(key.title))
            box.setFixedWidth(50 if top else 76)
            box.edited.connect(partial(self.changed.emit, key.name))
            self._add(box, box.set_value)
        if top:
            curve = 2 if top > 100 else 1
            self.slider = Slider(0, top, step=int(step), handles=len(self.keys), curve=curve)
            self.slider.moved.connect(self._slid)
            self.slider.pressed.connect(self.pressed)
            self.slider.released.connect(self.released)
            self._column.addWidget(self.slider)
            self.inputs.append(self.slider)

    def _add(self, widget: QWidget, setter: Callable[[Any], None]) -> None:
        self._line.addWidget(widget)
        self.inputs.append(widget)
        self._setters.append(setter)

    def add_below(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def _slid(self, handle: int, value: int) -> None:
        key = self.keys[handle]
        self.changed.emit(key.name, min(max(value, key.low), key.high))

    def show_settings(self, settings: Settings, asked: Settings, effective: Settings) -> None:
        """Shows `settings`, with a note if `effective` differs from `asked`.

        `asked` is what was last simulated, so it may be slightly older than `settings`.
        """
        values, before, after = ([*map(e.get, self.names)] for e in (settings, asked, effective))
        self.show_values(values, after if after != before else None)
        if self.keys[0].follows:
            self._show_followed(settings.resolved(self.names[0]))

    def show_values(self, values: Sequence[Any], effective: Sequence[Any] | None = None) -> None:
        if values != self._values:
            self._values = values
            for setter, value in zip(self._setters, values, strict=True):
                setter(value)
            if self.slider and None not in values:
                self.slider.set_values(values)
        text = ""
        if effective and None not in effective:
            titles = [value_title(self.keys[0].name, value) for value in effective]
            text = tr("In effect: {value}", value=" – ".join(titles))
        if text != self.effective.text():
            self.effective.setText(text)
            self.effective.setVisible(bool(text))

    def _show_followed(self, value: Any) -> None:
        """Shows the value that the setting takes while its box is empty."""
        if line := self.findChild(QLineEdit):
            line.setPlaceholderText(str(value))
        if self.slider:
            self.slider.set_values([value])

    def set_idle(self, why: str, *, dim: bool = True) -> None:
        self._dimming.setEnabled(bool(why) and dim)
        if why != self.why_idle:
            self.why_idle = why
            self._explain()

    def _explain(self) -> None:
        why = tr("No effect now: {why}", why=self.why_idle) if self.why_idle else ""
        tip = translate(self.keys[0].tip)
        self.setToolTip(tooltip(why, tip, ", ".join(self.names)))
        for each in self.inputs:
            each.setToolTip(self.toolTip())
            each.setAccessibleDescription(why or tip)
