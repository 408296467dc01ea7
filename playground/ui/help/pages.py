"""The manual and the list of keys, in a window of their own."""

import re
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from playground.app.modes import MODES
from playground.export.tags import tag
from playground.ui import theme
from playground.ui.language import current_language
from playground.ui.translate import tr, translate
from playground.ui.widgets import button
from playground.ui.widgets.room import within
from playground.ui.window import MainWindow

_PICTURE_WIDTH = 760
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_IMAGE = QTextDocument.ResourceType.ImageResource


class HelpDialog(QDialog):
    """A help page in a non-modal dialog, so that the main window stays usable."""

    def __init__(self, window: MainWindow, title: str, width: int) -> None:
        for earlier in window.findChildren(HelpDialog):
            earlier.close()
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._page = self._first = Path()
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName(title)
        self.browser.setFont(theme.font(14))
        self.browser.document().setDocumentMargin(18)
        self.browser.document().setDefaultStyleSheet(
            f"td, th {{ padding: 3px 10px }} a {{ color: {theme.current().accent} }}"
        )
        self.browser.anchorClicked.connect(
            lambda url: self.show_page(self._page.parent / url.path())
        )
        self.back = button(tr("Back to the guide"), lambda: self.show_page(self._first))
        column = QVBoxLayout(self)
        column.addWidget(self.browser)
        column.addWidget(self.back, 0, Qt.AlignmentFlag.AlignLeft)
        self.back.hide()
        self.resize(within(window, width, 820))

    def show_page(self, path: Path) -> None:
        """Shows a Markdown file as HTML, since Qt's own Markdown support cannot scale images."""
        if path.suffix != ".md" or not path.is_file():
            return
        self._page, self._first = path, self._first if self._first.name else path
        html = MarkdownIt().enable("table").render(path.read_text(encoding="utf-8"))
        self.browser.setHtml(html.replace("<img ", f'<img width="{_PICTURE_WIDTH}" '))
        width = round(_PICTURE_WIDTH * self.devicePixelRatioF())
        for name in re.findall(r'<img src="([^"]+)"', html):  # The browser would scale it coarsely.
            picture = QImage(str(path.parent / name)).scaledToWidth(width, _SMOOTH)
            self.browser.document().addResource(_IMAGE, QUrl(name), picture)
        self.back.setVisible(path != self._first)


def show_guide(window: MainWindow) -> None:
    name = "guide.zh-CN.md" if current_language() == "zh_CN" else "guide.md"
    dialog = HelpDialog(window, tr("Guide"), _PICTURE_WIDTH + 90)
    dialog.show_page(Path(str(files("playground.docs") / name)))
    dialog.show()


def show_keys(window: MainWindow) -> None:
    keys = {
        translate(mode.title): f"Ctrl+{number}" for number, mode in enumerate(MODES.values(), 1)
    }
    keys |= {tr("One second back or on"): "← →", tr("To the start or the end"): "Home, End"}
    for action in window.findChildren(QAction):
        title, _, shown = action.text().partition("\t")
        if shown := shown or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            keys[title.rstrip("…")] = shown
    dialog = HelpDialog(window, tr("Keyboard shortcuts"), 520)
    rows = (tag("tr", tag("td", title), tag("td", tag("b", key))) for title, key in keys.items())
    dialog.browser.setHtml(tag("table", *rows))
    dialog.show()
