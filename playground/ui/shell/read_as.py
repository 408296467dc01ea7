"""Asks how to read input that was not understood: by which column, or as plain text."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from playground.formats.ambiguous_input import NotUnderstood
from playground.ui.translate import tr, translate
from playground.ui.widgets import button, label

_SAMPLE_CHARS = 200
_WIDTH = 620


class ReadAsDialog(QDialog):
    """Asks how to read a file, and calls `chosen` with the column, or None for plain text."""

    def __init__(
        self, parent: QWidget, refusal: NotUnderstood, chosen: Callable[[str | None], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._names, self._chosen = list(refusal.columns), chosen
        self.setWindowTitle(tr("Where are the replies?"))
        # Paths have no spaces to wrap at.
        cause = translate(refusal.cause).replace("/", "/\u200b").replace("\\", "\\\u200b")
        self.message = label(cause, wrap=True)
        self.list = self._column_list(refusal)
        self.plain = button(
            tr("Open as plain text"),
            lambda: self._choose(None),
            tip=tr("Take all of it as the text of one reply."),
        )
        self.use = button(tr("Open"), self._use_column, role="primary")
        cancel = button(tr("Cancel"), self.reject)
        buttons = QHBoxLayout()
        for each in (self.plain, cancel, self.use):
            each.setAutoDefault(False)
            buttons.addWidget(each)
        buttons.insertStretch(1, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 14)
        column.setSpacing(10)
        column.addWidget(self.message)
        column.addWidget(self.list, 1)
        column.addLayout(buttons)
        for widget in (self.list, self.use):
            widget.setVisible(bool(self._names))
        (self.use if self._names else cancel).setDefault(True)
        self.resize(_WIDTH, 460 if self._names else column.heightForWidth(_WIDTH))

    def _column_list(self, refusal: NotUnderstood) -> QTreeWidget:
        tree = QTreeWidget()
        tree.setRootIsDecorated(False)
        tree.setAccessibleName(tr("Where are the replies?"))
        tree.setStyleSheet("QTreeView::item { padding: 5px 2px; }")
        tree.setHeaderLabels([tr("Take the replies from"), tr("Examples")])
        tree.setColumnWidth(0, 190)
        samples = refusal.columns
        items = {
            name: QTreeWidgetItem(tree, [name, "\n".join(map(_one_line, texts))])
            for name, texts in samples.items()
        }
        if items:  # The column with the longest text usually holds the replies.
            tree.setCurrentItem(items[max(samples, key=lambda name: len("".join(samples[name])))])
        tree.itemDoubleClicked.connect(self._use_column)
        return tree

    def _use_column(self) -> None:
        self._choose(self._names[self.list.currentIndex().row()])

    def _choose(self, column: str | None) -> None:
        self.accept()
        self._chosen(column)


def _one_line(text: str) -> str:
    return " ".join(text[:_SAMPLE_CHARS].split())
