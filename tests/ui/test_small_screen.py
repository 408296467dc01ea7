"""Every mode and dialog can be used in 960×540, less a title bar and a task bar."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QDialog,
    QFileDialog,
    QMenu,
    QPushButton,
    QScrollArea,
    QWidget,
)

from playground.app.modes import LAYERS, MODES
from playground.app.preferences import Preferences
from playground.app.session import Session
from playground.core.errors import InputError
from playground.formats import samples
from playground.tuning import SEARCHED
from playground.ui.ask.dialog import AskDialog
from playground.ui.language import use_language
from playground.ui.widgets import Card, Segmented
from playground.ui.widgets.pane_row import FoldedTab
from playground.ui.window import MainWindow
from tests.ui.mouse import click, lay_out

ROOM = QSize(960, 490)


@pytest.fixture(params=["en", "zh_CN"])
def small(request, qapp, make_window):
    use_language(request.param)
    preferences = Preferences(extra={"tune": {"locked": list(SEARCHED)[1:]}})
    yield make_window(Session(samples()[:1]), preferences, ROOM.toTuple())
    use_language("en")


def scrolls(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea):
            return True
    return False


def assert_fits(top):
    lay_out()
    assert top.size().expandedTo(top.minimumSizeHint()).expandedTo(ROOM) == ROOM, top
    for each in top.findChildren(QWidget):
        if each.isVisible() and each.window() is top and not scrolls(each):
            if isinstance(each, QAbstractButton | Segmented | Card | QAbstractScrollArea):
                assert each.parentWidget().rect().contains(each.geometry()), each
                assert top.rect().contains(QRect(each.mapTo(top, QPoint()), each.size())), each
            if isinstance(each, QScrollArea):
                assert each.widget().width() <= each.viewport().width(), each
            if isinstance(each, QPushButton | Segmented):
                least = each.minimumSizeHint().boundedTo(each.maximumSize())
                assert each.width() >= least.width(), each


def open_dialog(window):
    return [each for each in window.findChildren(QDialog) if each.isVisible()][-1]


def test_every_card_of_every_mode_is_on_show_or_one_click_away(small, qtbot):
    small.session.sides.change({"rules": "openclaw", "openclaw.api": "openai-completions"})
    assert len(small.top_bar.modes.titles) >= 5
    for name in small.top_bar.modes.titles:
        small.session.set_mode(MODES[name])
        assert_fits(small)
        mode = small.mode_widget(MODES[name])
        seen = {card for card in mode.findChildren(Card) if card.isVisible()}
        clicked = set()
        while tabs := {each for each in mode.findChildren(FoldedTab) if each.isVisible()} - clicked:
            clicked.add(tab := min(tabs, key=lambda each: each.width() < each.height()))
            click(tab)
            assert_fits(small)
            cards = {card for card in mode.findChildren(Card) if card.isVisible()}
            assert min(card.width() for card in cards) >= 240
            seen |= cards
        assert seen == set(mode.findChildren(Card)), name


def test_layers_with_the_reply_bar_the_events_and_a_drawer(small, qtbot):
    mode = small.mode_widget(LAYERS)
    lay_out()
    assert mode.tokens.isVisible() and mode.blocks.view.height() >= 140
    click(small.findChild(QPushButton, "ask"))
    click(open_dialog(small).ask)
    qtbot.waitUntil(lambda: small.session.replies.is_live, timeout=20_000)
    assert_fits(small)
    assert mode.blocks.view.height() >= 100
    mode.tokens.show_view("events")
    mode.tokens.shown.detail.show()
    click(mode.blocks.drawer.calls)
    assert_fits(small)


def test_every_dialog(small):
    actions = [each for menu in small.findChildren(QMenu) for each in menu.actions()]
    asking = {each.text(): each for each in actions if each.text().endswith("…")}
    assert len(asking) > 10
    for action in asking.values():
        action.trigger()
        dialog = open_dialog(small)
        if isinstance(dialog, AskDialog):
            dialog.new.menu().actions()[0].trigger()
            with dialog._reported():
                raise InputError("A long complaint. " * 12)
            assert_fits(dialog)
            click(dialog.form.edit_tools)
            assert_fits(tools := open_dialog(dialog))
            tools.reject()
        if not isinstance(dialog, QFileDialog):
            assert_fits(dialog)
        dialog.reject()
    small.files.show_config("{channels: {telegram: {streamMode: 'off'}, discord: {}}}", "config")
    assert_fits(dialog := open_dialog(small))
    dialog.reject()


def test_present(small, qtbot):
    qtbot.keyClick(small, Qt.Key.Key_F5)
    (presenter,) = (each for each in small.findChildren(QWidget) if hasattr(each, "slides"))
    presenter.showNormal()
    presenter.resize(ROOM)
    assert_fits(presenter)


def test_folding_the_settings_makes_room_for_all_three_panes_and_is_remembered(make_window, qtbot):
    window = make_window(size=ROOM.toTuple())
    mode = window.mode_widget(LAYERS)
    assert mode.preview.isHidden()
    window.session.sides.change({"block.enabled": False})
    assert mode.preview.isVisible() and mode.blocks.isHidden()  # the delivered chat stays
    qtbot.keyClick(window, Qt.Key.Key_F9)
    lay_out()
    assert all(pane.isVisible() for pane in (mode.tokens, mode.blocks, mode.preview))
    assert make_window(preferences=window.preferences).panel.isHidden()


@pytest.mark.parametrize("size", [(1366, 700), (1600, 1000)])
def test_a_laptop_folds_nothing(make_window, size):
    window = make_window(size=ROOM.toTuple())
    window.resize(*size)
    for name in ("layers", "compare"):
        window.session.set_mode(MODES[name])
        lay_out()
        assert not [each for each in window.findChildren(FoldedTab) if each.isVisible()]
    assert window.top_bar.open.text() == "Open…"
    assert all(plot.isVisible() for plot in window.timeline.plots.plots)


def test_a_geometry_from_a_larger_screen_is_brought_onto_this_one(make_window, qtbot):
    large = make_window(size=(3000, 2000))
    large.move(2500, 1500)
    large.save_preferences()
    qtbot.addWidget(window := MainWindow(Session(), large.preferences))
    window.show()
    lay_out()
    room = window.screen().availableGeometry()
    assert window.height() <= room.height() and room.contains(window.geometry().topLeft())
    assert window.width() <= max(room.width(), ROOM.width())
