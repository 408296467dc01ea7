"""Shows a lane as a scrolling chat, and handles selection, the mouse and the keyboard."""

from collections.abc import Sequence
from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, QPointF, QRect, Qt, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from playground.analysis import Lane, Run
from playground.channels.spec import Skin
from playground.settings import Settings
from playground.ui.chat.cursor import Cursor, is_paced_by_reader, paint_cursor
from playground.ui.chat.message import MessageRow
from playground.ui.chat.paint import color
from playground.ui.chat.rows import TYPING_STEP_MS, ChatRow, ChatStyle
from playground.ui.chat.scene import ChatLayout, ChatState
from playground.ui.chat.scroller import Place, Scroller
from playground.ui.chat.why_card import Before
from playground.ui.colors import LIGHT, Colors
from playground.ui.translate import tr


class ChatView(Scroller):
    bubble_clicked = Signal(int)

    def __init__(self, parent: QWidget | None = None, zoom: float = 1) -> None:
        super().__init__(parent)
        self._zoom = zoom
        self._chat: ChatState | None = None
        self._scene: ChatLayout | None = None
        self._look: ChatStyle | None = None
        self._colors = LIGHT
        self._accent = ""
        self._at_ms = 0
        self._selected: int | None = None
        self._was: Before | None = None
        self._always_reads = False
        self._caret = QRect()  # the reading cursor's box when it was last painted
        self.setAccessibleName(tr("Chat"))
        self._restyle()

    def show_lane(self, run: Run, lane: Lane, prompt: str, earlier: tuple[str, ...] = ()) -> None:
        old, self._chat = self._chat, ChatState(run, lane, prompt, earlier)
        self._chat.seek(self._at_ms)
        if not old or not run.transcript.continues(old.run.transcript):
            self._following = True
        elif not self._following:
            self._keep_place(old, lane)
        if old and old.run.settings.channel_limits == run.settings.channel_limits:
            self._rebuild()
        else:
            self._restyle()

    def clear(self) -> None:
        self._chat = None
        self._rebuild()

    def set_time(self, at_ms: int) -> None:
        moved = at_ms // TYPING_STEP_MS != self._at_ms // TYPING_STEP_MS
        self._at_ms = at_ms
        if self._chat and self._chat.seek(at_ms):
            self._time_moved(self._selected)
            self._rebuild()
        elif moved and self._scene and (typing := self._scene.typing):
            for place in self._places or ():
                if self._scene.row(place.row) is typing:
                    self.viewport().update(0, place.y, self.width(), typing.height(0))
        if self._places is not None and (self._cursor() or self._caret.isValid()):
            caret = self.caret()
            if self._following and caret.isEmpty():
                self._content_changed()
            elif caret != self._caret:
                self.viewport().update(caret.united(self._caret))

    def set_reading(self, always: bool) -> None:
        """Sets whether the reading cursor is shown even without the reader boundary."""
        if always != self._always_reads:
            self._always_reads = always
            self._content_changed()

    def _cursor(self) -> Cursor | None:
        chat = self._chat
        if not chat or not (self._always_reads or is_paced_by_reader(chat.run)):
            return None
        scene = self._current()
        assert scene and self._look
        return Cursor.of(chat, scene, self._look, self._at_ms)

    def caret(self) -> QRect:
        """The reading cursor in the viewport; empty if it is out of sight."""
        cursor = self._cursor()
        return cursor.among(self._visible(), self.viewport().height()) if cursor else QRect()

    def set_colors(self, colors: Colors) -> None:
        if colors != self._colors:
            self._colors = colors
            self._restyle()

    def set_accent(self, color: str) -> None:
        """The colour of the selection and of new text."""
        if color != self._accent:
            self._accent = color
            self._restyle()

    def set_selected(self, index: int | None, before: Before | None = None) -> None:
        if (index, before) != (self._selected, self._was):
            self._selected, self._was, self._scene = index, before, None
            self._reveal(index)

    @property
    def _skin(self) -> Skin:
        settings = self._chat.run.settings if self._chat else Settings()
        return settings.channel_limits.skin(self._colors.dark)

    def _restyle(self) -> None:
        self._look = None
        self._set_bar_background(self._skin.background)
        self._rebuild()

    def _rebuild(self) -> None:
        self._scene = None
        self._content_changed()

    def _keep_place(self, old: ChatState, lane: Lane) -> None:
        """Keeps the same text in view when new settings renumber the bubbles."""
        top = self._scene.row(self._anchor.row) if self._scene else None
        if isinstance(top, MessageRow) and top.index is not None:
            index = lane.counterpart(old.lane.bubbles[top.index]) or 0
            self._anchor = self._anchor._replace(row=max(self._anchor.row + index - top.index, 0))

    def _current(self) -> ChatLayout | None:
        if self._chat and not self._scene:
            preview = self._chat.lane.name == "preview"
            accent = self._accent or (self._colors.preview if preview else self._colors.accent)
            if not self._look or self._look.accent != accent:
                family, width = ",".join(self.font().families()), self.viewport().width()
                ratio = self.devicePixelRatioF()
                channel = self._chat.run.settings.channel_limits
                self._look = ChatStyle(
                    channel, self._colors, accent, family, self._zoom, width, ratio
                )
            self._scene = ChatLayout(
                self._chat, self._look, self._selected, self._zoom >= 1, self._was
            )
        return self._scene

    def _row(self, row: int) -> ChatRow:
        scene = self._scene or self._current()
        assert scene
        return scene.row(row)

    def _weights(self) -> Sequence[int]:
        scene = self._current()
        return scene.weights if scene else ()

    def _part_count(self, row: int) -> int:
        return self._row(row).parts

    def _part_height(self, row: int, part: int) -> int:
        return self._row(row).height(part)

    def _newest(self) -> Place:
        """Returns the anchor that shows the newest text, or the reading cursor if there is one."""
        height = self.viewport().height()
        end = self._last_part(len(self._weights()) - 2, height)
        if (cursor := self._cursor()) and cursor.among(self._walk(end), height).isEmpty():
            return Place(cursor.row, cursor.part, height // 4 - round(cursor.box.top()))
        return end

    def _sees_newest(self) -> bool:
        if self._cursor():
            return not self.caret().isEmpty()
        return self._visible()[-1].row == len(self._weights()) - 2

    def _showing(self, index: int, places: list[Place]) -> Place | None:
        row = self._scene.row_of(index) if self._scene else None
        if row is None:
            return None
        height = self.viewport().height()
        foot = self._last_part(row, height)
        seen = {place.part: place for place in places if place.row == row}
        if foot.part in seen and seen[foot.part].y <= foot.y and 0 in seen and seen[0].y >= 0:
            return None
        # The bubble is above the view and fits in it, so its top is shown.
        if (row, 0) <= places[0][:2] and self._walk(foot)[0].row < row:
            return Place(row, 0, 4)
        return foot._replace(y=foot.y - 1)

    def _message_at(self, point: QPointF) -> tuple[MessageRow | None, str]:
        """The message under `point`, and the link there."""
        for place in self._visible():
            row = self._row(place.row)
            if place.y <= point.y() < self._bottom(place) and isinstance(row, MessageRow):
                return row, row.link_at(place.part, point - QPointF(0, place.y))
        return None, ""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._look and self._look.ratio != self.devicePixelRatioF():
            self._look = self._scene = self._places = None
        places, area = self._visible(), event.rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, color(self._skin.background))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, group in groupby(places, key=lambda place: place.row):
                parts, row = list(group), self._row(number)
                if self._scene and row is (typing := self._scene.typing):
                    typing.at_ms = self._at_ms
                if parts[0].y <= area.bottom() and self._bottom(parts[-1]) > area.top():
                    row.paint(painter, {place.part: place.y for place in parts})
            self._caret = self.caret()
            if self._look:
                paint_cursor(painter, self._look, self._caret)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.LanguageChange):
            self._restyle()
        super().changeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            message, link = self._message_at(QPointF(event.pos()))
            tip = link[:300] or (message.caption if message else "")
            QToolTip.showText(event.globalPos(), f"<qt>{escape(tip)}</qt>" if tip else "", self)
            return True
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        _, link = self._message_at(event.position())
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if link else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            message, link = self._message_at(event.position())
            if link:
                QDesktopServices.openUrl(QUrl(link))
            elif message and message.index is not None:
                self.bubble_clicked.emit(message.index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignores a double click, so that a link does not open twice."""

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            text, link = self._selected_text(), ""
        else:
            message, link = self._message_at(QPointF(event.pos()))
            text = message.text if message else ""
        replay = self._chat and self._chat.replay
        whole = "\n\n".join(map(replay.text, replay.shown.tolist())) if replay else ""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries = (
            (tr("Copy bubble"), text),
            (tr("Copy link"), link),
            (tr("Copy all bubbles"), whole),
        )
        for label, copied in entries:
            if copied:
                menu.addAction(label, partial(QGuiApplication.clipboard().setText, copied))
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(event.globalPos())

    def _selected_text(self) -> str:
        scene = self._current()
        row = scene.row_of(self._selected) if scene and self._selected is not None else None
        message = None if row is None else self._row(row)
        return message.text if isinstance(message, MessageRow) else ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            if text := self._selected_text():
                QGuiApplication.clipboard().setText(text)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._chat:
            self._step(self._chat, up=event.key() == Qt.Key.Key_Up)
        else:
            super().keyPressEvent(event)

    def _step(self, chat: ChatState, *, up: bool) -> None:
        sent = [each for each in chat.lane.log.bubbles_of(chat.replay.shown).tolist() if each >= 0]
        if (now := self._selected) is not None:
            sent = [index for index in sent if (index < now if up else index > now)]
        if sent:
            self.bubble_clicked.emit(sent[-1] if up else sent[0])
