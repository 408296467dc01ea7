"""Keeps a dialog within its window, and so on the screen."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QLayoutItem, QScrollArea, QVBoxLayout, QWidget

_MARGINS = QSize(40, 30)
_LEAST_HEIGHT = 80


def within(window: QWidget, width: int, height: int) -> QSize:
    return QSize(width, height).boundedTo(window.size() - _MARGINS)


class SnugScroller(QScrollArea):
    """A section of a dialog that scrolls only if the dialog would be taller than `window`."""

    def __init__(self, window: QWidget, outer: QVBoxLayout, width: int) -> None:
        super().__init__(widgetResizable=True)
        self._window, self._outer, self._width = window, outer, width
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.column = QVBoxLayout(page := QWidget())
        self.column.setContentsMargins(0, 0, 0, 0)
        self.setWidget(page)

    def sizeHint(self) -> QSize:
        margins = self._outer.contentsMargins()
        items = filter(None, map(self._outer.itemAt, range(self._outer.count())))
        others = [each for each in items if each.widget() is not self and not each.isEmpty()]
        taken = margins.top() + margins.bottom()
        taken += sum(self._height(each) + self._outer.spacing() for each in others)
        size = within(self._window, self._width, taken + self._height(self.column))
        return QSize(self._width, max(size.height() - taken, _LEAST_HEIGHT))

    def _height(self, item: QLayoutItem) -> int:
        wraps = item.hasHeightForWidth()
        return item.heightForWidth(self._width) if wraps else item.sizeHint().height()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self.updateGeometry()
        return super().event(event)
