"""The window's own commands, with their keys."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from playground.app import opening
from playground.app.replies import OpenReplies
from playground.settings import Settings
from playground.ui.shell.menus import add_action, add_choices
from playground.ui.translate import tr
from playground.ui.window import MainWindow


def install(window: MainWindow) -> None:
    session, files, playhead = window.session, window.files, window.session.playhead

    add = partial(add_action, window.menu("file"))
    add(tr("Open…"), files.ask_open, "Ctrl+O")
    add(tr("Open a folder…"), files.ask_open_folder)
    add(tr("Open as plain text…"), files.ask_open_plain)
    add(tr("Paste a reply or a stream"), files.paste, "Ctrl+V")
    add(tr("Save recording as…"), files.ask_save_recording)
    add(tr("Close recording"), lambda: opening.close(session.replies), "Ctrl+W")
    add(tr("Close the samples"), lambda: opening.close_samples(session.replies))
    add(tr("Next recording"), lambda: _turn(session.replies, 1), "Ctrl+PgDown")
    add(tr("Previous recording"), lambda: _turn(session.replies, -1), "Ctrl+PgUp")
    window.menu("file").addSeparator()

    add = partial(add_action, window.menu("settings"))
    add(tr("Undo"), session.sides.undo, "Ctrl+Z")
    add(tr("Redo"), session.sides.redo, "Ctrl+Shift+Z", "Ctrl+Y")
    window.menu("settings").addSeparator()
    add(tr("Open settings…"), files.ask_open_settings, "Ctrl+Shift+O")
    add(tr("Save settings as…"), files.ask_save_settings, "Ctrl+S")
    add(tr("Save as a preset…"), window.panel.preset.ask_name)
    add(tr("Keep or forget the baseline"), window.panel.toggle_baseline)
    add(tr("Back to the defaults"), lambda: session.sides.apply(Settings()))
    window.menu("settings").addSeparator()

    view = window.menu("view")
    themes = {"system": tr("System theme"), "light": tr("Light"), "dark": tr("Dark")}
    add_choices(view, themes, lambda: window.preferences.theme, window.set_theme)
    view.addSeparator()
    add_action(view, tr("Show or hide the settings"), window.fold_panel, "F9")
    view.addSeparator()
    # These keys are only labels. The window handles plain keys itself, if the focused widget
    # ignores them.
    add_action(view, tr("Play or pause") + "\t" + tr("Space"), playhead.toggle)
    add_action(view, tr("Play from the start") + "\tR", playhead.restart)
    add_action(view, tr("Next bubble") + "\t.", lambda: session.step(1))
    add_action(view, tr("Previous bubble") + "\t,", lambda: session.step(-1))
    view.addSeparator()

    main = window.menu("main")
    # The title is in both languages, so that it can be found whichever is in use.
    speech = main.addMenu("Language / 语言")
    languages = {"system": tr("System language"), "en": "English", "zh_CN": "简体中文"}
    add_choices(speech, languages, lambda: window.preferences.language, window.language_chosen.emit)

    main.addSeparator()
    add_action(main, tr("Quit"), window.close, "Ctrl+Q")
    QShortcut(QKeySequence("F10"), window).activated.connect(window.top_bar.menu.showMenu)


def _turn(replies: OpenReplies, direction: int) -> None:
    if replies.all:
        index = replies.all.index(replies.shown) + direction
        replies.show(replies.all[index % len(replies.all)].recording)
