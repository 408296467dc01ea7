"""Choosing, saving and deleting presets."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QInputDialog, QStyle, QStyleOptionComboBox, QStylePainter

from playground.app.changes import Change
from playground.app.presets import Presets
from playground.app.side_editor import SideEditor
from playground.core.errors import InputError
from playground.ui.scheduler import Scheduler
from playground.ui.translate import tr, translate
from playground.ui.widgets import Choice, tooltip

_SAVE, _DELETE = range(2)  # integers, so that they cannot clash with a preset's name


class PresetChoice(Choice):
    failed = Signal(str)

    def __init__(self, sides: SideEditor, scheduler: Scheduler, last: str) -> None:
        super().__init__()
        self._sides = sides
        self.presets = Presets()
        self.edited = False
        self._name, self.last = "", last
        self.setAccessibleName(tr("Preset"))
        tip = tr(
            "A starting point between early text and few messages. A dot means that you have "
            "changed it."
        )
        self.setToolTip(tooltip(tip))
        self.chosen.connect(self._choose)
        scheduler.follow(self, self._refresh, Change.SETTINGS)

    def _refresh(self, change: Change = Change.SETTINGS) -> None:
        names, settings = self.presets.names, self._sides.edited
        last = next((name for name in names if name == self.last), names[0])
        match = next((n for n in [last, *names] if self.presets.matches(n, settings)), None)
        name, edited = match or last, match is None
        if (name, edited) != (self._name, self.edited):
            self._name, self.last, self.edited = name, name, edited
            titles: dict[object, str] = {each: translate(each) for each in names}
            titles[_SAVE] = tr("Save as a preset…")
            if name in self.presets.own:
                titles[_DELETE] = tr("Delete “{name}”", name=name)
            self.set_titles(titles)
        self.set_value(name)

    def _choose(self, value: object) -> None:
        if isinstance(value, str):
            self.last = value
            self._sides.apply_each(lambda settings: self.presets.applied(value, settings))
        elif value == _SAVE:
            self.ask_name()
        else:
            try:
                self.presets.delete(self._name)
            except InputError as error:
                self.failed.emit(translate(error.message))
        self._refresh()

    def ask_name(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Save as a preset"))
        dialog.setLabelText(tr("Name (one of your own with the same name is replaced)"))
        dialog.setTextValue(self._name if self._name in self.presets.own else "")
        dialog.textValueSelected.connect(self._save)
        dialog.open()

    def _save(self, name: str) -> None:
        try:
            self.presets.save(name.strip(), self._sides.edited)
        except InputError as error:
            self.failed.emit(translate(error.message))
        else:
            self.last = name.strip()
            self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        mark = " •" if self.edited else ""
        text = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, self.width() - 44
        )
        option.currentText = text + mark
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
