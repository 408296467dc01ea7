"""The main window. All its state is in the session and the preferences."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pkgutil import resolve_name

from PySide6.QtCore import QByteArray, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPixmapCache,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLineEdit,
    QMainWindow,
    QMenu,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from playground.app.changes import Change
from playground.app.modes import MODES, Mode
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.channels.spec import CHANNELS
from playground.core.errors import InputError
from playground.core.text_cache import forget_texts
from playground.ui import theme
from playground.ui.chat.pictures import picture
from playground.ui.chat.warm_up import warm_up
from playground.ui.features import FEATURES, PAGES
from playground.ui.panel import SettingsPanel
from playground.ui.scheduler import Scheduler
from playground.ui.shell.files import Files, Opener
from playground.ui.shell.toasts import Toasts
from playground.ui.shell.top_bar import TopBar
from playground.ui.system import give_back_memory
from playground.ui.timeline import Timeline
from playground.ui.tokens.tiles import tile
from playground.ui.translate import tr, translate

_BREATH_MS = 5  # a pause between building steps, in which input is handled
_IDLE_S = 0.5
_SAVE_AFTER_MS = 2000
_HEIGHT_FOR_CURVES = 660
_PANEL_FOLDED = "panel_folded"


class MainWindow(QMainWindow):
    colors_changed = Signal(object)  # the new Colors
    language_chosen = Signal(str)
    faulted = Signal()  # an unexpected error is on show
    closing = Signal()  # before the preferences are saved for the last time

    def __init__(self, session: Session, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.session, self.preferences = session, preferences or Preferences()
        self.scheduler = scheduler = Scheduler(self, session)
        session.start()  # the worker loads while the widgets are built
        self.colors = theme.colors_for(self.preferences.theme)
        theme.apply(self.colors)
        self.setWindowTitle("Stream Playground")
        self.setWindowIcon(theme.icon("app"))
        self.setAcceptDrops(True)
        self.toasts = Toasts(self)
        self.files = Files(self, session, self.preferences, self.notify)
        self._parts: dict[str, list[QWidget]] = {}  # each mode's parts, ending with its page
        self._as_left: dict[str, Mode] = {}
        self._save_failed = False

        main_menu = QMenu(self)
        titles = {
            "file": tr("File"),
            "settings": tr("Settings"),
            "view": tr("View"),
            "help": tr("Help"),
        }
        self._menus = {name: main_menu.addMenu(title) for name, title in titles.items()}
        self._menus |= {"main": main_menu, "export": QMenu(self)}
        # A menu's keys work only if the menu belongs to a visible widget.
        self.addActions([main_menu.menuAction(), self._menus["export"].menuAction()])
        self.top_bar = TopBar(session, scheduler, main_menu, self._menus["export"])
        self.top_bar.open.clicked.connect(self.files.ask_open)
        self.top_bar.fold.clicked.connect(self.fold_panel)
        self.top_bar.modes.chosen.connect(self._enter)
        self.panel = SettingsPanel(session, scheduler, self.preferences)
        self.panel.preset.failed.connect(partial(self.notify, error=True))
        self.timeline = Timeline(session, scheduler)
        self._lay_out()
        self._add_modes()

        self._autosave = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MS)
        self._autosave.timeout.connect(self.save_preferences)
        warm_up(self, session.replies, scheduler)
        scheduler.follow(self, lambda _: give_back_memory(), Change.RESULTS, rest_s=_IDLE_S)
        for name in FEATURES:
            import_module(name).install(self)
        self._unwatch: Callable[[], None] | None = session.changes.watch(self._changed)
        self._changed(Change.MODE)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        for problem in (*CHANNELS.faults.values(), *self.panel.preset.presets.problems):
            self.notify(problem, error=True)
        self.setFocus()

    def _lay_out(self) -> None:
        self._panes, self._pages = QStackedWidget(), QStackedWidget()
        self._split = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        self._split.addWidget(self._panes)
        self._split.addWidget(self.timeline)
        self._split.setStretchFactor(0, 2)
        self._split.setStretchFactor(1, 1)
        self._pages.addWidget(self._split)
        stage = QVBoxLayout()
        stage.setContentsMargins(10, 10, 10, 10)
        stage.addWidget(self._pages)
        below = QHBoxLayout()
        below.addWidget(self.panel)
        below.addLayout(stage, 1)
        self.setCentralWidget(page := QWidget())
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.top_bar)
        column.addLayout(below, 1)
        self.panel.setHidden(self.preferences.extra.get(_PANEL_FOLDED) is True)
        saved = QByteArray.fromBase64(self.preferences.geometry.encode(errors="replace"))
        if not self.restoreGeometry(saved):
            room = self.screen().availableSize()
            self.resize(min(room.width(), 1600), min(room.height() - 30, 1000))
        self._split.setSizes(self.preferences.split or [660, 320])

    # What features plug into

    def add_tool(self, widget: QWidget, side: str = "left") -> None:
        """Put `widget` in the top bar: "left" follows Open, "right" follows Export."""
        self.top_bar.add_tool(widget, side)

    def menu(self, name: str) -> QMenu:
        """Returns the menu called main, file, settings, view, export or help."""
        return self._menus[name]

    def add_opener(self, callback: Opener) -> None:
        """`callback(path)` returns true to claim a file. It may raise InputError."""
        self.files.openers.append(callback)

    def notify(self, text: str, error: bool = False) -> None:
        self.toasts.add(translate(text), error)

    # Following the session

    def _add_modes(self) -> None:
        for number, mode in enumerate(PAGES, 1):
            self.top_bar.modes.add(mode.name, translate(mode.title))
            shortcut = QShortcut(QKeySequence(f"Ctrl+{number}"), self)
            shortcut.activated.connect(partial(self._enter, mode.name))

    def _enter(self, name: str) -> None:
        if isinstance(self.focusWidget(), QLineEdit):  # It would take the keys of playback.
            self.setFocus()
        self.session.set_mode(self._as_left.get(name, MODES[name]))

    def _build_next(self, mode: Mode) -> bool:
        """Does the next step of building the mode's page. Returns False if none was left."""
        names, parts = PAGES[MODES[mode.name]], self._parts.setdefault(mode.name, [])
        stack = self._panes if mode.has_timeline else self._pages
        if len(parts) < len(names):
            parts.append(resolve_name(names[len(parts)])(self, *parts))
        elif stack.indexOf(parts[-1]) < 0:
            stack.addWidget(parts[-1])
        else:
            return False
        return True

    def mode_widget(self, mode: Mode) -> QWidget:
        while self._build_next(mode):
            pass
        return self._parts[mode.name][-1]

    def _turn_page(self) -> None:
        """Shows the mode's page. A new page is built in steps, so the window stays responsive."""
        mode = self.session.mode
        if self.isVisible() and self._build_next(mode):
            QTimer.singleShot(_BREATH_MS, self, self._turn_page)
        elif mode.has_timeline:
            self._panes.setCurrentWidget(self.mode_widget(mode))
            self._pages.setCurrentWidget(self._split)
        else:
            self._pages.setCurrentWidget(self.mode_widget(mode))

    def _changed(self, change: Change) -> None:
        session, mode = self.session, self.session.mode
        if change & Change.MODE:
            self._as_left[mode.name] = session.chosen_mode
            self.top_bar.modes.set_value(mode.name)
            self._turn_page()
        if change & Change.NEW_REPLY:  # These caches still hold the previous reply's text.
            forget_texts()
            picture.cache_clear()
            tile.cache_clear()
            QPixmapCache.clear()
        if session.replies.live:
            self._autosave.stop()  # waiting for the disk would hold up the stream
        elif change & (Change.SETTINGS | Change.TIMING | Change.SHOWN | Change.RECORDINGS):
            self._autosave.start()

    def show_fault(self, text: str) -> None:
        # Playback stops, or the same error could recur sixty times a second.
        self.session.playhead.playing = False
        # A message is not shown twice: that repaints what is under it, which could fail again.
        if text not in (toast.text for toast in self.toasts.shown):
            self.notify(text, error=True)
        self.faulted.emit()

    def fold_panel(self) -> None:
        self.panel.setHidden(not self.panel.isHidden())
        self.preferences.extra[_PANEL_FOLDED] = self.panel.isHidden()

    def set_theme(self, name: str) -> None:
        self.preferences.theme = name
        self._apply_theme()

    def _apply_theme(self) -> None:
        if (colors := theme.colors_for(self.preferences.theme)) is not self.colors:
            self.colors = colors
            theme.apply(colors)
            self.scheduler.mark(Change.ALL & ~Change.NEW_REPLY)
            self.colors_changed.emit(colors)

    def save_preferences(self) -> None:
        self.preferences.remember(self.session)
        self.preferences.preset = str(self.panel.preset.last)
        self.preferences.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        if all(self._split.sizes()):
            self.preferences.split = self._split.sizes()
        try:
            self.preferences.save()
        except InputError as error:
            if not self._save_failed:
                self.notify(error.message, error=True)
            self._save_failed = True
        else:
            self._save_failed = False

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._make_room_for_curves)  # once all is laid out

    def _make_room_for_curves(self) -> None:
        if self.height() >= _HEIGHT_FOR_CURVES and self.timeline.isVisible():
            (above, below), more = self._split.sizes(), self.timeline.missing_height
            if more:
                self._split.setSizes([above - more, below + more])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, playhead = self.session, self.session.playhead
        actions: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Space: playhead.toggle,
            Qt.Key.Key_R: playhead.restart,
            Qt.Key.Key_Period: lambda: session.step(1),
            Qt.Key.Key_Comma: lambda: session.step(-1),
            Qt.Key.Key_Left: lambda: playhead.seek(playhead.at_ms - 1000),
            Qt.Key.Key_Right: lambda: playhead.seek(playhead.at_ms + 1000),
            Qt.Key.Key_Home: lambda: playhead.seek(0),
            Qt.Key.Key_End: lambda: playhead.seek(playhead.end_ms),
            Qt.Key.Key_Escape: self._escape,
        }
        if event.key() in actions:
            actions[event.key()]()
        else:
            super().keyPressEvent(event)

    def _escape(self) -> None:
        self.toasts.clear()
        self.session.selection.clear()
        self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._unwatch:
            self.closing.emit()
            self._unwatch()
            self._unwatch = None
            self._autosave.stop()
            self.files.close()
            self.scheduler.close()
            self.session.stop()
            self.save_preferences()
        super().closeEvent(event)
