"""Asks where an export is to go, and opens workspaces."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from playground.app.library import file_name
from playground.app.scenes import Scene
from playground.app.workspace import (
    WITHOUT_TOUR,
    SceneStore,
    Workspace,
    holds_workspace,
    load_workspace,
)
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.ui.language import current_language
from playground.ui.shell.files import held_side
from playground.ui.shell.menus import add_action
from playground.ui.translate import sentences, tr, translate
from playground.ui.window import MainWindow

_KINDS = {
    ".html": (Phrase("Web page that replays it…"), Phrase("Web page (*.html)")),
    ".gif": (Phrase("Animated GIF…"), Phrase("Animated GIF (*.gif)")),
    ".png": (Phrase("Picture with plots…"), Phrase("Picture (*.png)")),
    ".csv": (Phrase("Table of bubbles…"), Phrase("Table (*.csv)")),
    ".json": (Phrase("Workspace for a colleague…"), Phrase("Workspace (*.json)")),
}


class Exports(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        for suffix, (title, _) in _KINDS.items():
            action = add_action(window.menu("export"), translate(title), partial(self._ask, suffix))
            action.setObjectName(suffix)
        whole = tr("Whole show as one page…")
        add_action(window.menu("export"), whole, self._ask_show).setObjectName("show")
        window.menu("export").addSeparator()
        for name, entry, ask in (
            ("report", tr("Report of before and after…"), self._ask_report),
            ("settings", tr("Settings for your bot…"), window.files.ask_save_settings),
        ):
            add_action(window.menu("export"), entry, ask).setObjectName(name)
        window.add_opener(self._open)

    def _ask(self, suffix: str) -> None:
        window, session = self._window, self._window.session
        if session.replies.is_live:
            window.notify(tr("Let the reply finish, or stop it, before you export it."))
        elif not session.replies.recordings:
            window.notify(tr("Open a file of replies, or drop or paste one here"))
        else:
            name = Path(file_name(translate(session.replies.recording.title))).stem
            name += ".workspace.json" if suffix == ".json" else suffix
            kind = translate(_KINDS[suffix][1])
            title = sentences([tr("Export."), self._holds(suffix)])
            window.files.ask(title, lambda paths: self.start(paths[0]), kind, save_as=name)

    def _holds(self, suffix: str) -> str:
        session = self._window.session
        if suffix == ".json":
            return tr(
                "The file has all open replies with their questions, and both sides' settings."
            )
        if len(Scene.on_show(session).sides) == 1:
            return tr("The file has this reply with {side}.", side=held_side(session.sides))
        if session.sides.has_baseline:
            return tr("The file has this reply, before and after.")
        return tr("The file has this reply with the settings of A and of B.")

    def _ask_report(self) -> None:
        from playground.ui.export.report_dialog import ask_report

        ask_report(self._window)

    def _ask_show(self) -> None:
        kind, ask = translate(_KINDS[".html"][1]), self._window.files.ask
        ask(tr("Export"), lambda paths: self._start_show(paths[0]), kind, save_as="show.html")

    def _start_show(self, path: Path) -> None:
        with_tour = self._window.preferences.extra.get(WITHOUT_TOUR) is not True
        self._start(Workspace(scenes=SceneStore().load()), path, show=True, with_tour=with_tour)

    def start(self, path: Path) -> None:
        """Export what is on show now. The kind of file follows from its name."""
        from playground.ui.export.job import suffix_of

        workspace = Workspace.of(self._window.session)
        if suffix_of(path) == ".json":
            workspace = replace(workspace, scenes=SceneStore().load())
        else:
            workspace = replace(workspace, recordings=workspace.recordings[:1])
        self._start(workspace, path)

    def _start(
        self, workspace: Workspace, path: Path, *, show: bool = False, with_tour: bool = False
    ) -> None:
        from playground.ui.export.job import ExportJob
        from playground.ui.export.progress import ExportDialog

        language, dark = current_language(), self._window.colors.dark
        job = ExportJob(workspace, path, language, dark, show=show, with_tour=with_tour)
        ExportDialog(self._window, job, "" if show else self._holds(path.suffix.lower())).show()

    def _open(self, path: Path) -> bool:
        if not holds_workspace(path):
            return False
        window, workspace = self._window, load_workspace(path)
        workspace.enter(window.session, path.resolve())
        window.notify(tr("Opened the workspace {file}.", file=path.name))
        try:
            SceneStore().add(workspace.scenes)
        except InputError as error:
            window.notify(error.message, error=True)
        return True
