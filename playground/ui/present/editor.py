"""The dialog in which the presenter edits the wording and order of their scenes."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QVBoxLayout,
    QWidget,
)

from playground.app.scenes import Scene, Script, title_of, words_of
from playground.app.simulator import Simulator
from playground.core.texts import utf16_length
from playground.ui.translate import tr, translate
from playground.ui.widgets import button, label
from playground.ui.widgets.room import within

_LONGEST = {"title": 80, "question": 500, "name_a": 40, "name_b": 40, "recommendation": 240}


def _line(text: str) -> str:
    return " ".join(translate(text)[:200].split())


class SceneEditor(QDialog):
    """Edits a copy of the scenes. The `save` callback returns whether it could store them."""

    def __init__(
        self,
        parent: QWidget,
        simulator: Simulator,
        scenes: Sequence[Scene],
        on_show: Callable[[], Scene | None],
        save: Callable[[Sequence[Scene]], bool],
    ) -> None:
        super().__init__(parent)
        self._before, self.scenes = list(scenes), list(scenes)
        self._simulator = simulator
        self.finished.connect(lambda: simulator.drop(self))
        self.setWindowTitle(tr("Scenes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Scenes"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show)
        self.fields = {name: QLineEdit() for name in Script._fields}
        for name, field in self.fields.items():
            field.textEdited.connect(partial(self._edited, name))
        self.up = button(tr("Move up"), partial(self._move, -1))
        self.down = button(tr("Move down"), partial(self._move, 1))
        self.duplicate = button(tr("Duplicate"), lambda: self._insert(self.scenes[self._row]))
        self.delete = button(tr("Delete"), self._delete)
        self.add = button(tr("Add this comparison as a scene"), lambda: self._insert(on_show()))
        self.sentence = label(wrap=True)
        self.cancel = button(tr("Cancel"), self.close_unsaved)
        self.save = button(tr("Save"), partial(self._save, save), role="primary")
        self._lay_out()
        self._list(0)
        self.resize(within(parent, 820, 420))

    def _lay_out(self) -> None:
        left = QGridLayout()
        left.addWidget(self.list, 0, 0, 1, 2)
        for place, each in enumerate((self.up, self.down, self.duplicate, self.delete)):
            left.addWidget(each, 1 + place // 2, place % 2)
        left.addWidget(self.add, 3, 0, 1, 2)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        titles = (tr("Title"), tr("The user's question"), tr("Left side"), tr("Right side"))
        for title, field in zip((*titles, tr("Recommendation")), self.fields.values(), strict=True):
            form.addRow(title, field)
        hint = label(tr("An empty field keeps the words shown in grey."), "muted", wrap=True)
        ending = QHBoxLayout()
        ending.addStretch()
        ending.addWidget(self.cancel)
        ending.addWidget(self.save)
        right = QVBoxLayout()
        right.setSpacing(12)
        right.addLayout(form)
        right.addWidget(hint)
        right.addWidget(self.sentence)
        right.addStretch()
        right.addLayout(ending)
        line = QHBoxLayout(self)
        line.setContentsMargins(18, 16, 18, 14)
        line.setSpacing(18)
        line.addLayout(left, 1)
        line.addLayout(right, 2)
        self.save.setDefault(True)

    @property
    def _row(self) -> int:
        return self.list.currentRow()

    def _listed(self, row: int) -> str:
        return f"{row + 1}. {_line(title_of(self.scenes[row]))}"

    def _list(self, row: int) -> None:
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems([self._listed(each) for each in range(len(self.scenes))])
        self.list.setCurrentRow(min(row, len(self.scenes) - 1))
        self.list.blockSignals(False)
        self._show(self._row)

    def _show(self, row: int) -> None:
        for each in (self.duplicate, self.delete, *self.fields.values()):
            each.setEnabled(row >= 0)
        self.up.setEnabled(row > 0)
        self.down.setEnabled(0 <= row < len(self.scenes) - 1)
        script = self.scenes[row].script if row >= 0 else Script()
        for (name, field), text in zip(self.fields.items(), script, strict=True):
            field.setMaxLength(max(_LONGEST[name], utf16_length(text)))
            field.setText(text)
            field.setCursorPosition(0)
        self._ask_words()

    def _ask_words(self) -> None:
        self._simulator.drop(self)
        if self.scenes:
            self._simulator.ask(self, partial(words_of, self.scenes[self._row]), self._show_words)
        else:
            none = tr("You have no scenes yet. Add the comparison that is on show.")
            self._show_words((Script(), none))

    def _show_words(self, words: tuple[Script, str]) -> None:
        for field, hint in zip(self.fields.values(), words[0], strict=True):
            field.setPlaceholderText(_line(hint))
        self.sentence.setText(translate(words[1]))

    def _edited(self, name: str, text: str) -> None:
        scene, row = self.scenes[self._row], self._row
        self.scenes[row] = scene._replace(script=scene.script._replace(**{name: text.strip()}))
        self.list.item(row).setText(self._listed(row))
        if name in ("name_a", "name_b"):
            self._ask_words()

    def _move(self, step: int) -> None:
        self.scenes.insert(self._row + step, self.scenes.pop(self._row))
        self._list(self._row + step)

    def _insert(self, scene: Scene | None) -> None:
        if scene:
            self.scenes.insert(self._row + 1, scene)
            self._list(self._row + 1)

    def _delete(self) -> None:
        del self.scenes[self._row]
        self._list(self._row)

    def _save(self, save: Callable[[Sequence[Scene]], bool]) -> None:
        if save(self.scenes):
            self.accept()

    def close_unsaved(self) -> None:
        super().reject()

    def reject(self) -> None:
        """Asks before discarding changes, since Esc and the close button are pressed by habit."""
        if self.scenes == self._before:
            self.close_unsaved()
            return
        box = QMessageBox(self, text=tr("Save your changes to the scenes?"))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(tr("Scenes"))
        role = QMessageBox.ButtonRole
        box.addButton(tr("Save"), role.AcceptRole).clicked.connect(self.save.click)
        box.addButton(tr("Discard"), role.DestructiveRole).clicked.connect(self.close_unsaved)
        box.addButton(tr("Cancel"), role.RejectRole)
        box.open()
