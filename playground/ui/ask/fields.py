"""Provides the base form and the text box that the Ask dialog's forms are built from."""

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QPlainTextEdit, QWidget

from playground.ui.widgets import label, tooltip


def text_box(text: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setPlainText(text)
    box.setFixedHeight(lines * 21 + 18)  # Chinese lines are taller than Latin ones
    return box


class FieldForm(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fields: list[QWidget] = []  # in tab order
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add_row(self, title: str, tip: str, field: QWidget, *beside: QWidget) -> QHBoxLayout:
        caption, line = label(title), QHBoxLayout()
        caption.setMinimumWidth(96)
        caption.setFixedHeight(28)
        field.setAccessibleName(title)
        field.setToolTip(tooltip(tip))
        line.addWidget(field, 1)
        for widget in beside:
            line.addWidget(widget)
        self.rows.addRow(caption, line)
        self.fields += [each for each in (field, *beside) if not isinstance(each, QLabel)]
        return line
