"""A slider with one handle or two, and the number box that goes with it."""

import math
import unicodedata
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

from playground.ui import theme

_INSET = 9
_STEPS = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Down: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: 1,
    Qt.Key.Key_PageDown: -10,
    Qt.Key.Key_PageUp: 10,
}


class Slider(QWidget):
    """A slider with one or two handles.

    A `curve` above 1 gives small values more room. A value outside the range is drawn at its end.
    """

    moved = Signal(int, int)  # handle, value
    pressed = Signal()
    released = Signal()

    def __init__(
        self, low: int, high: int, *, step: int = 1, handles: int = 1, curve: float = 1
    ) -> None:
        super().__init__()
        self.low, self.high, self._step, self._curve = low, high, step, curve
        self.values = [low] * handles
        self._handle = 0
        self._grip: float | None = None  # where on the handle the pointer holds it
        self.setFixedHeight(20)
        self.setMinimumWidth(60)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_values(self, values: Sequence[int]) -> None:
        before = [round(self.x_of(value)) for value in self.values]
        self.values = list(values)
        if before != [round(self.x_of(value)) for value in values]:
            self.update()

    def x_of(self, value: int) -> float:
        share = min(max((value - self.low) / max(self.high - self.low, 1), 0), 1)
        return _INSET + float(share ** (1 / self._curve)) * (self.width() - 2 * _INSET)

    def _value_at(self, x: float) -> int:
        share = min(max((x - _INSET) / (self.width() - 2 * _INSET), 0), 1)
        value = self.low + float(share**self._curve) * (self.high - self.low)
        return round(value / self._step) * self._step

    def _move(self, value: int) -> None:
        value = min(max(value, self.low), self.high)
        if value != self.values[self._handle]:
            self.values[self._handle] = value
            self.update()
            self.moved.emit(self._handle, value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        x = event.position().x()
        places = [self.x_of(value) for value in self.values]
        self._handle = len(places) - 1 if x > sum(places) / len(places) else 0
        offset = x - places[self._handle]
        self._grip = offset if abs(offset) <= _INSET else 0
        self.pressed.emit()
        self.update()
        if abs(offset) > _INSET:
            self._move(self._value_at(x))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self._move(self._value_at(event.position().x() - self._grip))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()

    def _let_go(self) -> None:
        if self._grip is not None:
            self._grip = None
            self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS:
            self._move(self.values[self._handle] + _STEPS[key] * self._step)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._move(self.low if key == Qt.Key.Key_Home else self.high)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self._handle = 0
        elif event.reason() == Qt.FocusReason.BacktabFocusReason:
            self._handle = len(self.values) - 1
        super().focusInEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Lets Tab visit each handle before it leaves the slider."""
        handle = self._handle + (1 if forward else -1)
        if not 0 <= handle < len(self.values):
            return super().focusNextPrevChild(forward)
        self._handle = handle
        self.update()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, middle = theme.current(), self.height() / 2
        places = [self.x_of(value) for value in self.values]
        start = places[0] if len(places) > 1 else 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.border))
            painter.drawRoundedRect(QRectF(2, middle - 2, self.width() - 4, 4), 2, 2)
            painter.setBrush(QColor(colors.accent))
            painter.drawRoundedRect(QRectF(start, middle - 2, places[-1] - start, 4), 2, 2)
            painter.setPen(QPen(QColor(colors.accent), 2))
            for handle, x in enumerate(places):
                active = self.hasFocus() and handle == self._handle
                painter.setBrush(QColor(colors.accent if active else colors.card))
                painter.drawEllipse(QPointF(x, middle), 6.5, 6.5)


def _decimal(text: str) -> float:
    if math.isnan(number := float(text)):
        raise ValueError(text)
    return number


class NumberBox(QAbstractSpinBox):
    """A box for a number, which is clamped to its range and applied on Enter or loss of focus.

    If `unset` text is given, the box may also be empty, and its value is then None.
    """

    edited = Signal(object)

    def __init__(
        self, low: int, high: int, *, step: float = 1, unset: str = "", whole: bool = True
    ) -> None:
        super().__init__()
        self._whole = whole
        self._low, self._high, self._step, self._optional = low, high, step, bool(unset)
        self.value: float | None = None
        self.setButtonSymbols(self.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedSize(52, 22)
        self.lineEdit().setMaxLength(24)
        self.lineEdit().setPlaceholderText(unset)
        self.editingFinished.connect(self._finish)

    def set_value(self, value: float | None) -> None:
        if value != self.value:
            self.value = value
            self._show()

    def _show(self) -> None:
        self.lineEdit().setText("" if self.value is None else str(self.value))

    def _typed(self) -> float | None:
        # A Chinese input method types full-width digits and commas.
        text = unicodedata.normalize("NFKC", self.text()).strip()
        try:
            # A comma in a decimal is ambiguous, so it is accepted only in whole numbers.
            return int(text.replace(",", "")) if self._whole else _decimal(text)
        except ValueError:
            return None if self._optional and not text else self.value

    def _finish(self) -> None:
        self._commit(self._typed())

    def _commit(self, value: float | None) -> None:
        before = self.value
        self.value = value if value is None else min(max(value, self._low), self._high)
        self._show()
        if self.value != before:
            self.edited.emit(self.value)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return QValidator.State.Acceptable, text, position

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        start = self._typed()
        if start is None:  # an empty box may show the number that it stands for
            shown = self.lineEdit().placeholderText()
            start = int(shown) if shown.isdigit() else 0
        self._commit(round(start + steps * self._step, 9))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past a control must not change it

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            history = event.matches(keys.Undo) or event.matches(keys.Redo)
            if history and not self.lineEdit().isModified():
                return False  # With no typing to undo, the window's Undo and Redo get these keys.
        return super().event(event)
