"""How a point is picked, the same on the plot and on the heat map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from playground.app.sides import Side


def side_for(event: QMouseEvent | QKeyEvent) -> Side | None:
    """A click or Enter applies. With Shift, the right button or B, it goes to side B."""
    shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    if isinstance(event, QMouseEvent):
        applies = event.button() == Qt.MouseButton.LeftButton
        sends = event.button() == Qt.MouseButton.RightButton
    else:
        applies = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        sends = event.key() == Qt.Key.Key_B
    if sends or (applies and shifted):
        return "b"
    return "a" if applies else None
