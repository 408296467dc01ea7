"""Maps clicks and keys to the side that a point goes to, for the plot and the heat map."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from playground.app.sides import Side


def side_for(event: QMouseEvent | QKeyEvent) -> Side | None:
    """Returns "a" for a click or Enter, "b" with Shift, the right button or B, or else None."""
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
