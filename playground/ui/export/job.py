"""Renders an export for the window or the command line, loading Qt only if it is needed."""

import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from playground.app.report import ChangeReport, render_report
from playground.app.scenes import race_of
from playground.app.show import races_of
from playground.app.workspace import Workspace, dump_workspace
from playground.core.errors import InputError
from playground.core.phrase import Phrase
from playground.export.page import render_page
from playground.formats.files import name_of
from playground.review import SummaryContext
from playground.ui.colors import DARK, LIGHT
from playground.ui.system import start_qt
from playground.workers import tell

SUFFIXES = (".html", ".gif", ".png", ".csv", ".json")
WIDTHS = {".gif": 1200, ".png": 1620}


class ExportJob(NamedTuple):
    workspace: Workspace
    path: Path
    language: str = "en"
    dark: bool = False
    width: int | None = None
    show: bool = False  # whether to export all the scenes instead of the current reply
    with_tour: bool = False
    report: ChangeReport | None = None  # if set, it is exported instead of the workspace


def suffix_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            Phrase(
                "{file}: the name must end in one of {endings}",
                file=name_of(path),
                endings=", ".join(SUFFIXES),
            )
        )
    return suffix


def render(job: ExportJob, progress: Callable[[float], object]) -> bytes:
    """Returns the file's content. It sets Qt's language and theme, so run it in its own process."""
    suffix = suffix_of(job.path)
    if job.show and suffix != ".html":
        raise InputError(Phrase("A whole show is a page, so its name must end in .html."))
    if job.report and suffix != ".html":
        raise InputError(Phrase("A report is a page, so its name must end in .html."))
    if suffix == ".json":
        return dump_workspace(job.workspace, name_of(job.path))
    language = job.language
    translate: Callable[[str], str] = str
    if suffix in WIDTHS or language != "en":
        language, translate = _start_qt(job)
    if job.report:
        return render_report(job.report, translate, language, progress).encode()
    if suffix == ".html":
        scenes = job.workspace.scenes if job.show else [job.workspace.on_show]
        races = [make() for make in races_of(scenes, job.with_tour, language)]
        return render_page(races, translate, language, progress).encode()
    scene = job.workspace.on_show
    if suffix == ".csv":
        from playground.export.table import render_csv

        return render_csv(scene.runs(), translate)
    from playground.ui.export.pictures import render_gif, render_png
    from playground.ui.language import require_font

    require_font(scene.recording.text)
    race, width = race_of(scene), job.width or WIDTHS[suffix]
    if suffix == ".gif":
        return render_gif(race, width, progress)
    basis = SummaryContext.of(
        [scene.recording], (), scene.sides, quotes=True
    )  # the picture shows the question
    return render_png(race, width, basis.lines(names=[phone.caption for phone in race.phones]))


def render_in_worker(job: ExportJob) -> bytes:
    tell_once = cache(tell)
    return render(job, lambda share: tell_once(int(share * 100)))


def _start_qt(job: ExportJob) -> tuple[str, Callable[[str], str]]:
    # On other systems Qt needs no display, and the offscreen platform would find no fonts.
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    start_qt()

    from playground.ui import theme
    from playground.ui.language import current_language, use_language
    from playground.ui.translate import translate

    use_language(job.language)
    theme.apply(DARK if job.dark else LIGHT)
    return current_language(), translate
