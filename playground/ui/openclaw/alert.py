"""Shows a warning button in the top bar while OpenClaw would not do what the settings say."""

from PySide6.QtWidgets import QPushButton

from playground.app.session import Session
from playground.ui import theme
from playground.ui.translate import tr, translate
from playground.ui.widgets import tooltip


def refresh(alert: QPushButton, session: Session) -> None:
    notices, results, side = [], session.results.now, session.sides.edited_side
    if results and (run := results.runs.get(side)) and run.settings.rules == "openclaw":
        notices = [n for n in run.notices if n.lane == run.delivered and n.kind != "api_assumed"]
    alert.setVisible(bool(notices))
    if notices:
        colors, is_lost = theme.current(), any(each.kind == "text_lost" for each in notices)
        alert.setText(tr("Text is lost") if is_lost else tr("Warnings"))
        alert.setToolTip(tooltip(*(translate(each.message) for each in notices)))
        color = colors.rate if is_lost else theme.warning(colors)
        alert.setStyleSheet(f"QPushButton {{ color: {color}; font-weight: 600; }}")
