"""Open an OpenClaw config, and export the settings as one."""

from pathlib import Path

from playground.app.changes import Change
from playground.formats import read_text
from playground.formats.openclaw_config import is_config_file
from playground.ui.openclaw.alert import refresh
from playground.ui.scheduler import REST_S
from playground.ui.shell.menus import add_action
from playground.ui.translate import tr
from playground.ui.widgets import button
from playground.ui.window import MainWindow

__all__ = ["install"]


def install(window: MainWindow) -> None:
    def show_config(text: str, name: str) -> None:
        from playground.ui.openclaw.config_in import ImportDialog

        ImportDialog.of(window, text, name).open()

    def open_config(path: Path) -> None:
        show_config(read_text(path), path.name)

    def claim(path: Path) -> bool:
        if claimed := is_config_file(path):
            open_config(path)
        return claimed

    def ask() -> None:
        kinds = tr("OpenClaw config (*.json *.json5);;All files (*)")
        window.files.ask(tr("Open an OpenClaw config"), lambda paths: open_config(paths[0]), kinds)

    def export() -> None:
        from playground.ui.openclaw.config_out import ConfigExportDialog

        ConfigExportDialog(window).open()

    alert = button("", export)
    alert.setObjectName("openclaw-alert")
    window.add_tool(alert, "right")
    alert.hide()
    # The alert waits for the sliders to rest, or it would flicker during a drag.
    wanted = Change.RESULTS | Change.SETTINGS
    window.scheduler.follow(window, lambda _: refresh(alert, window.session), wanted, rest_s=REST_S)
    window.add_opener(claim)
    window.files.show_config = show_config
    settings = window.menu("settings")
    add_action(settings, tr("Open an OpenClaw config…"), ask).setObjectName("openclaw-open")
    add_action(settings, tr("OpenClaw config and warnings…"), export)
    settings.addSeparator()
    window.menu("export").addSeparator()
    entry = add_action(window.menu("export"), tr("OpenClaw config and warnings…"), export)
    entry.setObjectName("openclaw-export")
