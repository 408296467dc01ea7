"""Shows the progress of an export, with a Cancel button, without blocking the window."""

import asyncio
from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QVBoxLayout

from playground.core.errors import InputError
from playground.formats import write_atomically
from playground.ui.export.job import ExportJob, render_in_worker
from playground.ui.translate import sentences, tr
from playground.ui.widgets import button, label
from playground.ui.window import MainWindow
from playground.workers import Worker


class ExportDialog(QDialog):
    def __init__(self, window: MainWindow, job: ExportJob, holds: str = "") -> None:
        """`holds` is a sentence that describes the file's content, shown once it is saved."""
        super().__init__(window)
        self._window, self._job, self._holds = window, job, holds
        self.is_open = True
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(380)
        self.bar = QProgressBar(textVisible=False, maximum=0)
        self.bar.setFixedHeight(8)
        self.cancel = button(tr("Cancel"), self.reject)
        self.cancel.setAutoDefault(False)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(12)
        column.addWidget(label(tr("Making {file}…", file=job.path.name), wrap=True))
        column.addWidget(self.bar)
        column.addWidget(self.cancel, 0, Qt.AlignmentFlag.AlignRight)
        self._task = asyncio.ensure_future(self._export())
        window.closing.connect(self.close)
        self.finished.connect(self._finished)

    def _finished(self) -> None:
        self.is_open = False
        self._window.closing.disconnect(self.close)
        if self.result() != QDialog.DialogCode.Accepted:
            self._task.cancel()
        self.deleteLater()

    async def _export(self) -> None:
        try:
            write_atomically(self._job.path, await self._rendered())
        except InputError as error:
            self._window.notify(error.message, error=True)
        else:
            saved = tr("Saved {file}.", file=str(self._job.path))
            self._window.notify(sentences([saved, self._holds]))
        finally:
            if self.is_open:
                self.accept()

    async def _rendered(self) -> bytes:
        with closing(Worker()) as worker:
            return await worker.run(render_in_worker, self._job, hear=self._advance)

    def _advance(self, percent: int) -> None:
        if self.is_open:
            self.bar.setMaximum(100)
            self.bar.setValue(percent)
