"""A click on the place of each visible control reaches that control."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QScrollArea,
    QWidget,
)

from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.formats import samples
from playground.tuning import SEARCHED
from playground.ui.ask.dialog import AskDialog
from playground.ui.chat import ChatView
from playground.ui.language import use_language
from playground.ui.modes.holding import HoldingSign
from playground.ui.widgets import Segmented, Slider, button
from playground.ui.widgets.pane_row import FoldedTab
from tests.ui.mouse import click, is_part_of, lay_out, reached_at

SIZES = [(960, 490), (1366, 700), (1600, 1000), (1920, 1080)]
CONTROLS = (
    *(QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit),
    *(QAbstractScrollArea, Segmented, Slider),
)


@pytest.fixture(
    params=[(language, size) for language in ("en", "zh_CN") for size in SIZES], ids=str
)
def sized(request, qapp, make_window):
    language, size = request.param
    use_language(language)
    extra = {"tune": {"locked": list(SEARCHED)[1:]}}
    preferences = Preferences(unfolded=["more", "limits"], extra=extra)
    yield make_window(Session(samples()[:2]), preferences, size)
    use_language("en")


def unreachable(top):
    """Each control is tried at its middle and near both its ends."""
    lay_out()
    controls = [
        each
        for each in top.findChildren(QWidget)
        if isinstance(each, CONTROLS) and not isinstance(each, QScrollArea)
        if each.isVisible() and each.window() is top
    ]
    assert controls
    missed = []
    for each in controls:
        middle = each.rect().center()
        for x in (3, middle.x(), each.width() - 4):
            got = reached_at(each, QPoint(x, middle.y()))
            is_sign = isinstance(each, ChatView) and isinstance(got, HoldingSign)  # of an empty one
            if not (is_part_of(got, each) or is_sign):
                missed.append(f"{each} {each.accessibleName()} at {x}: {got}")
    return missed


def open_dialog(window):
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def test_a_covered_control_is_found_out(window):
    cover = button("Cover")
    cover.setParent(window)
    cover.setGeometry(window.top_bar.open.geometry())
    cover.show()
    assert len(unreachable(window)) == 3
    with pytest.raises(AssertionError, match="lies over"):
        click(window.top_bar.open)


def test_every_mode_with_each_card_unfolded(sized):
    modes = sized.top_bar.modes
    assert len(modes.titles) >= 5
    for name in modes.titles:
        click(modes, modes.segments()[name].center().toPoint())
        assert modes.value == name and not unreachable(sized), name
        clicked = set()
        while (
            tabs := {each for each in sized.findChildren(FoldedTab) if each.isVisible()} - clicked
        ):
            clicked.add(tab := min(tabs, key=lambda each: each.width() < each.height()))
            click(tab)
            assert not unreachable(sized), name


def test_every_dialog(sized):
    actions = [each for menu in sized.findChildren(QMenu) for each in menu.actions()]
    asking = {each.text(): each for each in actions if each.text().endswith("…")}
    assert len(asking) > 10
    for title, action in asking.items():
        action.trigger()
        dialog = open_dialog(sized)
        if not isinstance(dialog, QFileDialog):
            assert not unreachable(dialog), title
        if isinstance(dialog, AskDialog):
            dialog.new.menu().actions()[0].trigger()
            assert not unreachable(dialog)
            click(dialog.form.edit_tools)
            click((tools := open_dialog(dialog)).add)
            assert not unreachable(tools)
            tools.reject()
        dialog.reject()
    sized.files.show_config("{channels: {telegram: {streamMode: 'off'}, discord: {}}}", "config")
    dialog = open_dialog(sized)
    assert not unreachable(dialog)
    dialog.reject()


def test_present(sized, qtbot):
    qtbot.keyClick(sized, Qt.Key.Key_F5)
    (presenter,) = (each for each in sized.findChildren(QWidget) if hasattr(each, "slides"))
    presenter.showNormal()
    presenter.resize(sized.size())
    assert not unreachable(presenter)
