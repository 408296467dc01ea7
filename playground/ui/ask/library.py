"""The list of saved replies: open, rename, save as, delete."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
)

from playground.app import library
from playground.app.asking import Asking
from playground.core.errors import InputError
from playground.ui.ask.confirm import confirm_deletion
from playground.ui.translate import tr, translate
from playground.ui.widgets import button, label
from playground.ui.window import MainWindow


class LibraryDialog(QDialog):
    def __init__(self, window: MainWindow, asking: Asking) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Saved replies"))
        self.resize(760, 440)
        self._window, self._asking = window, asking
        self._entries: list[library.SavedReply] = []
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(tr("Saved replies"))
        self.list.setStyleSheet("QTreeView::item { padding: 5px 2px; }")
        self.list.setHeaderLabels([tr("Name"), tr("Model"), tr("Asked")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.setColumnWidth(1, 190)
        self.list.setColumnWidth(2, 140)
        self.list.itemDoubleClicked.connect(self._open)
        self.list.itemChanged.connect(self._renamed)
        self.list.itemSelectionChanged.connect(self._follow_selection)
        self.note, self.message = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.rename = button(tr("Rename"), self._begin_rename, tip="F2")
        self.rename.setShortcut(QKeySequence("F2"))
        self.save_as = button(tr("Save as…"), self._save_as)
        self.delete = button(tr("Delete"), self._confirm_delete)
        self.delete.setShortcut(QKeySequence("Del"))
        self.show_reply = button(tr("Open"), self._open)
        self.show_reply.setDefault(True)
        buttons = QHBoxLayout()
        for each in (self.rename, self.save_as, self.delete, button(tr("Close"), self.reject)):
            each.setAutoDefault(False)
            buttons.addWidget(each)
        buttons.insertStretch(3, 1)
        buttons.addWidget(self.show_reply)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 14)
        column.setSpacing(10)
        for widget in (self.note, self.list, self.message):
            column.addWidget(widget)
        column.addLayout(buttons)

    def showEvent(self, event: QShowEvent) -> None:
        self.message.hide()
        self.refresh()
        self.list.setFocus()
        super().showEvent(event)

    def refresh(self) -> None:
        # A reply that is still streaming is not listed until it has ended.
        growing = self._asking.path if self._asking.busy else None
        self.list.clear()
        self._entries = [entry for entry in library.entries() if entry.path != growing]
        for entry in self._entries:
            item = QTreeWidgetItem([entry.title, entry.model, f"{entry.when:%Y-%m-%d %H:%M}"])
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.list.addTopLevelItem(item)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
            self.note.setText(tr("Select several to compare or tune over them all."))
        else:
            self.note.setText(tr("Nothing yet. Each reply from Ask a model is saved here."))
        self._follow_selection()

    def _selected(self) -> list[library.SavedReply]:
        rows = sorted(index.row() for index in self.list.selectionModel().selectedRows())
        return [self._entries[row] for row in rows]

    def _follow_selection(self) -> None:
        chosen = len(self.list.selectedItems())
        self.rename.setEnabled(chosen == 1)
        self.save_as.setEnabled(chosen == 1)
        self.delete.setEnabled(chosen > 0)
        self.show_reply.setEnabled(chosen > 0)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        self.message.hide()
        try:
            yield
        except InputError as error:
            self.message.setText(translate(error.message))
            self.message.show()

    def _open(self) -> None:
        with self._reported():
            for entry in reversed(self._selected()):  # reversed, so that the topmost is shown
                self._asking.saved.show(entry.path)
            self.accept()

    def _begin_rename(self) -> None:
        if self.list.state() != QTreeWidget.State.EditingState:
            self.list.editItem(self.list.selectedItems()[0], 0)

    def _renamed(self, item: QTreeWidgetItem) -> None:
        row = self.list.indexOfTopLevelItem(item)
        entry = self._entries[row]
        if item.text(0) != entry.title:
            with self._reported():
                title = self._asking.saved.rename(entry.path, item.text(0))
                self._entries[row] = entry = entry._replace(title=title)
            item.setText(0, entry.title)

    def _save_as(self) -> None:
        entry = self._selected()[0]

        def chosen(paths: list[Path]) -> None:
            self._asking.saved.save_as(entry.path, paths[0])
            self._window.notify(tr("Saved {file}.", file=str(paths[0])))

        kinds, name = tr("Recording (*.jsonl)"), library.file_name(entry.title)
        # This dialog closes first, because the file dialog and its message belong to the window.
        self.accept()
        self._window.files.ask(tr("Save recording"), chosen, kinds, save_as=name)

    def _confirm_delete(self) -> None:
        doomed = self._selected()

        def delete() -> None:
            with self._reported():
                for entry in doomed:
                    self._asking.saved.delete(entry.path)
            self.refresh()

        if len(doomed) == 1:
            question = tr("Delete “{name}” for good?", name=doomed[0].title)
        else:
            question = tr("Delete these {count} replies for good?", count=len(doomed))
        confirm_deletion(self, question, delete)
